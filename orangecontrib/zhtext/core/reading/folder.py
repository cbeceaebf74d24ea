"""A folder of documents, with subfolders as classes."""

import os
import re
from collections import Counter
from pathlib import Path

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, stage
from ..runtime.remarks import Remarks
from . import formats, limits
from .cells.column import Column
from .decoding import decode, encoding_label
from .grid import Grid, Source
from .word import word_text

_DOCUMENTS = (".txt", *formats.WORD)
_SYSTEM_FILES = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini")


def _files_in(folder: Path, progress: Progress) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise error

    files = []
    for parent, subfolders, names in os.walk(folder, onerror=refuse):
        progress(0)
        subfolders[:] = [name for name in subfolders if not _SYSTEM_FILES.fullmatch(name)]
        links = [name for name in subfolders if Path(parent, name).is_symlink()]
        files += [Path(parent, name) for name in names + links if not _SYSTEM_FILES.fullmatch(name)]
    return sorted(files, key=lambda file: _natural_order(file.as_posix()))


def _natural_order(name: str) -> list[str]:
    """2.txt comes before 10.txt."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _document_text(path: Path, encoding: str | None, progress: Progress) -> tuple[str, str | None]:
    """The text and its encoding, which a Word document doesn't have."""
    if path.suffix.lower() in formats.WORD:
        return word_text(path, progress), None
    text, encoding = decode(path.read_bytes(), encoding)
    limits.check_length(len(text))
    return text.replace("\r\n", "\n").replace("\r", "\n").strip("\n"), encoding


def _classes(files: list[Path]) -> list[str]:
    """The first level of subfolders that tells files apart; unpacking often adds one above it."""
    folders = [file.parent.parts for file in files]
    level = 0
    while all(len(parts) > level + 1 and parts[level] == folders[0][level] for parts in folders):
        level += 1
    return [parts[level] if parts else "" for parts in folders]


def read_folder(source: Source, progress: Progress) -> Grid:
    remarks = Remarks()
    files: list[Path] = []
    others: list[Path] = []
    for file in _files_in(source.path, progress):
        (files if file.suffix.lower() in _DOCUMENTS and file.is_file() else others).append(file)
    if not files:
        raise ZhTextError(
            _("The folder has no .txt or .docx files. Choose another folder, or a single file.")
        )
    if others:
        remarks.warnings.append(
            _("Files left out as neither .txt nor .docx: {}, such as “{}”").format(
                len(others), others[0].name
            )
        )
    limits.check_size(sum(file.stat().st_size for file in files))
    relative = [file.relative_to(source.path) for file in files]
    texts, failures, characters = [], [], 0
    encodings: Counter[str] = Counter()
    for number, file in enumerate(files):
        step = stage(progress, number / len(files), (number + 1) / len(files))
        step(0)
        try:
            formats.check_file(file)
            text, encoding = _document_text(file, source.encoding, step)
        except (ZhTextError, OSError) as error:
            cause = formats.unopened(error) if isinstance(error, OSError) else error
            failures.append(f"{relative[number].as_posix()}: {cause}")
            text, encoding = "", None
        texts.append(text)
        if encoding:
            encodings[encoding] += 1
        characters += len(text)
        limits.check_unpacked_size(2 * characters)
    if len(failures) == len(files):
        raise ZhTextError(failures[0])
    if failures:
        heading = _("Files that could not be read, and have a row with no text: {}")
        remarks.warnings += [heading.format(len(failures)), *failures[:5]]
    columns = [Column("text", texts), Column("file", [file.as_posix() for file in relative])]
    if any(classes := _classes(relative)):
        columns.insert(1, Column("label", classes))
    if len(encodings) > 1:
        counts = (f"{encoding_label(name)}: {count}" for name, count in encodings.most_common())
        remarks.notes.append(_("Files by encoding: {}").format(", ".join(counts)))
    return Grid(columns, remarks, max(encodings, key=encodings.__getitem__, default=None))
