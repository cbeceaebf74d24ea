"""How much more a group uses a word than the other groups do, and whether chance explains it."""

import numpy as np
import scipy.sparse as sp
from scipy.special import fdtrc, gammaln, xlogy

from .keyness import Ranking, membership

FALSE_DISCOVERY_RATE = 0.05
# Burstiness is the larger of two estimates and never below 1, so it is surer than a plain variance
# from as few documents. Without this, three reports against three could show nothing.
_EXTRA_DEGREES_OF_FREEDOM = 8
_FEWEST_TESTED = 3
"""A word with fewer uses in all is not tested, and doesn't raise the bar for the others."""


def overuse(
    every: Ranking, counts: sp.csr_matrix, lengths: np.ndarray, groups: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each entry of `tally(counts, groups)`: its score, and whether that is beyond chance.

    The score is Dunning's G² of the word's uses, divided by its burstiness, and 0 unless the group
    uses it at a higher rate. G² alone takes each use as new evidence, so that one report's
    favourite word would pass for its group's.
    """
    members = membership(groups, groups.max(initial=0) + 1)
    group, word, lengths = every.group, every.word, lengths.astype(float)
    sizes, group_lengths = members.getnnz(axis=1), members @ lengths
    size, length = sizes[group], group_lengths[group]
    everywhere = np.bincount(word, every.count, counts.shape[1])
    g2 = log_likelihood(every.count, length, everywhere[word], group_lengths.sum())
    # Rounding hides the last digits of sums whose order may vary.
    score = np.maximum(g2 / _burstiness(every, counts, lengths, members), 0).round(8)

    tested = everywhere >= _FEWEST_TESTED
    at = np.flatnonzero((score > 0) & tested[word] & (every.documents >= np.minimum(size, 2)))
    by_rate = fdtrc(1, sizes.sum() - 2 + _EXTRA_DEGREES_OF_FREEDOM, score[at]) / 2
    holding = np.bincount(word, every.documents)[word[at]]
    by_presence = _fisher_bound(every.documents[at], size[at], holding, sizes.sum())
    chance = np.ones(len(score))
    chance[at] = 2 * np.minimum(by_rate, by_presence)
    return score, _discoveries(chance, group, int(tested.sum()))


def log_likelihood(
    inside: np.ndarray, size: np.ndarray, everywhere: np.ndarray, total: float
) -> np.ndarray:
    """Dunning's G² for a word that is `inside` of `size` tokens, and `everywhere` of `total`.

    It is negative for a word that is rarer inside the group than outside.
    """
    cells = (inside, size - inside, everywhere - inside, total - size - everywhere + inside)
    margins = (size, total - size, everywhere, total - everywhere)
    half = sum(xlogy(n, n) for n in (*cells, total)) - sum(xlogy(n, n) for n in margins)
    return 2 * np.abs(half) * np.sign(inside * total - size * everywhere)


def _burstiness(
    every: Ranking, counts: sp.csr_matrix, lengths: np.ndarray, members: sp.csr_matrix
) -> np.ndarray:
    """How many times more a word's count varies between documents than if it fell at random.

    It is measured inside the group and in the other groups, each about its own rate or mean.
    """
    group, word = every.group, every.word
    by_length = counts.multiply(lengths[:, None]).tocsr()
    squares, products = (
        (members @ values).sorted_indices().data for values in (counts.power(2, float), by_length)
    )
    sizes = members.getnnz(axis=1)
    rate = every.count / (members @ lengths)[group]
    residuals = squares - 2 * rate * products + rate**2 * (members @ lengths**2)[group]
    # Some words come so often in a document, however long it is.
    residuals = np.minimum(residuals, squares - every.count**2 / sizes[group])
    residuals *= (sizes / np.maximum(sizes - 1, 1))[group]
    other_residuals = np.bincount(word, residuals)[word] - residuals
    other_uses = np.bincount(word, every.count)[word] - every.count
    return np.maximum(residuals / every.count, other_residuals / np.maximum(other_uses, 1)).clip(1)


def _fisher_bound(
    inside: np.ndarray, size: np.ndarray, holding: np.ndarray, total: int
) -> np.ndarray:
    """At least the chance that `inside` or more of a word's documents fall into the group.

    The hypergeometric tail is bounded by a geometric series; SciPy's exact one is far slower.
    """

    def log_choose(n: np.ndarray | int, k: np.ndarray) -> np.ndarray:
        return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)

    ways = log_choose(holding, inside) + log_choose(total - holding, size - inside)
    first = np.exp(ways - log_choose(total, size))
    neither = total - holding - size + inside
    ratio = (holding - inside) * (size - inside) / ((inside + 1) * (neither + 1))
    return np.divide(first, 1 - ratio, out=np.ones(len(first)), where=ratio < 1)


def _discoveries(chance: np.ndarray, group: np.ndarray, tests: int) -> np.ndarray:
    """Benjamini and Hochberg's rule, for each group over all the tested words."""
    at = np.flatnonzero(chance <= FALSE_DISCOVERY_RATE)
    at = at[np.lexsort((chance[at], group[at]))]
    rank = np.arange(len(at)) - np.searchsorted(group[at], group[at]) + 1
    passed = at[chance[at] * tests <= FALSE_DISCOVERY_RATE * rank]
    limits = np.full(group.max(initial=0) + 1, -1.0)
    np.maximum.at(limits, group[passed], chance[passed])
    return chance <= limits[group]
