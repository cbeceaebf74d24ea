"""A folder of documents, with subfolders as classes."""

import os
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, stage
from ..runtime.remarks import Remarks
from . import limits, refusals
from .cells.column import Column
from .cells.dates import date_in, year_in
from .decoding import ENCODING_LABELS
from .formats import DOCUMENT_SUFFIXES, format_of
from .grid import Document, Grid, Source
from .literature import export_style, grid_of_papers, papers_in

_SYSTEM_FILES = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini")
_ABOUT_THE_FOLDER = re.compile(r"read ?me.*|licen[cs]e|(数据|语料|使用)?[说說]明", re.I)
_PAGES = (".html", ".htm")
_NAMED_FILES = 5


def _files_in(folder: Path, progress: Progress) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise error

    files = []
    for parent, subfolders, names in os.walk(folder, onerror=refuse):
        progress(0)
        subfolders[:] = [name for name in subfolders if not _SYSTEM_FILES.fullmatch(name)]
        # A browser saves a page's pictures and frames in a folder beside it.
        beside = {Path(name).stem + "_files" for name in names if name.endswith(_PAGES)}
        subfolders[:] = [name for name in subfolders if name not in beside]
        links = [name for name in subfolders if Path(parent, name).is_symlink()]
        files += [Path(parent, name) for name in names + links if not _SYSTEM_FILES.fullmatch(name)]
    return sorted(files, key=lambda file: _natural_order(file.as_posix()))


def _natural_order(name: str) -> list[str]:
    """2.txt comes before 10.txt."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def read_folder(source: Source, progress: Progress) -> Grid:
    remarks = Remarks()
    files = documents_in(source.path, remarks, progress)
    limits.check_size(sum((source.path / file).stat().st_size for file in files))
    documents = _read_all(source, files, remarks, stage(progress, 0, 0.95))
    styles = [export_style(document.text[:10_000]) for document in documents]
    if 2 * sum(map(bool, styles)) > len(files):
        # CNKI and Web of Science give a few hundred papers a file.
        papers = [
            paper | {"file": file.as_posix()}
            for file, document, style in zip(files, documents, styles, strict=True)
            if style
            for paper in papers_in(document.text, style, stage(progress, 0.95, 0.95))
        ]
        grid = grid_of_papers(papers, ", ".join(sorted({each.name for each in styles if each})))
        if others := [file for file, style in zip(files, styles, strict=True) if not style]:
            warning = _("Files left out, as they list no papers: {}, such as “{}”")
            remarks.warnings.append(warning.format(len(others), others[0].name))
    else:
        texts = Column("text", [document.text for document in documents])
        columns = [texts, *_from_paths(files)]
        grid = Grid(columns, texts=["text"], has_measures=False, has_own_names=False)
    encodings = Counter(document.encoding for document in documents if document.encoding)
    if len(encodings) > 1:
        counts = (f"{ENCODING_LABELS[name]}: {count}" for name, count in encodings.most_common())
        remarks.notes.append(_("Files by encoding: {}").format(", ".join(counts)))
    grid.encoding = max(encodings, key=encodings.__getitem__, default=None)
    grid.remarks += remarks
    return grid


def documents_in(folder: Path, remarks: Remarks, progress: Progress) -> list[Path]:
    """Relative to the folder."""
    files: list[Path] = []
    others: list[Path] = []
    for file in _files_in(folder, progress):
        is_document = file.suffix.lower() in DOCUMENT_SUFFIXES and file.is_file()
        (files if is_document else others).append(file.relative_to(folder))
    if not files:
        raise ZhTextError(
            _(
                "The folder has no text, Word (.docx), PDF, Markdown or HTML files. Choose another "
                "folder, or a single file. Save .doc files as .docx first."
            )
        )
    if others:
        warning = _(
            "Files left out: {}, such as “{}”. In a folder, only text, Word (.docx), PDF, Markdown "
            "and HTML files are read. Save .doc files as .docx first."
        )
        remarks.warnings.append(warning.format(len(others), others[0].name))
    depth = max(len(file.parts) for file in files)
    about = {
        file
        for file in files
        if _ABOUT_THE_FOLDER.fullmatch(file.stem)
        and (len(file.parts) < depth or file.stem.lower() == "readme")
    }
    if not 0 < 2 * len(about) <= len(files):
        return files
    names = ", ".join(sorted(file.as_posix() for file in about)[:_NAMED_FILES])
    remarks.notes.append(_("Left out as notes on the folder: {}").format(names))
    return [file for file in files if file not in about]


def _read_all(
    source: Source, files: list[Path], remarks: Remarks, progress: Progress
) -> list[Document]:
    documents, failures, doubts, characters = [], [], [], 0
    for number, file in enumerate(files):
        step = stage(progress, number / len(files), (number + 1) / len(files))
        step(0)
        try:
            read = format_of(source.path / file).document
            assert read is not None
            document = read(replace(source, path=source.path / file), step)
        except (ZhTextError, OSError) as error:
            cause = refusals.unopened(error) if isinstance(error, OSError) else error
            failures.append(f"{file.as_posix()}: {cause}")
            document = Document("")
        documents.append(document)
        doubts += [f"{file.as_posix()}: {warning}" for warning in document.remarks.warnings]
        characters += len(document.text)
        limits.check_unpacked_size(2 * characters)
    if len(failures) == len(files):
        raise ZhTextError(failures[0])
    for heading, causes in (
        (_("Files that could not be read, and have a row with no text: {}"), failures),
        (_("Files that could be read only in part: {}"), doubts),
    ):
        if causes:
            remarks.warnings += [heading.format(len(causes)), *causes[:_NAMED_FILES]]
    return documents


def _from_paths(files: list[Path]) -> list[Column]:
    """A year or date counts if most files have one; among numbered files, 2001.txt is no year."""
    columns = [Column("label", classes)] if any(classes := _classes(files)) else []
    columns.append(Column("file", [file.as_posix() for file in files]))
    columns.append(Column("name", [file.stem for file in files]))
    for name, find in ("year", year_in), ("date", date_in):
        cells = [next(filter(None, map(find, file.parts[::-1])), "") for file in files]
        if 2 * sum(map(bool, cells)) >= len(files):
            columns.append(Column(name, cells))
    return columns


def _classes(files: list[Path]) -> list[str]:
    """The first level of subfolders that tells files apart; unpacking often adds one above it."""
    folders = [file.parent.parts for file in files]
    level = 0
    while len({parts[level] for parts in folders if len(parts) > level}) == 1:
        if 2 * sum(len(parts) > level + 1 for parts in folders) <= len(folders):
            break
        level += 1
    return [parts[level] if len(parts) > level else "" for parts in folders]
