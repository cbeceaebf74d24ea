"""The columns under judgement, and their plain statistics."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Matrix, as_array

_PIECE = 250_000


@dataclass
class Statistics:
    """An entry a column, from its known values. A column with none has 0 throughout."""

    missing: np.ndarray
    """The share of the rows."""
    mean: np.ndarray
    variance: np.ndarray
    low: np.ndarray
    high: np.ndarray


@dataclass
class Columns:
    matrix: Matrix
    categories: np.ndarray
    """The number of categories of each column; 0 for a numeric one."""

    @property
    def nominal(self) -> np.ndarray:
        """Where the values are mere codes. Two categories can be treated as the numbers 0 and 1."""
        return self.categories > 2

    def at(self, positions: np.ndarray) -> "Columns":
        return Columns(self.matrix[:, positions], self.categories[positions])

    def values(self, position: int) -> np.ndarray:
        return as_array(self.matrix[:, [position]])[:, 0]

    def variances(self, statistics: Statistics, scaled: bool) -> np.ndarray:
        """With `scaled`, after mapping each column's range to 0..1, which removes its unit."""
        spans = statistics.high - statistics.low
        variances = statistics.variance / (np.where(spans, spans, 1) ** 2 if scaled else 1)
        for position in np.flatnonzero(self.nominal).tolist():
            values = self.values(position)
            counts = np.unique(values[~np.isnan(values)], return_counts=True)[1]
            shares = counts / counts.sum()
            # For two categories this is their variance as 0 and 1.
            variances[position] = shares @ (1 - shares) / 2
        return variances


def statistics_of(matrix: Matrix) -> Statistics:
    if isinstance(matrix, np.ndarray):
        known, mean, squares, low, high = _dense_moments(matrix)
    else:
        known, mean, squares, low, high = _sparse_moments(matrix)
    # Rounding must not give a constant column a variance.
    variance = np.where(low < high, squares / np.maximum(known, 1), 0)
    low[known == 0] = high[known == 0] = 0
    rows = matrix.shape[0]
    return Statistics((rows - known) / max(rows, 1), mean, variance, low, high)


def imputed(matrix: Matrix) -> Matrix:
    """With each column's mean for its missing values."""
    gaps = np.isnan(matrix if isinstance(matrix, np.ndarray) else matrix.data)
    if not gaps.any():
        return matrix
    mean = statistics_of(matrix).mean
    if isinstance(matrix, np.ndarray):
        return np.where(gaps, mean, matrix)
    filled = matrix.copy()
    filled.data[gaps] = mean[filled.indices[gaps]]
    return filled


def _dense_moments(matrix: np.ndarray) -> tuple[np.ndarray, ...]:
    present = ~np.isnan(matrix)
    known = present.sum(axis=0)
    mean = matrix.sum(axis=0, where=present) / np.maximum(known, 1)
    squares = np.square(matrix - mean).sum(axis=0, where=present)
    low = matrix.min(axis=0, where=present, initial=np.inf)
    high = matrix.max(axis=0, where=present, initial=-np.inf)
    return known, mean, squares, low, high


def _sparse_moments(matrix: sp.csr_matrix) -> tuple[np.ndarray, ...]:
    rows, width = matrix.shape
    stored, gaps, sums, squares = np.zeros((4, width))
    low, high = np.full(width, np.inf), np.full(width, -np.inf)
    for columns, values in _pieces(matrix):
        missing = np.isnan(values)
        stored += np.bincount(columns, minlength=width)
        gaps += np.bincount(columns[missing], minlength=width)
        sums += np.bincount(columns, np.where(missing, 0, values), width)
        np.fmin.at(low, columns, values)
        np.fmax.at(high, columns, values)
    known, zeros = rows - gaps, rows - stored
    mean = sums / np.maximum(known, 1)
    for columns, values in _pieces(matrix):
        squares += np.bincount(columns, np.fmax(np.square(values - mean[columns]), 0), width)
    low[zeros > 0], high[zeros > 0] = low[zeros > 0].clip(max=0), high[zeros > 0].clip(min=0)
    return known, mean, squares + zeros * mean**2, low, high


def _pieces(matrix: sp.csr_matrix) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The stored values with their columns, in pieces that don't hold the GIL for long."""
    for start in range(0, matrix.nnz, _PIECE):
        piece = slice(start, start + _PIECE)
        yield matrix.indices[piece].astype(np.intp), matrix.data[piece]
