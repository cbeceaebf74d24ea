"""Latent semantic analysis of documents that are smoothed over their neighbours.

Two short texts on one subject often share no word. Blending each document with those that share
its words, then keeping the leading axes of the blends, brings such texts together.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..arrays.matrices import Matrix
from ..arrays.spectrum import iterate_subspace
from ..runtime.progress import Progress, no_progress, stage
from .graph import Graph
from .search import Search, SharedTermSearch, euclidean_search, no_neighbours, without_self

FEWEST_DOCUMENTS = 100
BLENDED_NEIGHBOURS = 16
OWN_WEIGHT = 0.3
DIMENSIONS = 64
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


@dataclass(eq=False)
class LatentSearch:
    """Euclidean distance between the latent vectors of sparse unit rows.

    The rows come in connected components that share no term, and those are never tied together.
    """

    by_terms: SharedTermSearch
    axes: np.ndarray
    projected: np.ndarray
    """The rows on the axes, before smoothing."""
    centre: np.ndarray
    component_of: np.ndarray
    searches: list[Search]
    """One for each connected component."""

    @classmethod
    def of(
        cls,
        rows: sp.csr_matrix,
        sizes: list[int],
        count: int,
        approximate: bool,
        seed: int,
        progress: Progress,
    ) -> tuple["LatentSearch", np.ndarray]:
        """The search and the rows' vectors. `sizes` are those of the connected components."""
        by_terms = SharedTermSearch.of(rows, approximate, seed)
        blend = _with_neighbours(rows, by_terms, stage(progress, 0, 0.8))
        axes = _axes(rows, blend, seed, stage(progress, 0.8, 1))
        projected = rows @ axes
        blended = normalize(blend @ projected)
        centre = blended.mean(axis=0)
        vectors = normalize(blended - centre)
        searches = [
            euclidean_search(component, count, approximate, seed, EXACT_ROWS)
            for component in np.split(vectors, np.cumsum(sizes[:-1], dtype=int))
        ]
        component_of = np.repeat(np.arange(len(sizes)), sizes)
        return cls(by_terms, axes, projected, centre, component_of, searches), vectors

    @property
    def exact(self) -> bool:
        return self.by_terms.exact and all(search.exact for search in self.searches)

    def query_own_rows(self, vectors: np.ndarray, count: int, progress: Progress) -> Graph:
        return self._nearest(vectors, self.component_of, count, progress)

    def query(self, rows: Matrix, count: int, progress: Progress = no_progress) -> Graph:
        sharing = self.by_terms.query(rows, BLENDED_NEIGHBOURS)
        others = _blend(sharing, len(self.projected)) @ self.projected
        # In double precision, so that rounding in the search doesn't vary with the batch.
        blended = normalize((others + OWN_WEIGHT * (rows @ self.axes)).astype(float))
        shares = np.isfinite(sharing.distances[:, 0])
        groups = np.where(shares, self.component_of[sharing.indices[:, 0]], -1)
        return self._nearest(normalize(blended - self.centre), groups, count, progress)

    def _nearest(
        self, vectors: np.ndarray, groups: np.ndarray, count: int, progress: Progress
    ) -> Graph:
        found = no_neighbours(len(vectors), count)
        for group in np.unique(groups[groups >= 0]):
            asking = groups == group
            graph = self.searches[group].query(vectors[asking], count, progress)
            found.indices[asking] = graph.indices + np.searchsorted(self.component_of, group)
            found.distances[asking] = graph.distances
        return found


def term_axes(rows: sp.csr_matrix, progress: Progress) -> np.ndarray:
    """The leading axes of sparse unit rows, which are blended if there are enough of them."""
    blend = sp.identity(rows.shape[0], np.float32, "csr")
    if rows.shape[0] >= FEWEST_DOCUMENTS:
        blend = _with_neighbours(rows, SharedTermSearch.of(rows, True, 0), stage(progress, 0, 0.8))
    return _axes(rows, blend, 0, stage(progress, 0.8, 1))


def _with_neighbours(
    rows: sp.csr_matrix, by_terms: SharedTermSearch, progress: Progress
) -> sp.csr_matrix:
    """The weights with which each row is blended from its neighbours and itself."""
    total = rows.shape[0]
    sharing = by_terms.query(rows, BLENDED_NEIGHBOURS + 1, progress)
    return _blend(without_self(sharing), total) + OWN_WEIGHT * sp.identity(total, np.float32, "csr")


def _axes(rows: sp.csr_matrix, blend: sp.csr_matrix, seed: int, progress: Progress) -> np.ndarray:
    shape = (rows.shape[0], min(DIMENSIONS, *rows.shape))
    start = np.random.default_rng(seed).standard_normal(shape, dtype=np.float32)
    return iterate_subspace(
        lambda axes: rows.T @ (blend.T @ (blend @ (rows @ axes))),
        rows.T @ (blend.T @ start),
        STEPS,
        progress,
    )[1]


def _blend(sharing: Graph, known_rows: int) -> sp.csr_matrix:
    similarity = (1 - sharing.distances).astype(np.float32)
    return normalize(sharing.as_matrix(similarity, known_rows), "l1")
