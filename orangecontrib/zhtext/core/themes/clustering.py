"""Themes as clusters: k-means on the leading axes, then sharpened by the documents' own terms.

The axes see that texts with no common word can share a subject, but blur the borders. Naive Bayes
then moves each document to the theme whose *other* documents explain its terms best.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..arrays.matrices import Matrix, as_array
from ..neighbours.neighbourhood import fingerprints
from ..reduction.preparation import Encoding
from ..runtime.fitted import Texts
from ..runtime.progress import Progress
from .kmeans import kmeans, members
from .space import ThemeSpace, UnitRows
from .stability import Trial

FAR, NEAR = 0.3, 0.6
"""A document's cosine to its theme's centre, as a share of the median of the theme's documents."""
LEAST_FIT = 0.3
"""Between the two, it needs this share of their median fit; see `_fits`."""
SPARE_AXES = 2
"""Beyond one for each theme. More axes offer many splits that are equally good, so none repeats."""
_SMOOTHING = 0.1
_PROBED_TERMS, _PROBED_ROWS = 160_000, (3000, 15_000)
_EFFORT, _TRIAL_EFFORT = (20, 8), (3, 4)
"""Starts of k-means, and rounds of naive Bayes."""


@dataclass(frozen=True)
class ClusterModel:
    """A known row keeps its theme. A new one gets the theme that it fits best, if it fits any."""

    encoding: Encoding
    unit_rows: UnitRows
    weights: np.ndarray
    """Columns by themes."""
    centres: np.ndarray
    """Likewise, scaled so that the product with a theme's median document is 1."""
    least_fits: np.ndarray
    keys: np.ndarray
    themes: np.ndarray
    """For each key; -1 for none."""

    def __call__(self, texts: Texts, numbers: Matrix) -> np.ndarray:
        """Each row's theme or -1, as one column."""
        if not numbers.shape[0]:
            return np.empty((0, 1))
        matrix = self.encoding.apply(numbers)
        keys = fingerprints(matrix)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        rows = self.unit_rows(matrix)
        fits = _fits(rows, self.weights)
        best = fits.argmax(axis=1)
        nearness = (rows @ self.centres)[np.arange(len(best)), best]
        themes = np.where(_belong(nearness, fits.max(axis=1) > self.least_fits[best]), best, -1)
        if not sp.issparse(numbers):
            themes[np.isnan(numbers).all(axis=1)] = -1
        return np.where(self.keys[places] == keys, self.themes[places], themes)[:, None]


class Clustering:
    """The method, on one table."""

    trials = 6

    def __init__(self, space: ThemeSpace, encoding: Encoding, matrix: Matrix) -> None:
        self._space, self._encoding = space, encoding
        self.originals = space.originals
        self._keys = fingerprints(matrix[space.originals])
        self._trial_vectors: dict[tuple[int, int], np.ndarray] = {}
        terms = space.rows.nnz / len(self.originals) if sp.issparse(space.rows) else np.inf
        self.probed = int(np.clip(_PROBED_TERMS / terms, *_PROBED_ROWS))
        if len(self.originals) < 2 * self.probed:  # a sample would save little
            self.probed = len(self.originals)

    def trial(
        self, count: int, learn: np.ndarray, probe: np.ndarray, seed: int, progress: Progress
    ) -> Trial:
        if (key := (seed, len(learn))) not in self._trial_vectors:
            self._trial_vectors[key] = self._space.vectors_from(learn, seed)
        vectors, rows = self._trial_vectors[key], self._space.rows[learn]
        weights = _find(vectors, rows, count, _TRIAL_EFFORT, seed, progress)[1]
        return Trial(_fits(self._space.rows[probe], weights).argmax(axis=1))

    def fit(self, count: int, seed: int, progress: Progress) -> ClusterModel:
        rows = self._space.rows
        clusters, weights, fit = _find(self._space.vectors, rows, count, _EFFORT, seed, progress)
        sums = as_array(members(clusters, count) @ rows)
        centres, cosines = normalize(sums).T, _cosines_to_the_others(rows, clusters, sums)
        usual, least = _medians(cosines, clusters), LEAST_FIT * _medians(fit, clusters)
        themes = np.where(_belong(cosines / usual[clusters], fit > least[clusters]), clusters, -1)
        order, centres = np.argsort(self._keys), (centres / usual).astype(np.float32)
        unit_rows = self._space.unit_rows
        return ClusterModel(
            self._encoding, unit_rows, weights, centres, least, self._keys[order], themes[order]
        )


def _find(
    vectors: np.ndarray,
    rows: Matrix,
    count: int,
    effort: tuple[int, int],
    seed: int,
    progress: Progress,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows' clusters, the weights that score them, and how well each row fits its own."""
    starts, rounds = effort
    clusters = kmeans(vectors[:, : count + SPARE_AXES], count, starts, np.random.default_rng(seed))
    if sp.issparse(rows):
        return _sharpen(rows, clusters, count, rounds, progress)
    weights = normalize(members(clusters, count) @ rows).T
    return clusters, weights, (rows @ weights)[np.arange(len(rows)), clusters]


def _cosines_to_the_others(rows: Matrix, clusters: np.ndarray, sums: np.ndarray) -> np.ndarray:
    """Each unit row's to the rest of its cluster, as a new row's would be; 1 if it is alone."""
    products = (rows @ sums.T)[np.arange(len(clusters)), clusters]
    squares = np.sum(sums**2, axis=1)[clusters] - 2 * products + 1
    cosines = (products - 1) / np.sqrt(np.maximum(squares, 1e-6))
    return np.where(np.bincount(clusters)[clusters] > 1, np.maximum(cosines, 1e-6), 1)


def _medians(values: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    return np.maximum([np.median(values[clusters == at]) for at in np.unique(clusters)], 1e-9)


def _belong(nearness: np.ndarray, fits_well: np.ndarray) -> np.ndarray:
    return (nearness >= NEAR) | ((nearness >= FAR) & fits_well)


def _fits(rows: Matrix, weights: np.ndarray) -> np.ndarray:
    """Rows by themes: for terms their mean log ratio to the corpus, otherwise the cosine."""
    if not sp.issparse(rows):
        return rows @ weights
    return (rows @ weights) / np.maximum(np.asarray(rows.sum(axis=1)), 1e-9)


def _sharpen(
    rows: sp.csr_matrix, clusters: np.ndarray, count: int, rounds: int, progress: Progress
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rounds of leave-one-out naive Bayes, on rows of which none is empty."""
    weights = np.zeros((rows.shape[1], count), np.float32)
    usage = np.bincount(rows.indices, rows.data, rows.shape[1]).astype(np.float32)
    used = np.flatnonzero(usage)
    rows, usage, places = rows[:, used], usage[used], np.arange(rows.shape[0])
    sizes, cells = np.diff(rows.indptr), rows.indices.astype(np.intp) * count
    prior = _SMOOTHING * np.sqrt(usage / usage.mean())
    overall = usage + count * prior
    lengths = np.add.reduceat(rows.data, rows.indptr[:-1])

    def without_itself(sums: np.ndarray, total: np.ndarray) -> np.ndarray:
        """What a row's mean log probability changes by when it is taken out of the sums."""
        changes = np.add.reduceat(rows.data * np.log(1 - rows.data / sums), rows.indptr[:-1])
        return changes / lengths - np.log(1 - lengths / total)

    fewest = np.ceil(np.bincount(clusters) / 4)
    for done in range(rounds + 1):
        progress(done / (rounds + 1))
        own = cells + np.repeat(clusters, sizes)
        sums = np.bincount(own, rows.data, len(used) * count).astype(np.float32)
        sums = sums.reshape(-1, count) + prior[:, None]
        totals = sums.sum(axis=0)
        ratios = np.log(sums / overall[:, None] * (overall.sum() / totals))
        fits = rows @ ratios / lengths[:, None]
        fits[places, clusters] += without_itself(sums.take(own), totals[clusters])
        moved = fits.argmax(axis=1)
        # The count was asked for, so a cluster that would melt away keeps its rows.
        while (melting := np.bincount(moved, minlength=count) < fewest).any():
            moved = np.where(melting[clusters], clusters, moved)
        if done == rounds or np.array_equal(moved, clusters):
            break
        clusters = moved
    weights[used] = ratios
    fit = fits[places, clusters] - without_itself(overall[rows.indices], overall.sum())
    return clusters, weights, fit
