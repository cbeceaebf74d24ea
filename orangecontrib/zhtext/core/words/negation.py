"""Joining a negation to the word that it denies: 不 + 太 + 干净 is one use of 不干净."""

import re

import numpy as np

from ..terms.counting import numbered
from .alignment import Occurrences

DEGREE = "特别|非常|十分|比较|相当|有点|有些|那么|这么|怎么|实在|真的|确实|很|太|挺|较|蛮"
"""Words that say how much, and may stand inside a phrase without turning its sense."""

# It is looked for in the text, so it is found even if the tokenizer removed it for being short.
# Questions (有没有, 好不好), 不错, 不得不, 要不 and 淹没 deny nothing.
_CHINESE = re.compile(
    "(?P<negation>没(?<![有淹埋沉吞湮]没)有?|无法?|未"
    "|不(?!错)(?<!不得不)(?<!要不)(?!(?<=(?<!不)(?P<asked>.)不)(?P=asked))(?!得不)[是会能够要算再用]?)"
    f"(?P<degree>(?: ?(?:{DEGREE}))*) ?"
)
_ENGLISH = re.compile(
    r"(n(?:(?<![a-z]n)(?:ot?|ever)|(?<=\bcann)ot|'t)) ((?:very|so|too|that|really) )?"
)
# The segmenters glue a negation to what strengthens it (毫无, 并不), or to a scrap (床不太).
_GLUED = re.compile(f"(?:[并毫从绝很太极也特]|从来|丝毫)[不没无未].?|.+不(?:{DEGREE})")


def bind_negations(
    words: list[str], uses: Occurrences, text: str
) -> tuple[list[str], list[str], Occurrences]:
    """`words` with the negated ones added, the token behind each, and the uses that result."""
    start, middle, end, negation = _negations(text)
    starts, ends = np.append(uses.start, -1), np.append(uses.end, -1)
    first = np.searchsorted(uses.start, start)
    for index in np.flatnonzero(ends[first - 1] > start):
        if _GLUED.fullmatch(words[uses.word[first[index] - 1]]):
            first[index] -= 1
            start[index] = starts[first[index]]
    # What looks like a word of degree may belong to the denied token: 不是 很甜, 没有 太阳.
    denied = np.searchsorted(uses.start, end, side="right") - 1
    # The negation must neither begin inside a word (淹没) nor end inside one (不错).
    whole = (ends[first - 1] <= start) & (middle <= starts[denied]) & (end < ends[denied])
    first, denied, start = first[whole], denied[whole], start[whole]
    negations = negation[whole].tolist()
    for index in np.flatnonzero(first[1:] <= denied[:-1]):  # 不是不干净 doesn't say 不干净
        negations[index + 1] = negations[index] + negations[index + 1]
        start[index + 1] = start[index]

    tokens = [words[number] for number in uses.word[denied].tolist()]
    negated = list(map(str.__add__, negations, tokens))
    behind = dict(zip(words, words, strict=True))
    for spelling, token in sorted(set(zip(negated, tokens, strict=True))):
        behind.setdefault(spelling, token)
    numbers = numbered(behind)
    word, begins = uses.word.copy(), uses.start.copy()
    word[denied], begins[denied] = [numbers[spelling] for spelling in negated], start
    swallowed = np.bincount(first, minlength=len(word)) - np.bincount(denied, minlength=len(word))
    bound = Occurrences(word, uses.row, begins, uses.end)[swallowed.cumsum() == 0]
    return list(behind), list(behind.values()), bound


def denials(text: str, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether what starts at each place is denied, and where it starts with its negations."""
    start, _middle, end, _spelling = _negations(text)
    start, end = np.append(-2, start), np.append(-2, end)
    numbers = np.arange(len(start))
    follows = np.append(False, start[1:] == end[:-1])
    first_of_run = np.maximum.accumulate(np.where(follows, 0, numbers))
    last = np.searchsorted(start, places) - 1
    # What looks like the negation's end may be the denied word's beginning: 不用心, 没有用.
    reached, first = places <= end[last], first_of_run[last]
    return reached & ((last - first) % 2 == 0), np.where(reached, start[first], places)


def _negations(text: str) -> tuple[np.ndarray, ...]:
    """For each: its start, its end, the end of the words of degree after it, and its spelling."""
    places: list[int] = []
    spellings = []
    for match in _CHINESE.finditer(text):
        places += match.start(), match.end(1), match.end()
        # 不是很好 says 不好, but 不是正品 keeps its verb.
        spellings.append("不" if match["degree"] and match[1] in ("不是", "不算") else match[1])
    for match in _ENGLISH.finditer(text):
        begins = match.start()
        while begins and "a" <= text[begins - 1] <= "z":
            begins -= 1
        places += begins, match.end(1), match.end()
        spellings.append("no " if match[1] == "no" else "not ")
    start, middle, end = np.array(places, dtype=int).reshape(-1, 3).T
    order = np.argsort(start, kind="stable")
    return start[order], middle[order], end[order], np.array(spellings, dtype=object)[order]
