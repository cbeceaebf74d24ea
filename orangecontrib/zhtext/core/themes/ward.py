"""Ward's clusters of a map's points: those that the eye sees."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist, squareform

from ..arrays.sampling import sample_rows
from ..runtime.fitted import Texts
from ..runtime.progress import Progress, no_progress

LANDMARKS = 2000
MOST_BY_DEFAULT = 20
GROWTH = 1.3
"""One step of detail multiplies the number of clusters by this."""
DETAILS = range(-6, 7)

_CLEAR_SILHOUETTE = 0.7
_NEARLY_AS_GOOD = 0.1
_LOPSIDED = 2 / 3


@dataclass
class LandmarkClusters:
    """A point belongs to the cluster of its nearest landmark. Cluster 0 is the largest."""

    landmarks: np.ndarray
    clusters: np.ndarray

    def assign(self, points: np.ndarray) -> np.ndarray:
        """Each point's cluster, or -1 if it has a missing coordinate."""
        placed = np.isfinite(points).all(axis=1)
        clusters = np.full(len(points), -1)
        clusters[placed] = self.clusters[KDTree(self.landmarks).query(points[placed])[1]]
        return clusters


def ward_clusters(
    points: np.ndarray, detail: int = 0, progress: Progress = no_progress, count: int | None = None
) -> LandmarkClusters:
    """Ward's clusters of finite points, so a greater `detail` only ever splits clusters."""
    landmarks = points[sample_rows(len(points), LANDMARKS)]
    distinct = len(np.unique(landmarks, axis=0))
    if distinct == 1:
        return LandmarkClusters(landmarks, np.zeros(len(landmarks), dtype=int))
    distances = pdist(landmarks)
    progress(0.1)
    tree = linkage(distances, "ward")
    if count is None:
        count = detailed(_natural_count(tree, landmarks, squareform(distances), progress), detail)
    clusters = _cut(tree, min(count, distinct))
    by_size = np.argsort(-np.bincount(clusters), kind="stable")
    return LandmarkClusters(landmarks, np.argsort(by_size)[clusters])


def detailed(count: int, detail: int) -> int:
    """`count`, after so many steps towards more groups or fewer."""
    for _step in range(abs(detail)):
        if detail > 0:
            count = max(count + 1, round(count * GROWTH))
        else:
            count = max(2, min(count - 1, round(count / GROWTH)))
    return count


def _cut(tree: np.ndarray, count: int) -> np.ndarray:
    # Cutting by height would give too few clusters where merges tie, as on a regular grid.
    order_of_merging = np.arange(len(tree), dtype=float)
    # Not "maxclust_monocrit", which in SciPy 1.13 gives too few when they near the points' number.
    return fcluster(tree, len(tree) - count + 0.5, "monocrit", monocrit=order_of_merging) - 1


def _natural_count(
    tree: np.ndarray, points: np.ndarray, distances: np.ndarray, progress: Progress
) -> int:
    """The number of clear islands; on a map without them, the finest cut that is still good."""
    most = int(np.clip(np.sqrt(len(distances) / 2), 2, MOST_BY_DEFAULT))
    widths = np.full(most + 1, -1.0)
    nearest = KDTree(points).query(points, k=range(1, min(len(points), 5) + 1))[1]
    for count in range(2, most + 1):
        progress(0.3 + 0.7 * count / most)
        clusters = _cut(tree, count)
        parts_copies = tree[1 - count, 2] == 0
        touching = (clusters[nearest] != clusters[:, None]).any()
        # Such a cut only clips an arm off a star, the usual shape of a linear map of texts.
        lopsided = touching and np.bincount(clusters).max() > _LOPSIDED * len(points)
        if not (parts_copies or lopsided):
            widths[count] = _mean_silhouette(distances, clusters)
    slack = 0 if widths.max() >= _CLEAR_SILHOUETTE else _NEARLY_AS_GOOD
    return int(np.flatnonzero(widths >= widths.max() - slack)[-1])


def _mean_silhouette(distances: np.ndarray, clusters: np.ndarray) -> float:
    """Clusters count equally, or cutting a few outliers off a crowd would always win.

    One matrix product does what scikit-learn does row by row, which the slider would wait for.
    """
    sizes = np.bincount(clusters)
    members = np.eye(len(sizes), dtype=bool)[clusters]
    sums = distances @ members
    inside = sums[members] / np.maximum(sizes[clusters] - 1, 1)
    outside = np.where(members, np.inf, sums / sizes).min(axis=1)
    widths = (outside - inside) / np.maximum(inside, outside) * (sizes[clusters] > 1)
    return float(np.mean(np.bincount(clusters, widths) / sizes))


@dataclass(frozen=True)
class MapClusters:
    """The fitted state of a column of clusters, found after dividing the axes by `scale`."""

    scale: np.ndarray
    clusters: LandmarkClusters

    def __call__(self, texts: Texts, numbers: np.ndarray) -> np.ndarray:
        clusters = self.clusters.assign(np.asarray(numbers) / self.scale)
        return np.where(clusters < 0, np.nan, clusters)[:, None]
