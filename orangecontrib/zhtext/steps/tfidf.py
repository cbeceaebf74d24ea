"""From a column of tokens to a sparse matrix of term weights."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields
from functools import cached_property
from typing import Literal

import numpy as np
import scipy.sparse as sp
from Orange.data import Domain, Table, Variable

from ..core.checks import check_number
from ..core.errors import ZhTextError
from ..core.i18n import _
from ..core.progress import Progress, no_progress, stage
from ..core.remarks import Remarks
from ..core.terms.model import TermModel, fit_terms
from ..core.terms.schemes import DEFAULT, Scheme, scheme_named
from ..core.terms.side_columns import fit_encoders
from ..core.terms.vocabulary import scheme_for_terms
from . import marks
from .base import Result, Step
from .chain import steps_behind
from .tables import listing, rebuild
from .term_columns import TermWeights, documents_of, term_kinds, tokens_column, values_of


@dataclass
class TfIdfResult(Result):
    model: TermModel
    documents: list[str]
    terms_found: int
    """The number of terms before any was left out."""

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

    scheme: str = DEFAULT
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
    other_weight: float = 0.5

    def scheme_in_force(self) -> Scheme:
        given = {option.name: getattr(self, option.name) for option in fields(Scheme)}
        changes = {option: value for option, value in given.items() if value is not None}
        scheme = scheme_named(self.scheme, **changes)
        fixed = self._fixed_terms()
        return scheme if fixed is None else scheme_for_terms(scheme, fixed)

    def run(self, data: Table, progress: Progress = no_progress) -> TfIdfResult:
        scheme = self.scheme_in_force()
        check_number("other_weight", self.other_weight, 0, 1000)
        tokens = tokens_column(data.domain)
        if not len(data):
            raise ZhTextError(_("The data has no rows."))
        counting_starts = 0.4 if scheme.needs_runs else 0
        documents = documents_of(data, tokens, scheme, stage(progress, 0, counting_starts))
        fit = fit_terms(
            documents, scheme, self._fixed_terms(), stage(progress, counting_starts, 0.95)
        )

        side_columns = self._side_columns(data.domain)
        values = values_of(data, side_columns)
        categories = [len(column.values) if column.is_discrete else None for column in side_columns]
        encoders = fit_encoders(list(values.T), categories, self.other_weight)
        weights = TermWeights(self, tokens, fit.model, side_columns, encoders)
        matrix = weights.with_side_columns(fit.matrix, values) if side_columns else fit.matrix
        table = _with_features(data, weights, matrix, fit.remarks)
        return TfIdfResult(table, fit.remarks, fit.model, documents, fit.terms_found)

    def _fixed_terms(self) -> list[str] | None:
        if self.vocabulary is None:
            return None
        terms = dict.fromkeys(" ".join(term.split()) for term in self.vocabulary)
        terms.pop("", None)
        if not terms:
            raise ZhTextError(_("The vocabulary is empty. Give it some terms, or remove it."))
        return list(terms)

    def _side_columns(self, domain: Domain) -> list[Variable]:
        if not self.other_columns:
            return []
        offered = {column.name: column for column in side_column_choices(domain)}
        if absent := [name for name in self.other_columns if name not in offered]:
            raise ZhTextError(
                _(
                    "These are not numeric or categorical columns of the data, or are its target: "
                    "{}. Remove them from the other columns."
                ).format(", ".join(absent))
            )
        return [offered[name] for name in dict.fromkeys(self.other_columns)]


def side_column_choices(domain: Domain) -> list[Variable]:
    """The columns that `other_columns` may name."""
    return [
        column
        for column in domain.attributes + domain.metas
        if not column.sparse and column.is_primitive() and not _made_from_terms(column)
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


def _made_from_terms(column: Variable) -> bool:
    return (
        marks.TERM in column.attributes
        or marks.UNPLACED in column.attributes
        or any(isinstance(step, TfIdf) for step in steps_behind([column]))
    )


def _with_features(
    data: Table, weights: TermWeights, matrix: sp.csr_matrix, remarks: Remarks
) -> Table:
    """What an earlier fit made is dropped, so that a refit on a fold learns nothing from it."""
    stale = [column for column in data.domain.metas if _made_from_terms(column)]
    features = [column for column in data.domain.attributes if not _made_from_terms(column)]
    moved = [column for column in features if not column.sparse]
    if len(moved) < len(features):
        remarks.notes.append(
            _("Sparse features replaced by the terms: {:,}").format(len(features) - len(moved))
        )
    metas = [column for column in data.domain.metas if column not in stale]
    return rebuild(
        data,
        weights.columns(taken=[*data.domain.class_vars, *metas, *moved]),
        matrix,
        add_metas=list(zip(moved, values_of(data, moved).T, strict=True)),
        drop_metas=stale,
    )
