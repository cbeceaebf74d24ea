"""Scores for how faithful and how useful a map is."""

import numpy as np
import scipy.sparse as sp
from scipy.spatial import KDTree

NEIGHBOURS = 10
SAMPLE = 2000
"""The scores that compare all pairs of rows look at this many rows."""


def neighbourhood_scores(
    original: np.ndarray | sp.csr_matrix, metric: str, points: np.ndarray
) -> tuple[float, float]:
    """Trustworthiness and continuity, which is trustworthiness with the two spaces swapped."""
    from sklearn.manifold import trustworthiness
    from sklearn.preprocessing import normalize

    neighbours = min(NEIGHBOURS, (len(points) - 1) // 2)
    if neighbours < 1:
        return np.nan, np.nan
    # The second space is always measured as Euclidean, which ranks unit rows as cosine does.
    as_euclidean = normalize(original) if metric == "cosine" else original
    return (
        float(trustworthiness(original, points, n_neighbors=neighbours, metric=metric)),
        float(trustworthiness(points, as_euclidean, n_neighbors=neighbours)),
    )


def label_agreement(points: np.ndarray, labels: np.ndarray) -> float:
    """The share of each point's nearest neighbours that have its label, averaged."""
    neighbours = min(NEIGHBOURS, len(points) - 1)
    if neighbours < 1:
        return np.nan
    # Ties go by position, and a file is often sorted by label, so shuffle first.
    order = np.random.default_rng(0).permutation(len(points))
    points, labels = points[order], labels[order]
    nearest = KDTree(points).query(points, k=neighbours + 1)[1]
    others = nearest != np.arange(len(points))[:, None]
    others[others.all(axis=1), -1] = False  # among many copies, a point may miss its own list
    return float((labels[nearest] == labels[:, None])[others].mean())


def silhouette(points: np.ndarray, groups: np.ndarray) -> float:
    from sklearn.metrics import silhouette_score

    if not 1 < len(np.unique(groups)) < len(points):
        return np.nan
    return float(silhouette_score(points, groups))


COMPONENT_PAIRS = ((0, 1), (1, 2), (2, 0))


def pair_correlations(points: np.ndarray) -> list[float]:
    """Pearson's r for each of `COMPONENT_PAIRS`; missing where a component is constant."""
    with np.errstate(invalid="ignore", divide="ignore"):
        matrix = np.corrcoef(points.T)
    return [float(matrix[pair]) for pair in COMPONENT_PAIRS]
