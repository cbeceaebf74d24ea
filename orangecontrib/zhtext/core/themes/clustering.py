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
from ..runtime.progress import Progress, no_progress
from .kmeans import kmeans, members
from .space import ThemeSpace, UnitRows
from .stability import Trial

FAR, NEAR = 0.3, 0.7
"""A document's cosine to its theme's centre, as a share of the median of the theme's documents."""
LEAST_FIT = 0.3
"""Between the two, it needs this share of their median fit; see `_fits`."""
SPARE_AXES = 2
"""Beyond one for each theme. More axes offer many splits that are equally good, so none repeats."""
_SMOOTHING = 0.1
_ROUNDS = 8
_PROBED_TERMS, _PROBED_ROWS = 200_000, (3000, 15_000)
_STARTS, _TRIAL_STARTS = 20, 3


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
        terms = space.rows.nnz / len(self.originals) if sp.issparse(space.rows) else np.inf
        self.probed = int(np.clip(_PROBED_TERMS / terms, *_PROBED_ROWS))

    def trial(
        self, count: int, learn: np.ndarray, probe: np.ndarray, seed: int, progress: Progress
    ) -> Trial:
        _clusters, weights, _fit = self._find(count, learn, _TRIAL_STARTS, seed)
        return Trial(_fits(self._space.rows[probe], weights).argmax(axis=1))

    def fit(self, count: int, seed: int, progress: Progress) -> ClusterModel:
        everything = np.arange(len(self.originals))
        clusters, weights, fit = self._find(count, everything, _STARTS, seed, progress)
        rows = self._space.rows
        centres = as_array(normalize(members(clusters, count) @ rows)).T
        cosines = (rows @ centres)[everything, clusters]
        usual, least = _medians(cosines, clusters), LEAST_FIT * _medians(fit, clusters)
        themes = np.where(_belong(cosines / usual[clusters], fit > least[clusters]), clusters, -1)
        order, centres = np.argsort(self._keys), (centres / usual).astype(np.float32)
        unit_rows = self._space.unit_rows
        return ClusterModel(
            self._encoding, unit_rows, weights, centres, least, self._keys[order], themes[order]
        )

    def _find(
        self, count: int, some: np.ndarray, starts: int, seed: int, progress: Progress = no_progress
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows' clusters, the weights that score them, and how well each row fits its own."""
        vectors, rows = self._space.vectors[some, : count + SPARE_AXES], self._space.rows[some]
        clusters = kmeans(vectors, count, starts, np.random.default_rng(seed))
        if sp.issparse(rows):
            return _sharpen(rows, clusters, count, progress)
        weights = normalize(members(clusters, count) @ rows).T
        return clusters, weights, (rows @ weights)[np.arange(len(rows)), clusters]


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
    rows: sp.csr_matrix, clusters: np.ndarray, count: int, progress: Progress
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rounds of leave-one-out naive Bayes."""
    places = np.arange(rows.shape[0])
    row_of = np.repeat(places, np.diff(rows.indptr))
    lengths = np.bincount(row_of, rows.data)
    usage = np.bincount(rows.indices, rows.data, rows.shape[1])
    prior = _SMOOTHING * np.sqrt(np.maximum(usage / usage[usage > 0].mean(), 1e-3))
    fewest = np.ceil(np.bincount(clusters) / 4)
    for done in range(_ROUNDS + 1):
        progress(done / (_ROUNDS + 1))
        sums = (rows.T @ members(clusters, count).T.toarray()) + prior[:, None].astype(np.float32)
        totals, overall = sums.sum(axis=0), sums.sum(axis=1)
        weights = np.log(sums / totals / (overall / overall.sum())[:, None])
        weights[usage == 0] = 0
        fits = _fits(rows, weights)
        own = np.log1p(-rows.data / sums[rows.indices, clusters[row_of]])
        fits[places, clusters] += np.bincount(row_of, rows.data * own) / lengths
        fits[places, clusters] -= np.log1p(-lengths / totals[clusters])
        moved = fits.argmax(axis=1)
        # The count was asked for, so a cluster that would melt away keeps its rows.
        while (melting := np.bincount(moved, minlength=count) < fewest).any():
            moved = np.where(melting[clusters], clusters, moved)
        if done == _ROUNDS or np.array_equal(moved, clusters):
            break
        clusters = moved
    # The corpus, too, must explain a row without that row's help.
    rest = np.bincount(row_of, rows.data * np.log1p(-rows.data / overall[rows.indices])) / lengths
    return clusters, weights, fits[places, clusters] - rest + np.log1p(-lengths / overall.sum())
