"""Comparing documents by the topics of their neighbourhoods.

Two short texts on one subject often share no word. Blending each document with those that share
its words, then keeping the leading axes of the blends, brings such texts together.
"""

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..progress import Progress, no_progress, stage
from .model import Graph, Matrix
from .search import SharedTermSearch, euclidean_search, no_neighbours, without_self
from .spectrum import iterate_subspace

FEWEST_DOCUMENTS = 100
BLENDED_NEIGHBOURS = 16
OWN_WEIGHT = 0.3
TOPICS = 64
STEPS = 3
EXACT_ROWS = 3000


def rarity_weights(matrix: sp.csr_matrix, is_term: np.ndarray) -> np.ndarray:
    """Column weights that favour rare terms, whose sharing says more about a subject.

    The terms keep their total weight against the other columns.
    """
    rows, columns = matrix.shape
    documents = np.bincount(matrix.indices, minlength=columns)
    rarity = 1 + np.log((1 + rows) / (1 + documents))
    energy = np.bincount(matrix.indices, matrix.data**2, minlength=columns) * is_term
    if not energy.any():
        return np.ones(columns)
    return np.where(is_term, np.sqrt(rarity / np.average(rarity, weights=energy)), 1)


class TopicSearch:
    """Euclidean distance between the topic vectors of sparse unit rows.

    The rows come in groups of `sizes` that share no term, and topics never tie those together.
    """

    def __init__(
        self,
        rows: sp.csr_matrix,
        sizes: list[int],
        count: int,
        approximate: bool,
        seed: int,
        progress: Progress,
    ) -> None:
        total, columns = rows.shape
        self._by_terms = SharedTermSearch(rows, approximate, seed)
        sharing = self._by_terms.query(rows, BLENDED_NEIGHBOURS + 1, stage(progress, 0, 0.8))
        others = _blend(without_self(sharing), total)
        blend = others + OWN_WEIGHT * sp.identity(total, np.float32, "csr")
        shape = (total, min(TOPICS, columns, total))
        start = np.random.default_rng(seed).standard_normal(shape, dtype=np.float32)
        self._axes = iterate_subspace(
            lambda axes: rows.T @ (blend.T @ (blend @ (rows @ axes))),
            rows.T @ (blend.T @ start),
            STEPS,
            stage(progress, 0.8, 1),
        )[1]
        self._projected = rows @ self._axes
        blended = normalize(blend @ self._projected)
        self._centre = blended.mean(axis=0)
        self.vectors = normalize(blended - self._centre)
        self._group_of = np.repeat(np.arange(len(sizes)), sizes)
        self._starts = np.cumsum([0, *sizes[:-1]])
        self._searches = [
            euclidean_search(group, count, approximate, seed, EXACT_ROWS)
            for group in np.split(self.vectors, self._starts[1:])
        ]
        self.exact = all(search.exact for search in [self._by_terms, *self._searches])

    def query_own_rows(self, count: int, progress: Progress) -> Graph:
        return self._nearest(self.vectors, self._group_of, count, progress)

    def query(self, rows: Matrix, count: int, progress: Progress = no_progress) -> Graph:
        sharing = self._by_terms.query(rows, BLENDED_NEIGHBOURS)
        others = _blend(sharing, len(self.vectors)) @ self._projected
        # In double precision, so that rounding in the search doesn't vary with the batch.
        blended = normalize((others + OWN_WEIGHT * (rows @ self._axes)).astype(float))
        shares = np.isfinite(sharing.distances[:, 0])
        groups = np.where(shares, self._group_of[sharing.indices[:, 0]], -1)
        return self._nearest(normalize(blended - self._centre), groups, count, progress)

    def _nearest(
        self, vectors: np.ndarray, groups: np.ndarray, count: int, progress: Progress
    ) -> Graph:
        found = no_neighbours(len(vectors), count)
        for group in np.unique(groups[groups >= 0]):
            asking = groups == group
            graph = self._searches[group].query(vectors[asking], count, progress)
            found.indices[asking] = graph.indices + self._starts[group]
            found.distances[asking] = graph.distances
        return found


def _blend(sharing: Graph, known_rows: int) -> sp.csr_matrix:
    similarity = (1 - sharing.distances).astype(np.float32)
    return normalize(sharing.as_matrix(similarity, known_rows), "l1")
