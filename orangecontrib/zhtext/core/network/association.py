"""How strongly two words go together, and whether chance explains it."""

import numpy as np
import scipy.sparse as sp
from scipy.special import betainc
from scipy.stats import false_discovery_control

from ..words.keyness import co_occurrences, membership
from ..words.overuse import FALSE_DISCOVERY_RATE

COUNT, JACCARD, NPMI = "count", "jaccard", "npmi"
_LENGTH_RATIO = 1.25
"""Units whose lengths differ by less than about this factor are compared with each other."""


def strengths(together: np.ndarray, units: int, measure: str) -> np.ndarray:
    """For each pair of words. The diagonal of `together` has the units that hold each word."""
    own = np.diag(together).astype(float)
    if measure == COUNT:
        return together.astype(float)
    with np.errstate(divide="ignore", invalid="ignore"):
        if measure == JACCARD:
            return together / (np.add.outer(own, own) - together)
        npmi = np.log(together * units / np.outer(own, own)) / np.log(units / together)
    return np.select([together == 0, together == units], [-1, 1], npmi)


def p_values(holding: sp.csr_matrix, lengths: np.ndarray) -> np.ndarray:
    """For each pair of words, the chance of meeting so often if they fell at random.

    Long units hold more of every word, so this is Cochran, Mantel and Haenszel's test over classes
    of length. Counts are often small, so its tail is that of a binomial of the same mean, variance
    and skew.
    """
    classes = np.unique(np.log(lengths + 0.5) // np.log(_LENGTH_RATIO), return_inverse=True)[1]
    sizes = np.bincount(classes)[:, None]
    held = (membership(classes, len(sizes)) @ holding).toarray()
    mean = held.T @ (held / sizes)
    spread = held * (sizes - held) / sizes
    variance = spread.T @ (spread / np.maximum(sizes - 1, 1))
    lean = spread * (sizes - 2 * held)
    third_moment = lean.T @ (lean / np.maximum(sizes * (sizes - 1.0) * (sizes - 2), 1))
    with np.errstate(divide="ignore", invalid="ignore"):
        share = (1 - third_moment / variance) / 2
        trials = variance / (share * (1 - share))
        hits = co_occurrences(holding) - mean + trials * share
        tail = betainc(hits, np.maximum(trials - hits + 1, 1), share)
    return np.where((variance > 0) & (hits > 0), tail, 1)


def documents_shared(holding: sp.csr_matrix, rows: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """For each pair of words, the documents in which they meet. `rows` are those of the units."""
    columns, found = holding.tocsc(), np.zeros(len(pairs), dtype=int)
    for word in np.unique(pairs[:, 0]):
        own = np.flatnonzero(pairs[:, 0] == word)
        units = columns[:, word].indices
        met = membership(rows[units], rows[-1] + 1) @ holding[units][:, pairs[own, 1]]
        found[own] = met.getnnz(axis=0)
    return found


def discoveries(p: np.ndarray) -> np.ndarray:
    """Which p-values pass Benjamini and Hochberg's rule."""
    return false_discovery_control(p) <= FALSE_DISCOVERY_RATE
