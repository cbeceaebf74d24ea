"""Nearest-neighbour searches: exact while that is cheap, and approximate beyond.

Each answers a query row independently of the other rows in its batch.
"""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
import scipy.sparse as sp
from sklearn.neighbors import NearestNeighbors

from ..arrays.matrices import Matrix
from ..runtime.progress import Progress, no_progress
from ..runtime.threads import threads
from .graph import Graph

# Multiplications that an exact sparse search may take; about a second's worth.
EXACT_SPARSE_PRODUCTS = 5e8
FEWEST_ANCHORS = 4000
# A term is indexed in full unless about this many anchors have it.
ANCHORS_PER_TERM = 10
EXACT_DENSE_ROWS = 20_000
MOST_TREE_COLUMNS = 15
CELL_ROWS = 200
CELLS_PER_ROW = 6
# Keeps each call that holds the GIL short.
BATCH_ROWS = 500


class Search(Protocol):
    @property
    def exact(self) -> bool: ...

    def query(self, rows: Matrix, count: int, progress: Progress = no_progress) -> Graph: ...


def no_neighbours(rows: int, count: int) -> Graph:
    return Graph(np.zeros((rows, count), dtype=np.int32), np.full((rows, count), np.inf))


def _batches(rows: int, size: int, progress: Progress) -> Iterator[slice]:
    for start in range(0, rows, size):
        progress(start / rows)
        yield slice(start, start + size)


def without_self(graph: Graph) -> Graph:
    """From a search of the indexed rows themselves, made for one neighbour too many."""
    rows, count = graph.indices.shape
    is_self = graph.indices == np.arange(rows)[:, None]
    keep = np.argsort(is_self, axis=1, kind="stable")[:, : count - 1]
    return Graph(
        np.take_along_axis(graph.indices, keep, 1), np.take_along_axis(graph.distances, keep, 1)
    )


@dataclass(eq=False)
class SharedTermSearch:
    """Cosine distance between sparse unit rows. Rows that share no column are not neighbours.

    The cost is quadratic in the rows that share a term. On a large corpus, common terms are
    therefore indexed only for a random sample of rows, the anchors; rare terms always in full.
    """

    postings: sp.csr_matrix
    """Terms by rows."""
    exact: bool

    @classmethod
    def of(cls, rows: sp.csr_matrix, approximate: bool, seed: int) -> "SharedTermSearch":
        postings, total = rows.T.tocsr(), rows.shape[0]
        frequencies = np.diff(postings.indptr)
        products = max((frequencies.astype(float) ** 2).sum(), 1)
        share = max(EXACT_SPARSE_PRODUCTS / products, FEWEST_ANCHORS / total)
        exact = bool(share >= 1 or not approximate)
        if not exact:
            is_anchor = np.random.default_rng(seed).random(total) < share
            is_rare = np.repeat(frequencies * share <= ANCHORS_PER_TERM, frequencies)
            postings.data *= is_anchor[postings.indices] | is_rare
            postings.eliminate_zeros()
        return cls(postings, exact)

    def query(self, rows: Matrix, count: int, progress: Progress = no_progress) -> Graph:
        from sparse_dot_topn import sp_matmul_topn

        found = no_neighbours(rows.shape[0], count)
        for batch in _batches(rows.shape[0], BATCH_ROWS, progress):
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", ".*without parallelisation")
                top = sp_matmul_topn(
                    rows[batch], self.postings, count, threshold=0, sort=True, n_threads=threads()
                )
            filled = np.arange(count) < np.diff(top.indptr)[:, None]
            found.indices[batch][filled] = top.indices[: top.nnz]
            found.distances[batch][filled] = np.maximum(1 - top.data[: top.nnz], 0)
        return found


@dataclass(eq=False)
class ExactSearch:
    """Euclidean distance."""

    exact = True

    rows: Matrix

    @cached_property
    def _index(self) -> NearestNeighbors:
        # Built on demand: a search that comes back from a worker is seldom asked again.
        return NearestNeighbors().fit(self.rows)

    def __reduce__(self) -> tuple[type, tuple[Matrix]]:
        # The index is quicker to build again than to send.
        return ExactSearch, (self.rows,)

    def query(self, rows: Matrix, count: int, progress: Progress = no_progress) -> Graph:
        found = no_neighbours(rows.shape[0], count)
        count = min(count, self._index.n_samples_fit_)
        for batch in _batches(rows.shape[0], 4 * BATCH_ROWS, progress):
            distances, indices = self._index.kneighbors(rows[batch], count)
            found.indices[batch, :count], found.distances[batch, :count] = indices, distances
        return found


@dataclass(eq=False)
class CellSearch:
    """Euclidean distance, within k-means cells.

    Each row is listed in several of its nearest cells, and a query looks in its nearest only.
    """

    exact = False

    mean: np.ndarray
    rows: np.ndarray
    """Less their mean."""
    centres: np.ndarray
    listed: sp.csr_matrix
    """Cells by rows."""

    @classmethod
    def of(cls, rows: np.ndarray, count: int, seed: int) -> "CellSearch":
        mean = rows.mean(axis=0)
        rows = rows - mean
        cells = max(len(rows) // max(CELL_ROWS, 2 * count), CELLS_PER_ROW + 1)
        sample = rows[np.random.default_rng(seed).permutation(len(rows))[: 40 * cells]]
        centres = sample[:cells]
        for _round in range(4):
            members = _members(sample, centres, 1)
            sizes = np.diff(members.indptr)
            centres = (members @ sample)[sizes > 0] / sizes[sizes > 0, None].astype(rows.dtype)
        return cls(mean, rows, centres, _members(rows, centres, min(CELLS_PER_ROW, len(centres))))

    def query(self, rows: Matrix, count: int, progress: Progress = no_progress) -> Graph:
        rows = rows - self.mean
        found = no_neighbours(len(rows), count)
        asking = _members(rows, self.centres, 1)
        for cell in np.flatnonzero(np.diff(asking.indptr)):
            progress(cell / len(self.centres))
            queries, listed = asking[cell].indices, self.listed[cell].indices
            if len(listed) < count:
                listed = np.arange(len(self.rows))
            candidates = self.rows[listed]
            for batch in _batches(len(queries), BATCH_ROWS, no_progress):
                some = queries[batch]
                places, distances = _nearest(rows[some], candidates, count)
                found.indices[some], found.distances[some] = listed[places], distances
        return found


def _members(rows: np.ndarray, centres: np.ndarray, cells_per_row: int) -> sp.csr_matrix:
    """Cells by rows, with a 1 where the cell is among the row's nearest."""
    nearest = np.concatenate(
        [
            _nearest(rows[batch], centres, cells_per_row)[0]
            for batch in _batches(len(rows), 4 * BATCH_ROWS, no_progress)
        ]
    )
    starts = np.arange(0, nearest.size + 1, cells_per_row)
    ones = np.ones(nearest.size, dtype=rows.dtype)
    shape = (len(centres), len(rows))
    return sp.csc_matrix((ones, nearest.ravel(), starts), shape=shape).tocsr()


def _nearest(rows: np.ndarray, others: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    scores = rows @ (-2 * others.T)
    scores += np.einsum("ij,ij->i", others, others)
    if count == 1:
        places = scores.argmin(axis=1)[:, None]
    else:
        places = np.argpartition(scores, count - 1, axis=1)[:, :count]
    squares = np.take_along_axis(scores, places, 1) + np.einsum("ij,ij->i", rows, rows)[:, None]
    order = np.argsort(squares, axis=1)
    distances = np.sqrt(np.maximum(np.take_along_axis(squares, order, 1), 0))
    return np.take_along_axis(places, order, 1), distances


def euclidean_search(
    rows: Matrix, count: int, approximate: bool, seed: int, exact_rows: int = EXACT_DENSE_ROWS
) -> Search:
    total, columns = rows.shape
    cheap = total <= max(exact_rows, 20 * count) or columns <= MOST_TREE_COLUMNS
    if cheap or sp.issparse(rows) or not approximate:
        return ExactSearch(rows)
    return CellSearch.of(rows, count, seed)
