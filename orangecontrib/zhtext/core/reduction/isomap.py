"""Isomap: classical scaling of the distances along the neighbour graph."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.sparse.linalg import eigsh
from sklearn.metrics import pairwise_distances_argmin_min

from ..arrays.matrices import Matrix
from ..arrays.spectrum import SMALL_SIDE, leading_eigenpairs, significant, signs_of
from ..neighbours.graph import Graph
from ..runtime.i18n import _
from ..runtime.memory import require_memory
from ..runtime.progress import Progress
from ..runtime.remarks import Remarks
from ..runtime.threads import one_blas_thread
from .options import ReductionOptions

# Above so many rows, paths are measured from a sample of them only. Paths between texts are
# rough anyway, so little is lost by starting early there.
EXACT_ROWS = {"euclidean": 2500, "cosine": 400}
LANDMARKS = 100
SOURCES_AT_ONCE = 20
# How far apart groups with no path between them are set, in units of the longest path.
UNREACHABLE = 1.5


def neighbours_needed(options: ReductionOptions) -> int:
    return options.n_neighbors


def lay_out(
    graph: Graph, vectors: Matrix, options: ReductionOptions, progress: Progress
) -> tuple[np.ndarray, Remarks]:
    remarks, total = Remarks(), len(graph.indices)
    landmarks = np.arange(total)
    count = max(LANDMARKS, 3 * options.n_components)
    if options.approximate and total > max(count, EXACT_ROWS[str(options.metric)]):
        landmarks = np.random.default_rng(options.seed).permutation(total)[:count]
        remarks.notes.append(_("Paths are measured from {} landmark rows.").format(count))
    require_memory(
        3 * 8 * total * len(landmarks), _("Switch on shortcuts for large data, or use fewer rows.")
    )
    # A length of zero would read as no edge.
    edges = graph.as_matrix(np.maximum(graph.distances, 1e-12))
    parts, part_of = connected_components(edges, directed=False)
    if parts > 1:
        remarks.notes.append(
            _("The neighbour graph falls into {} parts. More neighbours may join them.").format(
                parts
            )
        )
        bridges = _bridges(vectors, part_of)
        if options.metric == "cosine":
            bridges.data = bridges.data**2 / 2
            bridges.data[bridges.data > 1 - 1e-6] = 0  # these parts have nothing in common
        edges += bridges
        landmarks = np.union1d(landmarks, np.unique(part_of, return_index=True)[1])
    edges = edges.maximum(edges.T)
    paths = np.empty((len(landmarks), total))
    for start in range(0, len(landmarks), SOURCES_AT_ONCE):
        progress(start / len(landmarks))
        sources = slice(start, start + SOURCES_AT_ONCE)
        paths[sources] = dijkstra(edges, indices=landmarks[sources])
    unreachable = np.isinf(paths)
    paths[unreachable] = UNREACHABLE * paths.max(where=~unreachable, initial=0)
    return _triangulate(np.square(paths, out=paths), landmarks, options), remarks


def _bridges(vectors: Matrix, part_of: np.ndarray) -> sp.csr_matrix:
    """An edge between the closest two rows of every pair of parts."""
    lengths, sources, targets = [], [], []
    for part in range(1, part_of.max() + 1):
        members, earlier = np.flatnonzero(part_of == part), np.flatnonzero(part_of < part)
        closest, distances = pairwise_distances_argmin_min(vectors[earlier], vectors[members])
        order = np.argsort(distances)
        best = order[np.unique(part_of[earlier][order], return_index=True)[1]]
        lengths.append(distances[best])
        sources.append(earlier[best])
        targets.append(members[closest[best]])
    ends = np.concatenate(sources), np.concatenate(targets)
    return sp.csr_matrix((np.concatenate(lengths), ends), shape=(len(part_of),) * 2)


@one_blas_thread()
def _triangulate(
    squares: np.ndarray, landmarks: np.ndarray, options: ReductionOptions
) -> np.ndarray:
    """Coordinates from each row's squared distances to the landmarks."""
    squares -= squares[:, landmarks].mean(axis=1, keepdims=True)
    inner = squares[:, landmarks]
    inner -= inner.mean(axis=0)
    inner *= -0.5
    count = min(options.n_components, len(landmarks))
    if len(landmarks) > max(SMALL_SIDE, 20 * count):
        start = np.random.default_rng(options.seed).standard_normal(len(landmarks))
        values, axes = eigsh(inner, count, which="LA", v0=start)
        values, axes = values[::-1], axes[:, ::-1]
    else:
        values, axes = leading_eigenpairs(inner, count)
    rank = significant(values)
    layout = squares.T @ (axes[:, :rank] / (-2 * np.sqrt(values[:rank])))
    layout -= layout.mean(axis=0)
    return layout * signs_of(layout)
