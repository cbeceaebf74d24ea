@echo off
rem Sets up what it needs and opens the canvas. Double-click it, or drop your documents on it.
setlocal
if not defined VENV set "VENV=%~dp0.venv"
call "%~dp0.ci\set-up.cmd"
if not "%ERRORLEVEL%"=="0" goto failed
"%VENV%\Scripts\python.exe" -m orangecontrib.zhtext.command %*
if "%ERRORLEVEL%"=="0" exit /b 0

:failed
rem After a double click, the window would close before the message is read.
pause
exit /b 1
