"""Which documents each code catches, and by which words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays.code_points import code_points
from ..runtime import fitted
from ..runtime.progress import Progress, no_progress, stage
from ..tokenizing.tokenization import joined, required
from ..words.corpus import Corpus, shared_corpus
from ..words.matching import Matches, as_matched
from ..words.passages import Texts
from .rules import Rule, parse_rules
from .wordings import is_undone, wordings

BY_SENSE, ALWAYS, NEVER = "sense", "always", "never"
DOCUMENT, SENTENCE, CLAUSE = "document", "sentence", "clause"
_ENDS = {SENTENCE: "\n。!?;…", CLAUSE: "\n。!?;…,，~"}


@dataclass
class Catch:
    """A code's evidence. Both kinds of uses are in reading order."""

    uses: Matches
    left_out: Matches
    """Those that would have counted, but for their negation."""

    @cached_property
    def rows(self) -> np.ndarray:
        return np.unique(self.uses.row)

    @cached_property
    def missed_rows(self) -> np.ndarray:
        """The rows that only negation keeps out."""
        return np.setdiff1d(self.left_out.row, self.rows)


@dataclass(frozen=True)
class Coder:
    """Reads the columns of text, and after them the tokens if `reads_tokens`."""

    entries: list[str]
    """For each code, its words as they were typed."""
    negated: str
    within: str
    synonyms: Mapping[str, str]
    reads_tokens: bool

    def __call__(self, texts: fitted.Texts, numbers: Any) -> np.ndarray:
        columns = list(required(texts))
        cells = columns[-1] if self.reads_tokens else [""] * len(columns[0])
        written = joined(columns[: len(columns) - self.reads_tokens] or columns)
        corpus = shared_corpus(written, cells, self.synonyms)
        return as_columns(self.catch(corpus), corpus.texts().filled())

    def catch(self, corpus: Corpus, progress: Progress = no_progress) -> list[Catch]:
        codes = list(map(parse_rules, self.entries))
        typed = (w for rules in codes for r in rules for ws in (*r.needed, r.barred) for w in ws)
        found = _Found(corpus, list(dict.fromkeys(typed)), self, stage(progress, 0, 0.8))
        catches: list[Catch] = []
        for rules in codes:
            progress(0.8 + 0.2 * len(catches) / len(codes))
            counted = found.evidence(rules, found.counts)
            every = found.evidence(rules, np.ones_like(found.counts))
            left_out = every[~found.counts[every] & ~found.inside(every, counted)]
            catches.append(Catch(found.longest(counted), found.longest(left_out)))
        return catches


def as_columns(catches: Sequence[Catch], has_text: np.ndarray) -> np.ndarray:
    """Rows by codes: 1 or 0, and missing in a row with no text."""
    columns = np.zeros((len(has_text), len(catches)))
    for column, catch in zip(columns.T, catches, strict=True):
        column[catch.rows] = 1
    columns[~has_text] = np.nan
    return columns


class _Found:
    """The uses of all the codes' words. An array of their numbers is kept in reading order."""

    def __init__(self, corpus: Corpus, words: list[str], coder: Coder, progress: Progress) -> None:
        folded = as_matched(words)
        forms = list(map(wordings, folded))
        uses = corpus.matches([form for own in forms for form in own], True, progress)
        uses.word = np.repeat(np.arange(len(words)), list(map(len, forms)))[uses.word]
        self.uses, texts = uses, corpus.texts()
        self._folded = dict(zip(words, folded, strict=True))
        by_word = np.argsort(uses.word, kind="stable")
        ends = np.cumsum(np.bincount(uses.word, minlength=len(words)))
        self._numbers = dict(zip(words, np.split(by_word, ends), strict=False))
        self.counts = ~uses.negated | (coder.negated == ALWAYS)
        """Whether a use counts, as far as negation goes."""
        if coder.negated == BY_SENSE:
            text, denied = texts.joined(), uses[uses.negated]
            places = (part.tolist() for part in (denied.negation_start, denied.start, denied.word))
            self.counts[uses.negated] = [
                not is_undone(text[first:start], folded[word])
                for first, start, word in zip(*places, strict=True)
            ]
        self._unit = uses.row
        if coder.within != DOCUMENT:
            self._unit = np.searchsorted(_ends(texts, _ENDS[coder.within]), uses.start)

    def evidence(self, rules: Sequence[Rule], counts: np.ndarray) -> np.ndarray:
        """The uses by which the rules hold."""
        found = [np.arange(0)]
        sought = [self._folded[word] for rule in rules for own in rule.needed for word in own]
        for rule in rules:
            needed = [self._of(words, counts) for words in rule.needed]
            if rule.barred:
                needed = self._without(needed, rule.barred, sought)
            if len(needed) > 1:
                units = np.concatenate([np.unique(self._unit[own]) for own in needed])
                distinct, times = np.unique(units, return_counts=True)
                whole = distinct[times == len(needed)]
                needed = [own[np.isin(self._unit[own], whole)] for own in needed]
            found += needed
        return np.unique(np.concatenate(found))

    def _of(self, words: Sequence[str], counts: np.ndarray) -> np.ndarray:
        numbers = np.sort(np.concatenate([np.arange(0), *map(self._numbers.__getitem__, words)]))
        return numbers[counts[numbers]]

    def _without(
        self, needed: list[np.ndarray], barred: list[str], sought: list[str]
    ) -> list[np.ndarray]:
        """A barred word that holds a sought one takes away only that use: 早餐 in 早餐机."""
        longer = [word for word in barred if any(_holds(self._folded[word], own) for own in sought)]
        covering = self._of(longer, np.ones_like(self.counts))
        units = self._unit[self._of([word for word in barred if word not in longer], self.counts)]
        return [
            own[~self.inside(own, covering) & ~np.isin(self._unit[own], units)] for own in needed
        ]

    def inside(self, numbers: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Whether each use lies within one of the others."""
        start, end = self.uses.start, self.uses.end
        reached = np.append(-1, np.maximum.accumulate(end[others]))
        return end[numbers] <= reached[np.searchsorted(start[others], start[numbers], "right")]

    def longest(self, numbers: np.ndarray) -> Matches:
        """Without the uses that lie within another."""
        ends = self.uses.end[numbers]
        return self.uses[numbers[ends > np.append(-1, np.maximum.accumulate(ends))[:-1]]]


def _holds(longer: str, word: str) -> bool:
    return word in longer and word != longer


def _ends(texts: Texts, marks: str) -> np.ndarray:
    """Where sentences or clauses end in the joined text."""
    codes = code_points(texts.joined().replace(". ", "。 "))
    return np.flatnonzero(np.isin(codes, code_points(marks), kind="table"))
