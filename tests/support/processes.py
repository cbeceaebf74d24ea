"""A new Python process, as a user with no stored preferences would start it."""

import os
import subprocess
import sys
from pathlib import Path

from orangecontrib.zhtext.core.runtime import user_folders

ROOT = Path(__file__).parents[2]
ZHTEXT = ("-m", "tests.support.new_user")
"""The arguments that start the zhtext command, with Orange's preferences kept apart too."""

_FOLDERS = ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA")


def run_python(*arguments, home, **variables):
    # Windows heeds none of the usual variables when it is asked for these folders, hence our own.
    folders = dict.fromkeys((*_FOLDERS, user_folders.VARIABLE), str(home))
    # Only the pipes are in UTF-8: files are opened in the system's code page, as for a user.
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | folders | {"PYTHONIOENCODING": "utf-8"} | variables,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=500,
    )


def printed_by(script, home, **variables):
    finished = run_python("-c", script, home=home, **variables)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout.strip()
