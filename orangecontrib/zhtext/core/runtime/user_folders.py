"""Where the user's own files go. The installation is often read-only, and shared with others."""

import os
from pathlib import Path

import platformdirs

VARIABLE = "ZHTEXT_HOME"
_NAME = "Orange3-ZhText"


def settings_folder() -> Path:
    return Path(os.environ.get(VARIABLE) or platformdirs.user_config_dir(_NAME, appauthor=False))


def cache_folder() -> Path:
    return Path(os.environ.get(VARIABLE) or platformdirs.user_cache_dir(_NAME, appauthor=False))


def is_writable(folder: Path) -> bool:
    """Makes the folder if need be, and tries it: on Windows, `os.access` says yes to any folder."""
    probe = folder / f".probe-{os.urandom(4).hex()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True
