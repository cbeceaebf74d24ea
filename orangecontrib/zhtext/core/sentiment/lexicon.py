"""The words that carry opinion, ours and the user's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ..words.matching import PhraseMatcher, as_matched
from ..words.passages import Texts

_HEADING = re.compile(r"^\[([a-z ]+) (-?[0-9.]+)\]$", re.MULTILINE)


class Role(IntEnum):
    """Saved models hold these numbers."""

    OPINION = 0
    """Counts wherever it stands. With no weight, it only hides a shorter entry."""
    GRADED = 1
    """Counts after a negation or a word of degree, or where a clause ends: 很快, but not 快来."""
    WANTED = 2
    """Counts only when it is denied: 没有热水."""
    MORE_IS_BETTER = 3
    """Gives its weight to the amount that follows it: 性价比高, 价格高."""
    AMOUNT = 4
    DEGREE = 5
    DENIAL = 6
    """Denies an opinion a few characters later: 谈不上有多好."""
    SUPPOSING = 7
    """The rest of the clause is not the writer's verdict: 如果, 本以为."""
    CONCEDING = 8
    TURNING = 9
    OWN = 10
    """The user's word, which counts as an opinion whatever the corpus suggests."""


@dataclass(frozen=True, eq=False)
class Lexicon:
    words: list[str]
    roles: np.ndarray
    weights: np.ndarray

    @cached_property
    def matcher(self) -> PhraseMatcher:
        return PhraseMatcher(self.words)


def lexicon_with(own: Mapping[str, float], built_in: bool = True) -> Lexicon:
    """Without the `built_in` opinions, our words of degree, negation and turning still apply."""
    ours, words = _built_in(), as_matched(own)
    # The user's verdict on 推荐 must not be hidden by ours on 强烈推荐.
    inside = PhraseMatcher(word for word in words if len(word) > 1).find(Texts(list(ours)))
    overruled = set(inside.row.tolist())
    entries = {
        word: (role, weight)
        for number, (word, (role, weight)) in enumerate(ours.items())
        if role >= Role.DEGREE or not weight or (built_in and number not in overruled)
    }
    for word, weight in zip(words, own.values(), strict=True):
        entries[word] = Role.OWN, weight
    roles, weights = zip(*entries.values(), strict=True)
    return Lexicon(list(entries), np.array(roles, dtype=np.int8), np.array(weights, dtype=float))


@cache
def _built_in() -> dict[str, tuple[Role, float]]:
    _comment, *parts = _HEADING.split(Path(__file__).with_suffix(".txt").read_text("utf-8"))
    return {
        word: (Role[role.upper().replace(" ", "_")], float(weight))
        for role, weight, words in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        for word in as_matched(words.split())
    }
