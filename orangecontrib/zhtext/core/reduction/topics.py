"""Describing each document by the topics of its neighbourhood.

Two short texts on one subject often share no word. Blending each document with those that share
its words, then keeping the leading axes of the blends, brings such texts together.
"""

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..progress import Progress
from .model import Graph
from .spectrum import iterate_subspace

FEWEST_DOCUMENTS = 100
BLENDED_NEIGHBOURS = 12
OWN_WEIGHT = 0.3
TOPICS = 64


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


def topic_vectors(rows: sp.csr_matrix, graph: Graph, seed: int, progress: Progress) -> np.ndarray:
    """Unit vectors for the unit `rows`, whose neighbours by shared terms are in `graph`."""
    total, columns = rows.shape
    similarity = graph.as_matrix((1 - graph.distances).astype(np.float32))
    blend = normalize(similarity, "l1") + OWN_WEIGHT * sp.identity(total, np.float32, "csr")
    width = min(TOPICS, columns, total)
    block = np.random.default_rng(seed).standard_normal((total, width), dtype=np.float32)
    axes = iterate_subspace(
        lambda axes: rows.T @ (blend.T @ (blend @ (rows @ axes))),
        rows.T @ (blend.T @ block),
        2,
        progress,
    )[1]
    vectors = normalize(blend @ (rows @ axes))
    return normalize(vectors - vectors.mean(axis=0))
