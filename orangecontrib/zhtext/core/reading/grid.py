"""What to read, and what was found there."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np

from ..runtime.i18n import _
from ..runtime.options import option
from ..runtime.remarks import Remarks
from . import limits
from .cells.column import Column
from .decoding import ENCODINGS

_BLOCK_ROWS = 200

LINES, PARAGRAPHS = "", "\n\n"
"""The separators of a file that has one column."""

_SEPARATORS = {
    ",": _("Comma"),
    "\t": _("Tab"),
    ";": _("Semicolon"),
    "|": _("Vertical bar"),
    "，": _("Full-width comma"),
    " ": _("Space"),
    LINES: _("One document a line"),
    PARAGRAPHS: _("One document a paragraph"),
}
_HEADER_ROWS = {0: _("No header"), **{row: _("Row {}").format(row) for row in range(1, 31)}}


@dataclass(frozen=True)
class Source:
    """A file or folder, and how to read it. None means "find out". Scripts may go beyond the
    choices: any of Python's encodings, any character, any row."""

    path: Path
    sheet: str | None = option(None, _("Sheet"), choices={})
    encoding: str | None = option(None, _("Encoding"), choices=ENCODINGS)
    separator: str | None = option(None, _("Separator"), choices=_SEPARATORS)
    header_row: int | None = option(None, _("Header"), choices=_HEADER_ROWS)


@dataclass
class Document:
    """A file that is one text."""

    text: str
    encoding: str | None = None
    remarks: Remarks = field(default_factory=Remarks)


@dataclass
class Grid:
    """Columns of cells as typed, with the options that were used; None where one doesn't apply."""

    columns: list[Column]
    remarks: Remarks = field(default_factory=Remarks)
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    sheet: str | None = None
    sheets: Sequence[str] = ()
    texts: Sequence[str] = ()
    """The columns to analyse, where the format says which they are."""
    is_tagged: bool = False
    """Whether a file was taken for a list of papers, which choosing a separator undoes."""
    has_measures: bool = True
    """False where numbers are only volumes, pages and the like."""
    has_own_names: bool = True
    """False where the file has no header, so that we named the columns."""


def stack(rows: Iterable[Sequence[str]], widths: list[int] | None = None) -> np.ndarray:
    """Rows of any lengths as one array, padded with empty cells. The lengths go into `widths`.

    Blocks are small, because a million live lists would keep the garbage collector busy.
    """
    rows, blocks, height, width = iter(rows), [], 0, 1
    while block := list(islice(rows, _BLOCK_ROWS)):
        lengths = list(map(len, block))
        height, width = height + len(block), max(width, *lengths)
        if widths is not None:
            widths += lengths
        limits.check_shape(height, width)
        by_column = np.fromiter(chain.from_iterable(zip_longest(*block, fillvalue="")), object)
        blocks.append(by_column.reshape(-1, len(block)).T)
    cells, top = np.empty((height, width), dtype=object), 0
    for part in blocks:
        cells[top : top + len(part), : part.shape[1]] = part
        cells[top : top + len(part), part.shape[1] :] = ""
        top += len(part)
    return cells


def columns_of(records: Iterable[Mapping[str, str]]) -> list[Column]:
    """A column for each key that any record has."""
    positions: dict[str, int] = {}

    def row(record: Mapping[str, str]) -> list[str]:
        cells = [""] * len(positions)
        for key, cell in record.items():
            position = positions.setdefault(key, len(positions))
            cells[position : position + 1] = [cell]
        return cells

    cells = stack(map(row, records))
    return [Column(name, cells[:, i]) for i, name in enumerate(unique_names(positions))]


def unique_names(header: Iterable[str]) -> list[str]:
    taken: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = base = " ".join(cell.split()) or f"column {position}"
        number = 1
        while name in taken:
            number += 1
            name = f"{base} ({number})"
        taken[name] = None
    return list(taken)
