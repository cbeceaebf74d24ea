"""Where each token stands in its text, which is quicker to find than to cut the text again."""

import re
from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..runtime.progress import Progress, no_progress
from ..terms.splitting import split_words
from ..tokenizing.word_lists import follow_chains
from .passages import Texts, folding_of, pattern_for

_BLOCK = 1000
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
    cells: Sequence[str],
    texts: Texts,
    synonyms: Mapping[str, str],
    progress: Progress = no_progress,
) -> tuple[list[str], Occurrences]:
    """The distinct tokens and their uses. A use that is not found in the text has no length."""
    met, tokens, bounds = split_words(cells)
    # Numbered alphabetically, nothing that is made of them depends on the order of the rows.
    order = sorted(range(len(met)), key=met.__getitem__)
    words, tokens = [met[number] for number in order], np.argsort(order).astype(int)[tokens]
    spellings, variants = np.array(_as_in_text(words), dtype=object), _variants(synonyms)
    found, edges = array("q"), bounds.tolist()
    spelt = spellings[tokens].tolist()
    for row, text in enumerate(texts.folded):
        if not row % _BLOCK or len(text) > _BLOCK:
            progress(row / len(cells))
        found.extend(_starts(spelt[edges[row] : edges[row + 1]], text, variants))
    rows = np.repeat(np.arange(len(cells)), np.diff(bounds))
    starts = np.array(found, dtype=np.int64)
    lengths = np.fromiter(map(len, spellings), np.int64, len(words))[tokens] * (starts >= 0)
    replaced = np.array([spelling in variants for spelling in spellings], dtype=bool)
    for at in np.flatnonzero(replaced[tokens] & (starts >= 0)):
        lengths[at] = (
            _search(variants[spelt[at]], texts.folded[rows[at]], starts[at])[1] - starts[at]
        )
    starts = np.where(starts < 0, ~starts, starts) + texts.offsets[rows]
    return words, Occurrences(tokens, rows, starts, starts + lengths)


def _as_in_text(words: list[str]) -> list[str]:
    folding = folding_of("".join(words)) | {ord("_"): " "}
    return [word.translate(folding) for word in words]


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
