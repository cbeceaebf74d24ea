"""Places for the words of a network, the same at every run."""

import numpy as np
from scipy.sparse.csgraph import shortest_path
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

_BETWEEN_COMMUNITIES = 2.0
"""The length of a link between two communities, where one inside a community has 1."""
_STARTS, _FEWEST_STARTS, _WORDS_FOR_ALL_STARTS = 8, 2, 60
_ROUNDS = 120
_SPREADING_ROUNDS, _CLEARING_ROUNDS = 6, 20
_CLEARANCE = 0.3
"""How far a word keeps from others' links, as a share of the usual distance between words."""
_SAMPLES = 64


def lay_out(pairs: np.ndarray, community: np.ndarray) -> np.ndarray:
    """In the unit square. Every word has a link."""
    count = len(community)
    lengths = np.zeros((count, count))
    apart = community[pairs[:, 0]] != community[pairs[:, 1]]
    lengths[tuple(pairs.T)] = np.where(apart, _BETWEEN_COMMUNITIES, 1)
    paths = shortest_path(lengths, directed=False)
    joined = np.isfinite(paths)
    paths[~joined] = max(0.6 * paths[joined].max(), 3)
    starts = _STARTS if count <= _WORDS_FOR_ALL_STARTS else _FEWEST_STARTS
    tries = [_spread(places) for places in _by_stress(paths, starts)]
    best = min(tries, key=lambda places: crossings(places, pairs))
    return _off_links(best, pairs).round(6)


def _by_stress(paths: np.ndarray, starts: int) -> list[np.ndarray]:
    """Kamada and Kawai's aim, that distances follow paths, reached by majorisation.

    networkx's solver takes longer for one start than this for all.
    """
    weights = np.divide(1, paths**2, out=np.zeros_like(paths), where=paths > 0)
    inverse, pulls = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights), weights * paths
    layouts = []
    for places in np.random.default_rng(0).normal(size=(starts, len(paths), 4)):
        for done in range(_ROUNDS):
            # In two more dimensions, which fade, words can pass each other.
            places[:, 2:] *= 1 if done < _ROUNDS / 4 else 0.8
            ratios = pulls / np.maximum(cdist(places, places), 1e-9)
            places = inverse @ (ratios.sum(axis=1)[:, None] * places - ratios @ places)
        layouts.append(places[:, :2])
    return layouts


def _spread(places: np.ndarray) -> np.ndarray:
    """A few of Lloyd's rounds give crowded words the room that the corners don't use."""
    (xx, xy), (_yx, yy) = np.cov(places.T)
    angle = np.arctan2(2 * xy, xx - yy) / 2
    places = places @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    low, high = places.min(axis=0), places.max(axis=0)
    places = 0.5 + 0.9 * (places - (low + high) / 2) / np.maximum(high - low, 1)
    samples = (np.indices((_SAMPLES, _SAMPLES)).reshape(2, -1).T + 0.5) / _SAMPLES
    for _round in range(_SPREADING_ROUNDS):
        nearest = KDTree(places).query(samples)[1]
        np.add.at(sums := places.copy(), nearest, samples)
        centres = sums / (np.bincount(nearest, minlength=len(places)) + 1)[:, None]
        places = (places + centres) / 2
    return places


def _off_links(places: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """A link that runs through a third word would read as two links."""
    at, clearance = places @ [1, 1j], _CLEARANCE / np.sqrt(len(places))
    for _round in range(_CLEARING_ROUNDS):
        start, end = at[pairs.T]
        length = np.maximum(abs(end - start), 1e-9)
        way = (end - start) / length
        seen = (at[:, None] - start) * way.conj()
        is_beside = (seen.real > clearance) & (seen.real < length - clearance)
        pushes = np.copysign((clearance - abs(seen.imag)).clip(0), seen.imag) * is_beside * 1j * way
        moves = pushes.sum(axis=1)
        np.subtract.at(moves, pairs, pushes.sum(axis=0)[:, None] / 2)
        at = at + 0.3 * moves / np.maximum(abs(moves) / clearance, 1)
    return np.column_stack([at.real, at.imag]).clip(0, 1)


def crossings(places: np.ndarray, pairs: np.ndarray) -> int:
    """How often links cross."""
    start, end = (places @ [1, 1j])[pairs.T]
    sides = [((at - start[:, None]) * (end - start).conj()[:, None]).imag for at in (start, end)]
    straddles = sides[0] * sides[1] < -1e-12
    return int(np.count_nonzero(straddles & straddles.T)) // 2
