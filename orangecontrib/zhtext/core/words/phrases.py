"""Pairs of words that say more together: a thing and its verdict, or the parts of one name."""

import re

import numpy as np

from ..tokenizing.parts_of_speech import kind_of
from .alignment import Occurrences
from .negation import DEGREE

FEWEST_USES = 5
_COHESION = 0.5
"""The share of the rarer word's uses that must be in the pair, for it to count as a name."""

# These judge without saying what: 差 may be the food or the walls.
VERDICT = re.compile(
    f"(不?)(?:{DEGREE})?(不?[好差大小高低快慢贵脏旧少多远近薄厚强弱软硬甜咸淡吵短长足]|不错|不行|不佳|一般)"
)
_BETWEEN = re.compile(f"(?: ?(?:{DEGREE}|也|都|还|又|真|是))* ?")
_LONGEST_GAP = 6
_NAMING = ("noun", "name", "place", "organisation", "foreign", "other")


def without_degree(words: list[str]) -> tuple[list[str], np.ndarray]:
    """The words, and which are verdicts. Segmenters glue 太差 and 不太好, but take 非常差 apart."""
    plain, verdicts = list(words), []
    for number, match in enumerate(map(VERDICT.fullmatch, words)):
        if match:
            plain[number] = match[1] + match[2]
            verdicts.append(number)
    return plain, np.array(verdicts, dtype=int)


def find_phrases(
    words: list[str], verdicts: np.ndarray, is_content: np.ndarray, uses: Occurrences, text: str
) -> tuple[list[str], np.ndarray, np.ndarray, Occurrences]:
    """The phrases, the two words of each, whether each is a verdict, and their uses."""
    # For a verdict, one number for all the words that are spelt like it: one that is in use.
    totals = np.bincount(uses.word, minlength=len(words))
    numbers = {words[number]: number for number in verdicts[totals[verdicts] > 0].tolist()}
    plain = np.full(len(words), -1)
    plain[verdicts] = [numbers.get(words[number], -1) for number in verdicts.tolist()]

    left, right = uses.word[:-1], uses.word[1:]
    gap = uses.start[1:] - uses.end[:-1]
    judged = plain[right] >= 0
    possible = (uses.row[1:] == uses.row[:-1]) & (left != right) & (plain[left] < 0)
    possible &= is_content[left] & (uses.end > uses.start)[:-1]
    possible &= np.where(judged, gap <= _LONGEST_GAP, is_content[right] & (gap <= 1))
    at = np.flatnonzero(possible)
    keys = left[at] * len(words) + np.where(judged, plain[right], right)[at]

    def frequent(keys: np.ndarray) -> np.ndarray:
        pairs, pair, counts = np.unique(keys, return_inverse=True, return_counts=True)
        first, second = np.divmod(pairs, len(words))
        cohesive = counts >= _COHESION * np.minimum(totals[first], totals[second])
        return ((counts >= FEWEST_USES) & (cohesive | (plain[second] >= 0)))[pair]

    # Reading the text between two words is slow, so rare pairs are left out before and after.
    kept = frequent(keys)
    at, keys = at[kept], keys[kept]
    between = zip(uses.end[at].tolist(), uses.start[at + 1].tolist(), judged[at], strict=True)
    kept = np.array(
        [
            bool(_BETWEEN.fullmatch(text, start, end)) if verdict else text[start:end] in ("", " ")
            for start, end, verdict in between
        ],
        dtype=bool,
    )
    at, keys = at[kept], keys[kept]
    pairs = np.unique(keys[frequent(keys)])
    parts = np.column_stack(np.divmod(pairs, len(words)))
    fit = [_fit(words[a], None if plain[b] >= 0 else words[b]) for a, b in parts.tolist()]
    pairs, parts = pairs[np.array(fit, dtype=bool)], parts[np.array(fit, dtype=bool)]
    kept = np.isin(keys, pairs)
    at, keys = at[kept], keys[kept]
    found = Occurrences(
        np.searchsorted(pairs, keys), uses.row[at], uses.start[at], uses.end[at + 1]
    )
    spelt = [_spelling(words[a], words[b]) for a, b in parts.tolist()]
    return spelt, parts, plain[parts[:, 1]] >= 0, found


def _fit(first: str, second: str | None) -> bool:
    """`second` is None for a verdict, which may also be on an action: 送货慢."""
    kind = kind_of(first, unknown="noun")
    if first[0] in "不没":
        return False
    if second is None:
        return kind in _NAMING or (kind == "verb" and len(first) > 1)
    return (
        kind in _NAMING and kind_of(second, unknown="noun") in _NAMING and second[0] not in "不没"
    )


def _spelling(first: str, second: str) -> str:
    return first + " " * (first[-1].isascii() and second[0].isascii()) + second
