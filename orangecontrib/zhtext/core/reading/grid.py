"""What to read, and what was found there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np

from ..runtime.remarks import Remarks
from . import limits
from .cells.column import Column

_BLOCK_ROWS = 200


@dataclass(frozen=True)
class Source:
    """A file or folder, and how to read it. None means "find out"."""

    path: Path
    encoding: str | None = None
    separator: str | None = None
    """One character, or "" for one document a line."""
    header_row: int | None = None
    """Counted from 1; 0 means that there is no header."""
    sheet: str | None = None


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


def stack(rows: Iterable[Sequence[str]]) -> np.ndarray:
    """Rows of any lengths as one array, padded with empty cells.

    Blocks are small, because a million live lists would keep the garbage collector busy.
    """
    rows, blocks, height, width = iter(rows), [], 0, 1
    while block := list(islice(rows, _BLOCK_ROWS)):
        height, width = height + len(block), max(width, *map(len, block))
        limits.check_shape(height, width)
        by_column = np.fromiter(chain.from_iterable(zip_longest(*block, fillvalue="")), object)
        blocks.append(by_column.reshape(-1, len(block)).T)
    cells, top = np.empty((height, width), dtype=object), 0
    for part in blocks:
        cells[top : top + len(part), : part.shape[1]] = part
        cells[top : top + len(part), part.shape[1] :] = ""
        top += len(part)
    return cells
