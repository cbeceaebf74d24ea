"""What the linear methods give, and the principal axes on which most of them stand."""

from dataclasses import dataclass, field

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from ..arrays.matrices import Matrix, column_means, column_variances
from ..arrays.spectrum import (
    SMALL_SIDE,
    Centred,
    iterate_subspace,
    leading_eigenpairs,
    significant,
    signs_of,
)
from ..runtime.i18n import _
from ..runtime.progress import Progress
from ..runtime.remarks import Remarks
from ..runtime.threads import one_blas_thread
from .options import ReductionOptions
from .solution import Solution, covariance_if_narrow, without_rounding

LARGEST_SQUARE_SIDE = 4000
MOST_LANCZOS_COMPONENTS = 64


@dataclass(frozen=True)
class Projection:
    """Places rows by a linear map. The centring is in `offset`, so sparse rows stay sparse."""

    weights: np.ndarray
    offset: np.ndarray

    def place(self, matrix: Matrix) -> np.ndarray:
        return matrix @ self.weights - self.offset


@dataclass
class LinearFit:
    projection: Projection
    coordinates: np.ndarray
    weights: np.ndarray
    """Columns by components, in the columns' units. For PCA and SVD, the eigenvectors."""

    variance: np.ndarray | None = None
    """Each component's share of the total variance."""

    column_figures: dict[str, np.ndarray] = field(default_factory=dict)
    remarks: Remarks = field(default_factory=Remarks)
    solution: Solution | None = None
    """For PCA and FA."""


def principal_axes(
    matrix: Matrix, centre: bool, options: ReductionOptions, progress: Progress
) -> LinearFit:
    """The projection on the leading axes; on fewer than asked if the rank is lower."""
    means = column_means(matrix)
    origin = means if centre else np.zeros_like(means)
    remarks = Remarks()
    data = Centred(matrix, origin)
    axes = _find_axes(data, options, remarks, progress)
    axes = np.ascontiguousarray(axes * signs_of(axes))
    projection = Projection(axes, origin @ axes)
    coordinates = projection.place(matrix)
    found, given = coordinates.var(axis=0), column_variances(matrix, means)
    fitted = LinearFit(projection, coordinates, axes, found / given.sum(), remarks=remarks)
    if centre:
        given = without_rounding(given, means)
        fitted.solution = Solution(data.rows, given, covariance_if_narrow(data), axes, found**0.5)
    return fitted


def _find_axes(
    data: Centred, options: ReductionOptions, remarks: Remarks, progress: Progress
) -> np.ndarray:
    side = min(data.rows, data.columns)
    count = min(options.n_components, side)
    many = count > min(MOST_LANCZOS_COMPONENTS, side / 20)
    random = np.random.default_rng(options.seed)
    if side <= SMALL_SIDE or count == side or (many and side <= LARGEST_SQUARE_SIDE):
        if data.rows < data.columns:
            return _axes_from_rows(data, count)
        values, axes = leading_eigenpairs(data.scatter, count)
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
