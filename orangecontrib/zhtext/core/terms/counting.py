"""Counting terms.

A document is a string of tokens with spaces between them. A line break in it ends a run of
adjacent tokens, and no n-gram crosses one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise, repeat

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.utils import murmurhash3_32

from ..arrays.code_points import code_points
from ..runtime.progress import Progress
from .scheme import Scheme
from .splitting import split_words

CHARACTER_SUFFIX = " (char)"
"""Sets the character 贵 apart from the word 贵. No token holds a space."""

# Small enough that no call on a block holds the GIL for long.
BLOCK_CHARACTERS = 1_500_000
SPARK_SEED = 42

_CHINESE_RANGES = ((0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFF))
_CHINESE = re.compile("[{}]+".format("".join(f"{chr(a)}-{chr(b)}" for a, b in _CHINESE_RANGES)))


@dataclass
class TermCounts:
    terms: list[str]
    matrix: sp.csc_matrix
    """Documents by terms."""

    def lengths(self) -> np.ndarray:
        """How many terms each document has, repeats included."""
        return self.matrix @ np.ones(len(self.terms), dtype=np.int32)

    def in_columns(self, columns: dict[str, int]) -> sp.csr_matrix:
        """The counts with each term in the column given for it. Other terms are left out."""
        places = np.fromiter(map(columns.get, self.terms, repeat(-1)), np.int32, len(self.terms))
        known = np.flatnonzero(places >= 0)
        known = known[np.argsort(places[known])]
        # Converting from ordered columns leaves each row's indices sorted, without a sort.
        rows = self.matrix[:, known].tocsr()
        return sp.csr_matrix(
            (rows.data, places[known].take(rows.indices), rows.indptr),
            shape=(rows.shape[0], len(columns)),
        )


def count_blocks(documents: Sequence[str], scheme: Scheme, progress: Progress) -> list[TermCounts]:
    """The counts of one or more consecutive blocks of documents, each with terms of its own."""
    size = BLOCK_CHARACTERS // (8 if scheme.needs_runs else 1)
    return [count_terms(block, scheme) for block in in_blocks(documents, size, progress)]


def in_blocks(documents: Sequence[str], size: int, progress: Progress) -> Iterator[Sequence[str]]:
    """One or more runs of documents, each of about `size` characters."""
    ends = np.cumsum(np.fromiter(map(len, documents), np.int64, len(documents)) + 1)
    cuts = np.flatnonzero(np.diff(ends // size)) + 1
    for start, end in pairwise([0, *cuts, len(documents)]):
        progress(start / max(len(documents), 1))
        yield documents[start:end]


def count_terms(documents: Sequence[str], scheme: Scheme) -> TermCounts:
    distinct, tokens, bounds = split_words(documents)
    words = TermCounts(distinct, _occurrences(tokens, bounds, len(distinct)))
    parts = [words] if scheme.words else []
    if scheme.words and scheme.word_ngrams > 1:
        parts.append(_tally(_word_ngrams(text, scheme.word_ngrams) for text in documents))
    if scheme.characters:
        parts.append(_characters_of(words))
    if scheme.characters and scheme.character_ngrams > 1:
        ngrams = _tally(_character_ngrams(text, scheme.character_ngrams) for text in documents)
        parts.append(TermCounts([term + CHARACTER_SUFFIX for term in ngrams.terms], ngrams.matrix))
    counts = TermCounts(
        list(chain.from_iterable(part.terms for part in parts)),
        sp.hstack([part.matrix for part in parts], "csc"),
    )
    return _hashed(counts, scheme.buckets) if scheme.buckets else counts


def numbered(terms: Iterable[str]) -> dict[str, int]:
    return dict(zip(terms, count()))


def bucket_name(bucket: int) -> str:
    return f"bucket {bucket}"


def bucket_of(term: str, buckets: int) -> int:
    """Where Spark's HashingTF puts the term."""
    return murmurhash3_32(term.encode(errors="replace"), SPARK_SEED) % buckets


def _tally(documents: Iterable[list[str]]) -> TermCounts:
    ends = [0]

    def measured() -> Iterator[list[str]]:
        # One document at a time: its strings are freed while they are still in the CPU's cache.
        for terms in documents:
            ends.append(ends[-1] + len(terms))
            yield terms

    numbers: dict[str, int] = defaultdict(count().__next__)
    columns = np.fromiter(map(numbers.__getitem__, chain.from_iterable(measured())), np.int32)
    return TermCounts(list(numbers), _occurrences(columns, ends, len(numbers)))


def _occurrences(
    columns: np.ndarray, ends: Sequence[int] | np.ndarray, width: int
) -> sp.csc_matrix:
    """Row i counts the values in `columns[ends[i]:ends[i + 1]]`."""
    ones = np.ones(len(columns), dtype=np.int32)
    matrix = sp.csr_matrix((ones, columns, ends), shape=(len(ends) - 1, width)).tocsc()
    matrix.sum_duplicates()
    return matrix


def _characters_of(words: TermCounts) -> TermCounts:
    """Each distinct word is spelt out once, rather than each use of it."""
    codes = code_points(" ".join([*words.terms, ""]))
    chinese = np.any([(first <= codes) & (codes <= last) for first, last in _CHINESE_RANGES], 0)
    ends = np.append(0, np.cumsum(chinese)[codes == ord(" ")])
    columns, characters = pd.factorize(codes[chinese])
    return TermCounts(
        [chr(code) + CHARACTER_SUFFIX for code in characters.tolist()],
        words.matrix @ _occurrences(columns, ends, len(characters)),
    )


def _word_ngrams(document: str, longest: int) -> list[str]:
    ngrams: list[str] = []
    for run in map(str.split, document.split("\n")):
        for size in range(2, min(longest, len(run)) + 1):
            ngrams += map(" ".join, zip(*[run[i:] for i in range(size)], strict=False))
    return ngrams


def _character_ngrams(document: str, longest: int) -> list[str]:
    return [
        stretch[start : start + size]
        for stretch in _CHINESE.findall(document.replace(" ", ""))
        for size in range(2, longest + 1)
        for start in range(len(stretch) - size + 1)
    ]


def _hashed(counts: TermCounts, buckets: int) -> TermCounts:
    places = np.array([bucket_of(term, buckets) for term in counts.terms], dtype=int)
    used, columns = np.unique(places, return_inverse=True)
    merging = _occurrences(columns, np.arange(len(columns) + 1), len(used))
    return TermCounts([bucket_name(bucket) for bucket in used], counts.matrix @ merging)
