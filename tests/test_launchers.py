"""run.cmd and test.cmd, in a copy of the project whose set-up only says who ran it."""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.support.processes import ROOT

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs cmd")


@pytest.mark.parametrize(
    ("version", "platform", "suits"),
    [
        ((3, 10), "win-amd64", False),
        ((3, 11), "win-amd64", True),
        ((3, 13), "macosx-11.0-arm64", True),
        ((3, 14), "win-amd64", False),
        ((3, 12), "win32", False),
        ((3, 12), "win-arm64", False),
    ],
)
def test_only_a_python_that_orange_has_wheels_for_suits(monkeypatch, version, platform, suits):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(sys, "version_info", version)
        patch.setattr(sysconfig, "get_platform", lambda: platform)
        runpy.run_path(str(ROOT / ".ci" / "check_python.py"))
    assert ended.value.code == (0 if suits else 1)


@pytest.mark.parametrize("script", ["run.cmd", "test.cmd", ".ci/set-up.cmd"])
def test_cmd_can_read_the_script_in_any_code_page(script):
    content = (ROOT / script).read_bytes()
    assert content.isascii() and content.count(b"\n") == content.count(b"\r\n")


def test_set_up_installs_until_it_has_succeeded_once(tmp_path, monkeypatch):
    pip = Mock(side_effect=[1, 0])
    monkeypatch.setattr(subprocess, "call", pip)
    monkeypatch.setattr("venv.create", Mock())
    set_up = runpy.run_path(str(ROOT / ".ci" / "set_up.py"))["set_up"]
    assert [set_up(tmp_path) for _ in range(3)] == [1, 0, 0]
    assert pip.call_count == 2


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "我的 作业 (1)"
    shutil.copytree(ROOT / ".ci", folder / ".ci")
    for script in "run.cmd", "test.cmd":
        shutil.copy(ROOT / script, folder)
    return folder


def launch(project, command, **variables):
    """With no Python in sight but those that `variables` or the project's folder bring."""
    system = Path(os.environ["COMSPEC"]).parent
    hidden = {"PATH": str(system), "LOCALAPPDATA": str(project), "PROGRAMFILES": str(project)}
    inherited = {key: value for key, value in os.environ.items() if key not in ("PYTHON", "VENV")}
    return subprocess.run(
        f"cmd /c {command}",
        cwd=project,
        env=inherited | hidden | variables,
        input="\n",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )


@on_windows
@pytest.mark.parametrize("script", ["run.cmd", "test.cmd"])
def test_with_no_python_that_suits_one_is_named(project, script):
    (project / ".ci" / "check_python.py").write_text("raise SystemExit(1)", encoding="ascii")
    finished = launch(project, script, PYTHON=sys.executable)
    assert finished.returncode == 1
    assert "Install Python 3.12" in finished.stdout


@on_windows
def test_the_launcher_is_asked_for_each_version_in_turn(project):
    py = f'@if not "%1"=="-3.13" exit /b 103\n@echo as %1\n@"{sys.executable}" %2 %3\n'
    (project / "py.cmd").write_text(py, encoding="oem")
    (project / ".ci" / "set_up.py").write_text("print('set up'); exit(1)", encoding="ascii")
    finished = launch(project, "test.cmd")
    assert (finished.returncode, finished.stdout.split()) == (1, ["as", "-3.13", "set", "up"])
