"""The fitted state of columns that are read off a text."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...runtime.fitted import Texts
from .amounts import amount
from .column import Column


class _FromCells:
    def __call__(self, texts: Texts, numbers: Any) -> np.ndarray:
        ((name, cells),) = texts.items()
        if cells is None:
            return np.full((numbers.shape[0], 1), np.nan)  # new documents have no views yet
        return self.values(Column(name, cells))[:, np.newaxis]

    def values(self, column: Column) -> np.ndarray:
        raise NotImplementedError


@dataclass(frozen=True)
class Amounts(_FromCells):
    m_is_million: bool

    def read(self, cell: str) -> float:
        return amount(cell, self.m_is_million)

    def values(self, column: Column) -> np.ndarray:
        return column.read(self.read).values


@dataclass(frozen=True)
class Lengths(_FromCells):
    def values(self, column: Column) -> np.ndarray:
        return np.fromiter(map(len, column.cells), float)
