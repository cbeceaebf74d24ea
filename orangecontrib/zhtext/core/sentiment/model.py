"""A text's score: the sum of its opinions and of the words that go with them in the corpus."""

from dataclasses import dataclass, field
from functools import cached_property
from heapq import nlargest
from typing import Any

import numpy as np
import scipy.sparse as sp

from ..arrays.code_points import code_points
from ..runtime.fitted import Texts as Columns
from ..runtime.progress import Progress, no_progress, stage
from ..terms.counting import TermCounts, numbered
from ..tokenizing.engines import rjieba_instance
from ..tokenizing.parts_of_speech import kind_of
from ..tokenizing.tokenization import joined, required
from ..words.content_words import are_content_words, legibility
from ..words.passages import Texts
from ..words.tokens import count_words
from .lexicon import Lexicon
from .opinions import Opinions, find_opinions

POLARITIES = ("negative", "neutral", "positive")

Reason = tuple[int, int, float, bool]
"""A stretch of a text: its start, its end, its weight, and whether that was learnt."""

_NOTABLE, _FAINT_SHOWN = 1.5, 3
_WITHOUT_OPINION, _SUBJECT_ALONE = 0.3, 0.05
"""Learnt words count for less in a text with no opinion of its own, and its subject hardly."""


class Evidence:
    """What a lexicon finds in texts. The words around it are counted when first asked for."""

    def __init__(self, lexicon: Lexicon, texts: Texts, progress: Progress = no_progress) -> None:
        self.texts, self.opinions = texts, find_opinions(lexicon, texts, progress)
        self._context: TermCounts | None = None

    def summed(self, values: np.ndarray) -> np.ndarray:
        """For each text, the sum of a value for each of the opinions."""
        return np.bincount(self.opinions.row, values, len(self.texts.folded)).astype(float)

    def scores(self, sums: np.ndarray) -> np.ndarray:
        """One word decides a short answer, but an article takes several."""
        length = np.diff(self.texts.offsets) - 1
        return sums / (abs(sums) + 1.5 * np.sqrt(1 + length / 20 + (length / 150) ** 2))

    def context(self, progress: Progress = no_progress) -> TermCounts:
        """Which texts have which words outside their opinions."""
        if self._context is None:
            cells: list[str] = []
            for first, last in self.texts.blocks(stage(progress, 0, 0.6)):
                cells += " ".join(self.pieces(first, last)).split("\n")[:-1]
            self._context = count_words(cells, stage(progress, 0.6, 1))
            self._context.matrix.data[:] = 1
        return self._context

    def pieces(self, first: int, last: int) -> list[str]:
        """These rows cut into words, with spaces in the place of opinions and punctuation.

        The tokenizer's tokens won't do: they don't say which 没有 belongs to 没有问题.
        """
        codes = code_points("\n".join([*self.texts.folded[first:last], ""]))
        near = slice(*np.searchsorted(self.opinions.row, [first, last]))
        offset = self.texts.offsets[first]
        opened, closed = (
            np.bincount(edges[near] - offset, minlength=len(codes))
            for edges in (self.opinions.start, self.opinions.end)
        )
        is_letter = (codes >= ord("一")) & (codes <= ord("鿿"))
        is_letter |= (codes >= ord("a")) & (codes <= ord("z"))
        codes = np.where(is_letter & (np.cumsum(opened - closed) == 0), codes, ord(" "))
        codes[self.texts.offsets[first + 1 : last + 1] - offset - 1] = ord("\n")
        return rjieba_instance().cut(codes.astype("<i4").tobytes().decode("utf-32-le"), False)


@dataclass(frozen=True, eq=False)
class SentimentModel:
    """It holds the whole lexicon, so a saved model keeps its scores when ours is revised."""

    lexicon: Lexicon
    neutral: float
    trust: np.ndarray
    """A factor for each entry of the lexicon: where it blames, and where it praises."""
    words: list[str]
    weights: np.ndarray
    """Those of the learnt `words`."""
    endings: list[str] = field(default_factory=list)
    """The phrases at which the tokenizer cuts texts off."""

    def __call__(self, texts: Columns, numbers: Any) -> np.ndarray:
        said = Texts(joined(required(texts))).up_to(self.endings)
        return self.judge(Evidence(self.lexicon, said))

    def judge(self, evidence: Evidence) -> np.ndarray:
        """Each text's score and the number of its polarity. Both are missing if it is blank."""
        values = self.values(evidence.opinions)
        sums = evidence.summed(values)
        if self.words:
            learnt, has_opinion = self.learnt_words_in(evidence), evidence.summed(values != 0) > 0
            sums += np.where(has_opinion, learnt @ self.weights, learnt @ self._weights_alone)
        scores = evidence.scores(sums)
        scores[[not text.strip() for text in evidence.texts.folded]] = np.nan
        return np.column_stack([scores, 1 + np.sign(scores) * (abs(scores) > self.neutral)])

    def values(self, opinions: Opinions) -> np.ndarray:
        return opinions.value * self.trust[opinions.word, (opinions.value > 0).astype(int)]

    def learnt_words_in(self, evidence: Evidence) -> sp.csr_matrix:
        return evidence.context().in_columns(self._columns)

    def reasons(self, evidence: Evidence, row: int, side: int) -> list[Reason]:
        """Why a text is on its `side`, which is -1, 0 or 1."""
        opinions, offset = evidence.opinions, int(evidence.texts.offsets[row])
        found = [
            (opinions.start[at] - offset, opinions.end[at] - offset, opinions.value[at], False)
            for at in range(*np.searchsorted(opinions.row, [row, row + 1]))
            if opinions.value[at]
        ]
        faint: list[Reason] = []
        start = 0
        for piece in evidence.pieces(row, row + 1) if self.words else ():
            if (column := self._columns.get(piece)) is not None:
                reason = start, start + len(piece), self.weights[column], True
                (found if self.is_notable[column] else faint).append(reason)
            start += len(piece)
        if side and all(reason[2] * side < 0 for reason in found):
            # Many faint words have decided it together.
            agreeing = (reason for reason in faint if reason[2] * side > 0)
            found += nlargest(_FAINT_SHOWN, agreeing, key=lambda reason: abs(reason[2]))
        return sorted(found)

    @cached_property
    def is_notable(self) -> np.ndarray:
        """The learnt words that are worth showing: strong ones that mean something alone."""
        is_legible = are_content_words(self.words) & (legibility(self.words) == 1)
        return is_legible & (abs(self.weights) >= _NOTABLE)

    @cached_property
    def _weights_alone(self) -> np.ndarray:
        """我问了客服 is no complaint, however many complaints name 客服."""
        is_subject = [kind_of(word, unknown="noun") == "noun" for word in self.words]
        return self.weights * np.where(is_subject, _SUBJECT_ALONE, _WITHOUT_OPINION)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return numbered(self.words)
