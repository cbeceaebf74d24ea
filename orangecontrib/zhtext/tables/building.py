"""Building a step's output from arrays already in hand."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp
from Orange.data import ContinuousVariable, Domain, StringVariable, Table, Variable
from Orange.data.util import get_unique_names

from .history import Lineage


def rebuild(
    data: Table,
    features: Sequence[Variable] | None = None,
    matrix: np.ndarray | sp.spmatrix | None = None,
    *,
    add_metas: Sequence[tuple[Variable, Any]] = (),
    drop_metas: Iterable[Variable] = (),
    lineage: Lineage | None = None,
) -> Table:
    """The rows of `data` as a plain Table, with its ids, weights and targets.

    `features` and `matrix` replace its features; `add_metas` pairs new columns with their values.
    A step gives its `lineage`, which the table then remembers.
    """
    if features is None:
        features, matrix = data.domain.attributes, data.X.copy()
    dropped = {column.name for column in drop_metas}
    kept = [i for i, column in enumerate(data.domain.metas) if column.name not in dropped]
    old_metas = data.metas.toarray() if sp.issparse(data.metas) else data.metas
    metas = np.empty((len(data), len(kept) + len(add_metas)), dtype=object)
    metas[:, : len(kept)] = old_metas[:, kept]
    for position, (_column, values) in enumerate(add_metas, len(kept)):
        metas[:, position] = values
    meta_columns = [data.domain.metas[i] for i in kept] + [column for column, _values in add_metas]
    table = Table.from_numpy(
        Domain(features, data.domain.class_vars, meta_columns),
        matrix,
        data.Y.copy(),
        metas,
        data.W.copy(),
        copy.deepcopy(data.attributes),
        data.ids.copy(),
    )
    table.name = data.name
    if lineage is not None:
        lineage.write(table, data)
    return table


def unused_names(proposed: Sequence[str], taken: Iterable[Variable]) -> list[str]:
    """`proposed`, with a number after each name that one of the `taken` columns has."""
    names = [column.name for column in taken]
    if set(names).isdisjoint(proposed):
        return list(proposed)
    return get_unique_names(names, list(proposed), equal_numbers=False)


def listing(name: str, texts: Mapping[str, Any], numbers: Mapping[str, Any]) -> Table:
    """A dense table of text and number columns, which Save Data can write to Excel."""
    arrays = [np.asarray(values) for values in numbers.values()]
    features = [
        ContinuousVariable(column, number_of_decimals=0 if values.dtype.kind in "iu" else 4)
        for column, values in zip(numbers, arrays, strict=True)
    ]
    rows = len(next(iter({**texts, **numbers}.values())))
    metas = np.empty((rows, len(texts)), dtype=object)
    for position, values in enumerate(texts.values()):
        metas[:, position] = values
    table = Table.from_numpy(
        Domain(features, metas=[StringVariable(column) for column in texts]),
        np.column_stack(arrays).astype(float) if arrays else np.empty((rows, 0)),
        metas=metas,
    )
    table.name = name
    return table
