"""Spherical k-means, which scikit-learn lacks: clusters of unit vectors by their cosines."""

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

_SAMPLED_FOR_A_START = 400
_MOST_ROUNDS = 40
_SETTLED = 0.001
"""The share of rows that may still be moving when it stops."""


def members(groups: np.ndarray, count: int) -> sp.csc_matrix:
    """Groups by rows, with a 1 where the row is in the group. A row of group -1 is in none."""
    has = groups >= 0
    starts = np.concatenate([[0], np.cumsum(has)])
    return sp.csc_matrix((np.ones(starts[-1], np.float32), groups[has], starts), (count, len(has)))


def kmeans(vectors: np.ndarray, count: int, starts: int, random: np.random.Generator) -> np.ndarray:
    """Each row's cluster, none of them empty. Starts are tried on a sample, the best on all."""
    vectors = normalize(vectors)
    sample = vectors[
        random.permutation(len(vectors))[: max(_SAMPLED_FOR_A_START * starts, 4 * count)]
    ]
    tried = [_settle(sample, _spread_out(sample, count, random)) for _start in range(starts)]
    best = sorted(tried, key=lambda centres: -_fit(sample, centres))[: max(starts // 5, 1)]
    centres = max((_settle(vectors, each) for each in best), key=lambda each: _fit(vectors, each))
    cosines = vectors @ centres.T
    clusters = cosines.argmax(axis=1)
    for empty in np.setdiff1d(np.arange(count), clusters):
        spare = np.flatnonzero(np.bincount(clusters)[clusters] > 1)
        clusters[spare[cosines[spare].max(axis=1).argmin()]] = empty
    return clusters


def _spread_out(vectors: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Greedy k-means++. With scikit-learn's, hundreds of small calls go mostly on checks."""
    chosen, gaps = [], np.full(len(vectors), 2, dtype=np.float32)
    for _centre in range(count):
        reach = np.cumsum(gaps + 1e-9, dtype=float)
        offered = np.searchsorted(reach, random.random(4) * reach[-1])
        closer = np.clip(1 - vectors[offered] @ vectors.T, 0, gaps)
        best = closer.sum(axis=1).argmin()
        chosen.append(offered[best])
        gaps = closer[best]
    return vectors[chosen]


def _fit(vectors: np.ndarray, centres: np.ndarray) -> float:
    return float((centres @ vectors.T).max(axis=0).sum())


def _settle(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    before, columns = np.zeros((len(centres), len(vectors)), bool), np.ascontiguousarray(vectors.T)
    for _round in range(_MOST_ROUNDS):
        # Several times as fast as `argmax` over so few centres.
        cosines = centres @ columns
        held = cosines == cosines.max(axis=0)
        if np.count_nonzero(held > before) <= _SETTLED * len(vectors):
            break
        before, sums = held, held.astype(vectors.dtype) @ vectors
        centres = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
    return centres
