"""Where each token stands in its text, which is quicker to find than to cut the text again."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..runtime.progress import Progress, no_progress
from ..terms.splitting import split_words
from .passages import Texts, folding_of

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
    cells: Sequence[str], texts: Texts, progress: Progress = no_progress
) -> tuple[list[str], Occurrences]:
    """The distinct tokens and their uses. One that isn't in the text, being a synonym, is empty."""
    words, tokens, bounds = split_words(cells)
    folding = folding_of("".join(words))
    spellings = np.array([w.translate(folding).replace("_", " ") for w in words], dtype=object)
    found = array("q")
    edges = bounds.tolist()
    for row, text in enumerate(texts.folded):
        if not row % _BLOCK or len(text) > _BLOCK:
            progress(row / len(cells))
        found.extend(_starts(spellings[tokens[edges[row] : edges[row + 1]]].tolist(), text))
    rows = np.repeat(np.arange(len(cells)), np.diff(bounds))
    starts = np.array(found, dtype=np.int64)
    lengths = np.fromiter(map(len, spellings), np.int64, len(words))[tokens] * (starts >= 0)
    starts = np.where(starts < 0, ~starts, starts) + texts.offsets[rows]
    return words, Occurrences(tokens, rows, starts, starts + lengths)


def _starts(tokens: list[str], text: str) -> list[int]:
    """For a token that is not found, the complement (~) of the place where it was expected."""
    starts: list[int] = []
    at, find = 0, text.find
    for token in tokens:
        start = find(token, at, at + _FARTHEST)
        if not 0 <= start - at <= _NEAR:
            following = tokens[len(starts) + 1 : len(starts) + 3]
            if start < 0 or _passed_over(following, text[at:start]):
                starts.append(~min(at + (not text[at : at + 1].isalnum()), len(text)))
                continue
        starts.append(start)
        at = start + len(token)
    return starts


def _passed_over(following: list[str], skipped: str) -> bool:
    """Whether a match is a later use of the word, to reach which would lose the tokens between."""
    return bool(following) and all(token in skipped for token in following)
