"""Whether themes come again when some documents are left out and the search starts elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

import numpy as np

LEARNT_SHARE = 0.8
"""The share of the documents that each trial learns from."""
WEAK = 0.6
"""A theme is weak below this stability."""
FIRM = 0.8
COMMON_SHARE, ENOUGH_DOCUMENTS = 1 / 3, 15


class Draw(NamedTuple):
    """What a trial starts from. At every count, a seed comes with the same rows."""

    learn: np.ndarray
    seed: int


@dataclass(frozen=True)
class Trial:
    """Themes learnt from some of the probed documents."""

    themes: np.ndarray
    """Of all the probed documents."""
    perplexity: float = np.nan


def stabilities(themes: np.ndarray, count: int, trials: Sequence[Trial]) -> np.ndarray:
    """Each theme's Jaccard overlap with its closest match, as a mean over the trials."""
    has = np.flatnonzero(themes >= 0)
    sizes, overlaps = np.bincount(themes[has], minlength=count), []
    for trial in trials:
        width = trial.themes.max() + 2
        both = np.bincount(themes[has] * width + trial.themes[has] + 1, minlength=count * width)
        both = both.reshape(count, width)[:, 1:]
        either = sizes[:, None] + both.sum(axis=0) - both
        overlaps.append((both / np.maximum(either, 1)).max(axis=1, initial=0))
    # A lone document is always found again, and is no theme however often it was copied.
    return np.mean(overlaps, axis=0) * (sizes > 1)


def agreement(trials: Sequence[Trial], count: int) -> float:
    """The mean stability of each trial's themes in the other trials."""
    pairs = permutations(trials, 2)
    return float(np.mean([stabilities(first.themes, count, [second]) for first, second in pairs]))


def is_weak(
    stability: float, size: int, word_shares: Sequence[float], by_meaning: bool = False
) -> bool:
    """Any split of a hundred short texts in two comes again, so its name must hold as well.

    Texts that a language model has grouped need share no word, if they are all the more stable.
    """
    if by_meaning and stability >= FIRM:
        return False
    best = max(word_shares, default=1)
    return stability < WEAK or (best < COMMON_SHARE and best * size < ENOUGH_DOCUMENTS)
