"""The columns of a term matrix, and how they are computed for new documents."""

from collections.abc import Sequence
from itertools import count

import numpy as np
import scipy.sparse as sp
from Orange.data import ContinuousVariable, Domain, Table, Variable
from Orange.data.util import assure_array_dense

from ..core.errors import ZhTextError
from ..core.i18n import _
from ..core.progress import Progress, no_progress
from ..core.terms.counting import CHARACTER_SUFFIX
from ..core.terms.model import TermModel
from ..core.terms.schemes import Scheme
from ..core.terms.side_columns import Encoder
from . import marks
from .base import Step
from .derived import Derivation, DerivedColumn, making_many_columns
from .tables import unused_names
from .tokenize import token_runs


class TermWeights(Derivation):
    """Gives the weights of the terms, followed by the encoded side columns."""

    def __init__(
        self,
        step: Step,
        tokens: Variable,
        model: TermModel,
        side_columns: Sequence[Variable],
        encoders: Sequence[Encoder],
    ) -> None:
        spelt = np.frombuffer("\n".join(model.vocabulary.terms).encode(errors="replace"), np.uint8)
        source = Domain(side_columns, metas=[tokens])
        super().__init__(source, model.scheme, spelt, model.idf, encoders)
        self.step, self.model, self.encoders = step, model, encoders

    def __call__(self, data: Table) -> sp.csc_matrix:
        (tokens,), side_columns = self.source.metas, self.source.attributes
        if tokens.compute_value is None and tokens not in data.domain:
            raise ZhTextError(
                _('The new documents need the column "{}", with their tokens.').format(tokens.name)
            )
        weights = self.model.transform(documents_of(data, tokens, self.model.scheme, no_progress))
        if side_columns:
            weights = self.with_side_columns(weights, values_of(data, side_columns))
        return weights.tocsc()

    def with_side_columns(self, weights: sp.csr_matrix, values: np.ndarray) -> sp.csr_matrix:
        encoded = [encode(column) for encode, column in zip(self.encoders, values.T, strict=True)]
        return sp.hstack([weights, *encoded], "csr")

    @making_many_columns()
    def columns(self, taken: Sequence[Variable]) -> list[Variable]:
        """A column for each of this derivation's, named unlike those `taken`."""
        names = unused_names(self.model.vocabulary.terms, taken)
        terms = self._columns(names, term_kinds(self.model), 0)
        side_names = [name for column in self.source.attributes for name in _encoded_names(column)]
        if not side_names:
            return terms
        side_names = unused_names(side_names, [*taken, *terms])
        return terms + self._columns(side_names, [""] * len(side_names), len(terms))

    def _columns(self, names: list[str], kinds: list[str], first: int) -> list[Variable]:
        # Filling in copies of one column's state takes half the time of the constructor.
        blank = vars(ContinuousVariable("blank", sparse=True))
        attributes = {
            kind: {"skip-normalization": True} | ({marks.TERM: kind} if kind else {})
            for kind in set(kinds)
        }
        columns = []
        for index, name, kind in zip(count(first), names, kinds):
            column = object.__new__(ContinuousVariable)
            column.__dict__ = state = blank.copy()
            state["_name"], state["_compute_value"] = name, DerivedColumn(self, index)
            state["attributes"] = attributes[kind].copy()
            columns.append(column)
        return columns


def values_of(data: Table, columns: Sequence[Variable]) -> np.ndarray:
    """Dense, with a column for each; one that `data` lacks and cannot compute is missing."""
    if not columns:
        return np.empty((len(data), 0))
    return assure_array_dense(data.transform(Domain(columns)).X)


def tokens_column(domain: Domain) -> Variable:
    """The latest column of tokens."""
    texts = [column for column in reversed(domain.metas) if column.is_string]
    marked = [column for column in texts if marks.TOKENS in column.attributes]
    for column in marked or [column for column in texts if column.name == "tokens"]:
        return column
    raise ZhTextError(_("The data has no tokens. Put Chinese Tokenizer before this widget."))


def documents_of(data: Table, tokens: Variable, scheme: Scheme, progress: Progress) -> list[str]:
    """The rows of `data` in the form that `core.terms` counts."""
    if scheme.needs_runs:
        return list(map("\n".join, token_runs(data, tokens, progress)))
    metas = data.domain.metas
    # Orange's own look-up would first hash all the term columns.
    cells = data.metas[:, metas.index(tokens)] if tokens in metas else data.get_column(tokens)
    return [cell if isinstance(cell, str) else "" for cell in cells.tolist()]


def term_kinds(model: TermModel) -> list[str]:
    terms = model.vocabulary.terms
    if model.scheme.buckets:
        return [marks.BUCKET] * len(terms)
    return [
        marks.WORD
        if " " not in term
        else marks.CHARACTER
        if term.endswith(CHARACTER_SUFFIX)
        else marks.WORD_NGRAM
        for term in terms
    ]


def term_of(column: Variable) -> str:
    """The word or characters that a term column stands for, whatever it had to be named."""
    term, source = column.name, column.compute_value
    if isinstance(source, DerivedColumn) and isinstance(source.compute_shared, TermWeights):
        terms = source.compute_shared.model.vocabulary.terms
        term = terms[source.index] if source.index < len(terms) else term
    return term.removesuffix(CHARACTER_SUFFIX)


def _encoded_names(column: Variable) -> list[str]:
    if column.is_discrete:
        return [f"{column.name}={value}" for value in column.values]
    return [f"{column.name} (scaled)"]
