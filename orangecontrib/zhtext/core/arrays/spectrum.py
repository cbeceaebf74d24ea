"""The leading axes of a matrix, with centring left implicit so that a sparse one stays sparse."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import scipy.linalg
import scipy.sparse as sp

from ..runtime.progress import Progress, no_progress
from ..runtime.threads import one_blas_thread
from .matrices import Matrix, as_array

Operator = Callable[[np.ndarray], np.ndarray]

# A square matrix of this side is quicker to decompose whole than to iterate over.
SMALL_SIDE = 300
# Eigenvalues below this share of the largest are rounding noise.
RANK_TOLERANCE = 1e-13


class Centred:
    """`matrix - centre`, where `centre` is the column means or zero."""

    def __init__(self, matrix: Matrix, centre: np.ndarray) -> None:
        if not sp.issparse(matrix):
            # Subtracting first loses no digits on columns that are far from zero, such as dates.
            matrix, centre = matrix - centre, np.zeros_like(centre)
        self.matrix, self.centre = matrix, centre
        self.transposed = matrix.T
        self.rows, self.columns = matrix.shape

    def scatter_times(self, block: np.ndarray) -> np.ndarray:
        product = self.transposed @ (self.matrix @ block)
        product -= np.multiply.outer(self.centre, self.rows * (self.centre @ block))
        return product

    @cached_property
    def scatter(self) -> np.ndarray:
        square = as_array(self.transposed @ self.matrix)
        return square - self.rows * np.outer(self.centre, self.centre)

    def gram(self) -> np.ndarray:
        along = self.matrix @ self.centre
        square = as_array(self.matrix @ self.transposed)
        return square - along - along[:, None] + self.centre @ self.centre


def leading_eigenpairs(square: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    side = len(square)
    if count * 10 < side:
        values, vectors = scipy.linalg.eigh(square, subset_by_index=(side - count, side - 1))
    else:
        values, vectors = scipy.linalg.eigh(square, driver="evd")
    return values[::-1][:count], vectors[:, ::-1][:, :count]


@one_blas_thread()
def iterate_subspace(
    operator: Operator, block: np.ndarray, steps: int, progress: Progress = no_progress
) -> tuple[np.ndarray, np.ndarray]:
    """Estimates of a symmetric operator's leading eigenpairs, one for each column of `block`."""
    for step in range(steps):
        progress(step / steps)
        if step < steps - 1:
            # LU spans the same space in a quarter of the time; only the last must be orthonormal.
            basis = scipy.linalg.lu(block, permute_l=True, check_finite=False)[0]
        else:
            basis = scipy.linalg.qr(block, mode="economic", check_finite=False)[0]
        block = operator(basis)
    values, turn = leading_eigenpairs(basis.T @ block, basis.shape[1])
    return values, basis @ turn


def signs_of(weights: np.ndarray) -> np.ndarray:
    """Signs that make each component's largest weight positive, so that results repeat."""
    return np.where(weights.max(axis=0) >= -weights.min(axis=0), 1.0, -1.0)


def significant(values: np.ndarray) -> int:
    return int((values > max(values[0], 0) * RANK_TOLERANCE).sum())
