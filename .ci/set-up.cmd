@echo off
rem Sets up the environment %VENV% with the first Python that Orange has wheels for.
rem Keep these files ASCII: cmd reads them in the code page of the console.
setlocal
set FOUND=
for %%P in ("%VENV%\Scripts\python.exe" "%PYTHON%") do call :try %%P
for %%V in (3.12 3.13 3.11) do call :try py -%%V
for %%P in (python "%LOCALAPPDATA%\Programs\Orange\python.exe" "%ProgramFiles%\Orange\python.exe") do call :try %%P
if not defined FOUND goto no_python
%FOUND% "%~dp0set_up.py" "%VENV%"
exit /b %ERRORLEVEL%

:try
if defined FOUND exit /b
if "%~1"=="" exit /b
call %1 %2 "%~dp0check_python.py" >nul 2>nul
if "%ERRORLEVEL%"=="0" set FOUND=call %1 %2
exit /b

:no_python
chcp 65001 >nul
type "%~dp0no-python.txt"
exit /b 1
