"""The one neighbour search that Isomap, t-SNE and UMAP share."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components
from sklearn.preprocessing import normalize

from ..arrays.matrices import Features, Matrix
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress, stage
from ..runtime.remarks import Remarks
from ..runtime.threads import one_blas_thread
from . import latent
from .blended import BlendedSearch
from .graph import Graph
from .search import Search, SharedTermSearch, euclidean_search, without_self

# Enough for all three methods at their defaults, so that one search serves them all.
USUAL_NEIGHBOURS = 45
FEWEST_ROWS = 4
# A group smaller than this that shares no term with the rest has too few neighbours to lay out.
SMALLEST_GROUP = 10


@dataclass(frozen=True)
class SearchOptions:
    """All that the search depends on; it is reused while these stay the same."""

    metric: str
    count: int
    by_topic: bool
    approximate: bool
    seed: int


@dataclass(frozen=True)
class Space:
    """Turns rows into the form in which they are compared."""

    cosine: bool
    sparse: bool
    weights: np.ndarray | None

    def prepare(self, matrix: Matrix) -> Matrix:
        if not self.cosine:
            return matrix
        if not self.sparse:
            return normalize(matrix)
        rows = sp.csr_matrix(matrix, dtype=np.float32, copy=True)
        if self.weights is not None:
            rows.data *= self.weights[rows.indices]
        rows.eliminate_zeros()
        return normalize(rows, copy=False)


@dataclass
class Neighbourhood:
    """Copies of a row count once, so that they share a point and don't crowd out neighbours."""

    space: Space
    search: Search
    """Over the `linked` rows."""

    keys: np.ndarray
    """The distinct rows' fingerprints."""

    copy_of: np.ndarray
    """For each input row, its position among the distinct ones."""

    linked: np.ndarray
    """The distinct rows that `graph` and `vectors` describe."""

    graph: Graph
    vectors: Matrix
    """The points between which `graph` measures."""

    small_components: list[np.ndarray]
    """Small groups of distinct rows that share no term with the rest."""

    remarks: Remarks


def fingerprints(matrix: Matrix) -> np.ndarray:
    """A 64-bit key for each row, the same for a sparse row and its dense twin."""
    rows = sp.csr_matrix(matrix, dtype=float)
    # The last bits may differ with the order in which a weight was summed.
    bits = (rows.data + 0.0).view(np.uint64) >> np.uint64(16)
    bits *= np.uint64(0x9E3779B97F4A7C15)
    bits ^= bits >> np.uint64(32)
    odd = np.random.RandomState(0).randint(2**63, size=rows.shape[1], dtype=np.uint64) * 2 + 1
    totals = np.concatenate([np.zeros(1, np.uint64), np.cumsum(bits * odd[rows.indices])])
    return np.diff(totals[rows.indptr])


def is_empty(rows: Matrix) -> np.ndarray:
    return np.diff(rows.indptr) == 0 if sp.issparse(rows) else ~rows.any(axis=1)


@one_blas_thread()
def find_neighbours(
    features: Features, options: SearchOptions, progress: Progress = no_progress
) -> Neighbourhood:
    matrix, remarks = features.matrix, Remarks()
    keys, first, copy_of, copies = np.unique(
        fingerprints(matrix), return_index=True, return_inverse=True, return_counts=True
    )
    matrix = matrix[first]
    cosine = options.metric == "cosine"
    sparse = cosine and (sp.issparse(matrix) or features.is_text)
    by_topic = (
        options.by_topic and sparse and features.is_text and len(keys) >= latent.FEWEST_DOCUMENTS
    )
    blends = options.by_topic and cosine and features.is_embedding and not sparse
    weights = latent.rarity_weights(sp.csr_matrix(matrix), features.is_term) if by_topic else None
    space = Space(cosine, sparse, weights)
    rows = space.prepare(matrix)
    groups, small_components = _groups(rows, copies) if sparse else ([np.arange(len(keys))], [])
    if cosine and not sparse:
        groups = [np.flatnonzero(~is_empty(rows))]
    linked = np.concatenate(groups) if groups else np.arange(0)
    if len(linked) < FEWEST_ROWS:
        raise ZhTextError(
            _(
                "This method needs at least {} different rows that have something in common. "
                "Add rows, or set Method to PCA."
            ).format(FEWEST_ROWS)
        )
    vectors = rows[linked]
    count = min(options.count + 1, len(linked))
    search: Search
    if by_topic:
        sizes = [len(group) for group in groups]
        search, vectors = latent.LatentSearch.of(
            vectors, sizes, count, options.approximate, options.seed, stage(progress, 0, 0.8)
        )
        found = search.query_own_rows(vectors, count, stage(progress, 0.8, 1))
        remarks.notes.append(
            _("Neighbours are found by topic, so texts can be close without sharing a word.")
        )
    elif blends and len(linked) >= latent.FEWEST_DOCUMENTS:
        search, vectors = BlendedSearch.of(
            vectors, count, options.approximate, options.seed, stage(progress, 0, 0.5)
        )
        found = search.by_blends.query(vectors, count, stage(progress, 0.5, 1))
    else:
        if sparse:
            search = SharedTermSearch.of(vectors, options.approximate, options.seed)
        else:
            search = euclidean_search(vectors, count, options.approximate, options.seed)
        found = search.query(vectors, count, progress)
    graph = without_self(found)
    if not search.exact:
        remarks.notes.append(_("The data is large, so the neighbour search is approximate."))
    if cosine and not sp.issparse(vectors):
        graph = Graph(graph.indices, graph.distances**2 / 2)
    return Neighbourhood(
        space, search, keys, copy_of, linked, graph, vectors, small_components, remarks
    )


def _groups(rows: sp.csr_matrix, copies: np.ndarray) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Rows joined by chains of shared terms: the groups to lay out, and the small_components.

    An empty row, or one that shares nothing and has no copy, is in neither.
    """
    total, columns = rows.shape
    starts = np.concatenate([rows.indptr, np.full(columns, rows.nnz)])
    links = sp.csr_matrix((rows.data, rows.indices + total, starts), (total + columns,) * 2)
    labels = connected_components(links, directed=False)[1][:total]
    filled = np.flatnonzero(~is_empty(rows))
    order = filled[np.argsort(labels[filled], kind="stable")]
    groups = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
    smallest = max(2, min(SMALLEST_GROUP, max(map(len, groups)) / 2))
    return (
        [group for group in groups if len(group) >= smallest],
        [group for group in groups if len(group) < smallest and copies[group].sum() > 1],
    )
