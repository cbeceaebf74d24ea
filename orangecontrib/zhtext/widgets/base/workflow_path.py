"""Paths stored relative to the workflow, so that a folder can be moved or mailed whole."""

import os
from pathlib import Path


def stored_form(location: Path, basedir: str | None) -> tuple[str, str]:
    """The path to store, and an absolute fallback for a file outside the workflow's folder.

    Such a file may or may not move with the workflow. Others don't reveal the user's folders.
    """
    absolute = Path(os.path.abspath(location))
    try:
        relative = Path(os.path.relpath(absolute, basedir)) if basedir else absolute
    except ValueError:  # another drive
        relative = absolute
    return relative.as_posix(), absolute.as_posix() if os.pardir in relative.parts else ""


def locate(path: str, fallback: str, basedir: str | None) -> Path:
    location = Path(os.path.abspath(Path(basedir or "", path)))
    use_fallback = not os.path.exists(location) and os.path.exists(fallback)
    return Path(fallback) if use_fallback else location
