"""A new Python process, as a user with no stored preferences would start it."""

import os
import subprocess
import sys


def run_python(*arguments, home):
    folders = ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | dict.fromkeys(folders, str(home)) | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def printed_by(script, home):
    finished = run_python("-c", script, home=home)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout.strip()
