"""What PCA or FA found, as a factor model. A reduced table keeps it, for its report."""

from dataclasses import dataclass

import numpy as np

from ..arrays.spectrum import SMALL_SIDE, Centred
from .rotation import for_scores

MOST_TESTED_COLUMNS = SMALL_SIDE


@dataclass(frozen=True)
class Solution:
    rows: int
    variances: np.ndarray
    """Of the columns; 0 for a constant one."""

    covariance: np.ndarray | None
    """Of the columns, up to `MOST_TESTED_COLUMNS`."""

    axes: np.ndarray
    lengths: np.ndarray
    """Times `axes`, the columns' covariances with the unrotated factors. The two are kept apart
    so that the axes of PCA, which its projection has too, are stored once."""

    turn: np.ndarray | None = None
    missing: int = 0
    """The number of cells for which their column's mean stood."""

    def extracted(self) -> np.ndarray:
        """The columns' correlations with the unrotated factors; nan for a constant column."""
        spreads = np.sqrt(np.where(self.variances > 0, self.variances, np.nan))
        return np.clip(self.axes * self.lengths / spreads[:, None], -1, 1)

    def pattern(self) -> np.ndarray:
        """The loadings. They are correlations, unless promax has let the factors correlate."""
        return self.extracted() if self.turn is None else self.extracted() @ self.turn

    def structure(self) -> np.ndarray:
        """The columns' correlations with the factors."""
        return self.extracted() if self.turn is None else self.extracted() @ for_scores(self.turn)

    def factor_correlations(self) -> np.ndarray:
        if self.turn is None:
            return np.eye(len(self.lengths))
        return np.linalg.inv(self.turn.T @ self.turn)

    def communalities(self) -> np.ndarray:
        return np.minimum((self.extracted() ** 2).sum(axis=1), 1)


def covariance_if_narrow(data: Centred) -> np.ndarray | None:
    return data.scatter / data.rows if data.columns <= MOST_TESTED_COLUMNS else None


def without_rounding(variances: np.ndarray, means: np.ndarray) -> np.ndarray:
    """With 0 for each constant column."""
    return np.where(variances > 1e-14 * means**2, variances, 0)
