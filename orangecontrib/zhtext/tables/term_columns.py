"""The columns of a term matrix."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from Orange.data import ContinuousVariable, Domain, Table, Variable
from Orange.data.util import assure_array_dense

from ..core.terms.counting import CHARACTER_SUFFIX
from ..core.terms.term_model import TermModel
from ..core.terms.term_weights import TermWeights
from . import marks
from .building import unused_names
from .derived import Derivation, DerivedColumn, derivation_of, making_many_columns


@making_many_columns()
def term_columns(derivation: Derivation, taken: Sequence[Variable]) -> list[Variable]:
    """A column for each term and each encoded other column, named unlike those `taken`."""
    model = derivation.fitted.model
    names = unused_names(model.vocabulary.terms, taken)
    terms = _columns(derivation, names, term_kinds(model), 0)
    others = [name for column in derivation.features for name in _encoded_names(column)]
    if not others:
        return terms
    others = unused_names(others, [*taken, *terms])
    encoded = _columns(derivation, others, [""] * len(others), len(terms))
    return terms + list(map(marks.named, encoded))


def _columns(
    derivation: Derivation, names: list[str], kinds: list[str], first: int
) -> list[Variable]:
    # The constructor would make the whole step a fifth slower. A test holds that it gives the same.
    blank = vars(ContinuousVariable("blank", sparse=True))
    attributes = {
        kind: {"skip-normalization": True} | ({marks.TERM: kind} if kind else {})
        for kind in set(kinds)
    }
    columns = []
    for index, name, kind in zip(count(first), names, kinds):
        column = object.__new__(ContinuousVariable)
        column.__dict__ = state = blank.copy()
        state["_name"], state["_compute_value"] = name, DerivedColumn(derivation, index)
        state["attributes"] = attributes[kind].copy()
        columns.append(column)
    return columns


def values_of(data: Table, columns: Sequence[Variable]) -> np.ndarray:
    """Dense, with a column for each; one that `data` lacks and cannot compute is missing."""
    if not columns:
        return np.empty((len(data), 0))
    return assure_array_dense(data.transform(Domain(columns)).X)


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
    term, derivation = column.name, derivation_of(column)
    if derivation is not None and isinstance(derivation.fitted, TermWeights):
        terms, index = derivation.fitted.model.vocabulary.terms, column.compute_value.index
        term = terms[index] if index < len(terms) else term
    return term.removesuffix(CHARACTER_SUFFIX)


def words_behind(features: Sequence[Variable]) -> set[str]:
    """The words that have a column among the features, or had one before a reduction or fusion."""
    words = {term_of(column) for column in features if marks.term_kind(column) == marks.WORD}
    components = (c for c in features if marks.METHOD in c.attributes or marks.is_embedding(c))
    for reduction in set(filter(None, map(derivation_of, components))):
        words |= words_behind(reduction.features)
    return words


def _encoded_names(column: Variable) -> list[str]:
    if column.is_discrete:
        return [f"{column.name}={value}" for value in column.values]
    return [f"{column.name} (scaled)"]
