"""Cutting a table's text into a column of tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

from Orange.data import Domain, StringVariable, Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..core.tokenizing.folding import looks_garbled
from ..core.tokenizing.token_filter import is_negation
from ..core.tokenizing.tokenization import Tokenization
from ..core.tokenizing.tokenizer import Tokenizer
from ..core.tokenizing.tokenizer_options import TokenizerOptions
from ..core.tokenizing.word_lists import parse_stop_words
from ..tables import marks
from ..tables.building import rebuild, unused_names
from ..tables.derived import DerivedColumn
from ..tables.history import Lineage, options_of
from ..tables.step import Result, Step
from ..tables.text_columns import (
    find_text_column,
    guess_text_columns,
    joined_texts,
    sample_of,
)

NEGATIONS_NAMED = 8


@dataclass
class Tokenized(Result):
    columns: list[str]
    """The names of the columns that were cut."""

    cells: list[str]
    tokenizer: Tokenizer


@dataclass
class Tokenize(TokenizerOptions, Step):
    """Adds the string meta "tokens". The other options are those of `TokenizerOptions`."""

    column: str | Sequence[str] | None = None
    """One name or several. None takes the main text, with its title if it has one."""

    learns = False

    def run(self, data: Table, progress: Progress = no_progress) -> Tokenized:
        columns = self.columns_in(data)
        tokenizer = Tokenizer(self.snapshot())
        texts = joined_texts(data, columns)
        cells = tokenizer.tokenize(texts, progress)
        lineage = Lineage.of(self, data, ()).completed(
            options_of(tokenizer.options) | {"column": [column.name for column in columns]},
            [self.engine, *["OpenCC"] * self.simplify],
            tokens=sum(cell.count(" ") + 1 for cell in cells if cell),
            without_tokens=cells.count(""),
        )
        derivation = lineage.derivation(Tokenization(tokenizer.options), texts=columns)

        domain = data.domain
        earlier = [column for column in domain.metas if marks.TOKENS in column.attributes]
        others = [c for c in domain.variables + domain.metas if marks.TOKENS not in c.attributes]
        tokens = StringVariable(
            unused_names(["tokens"], others)[0], compute_value=DerivedColumn(derivation, 0)
        )
        tokens.attributes[marks.TOKENS] = marks.naming(columns[0].name)
        table = rebuild(data, add_metas=[(tokens, cells)], drop_metas=earlier, lineage=lineage)
        _mark_for_text_add_on(table, tokens)
        problems = tokenizer.token_filter.problems + self.read_synonyms()[1]
        remarks = Remarks(warnings=problems) + _remarks(texts, cells)
        if spared := tokenizer.token_filter.spared:
            # Whoever lists nothing but negations has not imported them by accident.
            own = parse_stop_words(tokenizer.options.extra_stop_words)
            meant = own and all(map(is_negation, own))
            (remarks.warnings if meant else remarks.notes).append(
                _(
                    "These negations are kept although your stop words list them: {}. "
                    "To remove them, switch off “Keep negations”."
                ).format(" ".join(spared[:NEGATIONS_NAMED]) + "…" * (len(spared) > NEGATIONS_NAMED))
            )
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
