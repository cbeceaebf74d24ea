"""Paths stored relative to the workflow, so that a folder can be moved or mailed whole."""

import os
from pathlib import Path

import platformdirs

from ...bundled import is_bundled
from ...core.runtime.user_folders import is_writable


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


def folder_for_results(file: Path) -> Path:
    """Beside the user's documents, or else in the user's own folders."""
    folders = [platformdirs.user_documents_path()]
    if not is_bundled(file):
        folders.insert(0, file.parent)
    return next((each for each in folders if each.is_dir() and is_writable(each)), Path.home())


def save_folder(basedir: str | None) -> Path:
    """Where a Save dialog starts: in the workflow's folder, unless that is the installation."""
    folder = Path(basedir or Path.home())
    return folder_for_results(folder) if is_bundled(folder) else folder
