"""A table's rows as texts to read and words to count."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import scipy.sparse as sp
from Orange.data import Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.progress import Progress, no_progress
from ..core.tokenizing.tokenization import Tokenization
from ..core.tokenizing.tokenizer_options import TokenizerOptions
from ..core.words.corpus import Corpus, shared_corpus
from ..core.words.expressions import Expressions
from ..core.words.matching import Matches
from ..core.words.passages import Texts, pattern_for
from .derived import derivation_of
from .excerpts import Mark
from .groups import plain_columns
from .shown_names import shown_cell, shown_name
from .term_columns import words_behind
from .text_columns import column_texts, joined_texts, marked_texts, sample_of, text_columns
from .token_columns import names_cut_into, tokens_column

T = TypeVar("T")

_VALUES_SHOWN = 4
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


_held: WeakKeyDictionary[Table, Corpus] = WeakKeyDictionary()
"""A corpus is kept for as long as a table that has it, and holds no table itself."""


class Documents:
    """Texts and words are worked out when first asked for, once for all tables that have them."""

    def __init__(self, data: Table) -> None:
        self.data = data
        self.tokens: Variable | None = None
        with suppress(ZhTextError):
            self.tokens = tokens_column(data.domain)
        self.text_columns = _text_columns(data, self.tokens)
        self._corpus: Corpus | None = None
        self._words: Words | None = None
        self._kept: dict[str, Any] = {}
        self._expressions: dict[bool, Expressions] = {}

    @property
    def corpus(self) -> Corpus:
        """All the tokens, whatever TF-IDF kept."""
        if self._corpus is None:
            data, columns = self.data, self.text_columns
            texts = joined_texts(data, columns) if columns else _values_as_text(data)
            cells = [""] * len(data) if self.tokens is None else column_texts(data, self.tokens)
            self._corpus = _held[data] = shared_corpus(texts, cells, self.synonyms())
        return self._corpus

    def texts(self, progress: Progress = no_progress) -> Texts:
        """Rows of a table with no text are shown by their first values."""
        return self.corpus.texts(progress)

    def words(self, progress: Progress = no_progress) -> Words:
        """The tokens, if there are any; after TF-IDF, only those that kept a column."""
        if self._words is None:
            is_content, tokens = self.corpus.is_content(progress), self.corpus.tokens()
            words = Words(tokens.words, tokens.counts, is_content)
            if kept := words_behind(self.data.domain.attributes):
                words = words.only(np.array([word in kept for word in words.words], dtype=bool))
            self._words = words
        return self._words

    def expressions(self, progress: Progress = no_progress, phrases: bool = True) -> Expressions:
        """The words as they were meant: with their negation, and phrases beside them.

        Without `phrases`, just the tokens. After TF-IDF, only what is made of words that it kept.
        """
        if phrases not in self._expressions:
            said = self.corpus.expressions(progress, phrases)
            kept = words_behind(self.data.domain.attributes)
            self._expressions[phrases] = said.only(kept) if kept else said
        return self._expressions[phrases]

    def matches(
        self, phrases: Sequence[str], overlapping: bool = False, progress: Progress = no_progress
    ) -> Matches:
        """Where the phrases stand in the texts; see `Corpus.matches`."""
        return self.corpus.matches(phrases, overlapping, progress)

    def kept(self, name: str, make: Callable[[], T]) -> T:
        """What a step works out about these documents, made once for all its runs on them."""
        if name not in self._kept:
            self._kept[name] = make()
        return self._kept[name]

    def synonyms(self) -> dict[str, str]:
        """The words that the tokenizer replaced, with what it put in their place."""
        return options.read_synonyms()[0] if (options := self._tokenizing()) else {}

    def endings(self) -> list[str]:
        """The phrases at which the tokenizer cut the texts off."""
        return list(options.cut_off_at) if (options := self._tokenizing()) else []

    def _tokenizing(self) -> TokenizerOptions | None:
        derivation = None if self.tokens is None else derivation_of(self.tokens)
        fitted = getattr(derivation, "fitted", None)
        return fitted.options if isinstance(fitted, Tokenization) else None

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

    def marks(self, row: int, words: Sequence[str], anywhere: bool = False) -> list[Mark]:
        """Where a row uses the words as they are counted, so 不干净 in 不太干净, and 干净 not.

        `anywhere` adds the places where a search would find them.
        """
        if not words:
            return []
        texts = self.texts()
        spans = texts.spans(row, pattern_for(words)) if anywhere else []
        uses, offset = self.expressions().uses_in(row, words), texts.offsets[row]
        spans += zip((uses.start - offset).tolist(), (uses.end - offset).tolist(), strict=True)
        return [Mark(*span) for span in spans]

    def strongest_marks(self, row: int) -> list[Mark]:
        return self.marks(row, self.expressions().strongest(row))

    def search(self, query: str) -> np.ndarray:
        """Whether each row holds all words of the query, in its text or as they are counted."""
        found = np.ones(len(self.data), dtype=bool)
        for word in query.split():
            found &= self.texts().holding(word) | self.expressions().holding(word)
        return found


def _values_as_text(data: Table) -> list[str]:
    columns = [c for c in plain_columns(data.domain) if c not in data.domain.class_vars]
    cells = [
        [
            f"{shown_name(column)} = {shown_cell(column, value)}"
            for value in data.get_column(column).tolist()
        ]
        for column in columns[:_VALUES_SHOWN]
    ]
    return list(map("\n".join, zip(*cells, strict=True))) or [""] * len(data)


def _text_columns(data: Table, tokens: Variable | None) -> list[Variable]:
    """The columns that were cut into `tokens`. With no tokens, the marked or first text.

    If they were renamed or removed, it is the first that spells the tokens, or else the tokens.
    """
    domain = data.domain
    strings = [column for column in domain.metas if column.is_string and column is not tokens]
    if tokens is None:
        return marked_texts(domain) or strings[:1]
    names = names_cut_into(tokens)
    if cut := [domain[name] for name in names if name in domain and not domain[name].is_continuous]:
        return cut
    cells = sample_of(column_texts(data, tokens))
    for column in strings:
        texts = Texts(sample_of(column_texts(data, column))).folded
        found = [
            t in text for cell, text in zip(cells, texts, strict=True) for t in cell.split()[:9]
        ]
        if 2 * sum(found) >= len(found):
            return [column]
    return [tokens]
