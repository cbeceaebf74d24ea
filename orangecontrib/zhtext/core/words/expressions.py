"""What documents say: words with their negation, and phrases."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from ..runtime.progress import Progress, no_progress, stage
from ..terms.counting import numbered
from .alignment import Occurrences
from .content_words import are_content_words, legibility
from .keyness import rank_in_documents, rarity
from .negation import bind_negations
from .passages import Texts
from .phrases import find_phrases, without_degree

_STRONGEST = (2, 10)
_WORDS_FOR_EACH_STRONG = 6


@dataclass
class Expressions:
    """A use of 不干净 is no use of 干净. A use of the phrase 隔音差 is also one of 隔音."""

    words: list[str]
    """In alphabetical order, so that a tie is never settled by the order of the rows."""
    counts: sp.csr_matrix
    """Rows by words."""
    lengths: np.ndarray
    """Each row's number of words, without counting phrases again."""
    is_content: np.ndarray
    is_verdict: np.ndarray
    parts: np.ndarray
    """For a phrase, the columns of its two words; otherwise -1 twice."""
    uses: Occurrences

    def first_uses(self) -> np.ndarray:
        first = np.full(len(self.words), np.inf)
        np.minimum.at(first, self.uses.word, self.uses.start)
        return first

    def single_uses(self) -> Occurrences:
        """In reading order, without those of phrases, which overlap their words."""
        return self.uses[np.arange(self.lengths.sum())]

    def uses_of(self, column: int) -> Occurrences:
        return self.uses[self.uses.word == column]

    def uses_in(self, row: int, words: Iterable[str]) -> Occurrences:
        uses = self.uses[np.flatnonzero(self.uses.row == row)]
        return uses[np.isin(uses.word, [self._columns.get(word, -1) for word in words])]

    def holding(self, word: str) -> np.ndarray:
        """Whether each row uses the word."""
        rows = self.uses_of(self._columns.get(word, -1)).row
        return np.bincount(rows, minlength=len(self.lengths)) > 0

    def strongest(self, row: int) -> list[str]:
        """A few content words that the row uses often, and that some rows share but not most."""
        counts = self.counts[row]
        top = int(np.clip(counts.nnz // _WORDS_FOR_EACH_STRONG, *_STRONGEST))
        return [self.words[i] for i in rank_in_documents(counts, self._strengths, top).word]

    @cached_property
    def _strengths(self) -> np.ndarray:
        # A word that no other row shares is often cut wrongly, and placed nothing on the map.
        shared = np.log1p(self.counts.getnnz(axis=0))
        return rarity(self.counts) * shared * self.is_content * legibility(self.words)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return numbered(self.words)


def find_expressions(
    words: list[str],
    uses: Occurrences,
    kept: Container[str],
    texts: Texts,
    phrases: bool = True,
    progress: Progress = no_progress,
) -> Expressions:
    """Only the `kept` tokens are counted. Without `phrases`, nothing is joined."""
    text, tokens = texts.joined(), words
    if phrases:
        words, tokens, uses = bind_negations(words, uses, text)
        words = list(map(without_degree, words))
    is_kept = np.array([token in kept for token in tokens], dtype=bool)
    is_content = np.zeros(len(words), dtype=bool)
    judged = [without_degree(tokens[number]) for number in np.flatnonzero(is_kept)]
    is_content[is_kept] = are_content_words(judged, stage(progress, 0.2, 0.7))
    uses = uses[is_kept[uses.word]]
    lengths = np.bincount(uses.row, minlength=len(texts.originals))

    parts, is_verdict = np.full((len(words), 2), -1), np.zeros(len(words), dtype=bool)
    if phrases:
        spelt, pairs, verdicts, more = find_phrases(words, is_content, uses, text)
        uses = Occurrences(
            np.append(uses.word, more.word + len(words)),
            np.append(uses.row, more.row),
            np.append(uses.start, more.start),
            np.append(uses.end, more.end),
        )
        words, parts = words + spelt, np.vstack([parts, pairs])
        is_verdict = np.append(is_verdict, verdicts)
        is_content = np.append(is_content, np.ones(len(spelt), dtype=bool))
    progress(0.9)

    # What is spelt alike is one word, however the segmenter cut it.
    used = np.flatnonzero(np.bincount(uses.word, minlength=len(words)))
    sources = {words[number]: number for number in used.tolist()}
    ordered = sorted(sources)
    columns = numbered(ordered)
    column_of = np.array([*(columns.get(word, -1) for word in words), -1])
    source = np.array([sources[word] for word in ordered], dtype=int)
    uses.word = column_of[uses.word]
    ones = np.ones(len(uses.word), dtype=np.int32)
    counts = sp.csr_matrix((ones, (uses.row, uses.word)), shape=(len(lengths), len(ordered)))
    return Expressions(
        ordered,
        counts,
        lengths,
        is_content[source],
        is_verdict[source],
        column_of[parts[source]],
        uses,
    )
