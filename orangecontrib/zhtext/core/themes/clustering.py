"""Themes as clusters: k-means on the leading axes, then sharpened by the documents' own terms.

The axes see that texts with no common word can share a subject, but blur the borders. Naive Bayes
then moves each document to the theme whose *other* documents explain its terms best.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..arrays.matrices import Matrix, as_array
from ..neighbours.neighbourhood import fingerprints
from ..reduction.preparation import Encoding
from ..runtime.fitted import Texts
from ..runtime.progress import Progress, no_progress, stage
from ..runtime.threads import in_threads
from .exchanges import after_exchanges
from .kmeans import kmeans, members
from .naive_bayes import NaiveBayes, Partition, fits
from .space import ThemeSpace, UnitRows
from .stability import Draw, Trial

FAR, NEAR = 0.3, 0.6
"""A document's cosine to its theme's centre, as a share of the median of the theme's documents."""
LEAST_FIT = 0.3
"""Between the two, it needs this share of their median fit; see `fits`."""
SPARE_AXES = 2
"""Beyond one for each theme. More axes offer many splits that are equally good, so none repeats."""
_PROBED_TERMS, _PROBED_ROWS = 160_000, (3000, 15_000)
_EFFORT, _TRIAL_EFFORT = (20, 8), (3, 2)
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
        scores = fits(rows, self.weights)
        best = scores.argmax(axis=1)
        nearness = (rows @ self.centres)[np.arange(len(best)), best]
        themes = np.where(_belong(nearness, scores.max(axis=1) > self.least_fits[best]), best, -1)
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
        self._prepared: dict[tuple[int, int], tuple[np.ndarray, NaiveBayes | _Centres]] = {}
        terms = space.rows.nnz / len(self.originals) if sp.issparse(space.rows) else np.inf
        self.probed = int(np.clip(_PROBED_TERMS / terms, *_PROBED_ROWS))
        if len(self.originals) < 2 * self.probed:  # a sample would save little
            self.probed = len(self.originals)

    def try_count(
        self, count: int, draws: list[Draw], probe: np.ndarray, progress: Progress
    ) -> list[Trial]:
        return in_threads(partial(self._trial, count, self._space.rows[probe]), draws, progress)

    def _trial(self, count: int, probed: Matrix, draw: Draw) -> Trial:
        space, (learn, seed), (starts, rounds) = self._space, draw, _TRIAL_EFFORT
        if (key := (seed, len(learn))) not in self._prepared:
            self._prepared[key] = space.vectors_from(learn, seed), _sharpener(space.rows[learn])
        vectors, sharpener = self._prepared[key]
        random = np.random.default_rng(seed)
        clusters = kmeans(vectors[:, : count + SPARE_AXES], count, starts, random)
        weights = sharpener.sharpen(clusters, rounds, no_progress).weights
        return Trial((probed @ weights).argmax(axis=1))

    def fit(self, count: int, seed: int, progress: Progress) -> ClusterModel:
        rows, vectors, (starts, rounds) = self._space.rows, self._space.vectors, _EFFORT
        random = np.random.default_rng(seed)
        clusters = kmeans(vectors[:, : count + SPARE_AXES], count, starts, random)
        if sp.issparse(rows):
            exchanging = stage(progress, 0.2, 0.7)
            clusters = after_exchanges(clusters, rows, vectors, random, exchanging)
        found = _sharpener(rows).sharpen(clusters, rounds, stage(progress, 0.7, 1))
        clusters, weights, fit = found.clusters, found.weights, found.fit
        sums = as_array(members(clusters, count) @ rows)
        centres, cosines = normalize(sums).T, _cosines_to_the_others(rows, clusters, sums)
        usual, least = _medians(cosines, clusters), LEAST_FIT * _medians(fit, clusters)
        themes = np.where(_belong(cosines / usual[clusters], fit > least[clusters]), clusters, -1)
        order, centres = np.argsort(self._keys), (centres / usual).astype(np.float32)
        unit_rows = self._space.unit_rows
        return ClusterModel(
            self._encoding, unit_rows, weights, centres, least, self._keys[order], themes[order]
        )


@dataclass(frozen=True)
class _Centres:
    """Dense rows have no terms to sharpen by, so their clusters stay as they are."""

    rows: np.ndarray

    def sharpen(self, clusters: np.ndarray, _rounds: int, _progress: Progress) -> Partition:
        weights = normalize(members(clusters, clusters.max() + 1) @ self.rows).T
        fit = fits(self.rows, weights)[np.arange(len(clusters)), clusters]
        return Partition(clusters, weights, fit)


def _sharpener(rows: Matrix) -> NaiveBayes | _Centres:
    return NaiveBayes(rows) if sp.issparse(rows) else _Centres(rows)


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
