"""From a path to its grid, whatever the format."""

import re

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from . import formats, limits
from .cells.column import Column
from .decoding import decode
from .delimited import read_delimited
from .folder import read_folder
from .grid import Grid, Source
from .json_lines import is_record, read_json
from .word import word_text
from .workbook import read_workbook

_CONTENT = re.compile(r"[^\s,;]")


def read_grid(source: Source, progress: Progress) -> Grid:
    progress(0, _("Reading"))
    try:
        grid = read_folder(source, progress) if source.path.is_dir() else _read(source, progress)
    except OSError as error:
        raise formats.unopened(error) from None
    if not grid.columns:
        raise formats.empty()
    if not len(grid.columns[0].cells):
        raise ZhTextError(
            _(
                "The table is empty below its header. If that row is a document, set the header "
                "row to none."
            )
        )
    for column in grid.columns:
        progress(1)
        limits.check_length(max(map(len, column.cells)))
    return grid


def _without_fence(text: str) -> str:
    """A table copied from a chat often brings the ``` lines around it."""
    if text.startswith("```") and (fenced := text.rstrip()).endswith("\n```"):
        return fenced.partition("\n")[2].removesuffix("```")
    return text


def _read(source: Source, progress: Progress) -> Grid:
    path, suffix = source.path, source.path.suffix.lower()
    if not path.is_file():
        raise ZhTextError(
            _("There is no file or folder “{}”. If it was moved, choose it again.").format(path)
        )
    formats.check_file(path)
    if suffix in formats.WORKBOOK:
        return read_workbook(source, progress)
    if suffix in formats.WORD:
        text = word_text(path, progress)
        return Grid([Column("text", [text])] if text.strip() else [])
    text, encoding = decode(path.read_bytes(), source.encoding)
    text = _without_fence(text)
    if not _CONTENT.search(text):
        raise formats.empty()
    if suffix in formats.JSON:
        grid = read_json(text, progress)
    elif source.separator is None and is_record(text[:100_000].partition("\n")[0]):
        raise formats.misnamed("JSON Lines", ".jsonl")
    else:
        grid = read_delimited(text, source, progress)
    grid.encoding = encoding
    return grid
