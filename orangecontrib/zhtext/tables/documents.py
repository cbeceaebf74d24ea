"""A table's rows as texts to read and words to count."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import scipy.sparse as sp
from Orange.data import Domain, Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.terms.counting import count_words, numbered
from ..core.words import keyness
from ..core.words.alignment import align
from ..core.words.content_words import are_content_words, legibility
from ..core.words.expressions import Expressions, find_expressions
from ..core.words.passages import Texts, pattern_for
from .derived import derivation_of
from .groups import plain_columns
from .term_columns import words_behind
from .text_columns import column_texts, joined_texts, text_columns
from .token_columns import names_cut_into, tokens_column

_VALUES_SHOWN = 4
_STRONGEST = (2, 10)
_WORDS_FOR_EACH_STRONG = 6
_NAME_COLUMNS = (
    r"document( \(\d+\))?",
    ".*(标题|標題|题目|題目|题名|題名|篇名|title|headline).*",
    "file( ?name)?|path|文件名?|档名|檔名",
    "name|.*(名称|名稱)|书名|書名|姓名|受访者",
)
"""Patterns for the column that names the documents, the best first."""


@dataclass
class Words:
    words: list[str]
    counts: sp.csr_matrix
    """Rows by words."""
    is_content: np.ndarray
    """False for function words and numbers."""

    def only(self, kept: np.ndarray) -> "Words":
        columns = np.flatnonzero(kept)
        words = [self.words[column] for column in columns]
        return Words(words, self.counts[:, columns], self.is_content[columns])

    def holding(self, word: str) -> np.ndarray:
        """Whether each row has that token."""
        if word not in self._columns:
            return np.zeros(self.counts.shape[0], dtype=bool)
        return self.counts[:, self._columns[word]].toarray()[:, 0] > 0

    def strongest(self, row: int) -> list[str]:
        """A few content words that the row uses often, and that some rows share but not most."""
        counts = self.counts[row]
        top = int(np.clip(counts.nnz // _WORDS_FOR_EACH_STRONG, *_STRONGEST))
        return [self.words[i] for i in keyness.rank_in_documents(counts, self._strengths, top).word]

    @cached_property
    def legibility(self) -> np.ndarray:
        return legibility(self.words)

    @cached_property
    def _strengths(self) -> np.ndarray:
        # A word that no other row shares is often cut wrongly, and placed nothing on the map.
        shared = np.log1p(self.counts.getnnz(axis=0))
        return keyness.rarity(self.counts) * shared * self.is_content * self.legibility

    @cached_property
    def _columns(self) -> dict[str, int]:
        return numbered(self.words)


class Documents:
    """Texts and words are worked out when first asked for, then kept."""

    def __init__(self, data: Table) -> None:
        self.data = data
        self.tokens: Variable | None = None
        with suppress(ZhTextError):
            self.tokens = tokens_column(data.domain)
        self.text_columns = _text_columns(data.domain, self.tokens)
        self._words: Words | None = None
        self._texts: Texts | None = None
        self._expressions: dict[bool, Expressions] = {}

    def words(self, progress: Progress = no_progress) -> Words:
        """The tokens, if there are any; after TF-IDF, only those that kept a column."""
        if self._words is None:
            found = count_words(self._cells(), stage(progress, 0, 0.6))
            is_content = are_content_words(found.terms, stage(progress, 0.6, 1))
            words = Words(found.terms, found.matrix.tocsr(), is_content)
            if kept := words_behind(self.data.domain.attributes):
                words = words.only(np.array([word in kept for word in words.words], dtype=bool))
            self._words = words
        return self._words

    def expressions(self, progress: Progress = no_progress, phrases: bool = True) -> Expressions:
        """The words as they were meant: with their negation, and phrases beside them.

        Without `phrases`, just the tokens. After TF-IDF, only what is made of words that it kept.
        """
        if phrases not in self._expressions:
            texts = self.texts(stage(progress, 0, 0.2))
            words, uses = align(self._cells(), texts, self._synonyms(), stage(progress, 0.2, 0.6))
            kept = words_behind(self.data.domain.attributes) or set(words)
            self._expressions[phrases] = find_expressions(
                words, uses, kept, texts, phrases, stage(progress, 0.6, 1)
            )
        return self._expressions[phrases]

    def _synonyms(self) -> dict[str, str]:
        derivation = None if self.tokens is None else derivation_of(self.tokens)
        return {} if derivation is None else derivation.fitted.options.read_synonyms()[0]

    def _cells(self) -> list[str]:
        if self.tokens is None:
            return [""] * len(self.data)
        return column_texts(self.data, self.tokens)

    def texts(self, progress: Progress = no_progress) -> Texts:
        """Rows of a table with no text are shown by their first values."""
        if self._texts is None:
            if self.text_columns:
                texts = joined_texts(self.data, self.text_columns)
            else:
                texts = _values_as_text(self.data)
            self._texts = Texts(texts, progress)
        return self._texts

    @cached_property
    def names(self) -> list[str]:
        """Each row's title or file name; empty where it has none."""
        # A title that is all the text there is names nothing.
        only_text = self.text_columns if len(self.text_columns) == 1 else []
        offered = [column for column in text_columns(self.data.domain) if column not in only_text]
        for pattern in _NAME_COLUMNS:
            for column in offered:
                if re.fullmatch(pattern, column.name, re.IGNORECASE):
                    return [" ".join(name.split()) for name in column_texts(self.data, column)]
        return [""] * len(self.data)

    def passage(self, row: int, words: Sequence[str], most: int) -> list[str]:
        """Up to `most` characters of a text, in parts of which every second is one of `words`."""
        texts = self.texts()
        text, edges = texts.originals[row], [0]
        for start, end in texts.spans(row, pattern_for(words)) if words else ():
            edges += (start, end) if end <= most else ()
        parts = [text[start:end] for start, end in pairwise([*edges, most])]
        return [*parts[:-1], parts[-1] + "…" * (len(text) > most)]

    def search(self, query: str) -> np.ndarray:
        """Whether each row holds all words of the query, in its text or as tokens."""
        found = np.ones(len(self.data), dtype=bool)
        for word in query.split():
            found &= self.texts().holding(word) | self.words().holding(word)
        return found


def _values_as_text(data: Table) -> list[str]:
    columns = [c for c in plain_columns(data.domain) if c not in data.domain.class_vars]
    cells = [
        [f"{column.name} = {column.str_val(value)}" for value in data.get_column(column).tolist()]
        for column in columns[:_VALUES_SHOWN]
    ]
    return list(map("\n".join, zip(*cells, strict=True))) or [""] * len(data)


def _text_columns(domain: Domain, tokens: Variable | None) -> list[Variable]:
    """The columns that were cut into `tokens`; failing those, the first text column."""
    names = [] if tokens is None else names_cut_into(tokens)
    cut = [domain[name] for name in names if name in domain and not domain[name].is_continuous]
    return cut or [column for column in domain.metas if column.is_string][:1]
