"""Numeric and categorical columns, put on a scale at which they can stand beside the terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp


@dataclass(frozen=True)
class Standardised:
    mean: float
    factor: float

    def __call__(self, values: np.ndarray) -> sp.csr_matrix:
        return sp.csr_matrix(np.nan_to_num((values[:, None] - self.mean) * self.factor))


@dataclass(frozen=True)
class OneHot:
    categories: int
    factor: float

    def __call__(self, values: np.ndarray) -> sp.csr_matrix:
        rows = np.flatnonzero(~np.isnan(values))
        return sp.csr_matrix(
            (np.full(len(rows), self.factor), (rows, values[rows].astype(int))),
            shape=(len(values), self.categories),
        )


Encoder = Standardised | OneHot


def fit_encoders(
    columns: Sequence[np.ndarray], categories: Sequence[int | None], weight: float
) -> list[Encoder]:
    """An encoder a column; `categories` has None for numbers. A missing value encodes as zero.

    Together they give rows of length `weight` on average, where an L2-normed text has 1.
    """
    factor = float(weight / np.sqrt(max(len(columns), 1)))
    return [
        _fit_numbers(values, factor) if size is None else OneHot(size, factor)
        for values, size in zip(columns, categories, strict=True)
    ]


def _fit_numbers(values: np.ndarray, factor: float) -> Standardised:
    known = values[~np.isnan(values)]
    if not len(known) or known.min() == known.max():
        return Standardised(0.0, 0.0)
    return Standardised(float(known.mean()), float(factor / known.std()))
