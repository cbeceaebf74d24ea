"""A corpus's tokens as numbers. Every count of words is made from these."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import scipy.sparse as sp

from ..runtime.progress import Progress, no_progress
from ..terms.counting import BLOCK_CHARACTERS, TermCounts, in_blocks, numbered
from ..terms.splitting import split_words


@dataclass
class Tokens:
    words: list[str]
    """In alphabetical order, so that nothing made of them depends on the order of the rows."""
    sequence: np.ndarray
    """Each token in reading order, as its place among `words`."""
    bounds: np.ndarray
    """Row i has the tokens `sequence[bounds[i]:bounds[i + 1]]`."""

    def rows(self) -> np.ndarray:
        """The row of each token."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    @cached_property
    def counts(self) -> sp.csr_matrix:
        return count_uses(self.rows(), self.sequence, (len(self.bounds) - 1, len(self.words)))


def count_uses(rows: np.ndarray, words: np.ndarray, shape: tuple[int, int]) -> sp.csr_matrix:
    """Rows by words."""
    # With the rows nearly in order, going by way of columns leaves little to sort.
    return sp.csc_matrix((np.ones(len(rows), np.int32), (rows, words)), shape=shape).tocsr()


def read_tokens(cells: Sequence[str], progress: Progress = no_progress) -> Tokens:
    """A cell is a document's tokens, with spaces between them."""
    blocks = map(split_words, in_blocks(cells, BLOCK_CHARACTERS, progress))
    met, sequences, bounds = zip(*blocks, strict=True)
    words = sorted(dict.fromkeys(chain.from_iterable(met)))
    number = numbered(words).__getitem__
    sequence = [
        np.fromiter(map(number, own), np.int64, len(own))[tokens]
        for own, tokens in zip(met, sequences, strict=True)
    ]
    lengths = np.concatenate([[0], *map(np.diff, bounds)])
    return Tokens(words, np.concatenate(sequence), lengths.cumsum())


def count_words(cells: Sequence[str], progress: Progress = no_progress) -> TermCounts:
    """For a fitted model, which takes the counts into its own columns."""
    tokens = read_tokens(cells, progress)
    return TermCounts(tokens.words, tokens.counts.tocsc())
