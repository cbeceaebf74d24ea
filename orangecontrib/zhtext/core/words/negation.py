"""Joining a negation to the word that it denies: 不 + 太 + 干净 is one use of 不干净."""

import re

import numpy as np

from .alignment import Occurrences

DEGREE = "特别|非常|十分|比较|相当|有点|有些|那么|这么|怎么|实在|真的|确实|很|太|挺|较|蛮"
"""Words that say how much, and may stand inside a phrase without turning its sense."""

# It is looked for in the text, so it is found even if the tokenizer removed it for being short.
_NEGATION = re.compile(
    r"(?=[不没无未并毫从绝很太ncdiwa])(?:"
    # Not in a question (是不是), nor in 不得不 and 要不, which deny nothing.
    r"[并毫从绝很太]?(?P<chinese>(?<![有])没有?|无法|无|未|(?<!不得)(?<!要)不"
    r"(?:(?<!是不)是|(?<!会不)会|(?<!能不)能|[够要算再用])?)"
    rf"(?P<degree>(?: ?(?:{DEGREE}))*) ?"
    r"|(?<![a-z])(?P<english>not|no|never|cannot|(?:ca|do|did|does|is|was|wo|are|were)n't)"
    r" (?:(?:very|so|too|that|really) )?)"
)


def bind_negations(
    words: list[str], uses: Occurrences, text: str
) -> tuple[list[str], list[str], Occurrences]:
    """`words` with the negated ones added, the token behind each, and the uses that result."""
    matches = list(_NEGATION.finditer(text))
    if not matches or not len(uses.word):
        return words, words, uses
    start, end = np.array([match.span() for match in matches]).T
    first, denied = np.searchsorted(uses.start, start), np.searchsorted(uses.start, end)
    starts, ends = np.append(uses.start, -1), np.append(uses.end, -1)
    # The match must neither begin inside a word (淹没) nor end inside one (不错).
    whole = (starts[denied] == end) & (ends[first - 1] <= start) & (ends[denied - 1] <= end)

    numbers = {word: number for number, word in enumerate(words)}
    tokens = list(words)
    word, begins = uses.word.copy(), uses.start.copy()
    kept = np.ones(len(word), dtype=bool)
    taken = -1
    for index in np.flatnonzero(whole).tolist():
        low, at = first[index], denied[index]
        token = words[uses.word[at]]
        negated = _spelling(matches[index]) + token
        if low <= taken:  # a double negation, 不是不好, says neither
            negated, low = _spelling(matches[index - 1]) + negated, taken
            start[index] = begins[taken]
        if negated not in numbers:
            numbers[negated] = len(tokens)
            tokens.append(token)
        word[at], begins[at], kept[low:at], taken = numbers[negated], start[index], False, at
    return list(numbers), tokens, Occurrences(word, uses.row, begins, uses.end)[kept]


def _spelling(match: re.Match[str]) -> str:
    if match["english"]:
        return "no " if match["english"] == "no" else "not "
    softened = match["degree"] and match["chinese"] in ("不是", "不算")
    return "不" if softened else match["chinese"]
