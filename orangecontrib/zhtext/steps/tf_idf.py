"""From a column of tokens to a sparse matrix of term weights."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields
from functools import cached_property, partial
from typing import Literal

import numpy as np
from Orange.data import Domain, Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.terms.other_columns import fit_encoders
from ..core.terms.scheme import DEFAULT, SCHEME_LABELS, Scheme, scheme_named
from ..core.terms.term_model import TermModel, WorkedExample, fit_terms
from ..core.terms.term_weights import TermWeights, documents_of
from ..core.terms.vocabularies import scheme_for_terms, words_to_seek
from ..tables.building import listing
from ..tables.derived import derivation_of, texts_in
from ..tables.documents import Documents
from ..tables.history import Lineage, records_behind
from ..tables.recipe import Recipe
from ..tables.replaced_features import is_replaced, made_from_text, with_features
from ..tables.step import Result, Step
from ..tables.term_columns import term_columns, term_kinds, values_of
from ..tables.text_columns import column_texts
from ..tables.token_columns import tokens_column


@dataclass
class TfIdfResult(Result):
    model: TermModel
    documents: Sequence[str]
    terms_found: int
    """The number of terms before any was left out."""

    def worked_example(self, row: int) -> WorkedExample:
        return self.model.work_out(self.documents[row])

    @cached_property
    def terms(self) -> Table:
        """A row for each term. Its `index` is the term's column in the matrix, from 0."""
        vocabulary = self.model.vocabulary
        size = len(vocabulary.terms)
        return listing(
            "terms",
            {"term": vocabulary.terms, "kind": term_kinds(self.model)},
            {
                "index": np.arange(size),
                "count": vocabulary.counts,
                "documents": vocabulary.documents,
                "IDF": self.model.idf,
                "mean weight": np.asarray(self.table.X.sum(axis=0))[0, :size] / len(self.table),
            },
        )


@dataclass
class TfIdf(Step):
    """Replaces the features with term weights. An option left at None is the scheme's.

    `core.terms.schemes` has the schemes, and says what their options mean. `vocabulary` fixes the
    terms. `other_columns` names numeric and categorical columns to encode beside the terms.
    """

    scheme: str = option(
        DEFAULT,
        _("Scheme"),
        _("Choosing a scheme sets all the weights and terms below."),
        choices=SCHEME_LABELS,
    )
    by_name: KW_ONLY
    tf: str | None = None
    idf: str | None = None
    norm: str | None = None
    words: bool | None = None
    word_ngrams: int | None = None
    characters: bool | None = None
    character_ngrams: int | None = None
    min_documents: float | Literal["auto"] | None = None
    max_documents: float | None = None
    max_terms: int | None = None
    buckets: int | None = None
    vocabulary: Sequence[str] | None = None
    other_columns: Sequence[str] = ()
    other_weight: float = option(
        0.5,
        _("Their weight"),
        _("At 1, these columns together count as much as an L2-normed text."),
        bounds=(0.0, 1000),
        decimals=2,
        step=0.1,
    )

    starts_from_tokens = True

    def scheme_in_force(self) -> Scheme:
        given = {field.name: getattr(self, field.name) for field in fields(Scheme)}
        changes = {name: value for name, value in given.items() if value is not None}
        scheme = scheme_named(self.scheme, **changes)
        fixed = self._fixed_terms()
        return scheme if fixed is None else scheme_for_terms(scheme, fixed)

    def run(self, data: Table, progress: Progress = no_progress) -> TfIdfResult:
        scheme = self.scheme_in_force()
        check_options(self)
        tokens = tokens_column(data.domain)
        if not len(data):
            raise ZhTextError(_("The data has no rows."))
        others = self._other_columns(data.domain)
        lineage = self._lineage(data, tokens, others)
        fixed = self._fixed_terms()
        sought = words_to_seek(fixed, column_texts(data, tokens)) if fixed else ()
        cut = derivation_of(tokens) if scheme.needs_runs or sought else None
        texts, tokenization = ((tokens, *cut.texts), cut.fitted) if cut else ((tokens,), None)
        counting_starts = 0.4 if cut else 0
        documents = documents_of(
            texts_in(data, texts), tokenization, sought, stage(progress, 0, counting_starts)
        )
        fit = fit_terms(documents, scheme, fixed, stage(progress, counting_starts, 0.95))

        values = values_of(data, others)
        categories = [len(column.values) if column.is_discrete else None for column in others]
        encoders = fit_encoders(list(values.T), categories, self.other_weight)
        weights = TermWeights(fit.model, encoders, tokenization, sought)
        matrix = weights.with_other_columns(fit.matrix, values)
        lineage = lineage.completed(
            vars(scheme) | {"min_documents": fit.model.min_documents(), "vocabulary": fixed},
            terms=len(fit.model.vocabulary.terms),
            terms_found=fit.terms_found,
        )
        derivation = lineage.derivation(weights, texts, others)
        table = with_features(data, partial(term_columns, derivation), matrix, lineage)
        if lost := sum(c.sparse and not is_replaced(c) for c in data.domain.attributes):
            fit.remarks.notes.append(_("Sparse features replaced by the terms: {:,}").format(lost))
        return TfIdfResult(table, fit.remarks, fit.model, documents, fit.terms_found)

    def __call__(self, data: Table) -> Table:
        """On a fold, an other column that has seen the target of the other rows is made again."""
        if self.other_columns:
            others = self._other_columns(data.domain)
            records = self._lineage(data, tokens_column(data.domain), others).records
            if any(record.by_target and record.rows > len(data) for record in records):
                return Recipe.of(records)(data)
        return super().__call__(data)

    def _lineage(self, data: Table, tokens: Variable, others: Sequence[Variable]) -> Lineage:
        """Other columns stay in the table, so a fold needs their history only if it could leak."""
        informed = [
            column
            for column in others
            if made_from_text(column)
            or any(record.by_target for record in records_behind(data, [column]))
        ]
        return Lineage.of(self, data, [tokens] * bool(derivation_of(tokens)) + informed)

    def _fixed_terms(self) -> list[str] | None:
        if self.vocabulary is None:
            return None
        terms = dict.fromkeys(" ".join(term.split()) for term in self.vocabulary)
        terms.pop("", None)
        if not terms:
            raise ZhTextError(_("The vocabulary is empty. Give it some terms, or remove it."))
        return list(terms)

    def _other_columns(self, domain: Domain) -> list[Variable]:
        if not self.other_columns:
            return []
        offered = {column.name: column for column in other_column_choices(domain)}
        if absent := [name for name in self.other_columns if name not in offered]:
            raise ZhTextError(
                _(
                    "These are not numeric or categorical columns of the data, or are its target: "
                    "{}. Remove them from the other columns."
                ).format(", ".join(absent))
            )
        return [offered[name] for name in dict.fromkeys(self.other_columns)]


def other_column_choices(domain: Domain) -> list[Variable]:
    """The columns that `other_columns` may name."""
    return [
        column
        for column in domain.attributes + domain.metas
        if not column.sparse and column.is_primitive() and not is_replaced(column)
    ]


def vocabulary_in(table: Table) -> list[str]:
    """The terms of a Terms output, or of any table's first text or categorical column."""
    columns = [
        column for column in table.domain.metas + table.domain.variables if not column.is_continuous
    ]
    if not columns:
        raise ZhTextError(_("The vocabulary table has no text column. Give it a column of terms."))
    column = next((column for column in columns if column.name in ("term", "word")), columns[0])
    cells = table.get_column(column)
    if column.is_discrete:
        return [column.values[int(cell)] for cell in cells[~np.isnan(cells)]]
    return [cell for cell in cells if isinstance(cell, str)]


def default_matrix(documents: Documents, progress: Progress = no_progress) -> Table:
    """For a step that needs terms where its table has only tokens."""
    return documents.kept("matrix", lambda: TfIdf().run(documents.data, progress).table)
