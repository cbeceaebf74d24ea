@echo off
rem Sets up what it needs and runs the tests. The arguments go to pytest.
setlocal
if not defined VENV set "VENV=%~dp0.venv"
call "%~dp0.ci\set-up.cmd"
if not "%ERRORLEVEL%"=="0" exit /b 1
cd /d "%~dp0"
"%VENV%\Scripts\python.exe" -m pytest %*
exit /b %ERRORLEVEL%
