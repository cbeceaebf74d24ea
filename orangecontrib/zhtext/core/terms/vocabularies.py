"""Choosing the terms that get a column."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from numbers import Integral

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from ..runtime.remarks import Remarks
from .counting import CHARACTER_SUFFIX, TermCounts, numbered
from .scheme import AUTO, AUTO_MIN_DOCUMENTS, SMALL_CORPUS, Scheme
from .splitting import split_words


@dataclass
class Vocabulary:
    terms: list[str]
    counts: np.ndarray = field(compare=False)
    """How often each term is in the corpus."""
    documents: np.ndarray = field(compare=False)
    """How many documents have it."""

    def at(self, positions: np.ndarray) -> "Vocabulary":
        terms = [self.terms[position] for position in positions.tolist()]
        return Vocabulary(terms, self.counts[positions], self.documents[positions])

    def fixed(self, terms: Sequence[str]) -> "Vocabulary":
        """Exactly these terms, found or not."""
        places = numbered(self.terms)
        positions = [places.get(term, -1) for term in terms]
        counts, documents = np.append(self.counts, 0), np.append(self.documents, 0)
        return Vocabulary(list(terms), counts[positions], documents[positions])


def all_terms(blocks: Sequence[TermCounts], progress: Progress) -> Vocabulary:
    if len(blocks) == 1:
        return _terms_of(blocks[0])
    numbers: dict[str, int] = defaultdict(count().__next__)
    counts, documents = np.zeros((2, sum(len(block.terms) for block in blocks)), dtype=np.int64)
    for done, found in enumerate(map(_terms_of, blocks)):
        progress(done / len(blocks))
        places = np.fromiter(map(numbers.__getitem__, found.terms), np.intp, len(found.terms))
        counts[places] += found.counts
        documents[places] += found.documents
    return Vocabulary(list(numbers), counts[: len(numbers)], documents[: len(numbers)])


def _terms_of(block: TermCounts) -> Vocabulary:
    counts = np.ones(block.matrix.shape[0], dtype=np.int32) @ block.matrix
    return Vocabulary(block.terms, counts, np.diff(block.matrix.indptr))


def prune(found: Vocabulary, corpus_size: int, scheme: Scheme, remarks: Remarks) -> Vocabulary:
    """The terms within the scheme's bounds: words in Unicode order, then characters."""
    within = found.documents <= _as_documents(scheme.max_documents, corpus_size)
    if scheme.min_documents != AUTO:
        within &= found.documents >= _as_documents(scheme.min_documents, corpus_size)
    elif corpus_size >= SMALL_CORPUS:
        rare = found.documents < AUTO_MIN_DOCUMENTS
        if rare.any() and (within & ~rare).any():
            within &= ~rare
            remarks.notes.append(
                _("Terms left out for being in fewer than {least} documents: {count:,}").format(
                    least=AUTO_MIN_DOCUMENTS, count=rare.sum()
                )
            )
    kept = np.flatnonzero(within)
    if not len(kept):
        raise ZhTextError(
            _(
                "No term is within the bounds on the number of documents. "
                "Lower the minimum or raise the maximum."
            )
        )
    if 0 < scheme.max_terms < len(kept):
        remarks.notes.append(
            _("The vocabulary is capped at the {cap:,} most frequent of {count:,} terms.").format(
                cap=scheme.max_terms, count=len(kept)
            )
        )
        kept = _most_frequent(found, kept, scheme.max_terms)
    ordered = found.at(np.array(sorted(kept.tolist(), key=found.terms.__getitem__)))
    if not scheme.characters:
        return ordered
    is_character = [CHARACTER_SUFFIX in term for term in ordered.terms]
    return ordered.at(np.argsort(is_character, kind="stable"))


def scheme_for_terms(scheme: Scheme, terms: Sequence[str]) -> Scheme:
    """`scheme`, set to count the kinds of term that a fixed vocabulary lists."""
    words = [term.count(" ") + 1 for term in terms if not term.endswith(CHARACTER_SUFFIX)]
    characters = [
        len(term) - len(CHARACTER_SUFFIX) for term in terms if term.endswith(CHARACTER_SUFFIX)
    ]
    return replace(
        scheme,
        words=bool(words),
        word_ngrams=max(words, default=1),
        characters=bool(characters),
        character_ngrams=max(characters, default=1),
        buckets=0,
    )


def words_to_seek(terms: Sequence[str], documents: Sequence[str]) -> tuple[str, ...]:
    """The words of a fixed vocabulary; none if it was plainly made from tokens like these."""
    words = dict.fromkeys(word for term in terms for word in term.split())
    if any(term.endswith(CHARACTER_SUFFIX) for term in terms):
        return ()
    return () if words.keys() == set(split_words(documents)[0]) else tuple(words)


def _as_documents(bound: float, corpus_size: int) -> float:
    # Rounded, since 0.07 × 100 is a little over 7 in floating point.
    return bound if isinstance(bound, Integral) else round(bound * corpus_size, 6)


def _most_frequent(found: Vocabulary, among: np.ndarray, size: int) -> np.ndarray:
    """Ties go by spelling, so that the order of the documents doesn't matter."""
    counts = found.counts[among]
    least = np.partition(counts, -size)[-size]
    above = among[counts > least].tolist()
    tied = sorted(among[counts == least].tolist(), key=found.terms.__getitem__)
    return np.array(above + tied[: size - len(above)])
