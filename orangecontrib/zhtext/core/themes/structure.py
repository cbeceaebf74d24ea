"""Whether documents have more in common than the same words dealt out at random would have.

Where there are subjects, documents that share one word tend to share others too. Uneven lengths
alone give some such agreement, so it is compared with that of shuffled corpora.
"""

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..arrays.matrices import Matrix
from ..runtime.progress import Progress
from ..runtime.threads import in_threads, one_blas_thread

CLEAR = 4.0
"""Standard deviations above the shuffled corpora, from which there is structure."""
SHUFFLES = 20
_SQUARED_ROWS = 1500
_MOST_ROWS = 6000
_MOST_WORDS = 40_000
_FEWEST_ROWS = 6


@one_blas_thread()
def structure(matrix: Matrix, progress: Progress) -> float:
    """In standard deviations. A sparse matrix holds counts of words; a dense one any numbers."""
    if matrix.shape[0] < _FEWEST_ROWS or matrix.shape[1] < 2:
        return 0.0
    random = np.random.default_rng(0)
    matrix = matrix[random.permutation(matrix.shape[0])[:_MOST_ROWS]]
    if sp.issparse(matrix):
        matrix = matrix[: max(np.searchsorted(matrix.indptr, _MOST_WORDS), 10 * _FEWEST_ROWS)]
    by_chance = in_threads(
        lambda own: _agreement(_shuffled(matrix, own)), random.spawn(SHUFFLES), progress
    )
    excess = _agreement(matrix) - np.mean(by_chance)
    return float(excess / max(np.std(by_chance, ddof=1), 1e-9))


def _shuffled(matrix: Matrix, random: np.random.Generator) -> Matrix:
    if not sp.issparse(matrix):
        return random.permuted(matrix, axis=0)
    cells = matrix.tocoo()
    rows, words = (np.repeat(each, cells.data.astype(int)) for each in (cells.row, cells.col))
    return sp.csr_matrix((np.ones(len(rows)), (rows, random.permutation(words))), matrix.shape)


def _agreement(matrix: Matrix) -> float:
    """The covariance, over pairs of rows, of their similarities in two different columns.

    It is the unbiased Hilbert-Schmidt criterion with linear kernels, summed over pairs of columns.
    """
    rows = matrix.shape[0]
    if sp.issparse(matrix):
        rarity = np.log((1 + rows) / (1 + matrix.getnnz(axis=0)))
        matrix = normalize(matrix.astype(float).log1p() @ sp.diags(rarity)).tocoo()
        square = (matrix @ matrix.T if rows <= _SQUARED_ROWS else matrix.T @ matrix).data
    else:
        matrix = normalize(matrix - matrix.mean(axis=0))
        square, matrix = matrix.T @ matrix, sp.coo_matrix(matrix)

    def criterion(squares: np.ndarray, total: np.ndarray, by_row: np.ndarray) -> float:
        """From a kernel with no diagonal: the sum of its squares, its sum, and its rows' sums."""
        overall = np.sum(total**2) / ((rows - 1) * (rows - 2))
        return float(np.sum(squares) + overall - 2 * np.sum(by_row**2) / (rows - 2))

    values, row, column = matrix.data, matrix.row, matrix.col
    with_others = values * (np.bincount(column, values)[column] - values)
    together = criterion(
        np.sum(square**2) - np.sum(np.bincount(row, values**2) ** 2),
        with_others.sum(),
        np.bincount(row, with_others),
    )
    each_with_itself = criterion(
        np.sum(np.bincount(column, values**2) ** 2) - np.sum(values**4),
        np.bincount(column, with_others),
        with_others,
    )
    return together - each_with_itself
