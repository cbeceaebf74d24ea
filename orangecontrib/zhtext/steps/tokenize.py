"""Cutting a table's text into a column of tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from Orange.data import Domain, StringVariable, Table, Variable

from ..core.errors import ZhTextError
from ..core.i18n import _
from ..core.progress import Progress, no_progress
from ..core.remarks import Remarks
from ..core.tokenizing.folding import looks_garbled
from ..core.tokenizing.options import Options
from ..core.tokenizing.tokenizer import Tokenizer
from . import marks
from .base import Result, Step
from .derived import Derivation, DerivedColumn
from .tables import rebuild, unused_names
from .text_columns import (
    column_texts,
    find_text_column,
    guess_text_columns,
    joined_texts,
    sample_of,
)


class Tokenization(Derivation):
    """Holds the options and word lists themselves, so a saved model needs no file."""

    def __init__(self, columns: Sequence[Variable], options: Options) -> None:
        super().__init__(Domain([], metas=columns), options)
        self.options = options

    def texts(self, data: Table) -> list[str]:
        columns = [
            # A text that was itself derived, say renamed, can be derived again.
            column
            if column.name not in data.domain and column.compute_value is not None
            else find_text_column(data.domain, column.name)
            for column in self.source.metas
        ]
        return joined_texts(data, columns)

    def __call__(self, data: Table) -> np.ndarray:
        cells = Tokenizer(self.options).tokenize(self.texts(data))
        return np.array(cells, dtype=object).reshape(-1, 1)


@dataclass
class Tokenized(Result):
    columns: list[str]
    """The names of the columns that were cut."""

    cells: list[str]
    tokenizer: Tokenizer


@dataclass
class Tokenize(Options, Step):
    """Adds the string meta "tokens". The other options are those of `Options`."""

    column: str | Sequence[str] | None = None
    """One name or several. None takes the main text, with its title if it has one."""

    def run(self, data: Table, progress: Progress = no_progress) -> Tokenized:
        columns = self.columns_in(data)
        derivation = Tokenization(columns, self.snapshot())
        tokenizer = Tokenizer(derivation.options)
        texts = derivation.texts(data)
        cells = tokenizer.tokenize(texts, progress)

        domain = data.domain
        earlier = [column for column in domain.metas if marks.TOKENS in column.attributes]
        others = [c for c in domain.variables + domain.metas if marks.TOKENS not in c.attributes]
        tokens = StringVariable(
            unused_names(["tokens"], others)[0], compute_value=DerivedColumn(derivation, 0)
        )
        tokens.attributes[marks.TOKENS] = columns[0].name
        table = rebuild(data, add_metas=[(tokens, cells)], drop_metas=earlier)
        _mark_for_text_add_on(table, tokens)
        remarks = Remarks(warnings=tokenizer.sieve.problems) + _remarks(texts, cells)
        return Tokenized(table, remarks, [column.name for column in columns], cells, tokenizer)

    def columns_in(self, data: Table) -> list[Variable]:
        if self.column is None:
            if guessed := guess_text_columns(data):
                return guessed
            raise ZhTextError(_("The data has no text column. Load documents with Load Texts."))
        names = [self.column] if isinstance(self.column, str) else dict.fromkeys(self.column)
        if not names:
            raise ZhTextError(_("No text column is chosen. Choose at least one."))
        return [find_text_column(data.domain, name) for name in names]


def token_runs(data: Table, column: Variable, progress: Progress = no_progress) -> list[list[str]]:
    """For each row, its runs of tokens that were adjacent in the text, each joined by spaces.

    A row whose text is gone, or no longer gives its tokens, is one run.
    """
    cells = column_texts(data, column)
    derivation = getattr(column.compute_value, "compute_shared", None)
    recut: list[list[str]] = [[]] * len(cells)
    if isinstance(derivation, Tokenization) and all(
        text.name in data.domain for text in derivation.source.metas
    ):
        recut = Tokenizer(derivation.options).runs(derivation.texts(data), progress)
    return [
        [] if not cell else runs if " ".join(runs) == cell else [cell]
        for cell, runs in zip(cells, recut, strict=True)
    ]


def _mark_for_text_add_on(table: Table, tokens: Variable) -> None:
    """orange3-text reads every column that is marked "include", so the tokens alone are."""
    tokens.attributes["include"] = True
    table.attributes.setdefault("language", "zh")
    domain = table.domain
    metas = list(domain.metas)
    for position, column in enumerate(metas):
        if column is not tokens and "include" in column.attributes:
            metas[position] = column.copy(compute_value=column.compute_value)
            del metas[position].attributes["include"]
            table.domain = Domain(domain.attributes, domain.class_vars, metas)


def _remarks(texts: Sequence[str], cells: list[str]) -> Remarks:
    remarks = Remarks()
    sample = list(filter(None, sample_of(texts)))
    if sum(map(looks_garbled, sample)) > len(sample) / 10:
        remarks.warnings.append(
            _(
                "The text looks garbled: the file was read in the wrong encoding, as the File "
                "widget does with GBK and Big5. Open it with Load Texts instead."
            )
        )
    if without_tokens := cells.count(""):
        empty = sum(not text or text.isspace() for text in texts)
        if empty:
            remarks.notes.append(_("Rows with no text, kept without tokens: {}").format(empty))
        if without_tokens == len(cells):
            remarks.warnings.append(
                _("No row has any tokens. Check the text column, the stop words and the filters.")
            )
        elif without_tokens > empty:
            remarks.notes.append(
                _("Rows whose tokens were all removed: {}").format(without_tokens - empty)
            )
    return remarks
