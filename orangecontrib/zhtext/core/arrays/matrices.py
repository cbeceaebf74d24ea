"""Matrices that may be dense or sparse."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp

Matrix: TypeAlias = Any
"""A numpy array or a CSR matrix."""


@dataclass(frozen=True)
class Features:
    """Numbers with none missing."""

    matrix: Matrix
    is_term: np.ndarray
    """For each column, whether it weighs a term."""
    is_embedding: bool = False

    @property
    def is_text(self) -> bool:
        return bool(self.is_term.any())


def as_array(matrix: Matrix) -> np.ndarray:
    return matrix.toarray() if sp.issparse(matrix) else matrix


def unit_rows(rows: np.ndarray) -> np.ndarray:
    """At length 1. A row of zeros stays one, and there may be no rows."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return rows / np.where(lengths > 0, lengths, 1)[:, None]


def column_means(matrix: Matrix) -> np.ndarray:
    return np.ones(matrix.shape[0]) @ matrix / matrix.shape[0]


def column_variances(matrix: Matrix, means: np.ndarray) -> np.ndarray:
    if not sp.issparse(matrix):
        return matrix.var(axis=0)
    squares = np.bincount(matrix.indices, matrix.data**2, minlength=matrix.shape[1])
    return np.maximum(squares / matrix.shape[0] - means**2, 0)
