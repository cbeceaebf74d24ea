"""A vocabulary with its IDF: fitted to a corpus, then applied to any document."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress, stage
from ..runtime.remarks import Remarks
from .counting import TermCounts, bucket_name, bucket_of, count_blocks, count_terms, numbered
from .scheme import AUTO, AUTO_MIN_DOCUMENTS, SMALL_CORPUS, Scheme
from .vocabularies import Vocabulary, all_terms, prune
from .weighting import IDF_FORMS, term_frequencies, weigh


@dataclass
class WorkedExample:
    """One document's way from counts to weights, with an entry for each of its columns."""

    length: int
    terms: list[str]
    counts: np.ndarray
    documents: np.ndarray
    tf: np.ndarray
    idf: np.ndarray
    unnormalised: np.ndarray
    weights: np.ndarray


@dataclass(frozen=True)
class TermModel:
    scheme: Scheme
    vocabulary: Vocabulary
    corpus_size: int
    idf: np.ndarray

    @cached_property
    def _columns(self) -> dict[str, int]:
        return numbered(self.vocabulary.terms)

    def min_documents(self) -> float:
        """The scheme's, or what its automatic one came to."""
        if self.scheme.min_documents != AUTO:
            return self.scheme.min_documents
        is_pruned = self.vocabulary.documents.min() >= AUTO_MIN_DOCUMENTS
        return AUTO_MIN_DOCUMENTS if is_pruned and self.corpus_size >= SMALL_CORPUS else 1

    def transform(self, documents: Sequence[str]) -> sp.csr_matrix:
        return self.weigh_blocks(count_blocks(documents, self.scheme, no_progress), no_progress)

    def weigh_blocks(self, blocks: Sequence[TermCounts], progress: Progress) -> sp.csr_matrix:
        rows = []
        for done, block in enumerate(blocks):
            progress(done / len(blocks))
            rows.append(self._weigh(block.in_columns(self._columns), block.lengths()))
        return sp.vstack(rows, "csr")

    def work_out(self, document: str) -> WorkedExample:
        block = count_terms([document], self.scheme)
        counts, lengths = block.in_columns(self._columns), block.lengths()
        used = self.vocabulary.at(counts.indices)
        tf, idf = term_frequencies(counts, lengths, self.scheme.tf), self.idf[counts.indices]
        weights = self._weigh(counts, lengths).toarray()[0, counts.indices]
        terms = self._with_members(used.terms, document) if self.scheme.buckets else used.terms
        return WorkedExample(
            int(lengths[0]), terms, counts.data, used.documents, tf, idf, tf * idf, weights
        )

    def _with_members(self, buckets: list[str], document: str) -> list[str]:
        members = defaultdict(list)
        for term in count_terms([document], replace(self.scheme, buckets=0)).terms:
            members[bucket_name(bucket_of(term, self.scheme.buckets))].append(term)
        return [f"{bucket}: {', '.join(members[bucket])}" for bucket in buckets]

    def _weigh(self, counts: sp.csr_matrix, lengths: np.ndarray) -> sp.csr_matrix:
        return weigh(counts, lengths, self.scheme.tf, self.idf, self.scheme.norm)


@dataclass
class Fit:
    model: TermModel
    matrix: sp.csr_matrix
    terms_found: int
    remarks: Remarks


def fit_terms(
    documents: Sequence[str], scheme: Scheme, fixed: Sequence[str] | None, progress: Progress
) -> Fit:
    """With `fixed` terms, or with buckets, the scheme's bounds on the vocabulary don't apply."""
    remarks = Remarks()
    blocks = count_blocks(documents, scheme, stage(progress, 0, 0.6))
    found = all_terms(blocks, stage(progress, 0.6, 0.7))
    if fixed is not None:
        vocabulary = found.fixed(fixed)
        _warn_of_absent_terms(vocabulary, remarks)
    elif not found.terms:
        raise ZhTextError(
            _(
                "The documents have no terms. Check the text column and the filters in "
                "Chinese Tokenizer, and that words are counted here."
            )
        )
    elif scheme.buckets:
        vocabulary = found.fixed([bucket_name(bucket) for bucket in range(scheme.buckets)])
    else:
        vocabulary = prune(found, len(documents), scheme, remarks)
    idf = IDF_FORMS[scheme.idf].compute(len(documents), vocabulary.documents)
    model = TermModel(scheme, vocabulary, len(documents), idf)
    matrix = model.weigh_blocks(blocks, stage(progress, 0.7, 1))
    if empty := np.count_nonzero(np.diff(matrix.indptr) == 0):
        remarks.notes.append(_("Documents whose weights are all zero: {:,}").format(empty))
    return Fit(model, matrix, len(found.terms), remarks)


def _warn_of_absent_terms(vocabulary: Vocabulary, remarks: Remarks) -> None:
    absent = np.flatnonzero(vocabulary.documents == 0)
    if len(absent):
        remarks.warnings.append(
            _(
                "Terms of the vocabulary that are in no document: {count:,}, such as {examples}. "
                "Spell them as they are in the tokens column, and check that the stop words and "
                "filters of Chinese Tokenizer have not removed them."
            ).format(count=len(absent), examples=", ".join(vocabulary.at(absent[:3]).terms))
        )
