"""The stretches of text within which two words count as together."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from ..runtime.progress import Progress, no_progress
from ..words.alignment import Occurrences
from ..words.passages import Texts

DOCUMENT, PARAGRAPH, SENTENCE, WINDOW = "document", "paragraph", "sentence", "window"
_BLOCK = 1000


@dataclass
class Units:
    """Documents, paragraphs, sentences or windows, in reading order."""

    row: np.ndarray
    start: np.ndarray
    end: np.ndarray
    """Positions count in `Texts.joined`. A use is in each unit within which it starts."""

    def __getitem__(self, kept: np.ndarray) -> "Units":
        return Units(self.row[kept], self.start[kept], self.end[kept])

    def bounds(self, uses: Occurrences) -> tuple[np.ndarray, np.ndarray]:
        """Each unit holds the uses from the first of these places up to the second."""
        return np.searchsorted(uses.start, self.start), np.searchsorted(uses.start, self.end)

    def lengths(self, tokens: Occurrences) -> np.ndarray:
        first, last = self.bounds(tokens)
        return last - first

    def holding(self, uses: Occurrences, words: int) -> sp.csr_matrix:
        """Units by words, with 1 where the unit holds the word."""
        first, last = self.bounds(uses)
        edges = np.append(0, np.cumsum(last - first))
        held = np.arange(edges[-1]) + np.repeat(first - edges[:-1], last - first)
        cells = np.ones(len(held), dtype=np.int32), uses.word[held], edges
        counts = sp.csr_matrix(cells, shape=(len(first), words))
        counts.sum_duplicates()
        return counts.sign()


def whole_documents(texts: Texts) -> Units:
    return Units(np.arange(len(texts.originals)), texts.offsets[:-1], texts.offsets[1:])


def parts(
    texts: Texts, split: Callable[[str], list[str]], progress: Progress = no_progress
) -> Units:
    """The paragraphs or sentences that `split` makes. Each lasts until the next begins."""
    starts = []
    for row, (text, offset) in enumerate(
        zip(texts.originals, texts.offsets.tolist(), strict=False)
    ):
        if not row % _BLOCK or len(text) > _BLOCK:
            progress(row / len(texts.originals))
        at = 0
        for part in split(text) or [""]:
            start = text.find(part, at)
            starts.append(offset + start if at else offset)
            at = start + len(part)
    edges = np.array([*starts, texts.offsets[-1]])
    return Units(np.searchsorted(texts.offsets, edges[:-1], "right") - 1, edges[:-1], edges[1:])


def windows(texts: Texts, tokens: Occurrences, size: int, sliding: bool = True) -> Units:
    """Every run of `size` tokens, or unless `sliding` runs that follow one another.

    A shorter document is one window. What stands between two tokens goes with the first.
    """
    lengths = np.bincount(tokens.row, minlength=len(texts.originals))
    counts = np.maximum(lengths - size + 1 if sliding else -(-lengths // size), 1)
    row = np.repeat(np.arange(len(lengths)), counts)
    first = (np.arange(len(row)) - (np.cumsum(counts) - counts)[row]) * (1 if sliding else size)
    at, starts = (np.cumsum(lengths) - lengths)[row] + first, np.append(tokens.start, 0)
    return Units(
        row,
        np.where(first > 0, starts[at], texts.offsets[row]),
        np.where(
            first + size < lengths[row], starts.take(at + size, mode="clip"), texts.offsets[row + 1]
        ),
    )
