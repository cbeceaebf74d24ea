"""The leading axes of a matrix, with centring left implicit so that a sparse one stays sparse."""

from collections.abc import Callable

import numpy as np
import scipy.linalg
import scipy.sparse as sp
from scipy.sparse.linalg import LinearOperator, eigsh

from ..i18n import _
from ..progress import Progress, no_progress
from ..remarks import Remarks
from ..threads import one_blas_thread
from .model import LinearFit, Matrix, Options, Projection

Operator = Callable[[np.ndarray], np.ndarray]

# A square matrix of this side is quicker to decompose whole than to iterate over.
SMALL_SIDE = 300
LARGEST_SQUARE_SIDE = 4000
MOST_LANCZOS_COMPONENTS = 64
# Eigenvalues below this share of the largest are rounding noise.
RANK_TOLERANCE = 1e-13


def column_means(matrix: Matrix) -> np.ndarray:
    return np.ones(matrix.shape[0]) @ matrix / matrix.shape[0]


def column_variances(matrix: Matrix, means: np.ndarray) -> np.ndarray:
    if not sp.issparse(matrix):
        return matrix.var(axis=0)
    squares = np.bincount(matrix.indices, matrix.data**2, minlength=matrix.shape[1])
    return np.maximum(squares / matrix.shape[0] - means**2, 0)


def as_array(matrix: Matrix) -> np.ndarray:
    return matrix.toarray() if sp.issparse(matrix) else matrix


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


def signs_of(loadings: np.ndarray) -> np.ndarray:
    """Signs that make each component's largest loading positive, so that results repeat."""
    return np.where(loadings.max(axis=0) >= -loadings.min(axis=0), 1.0, -1.0)


def significant(values: np.ndarray) -> int:
    return int((values > max(values[0], 0) * RANK_TOLERANCE).sum())


def principal_axes(matrix: Matrix, centre: bool, options: Options, progress: Progress) -> LinearFit:
    """The projection on the leading axes; on fewer than asked if the rank is lower."""
    means = column_means(matrix)
    origin = means if centre else np.zeros_like(means)
    remarks = Remarks()
    axes = _find_axes(Centred(matrix, origin), options, remarks, progress)
    axes = np.ascontiguousarray(axes * signs_of(axes))
    projection = Projection(axes, origin @ axes)
    coordinates = projection.place(matrix)
    variance = coordinates.var(axis=0) / column_variances(matrix, means).sum()
    return LinearFit(projection, coordinates, axes, variance, remarks=remarks)


def _find_axes(data: Centred, options: Options, remarks: Remarks, progress: Progress) -> np.ndarray:
    side = min(data.rows, data.columns)
    count = min(options.n_components, side)
    many = count > min(MOST_LANCZOS_COMPONENTS, side / 20)
    random = np.random.default_rng(options.seed)
    if side <= SMALL_SIDE or count == side or (many and side <= LARGEST_SQUARE_SIDE):
        if data.rows < data.columns:
            return _axes_from_rows(data, count)
        values, axes = leading_eigenpairs(data.scatter(), count)
    elif many and options.approximate:
        block = random.standard_normal((data.columns, min(side, count + count // 4)))
        values, axes = iterate_subspace(data.scatter_times, block, 7, progress)
        remarks.notes.append(
            _("So many components are found approximately; their variances are true as shown.")
        )
    else:
        operator = LinearOperator((data.columns,) * 2, data.scatter_times, dtype=float)
        with one_blas_thread():
            values, axes = eigsh(operator, count, v0=random.standard_normal(data.columns), tol=1e-8)
        values, axes = values[::-1], axes[:, ::-1]
    return axes[:, : significant(values[:count])]


def _axes_from_rows(data: Centred, count: int) -> np.ndarray:
    values, vectors = leading_eigenpairs(data.gram(), count)
    rank = significant(values)
    # The vectors of a centred matrix sum to zero, so the centre drops out of this product.
    return data.transposed @ (vectors[:, :rank] / np.sqrt(values[:rank]))
