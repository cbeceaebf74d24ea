"""Checking a code: the words by which it catches documents, and those that it may have missed."""

from collections import defaultdict
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from ..core.coding.codebook import split_line, with_word
from ..core.coding.coder import Catch
from ..core.coding.related import Relations, frequent_words
from ..core.coding.rules import as_typed
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.words.corpus import Corpus
from ..core.words.matching import Matches
from ..core.words.passages import Texts
from ..tables.excerpts import RED, YELLOW, Mark
from .code_texts import NO_CODE, Coded

__all__ = ["Lead", "Review", "code_lead", "review", "split_line", "with_word"]

RELATED_WORDS, FREQUENT_WORDS = 15, 40

_relations: WeakKeyDictionary[Corpus, Relations] = WeakKeyDictionary()


@dataclass
class Lead:
    """Some documents, with the uses that lead to them."""

    text: str
    rows: np.ndarray
    catch: Catch | None

    def marks(self, texts: Texts, row: int) -> list[Mark]:
        """What counts is yellow, and what a negation keeps out is red."""
        if self.catch is None:
            return []
        found: list[Mark] = []
        for uses, colour in (self.catch.uses, YELLOW), (self.catch.left_out, RED):
            own = slice(*np.searchsorted(uses.row, [row, row + 1]))
            spans = np.column_stack([uses.negation_start[own], uses.end[own]]) - texts.offsets[row]
            found += (Mark(start, end, colour) for start, end in spans.tolist())
        return found


@dataclass
class Review:
    code: str
    counted: list[Lead]
    """The words as they stand in the texts, the commonest first."""
    left_out: list[Lead]
    suggested: list[Lead]
    """Each with the documents that it would add."""


def code_lead(coded: Coded, code: str) -> Lead:
    return Lead(code, coded.rows(code), coded.catches.get(code))


def review(coded: Coded, code: str, progress: Progress = no_progress) -> Review:
    """For `NO_CODE`, the suggestions are the frequent words of the documents with no code."""
    corpus, catch = coded.documents.corpus, coded.catches.get(code)
    said = corpus.expressions(stage(progress, 0, 0.4))
    if catch is None:
        open_rows = coded.rows(NO_CODE)
        words = frequent_words(said, open_rows, FREQUENT_WORDS)
        leads = _leads(coded, words, open_rows, stage(progress, 0.4, 1))
        return Review(code, [], [], sorted(leads, key=lambda lead: -len(lead.rows)))
    if corpus not in _relations:
        _relations[corpus] = Relations(said, stage(progress, 0.4, 0.7))
    counted, left_out = (_forms(catch, own, corpus.texts()) for own in (catch.uses, catch.left_out))
    listed = {lead.text for lead in left_out}
    words = [w for w in _relations[corpus].like(catch.uses, RELATED_WORDS) if w not in listed]
    open_rows = np.setdiff1d(np.flatnonzero(coded.has_text), catch.rows, assume_unique=True)
    return Review(code, counted, left_out, _leads(coded, words, open_rows, stage(progress, 0.7, 1)))


def _leads(coded: Coded, words: list[str], open_rows: np.ndarray, progress: Progress) -> list[Lead]:
    """Each word is tried as a code, so that its number is what adding it will give."""
    trial = replace(coded.coder, entries=list(map(as_typed, words)))
    catches = trial.catch(coded.documents.corpus, progress)
    is_open = np.bincount(open_rows, minlength=len(coded.has_text)) > 0
    leads = (Lead(w, c.rows[is_open[c.rows]], c) for w, c in zip(words, catches, strict=True))
    return [lead for lead in leads if len(lead.rows)]


def _forms(catch: Catch, uses: Matches, texts: Texts) -> list[Lead]:
    text, rows = texts.joined(), defaultdict(list)
    places = (part.tolist() for part in (uses.row, uses.negation_start, uses.end))
    for row, start, end in zip(*places, strict=True):
        rows[text[start:end]].append(row)
    leads = (Lead(form, np.unique(own), catch) for form, own in rows.items())
    return sorted(leads, key=lambda lead: (-len(lead.rows), lead.text))
