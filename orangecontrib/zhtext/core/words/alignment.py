"""Where each token stands in its text, which is quicker to find than to cut the text again."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays.code_points import code_points
from ..runtime.progress import Progress, no_progress
from ..tokenizing.word_lists import follow_chains
from .passages import Texts, folding_of, pattern_for
from .tokens import Tokens

_BLOCK = 1000
_ROWS_IN_STEP, _FEWEST_IN_STEP = 30_000, 100
_NEAR = 8
_FARTHEST = 2000


@dataclass
class Occurrences:
    """Uses of words, in reading order. Positions count in `Texts.joined`."""

    word: np.ndarray
    row: np.ndarray
    start: np.ndarray
    end: np.ndarray

    def __getitem__(self, kept: np.ndarray) -> "Occurrences":
        return Occurrences(self.word[kept], self.row[kept], self.start[kept], self.end[kept])


def align(
    tokens: Tokens, texts: Texts, synonyms: Mapping[str, str], progress: Progress = no_progress
) -> Occurrences:
    """A use for each token. One that is not found in the text has no length."""
    spellings = np.array(_as_in_text(tokens.words), dtype=object)
    variants, sequence, rows = _variants(synonyms), tokens.sequence, tokens.rows()
    replaced = np.fromiter(map(variants.__contains__, spellings), bool, len(spellings))[sequence]
    starts, is_settled = _starts_in_step(spellings, tokens, texts, replaced, progress)
    for done, row in enumerate(np.flatnonzero(~is_settled).tolist()):
        text, own = texts.folded[row], slice(tokens.bounds[row], tokens.bounds[row + 1])
        if not done % _BLOCK or len(text) > _BLOCK:
            progress(0.5 + 0.5 * row / len(is_settled))
        starts[own] = _starts(spellings[sequence[own]].tolist(), text, variants)
    lengths = np.fromiter(map(len, spellings), np.int64, len(spellings))[sequence] * (starts >= 0)
    for at in np.flatnonzero(replaced & (starts >= 0)):
        pattern = variants[spellings[sequence[at]]]
        lengths[at] = _search(pattern, texts.folded[rows[at]], starts[at])[1] - starts[at]
    starts = np.where(starts < 0, ~starts, starts) + texts.offsets[rows]
    return Occurrences(sequence, rows, starts, starts + lengths)


def _starts_in_step(
    spellings: np.ndarray, tokens: Tokens, texts: Texts, replaced: np.ndarray, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """What `_starts` gives, and for which rows: those whose every token is near the one before.

    All rows are read at once, a token or a character at a time, for as long as there are many.
    """
    lengths = np.fromiter(map(len, spellings), np.int64, len(spellings))
    letters, first_letter = code_points("".join(spellings)), np.cumsum(lengths) - lengths
    initials, codes = letters[first_letter], code_points(texts.joined())
    starts, is_settled = np.zeros(len(tokens.sequence), np.int64), np.diff(tokens.bounds) == 0
    unsettled = np.flatnonzero(~is_settled)
    for first in range(0, len(unsettled), _ROWS_IN_STEP):
        progress(0.5 * first / len(unsettled))
        row = unsettled[first : first + _ROWS_IN_STEP]
        token, at, skipped = tokens.bounds[row], texts.offsets[row], np.zeros(len(row), np.int64)
        while len(row) >= _FEWEST_IN_STEP:
            word = tokens.sequence[token]
            length, limit = lengths[word], texts.offsets[row + 1]
            found = (codes[at] == initials[word]) & (at + length < limit) & ~replaced[token]
            longer, place = np.flatnonzero(found & (length > 1)), 1
            while len(longer):
                same = codes[at[longer] + place] == letters[first_letter[word[longer]] + place]
                found[longer], place = same, place + 1
                longer = longer[same & (length[longer] > place)]
            starts[token] = at - texts.offsets[row]
            token, at = token + found, at + np.where(found, length, 1)
            skipped = (skipped + 1) * ~found
            ended = token == tokens.bounds[row + 1]
            is_settled[row[ended]] = True
            going = np.flatnonzero(~ended & (skipped <= _NEAR) & (at < limit))
            row, token, at, skipped = row[going], token[going], at[going], skipped[going]
    return starts, is_settled


def _as_in_text(words: list[str]) -> list[str]:
    joined = "\n".join(words)
    folding = folding_of(joined) | {ord("_"): " ", ord("\n"): "\n"}
    return joined.translate(folding).split("\n") if words else []


def _variants(synonyms: Mapping[str, str]) -> dict[str, re.Pattern[str]]:
    """For each word that replaces others, a pattern for it and them."""
    typed = defaultdict(list)
    final = follow_chains({old: new for old, new in synonyms.items() if old and new})
    for variant, word in zip(final, _as_in_text(list(final.values())), strict=True):
        typed[word].append(variant)
    return {word: pattern_for([word, *others]) for word, others in typed.items()}


def _search(pattern: re.Pattern[str], text: str, at: int) -> tuple[int, int]:
    match = pattern.search(text, at, at + _FARTHEST)
    return match.span() if match else (-1, -1)


def _starts(tokens: list[str], text: str, variants: Mapping[str, re.Pattern[str]]) -> list[int]:
    """For a token that is not found, the complement (~) of the place where it was expected."""
    starts: list[int] = []
    at, find = 0, text.find
    for token in tokens:
        if token in variants:
            start, end = _search(variants[token], text, at)
        else:
            start = find(token, at, at + _FARTHEST)
            end = start + len(token)
        if not 0 <= start - at <= _NEAR:
            following = tokens[len(starts) + 1 : len(starts) + 3]
            if start < 0 or _passed_over(following, text[at:start]):
                starts.append(~min(at + (not text[at : at + 1].isalnum()), len(text)))
                continue
        starts.append(start)
        at = end
    return starts


def _passed_over(following: list[str], skipped: str) -> bool:
    """Whether a match is a later use of the word, to reach which would lose the tokens between."""
    return bool(following) and all(token in skipped for token in following)
