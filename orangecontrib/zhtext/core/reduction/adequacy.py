"""Whether columns have enough in common for a factor analysis, and how many factors they hold."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from ..runtime.progress import Progress, no_progress
from ..runtime.threads import one_blas_thread

RANDOM_TABLES = 2000
RANDOM_CELLS = 15_000_000
CHANCE_PERCENTILE = 95
# An eigenvalue of the correlations that is below this is zero but for rounding.
SINGULAR = 1e-9


class Sphericity(NamedTuple):
    chi_square: float
    df: int
    p: float


def correlations(covariance: np.ndarray) -> np.ndarray:
    spreads = np.sqrt(np.diag(covariance))
    return covariance / np.outer(spreads, spreads)


def dependent_columns(correlation: np.ndarray) -> np.ndarray:
    """The positions of the columns that others give exactly."""
    values, vectors = np.linalg.eigh(correlation)
    return np.flatnonzero((vectors[:, values < SINGULAR] ** 2).sum(axis=1) > 1e-6)


def kmo(correlation: np.ndarray) -> tuple[float, np.ndarray]:
    """The Kaiser-Meyer-Olkin measure of all columns, and of each."""
    apart = ~np.eye(len(correlation), dtype=bool)
    # With no correlation at all the measure is 0/0, and its limit one half.
    plain, partial = (
        (square**2 * apart).sum(axis=0) + 1e-20
        for square in (correlation, correlations(np.linalg.inv(correlation)))
    )
    return float(plain.sum() / (plain + partial).sum()), plain / (plain + partial)


def bartlett(correlation: np.ndarray, rows: int) -> Sphericity:
    columns = len(correlation)
    factor = rows - 1 - (2 * columns + 5) / 6
    chi_square = max(-factor * float(np.linalg.slogdet(correlation)[1]), 0)
    df = columns * (columns - 1) // 2
    return Sphericity(chi_square, df, float(chdtrc(df, chi_square)))


@one_blas_thread()
def chance_eigenvalues(
    rows: int, variances: np.ndarray, progress: Progress = no_progress
) -> np.ndarray:
    """Horn's parallel analysis: what unrelated normal columns of these variances seldom pass."""
    random, columns = np.random.default_rng(0), len(variances)
    spreads, side = np.sqrt(np.sort(variances)), min(rows - 1, columns)
    # The eigenvalues of a wide table vary little, so fewer tables do.
    tables, found = min(RANDOM_TABLES, RANDOM_CELLS // columns**2), []
    for table in range(tables):
        progress(table / tables)
        # The triangular factor of a random table is drawn directly (Bartlett's decomposition), so
        # the number of rows costs nothing.
        root = np.triu(random.standard_normal((side, columns)))
        np.fill_diagonal(root, np.sqrt(random.chisquare(rows - 1 - np.arange(side))))
        root *= spreads / np.linalg.norm(root, axis=0)
        found.append(np.linalg.eigvalsh(root @ root.T)[::-1])
    return np.percentile(found, CHANCE_PERCENTILE, axis=0)


def leading_count(values: np.ndarray, limits: np.ndarray | float) -> int:
    """How many of the values pass their limits, before the first that doesn't."""
    return int(np.cumprod(values > limits * (1 + 1e-9)).sum())
