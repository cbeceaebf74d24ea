"""Moving each document to the cluster whose *other* documents explain its terms best."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Matrix
from ..runtime.progress import Progress, no_progress

_SMOOTHING = 0.1


@dataclass(frozen=True)
class Partition:
    clusters: np.ndarray
    """For each row. No cluster is empty."""
    weights: np.ndarray
    """Columns by clusters; see `fits`."""
    fit: np.ndarray
    """How well each row fits its own cluster."""


def fits(rows: Matrix, weights: np.ndarray) -> np.ndarray:
    """Rows by clusters: for terms their mean log ratio to the corpus, otherwise the cosine."""
    if not sp.issparse(rows):
        return rows @ weights
    return (rows @ weights) / np.maximum(np.asarray(rows.sum(axis=1)), 1e-9)


class NaiveBayes:
    """Leave-one-out naive Bayes, on rows of which none is empty."""

    def __init__(self, rows: sp.csr_matrix) -> None:
        self._columns = rows.shape[1]
        usage = np.bincount(rows.indices, rows.data, self._columns).astype(np.float32)
        self._used = np.flatnonzero(usage)
        self._rows, self._usage = rows[:, self._used], usage[self._used]
        self._lengths = np.add.reduceat(self._rows.data, self._rows.indptr[:-1])

    def sharpen(
        self, clusters: np.ndarray, rounds: int, progress: Progress = no_progress
    ) -> Partition:
        rows, count = self._rows, clusters.max() + 1
        sizes, cells = np.diff(rows.indptr), rows.indices.astype(np.intp) * count
        prior = _SMOOTHING * np.sqrt(self._usage / self._usage.mean())
        overall, places = self._usage + int(count) * prior, np.arange(rows.shape[0])
        fewest = np.ceil(np.bincount(clusters) / 4)
        for done in range(rounds + 1):
            progress(done / (rounds + 1))
            own = cells + np.repeat(clusters, sizes)
            sums = np.bincount(own, rows.data, len(prior) * count).astype(np.float32)
            sums = sums.reshape(-1, count) + prior[:, None]
            totals = sums.sum(axis=0)
            ratios = np.log(sums / overall[:, None] * (overall.sum() / totals))
            scores = rows @ ratios / self._lengths[:, None]
            scores[places, clusters] += self._without_itself(sums.take(own), totals[clusters])
            moved = scores.argmax(axis=1)
            # The count was asked for, so a cluster that would melt away keeps its rows.
            while (melting := np.bincount(moved, minlength=count) < fewest).any():
                moved = np.where(melting[clusters], clusters, moved)
            if done == rounds or np.array_equal(moved, clusters):
                break
            clusters = moved
        weights = np.zeros((self._columns, count), np.float32)
        weights[self._used] = ratios
        fit = scores[places, clusters] - self._without_itself(overall[rows.indices], overall.sum())
        return Partition(clusters, weights, fit)

    def _without_itself(self, sums: np.ndarray, total: np.ndarray) -> np.ndarray:
        """What a row's mean log probability changes by when it is taken out of the sums."""
        data, starts = self._rows.data, self._rows.indptr[:-1]
        changes = np.add.reduceat(data * np.log(1 - data / sums), starts)
        return changes / self._lengths - np.log(1 - self._lengths / total)
