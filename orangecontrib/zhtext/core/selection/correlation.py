"""Pearson correlation between columns, without ever holding all the pairs."""

from collections.abc import Callable, Iterator

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Matrix, as_array
from ..runtime.progress import Progress
from .columns import imputed, statistics_of

# Columns that are both known in fewer rows than this would correlate by chance.
LEAST_COMMON_ROWS = 10
_BLOCK_CELLS = 2_000_000

Partners = tuple[np.ndarray, np.ndarray]
"""Positions of columns, and their correlations with one column."""
Correlator = Callable[[np.ndarray], Iterator[Partners]]


def correlation_matrix(matrix: Matrix) -> np.ndarray:
    """All pairs of a few columns; NaN where the correlation is not defined."""
    width = matrix.shape[1]
    rows = _dense_correlator(as_array(matrix))(np.arange(width))
    return np.array([values for _others, values in rows]).reshape(width, width)


def find_redundant(
    matrix: Matrix, order: np.ndarray, limit: float, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """For each column, the kept one that it repeats, or -1, and their correlation.

    Columns are taken in `order`, and kept unless an earlier kept one correlates beyond `limit`.
    """
    width = matrix.shape[1]
    correlate = (
        _dense_correlator(matrix)
        if isinstance(matrix, np.ndarray)
        else _sparse_correlator(imputed(matrix), limit)
    )
    partner, strength = np.full(width, -1), np.full(width, np.nan)
    undecided = np.ones(width, dtype=bool)
    size = max(1, _BLOCK_CELLS // max(*matrix.shape, 1))
    for start in range(0, width, size):
        progress(start / width)
        block = order[start : start + size]
        block = block[undecided[block]]
        for column, (others, values) in zip(block, correlate(block), strict=True):
            if undecided[column]:
                undecided[column] = False
                beyond = np.flatnonzero(np.abs(values) > limit)
                beyond = beyond[undecided[others[beyond]]]
                repeats = others[beyond]
                undecided[repeats], partner[repeats] = False, column
                strength[repeats] = values[beyond]
    return partner, strength


def _dense_correlator(matrix: np.ndarray) -> Correlator:
    """Each pair is correlated over the rows in which both are known, as pandas does it."""
    statistics = statistics_of(matrix)
    spread = np.sqrt(np.where(statistics.variance, statistics.variance, np.inf))
    scores = np.nan_to_num((matrix - statistics.mean) / spread, copy=False)
    everyone = np.arange(matrix.shape[1])
    gaps = statistics.missing.any()
    known, squares = ((~np.isnan(matrix)).astype(float), scores**2) if gaps else (scores, scores)

    def over_common_rows(block: np.ndarray, products: np.ndarray) -> np.ndarray:
        common = known[:, block].T @ known
        common[common < min(LEAST_COMMON_ROWS, max(len(matrix) // 2, 3))] = np.nan
        own, other = scores[:, block].T @ known, known[:, block].T @ scores
        own_squares = squares[:, block].T @ known - own**2 / common
        other_squares = known[:, block].T @ squares - other**2 / common
        varied = np.minimum(own_squares, other_squares) > 1e-9
        scale = np.sqrt(np.where(varied, own_squares * other_squares, np.nan))
        return (products - own * other / common) / scale

    def correlate(block: np.ndarray) -> Iterator[Partners]:
        products = scores[:, block].T @ scores
        values = over_common_rows(block, products) if gaps else products / len(matrix)
        values[np.isinf(spread[block])] = values[:, np.isinf(spread)] = np.nan
        return ((everyone, row) for row in values.clip(-1, 1))

    return correlate


def _sparse_correlator(matrix: sp.csr_matrix, limit: float) -> Correlator:
    """Leaves out pairs that cannot be beyond `limit`."""
    statistics = statistics_of(matrix)
    spread = np.sqrt(np.where(statistics.variance, statistics.variance, np.inf))
    scaled = sp.csr_matrix(matrix @ sp.diags(1 / (spread * np.sqrt(matrix.shape[0]))))
    transposed = scaled.T.tocsr()
    # Two columns that share no row have the correlation -offset × offset, which is mostly tiny.
    offsets = statistics.mean / spread
    reaches_strangers = np.abs(offsets) * np.abs(offsets).max(initial=0) > limit
    everyone = np.arange(matrix.shape[1])

    def correlate(block: np.ndarray) -> Iterator[Partners]:
        products = transposed[block] @ scaled
        for row, column in enumerate(block):
            if reaches_strangers[column]:
                others, values = everyone, products[row].toarray()[0]
            else:
                stored = slice(products.indptr[row], products.indptr[row + 1])
                others, values = products.indices[stored], products.data[stored]
            yield others, (values - offsets[column] * offsets.take(others)).clip(-1, 1)

    return correlate
