"""A column as its distinct cells, so that each spelling is read once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import not_

import numpy as np
from numpy.typing import ArrayLike

from ...runtime.progress import Progress, no_progress
from .amounts import is_placeholder

_BLOCK = 20_000
_SAMPLE = 1_000


@dataclass
class Reading:
    """A column's cells as numbers."""

    values: np.ndarray
    unread: dict[str, int]
    """The cells that hold something and became missing, with their counts."""

    def mistakes(self) -> list[str]:
        """The unread cells that don't just stand for "no value"."""
        return [cell for cell in self.unread if not is_placeholder(cell)]


class Column:
    def __init__(self, name: str, cells: Sequence[str] | np.ndarray) -> None:
        self.name = name
        self.cells = np.asarray(cells, dtype=object)

    def rows(self, kept: np.ndarray) -> "Column":
        return self if kept.all() else Column(self.name, self.cells[kept])

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all along the column, stripped."""
        filled = self.cells[~self.blank]
        # At random, since a fixed stride could fall in step with rows that take turns.
        if len(filled) > _SAMPLE:
            filled = np.random.default_rng(0).choice(filled, _SAMPLE, replace=False)
        return [cell.strip() for cell in filled]

    @cached_property
    def typical_length(self) -> float:
        return sum(map(len, self.sample)) / max(1, len(self.sample))

    @cached_property
    def blank(self) -> np.ndarray:
        return np.fromiter(map(not_, map(str.strip, self.cells.tolist())), bool, len(self.cells))

    @cached_property
    def coded(self) -> tuple[list[str], np.ndarray]:
        """The distinct cells, and each row's position among them."""
        cells = self.cells.tolist()
        positions = {cell: position for position, cell in enumerate(dict.fromkeys(cells))}
        return list(positions), np.fromiter(map(positions.__getitem__, cells), np.intp, len(cells))

    @cached_property
    def labels(self) -> list[str]:
        return list({cell.strip(): None for cell in self.coded[0] if cell.strip()})

    def examples(self) -> str:
        """The first few different cells, cut to fit a line."""
        first = dict.fromkeys(" ".join(cell[:60].split()) for cell in self.cells[:50])
        return " | ".join(list(filter(None, first))[:6])

    def read(self, parse: Callable[[str], float], progress: Progress = no_progress) -> Reading:
        return self.read_in_blocks(lambda cells: list(map(parse, cells)), progress)

    def read_in_blocks(
        self, parse: Callable[[list[str]], ArrayLike], progress: Progress = no_progress
    ) -> Reading:
        distinct, rows = self.coded
        values = np.empty(len(distinct))
        for start in range(0, len(distinct), _BLOCK):
            progress(start / len(distinct))
            block = slice(start, start + _BLOCK)
            values[block] = parse(distinct[block])
        counts = np.bincount(rows, minlength=len(distinct))
        failed = np.flatnonzero(np.isnan(values))
        unread = {distinct[i]: int(counts[i]) for i in failed if distinct[i].strip()}
        return Reading(values[rows], unread)


def duplicate_rows(columns: Sequence[Column], height: int) -> np.ndarray:
    """A mask of the rows that equal an earlier one in every column."""
    duplicates = np.zeros(height, bool)
    if not columns:
        return duplicates
    # Hashes clear most rows at once, and only the rest are compared cell by cell.
    telling = max(columns, key=lambda column: len(set(column.sample)))
    hashes = np.fromiter(map(hash, telling.cells), np.int64)
    ordered = np.sort(hashes)
    suspects = np.flatnonzero(np.isin(hashes, ordered[1:][ordered[1:] == ordered[:-1]]))
    first_rows: dict[tuple, int] = {}
    records = zip(*(column.cells[suspects] for column in columns), strict=True)
    for row, record in zip(suspects.tolist(), records, strict=True):
        duplicates[row] = first_rows.setdefault(record, row) != row
    return duplicates
