"""Columns that recompute themselves on new rows."""

import copy
import gc
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import scipy.sparse as sp
from Orange.data import Domain, Table, Variable
from Orange.data.util import SharedComputeValue, assure_column_dense
from Orange.preprocess.transformation import Identity

from ..core.runtime.fitted import Texts, side_by_side
from ..saved import kind_of, reduced
from .text_columns import column_texts


@dataclass(eq=False)
class Derivation:
    """Ties fitted state to the columns that it reads, for all the columns that it makes."""

    fitted: Any
    """A `core.runtime.fitted.Fitted`."""
    texts: tuple[Variable, ...] = ()
    features: tuple[Variable, ...] = ()
    history: tuple[str, ...] = ()
    """The records of the steps behind its columns; see `history`. Equality ignores it."""

    def __post_init__(self) -> None:
        # Orange compares and hashes a derivation once for each column, so it is digested here once.
        digest = hashlib.sha256()
        _feed(digest, self.fitted)
        self.digest = int.from_bytes(digest.digest()[:7])

    def __call__(self, data: Table) -> np.ndarray | sp.csc_matrix:
        return self.fitted(texts_in(data, self.texts), feature_matrix(data, self.features))

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Derivation)
            and (self.digest, self.texts, self.features)
            == (other.digest, other.texts, other.features)
        )

    def __hash__(self) -> int:
        return self.digest

    def __reduce__(self) -> tuple:
        return reduced(self)


def _feed(digest: Any, value: Any) -> None:
    if is_dataclass(value):
        digest.update(kind_of(value).encode())
        for field in fields(value):
            if field.compare:
                _feed(digest, getattr(value, field.name))
    elif sp.issparse(value):
        for part in value.data, value.indices, value.indptr:
            _feed(digest, part)
    elif isinstance(value, np.ndarray):
        digest.update(np.ascontiguousarray(value).data)
    elif isinstance(value, list | tuple) and value and isinstance(value[0], str):
        digest.update("\0".join(value).encode(errors="replace") + b"\1")
    elif isinstance(value, list | tuple):
        for part in value:
            _feed(digest, part)
        digest.update(b"\1")
    else:
        digest.update(f"{value!r}\1".encode(errors="replace"))


class DerivedColumn(SharedComputeValue):
    """The `compute_value` of one column of a derivation."""

    variable = None

    def __init__(self, derivation: Derivation, index: int) -> None:
        # The inherited constructor only adds checks, which are slow for 20,000 columns.
        self.compute_shared = derivation
        self.index = index

    def __call__(self, data: Table, shared_data: Any = None) -> Any:
        if shared_data is not None:
            return self.compute(data, shared_data)
        # Asked for alone, as by `Table.get_column`, a column has to be dense.
        return assure_column_dense(self.compute(data, self.compute_shared(data)))

    def compute(self, data: Table, shared_data: Any) -> Any:
        if isinstance(shared_data, sp.csc_matrix):
            return _sparse_column(shared_data, self.index)
        return shared_data[:, self.index]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, DerivedColumn)
            and self.index == other.index
            and self.compute_shared == other.compute_shared
        )

    def __hash__(self) -> int:
        return self.compute_shared.digest + self.index

    def __reduce__(self) -> tuple:
        return reduced(self, {"derivation": self.compute_shared, "index": self.index})


class ChosenColumn(Identity):
    """The `compute_value` of a column that a step has kept as it was. It carries the history."""

    InheritEq = True

    def __init__(self, variable: Variable, history: tuple[str, ...]) -> None:
        super().__init__(variable)
        self.history = history

    def __reduce__(self) -> tuple:
        return reduced(self, {"variable": self.variable, "history": self.history})


def derivation_of(column: Variable) -> Derivation | None:
    source = column.compute_value
    return source.compute_shared if isinstance(source, DerivedColumn) else None


def texts_in(data: Table, columns: Sequence[Variable]) -> Texts:
    return {column.name: _cells(data, column) for column in columns}


def _cells(data: Table, column: Variable) -> list[str] | None:
    """Goes by name where it can't compute: a new file may give the same column another type."""
    source = column.compute_value
    computable = isinstance(source, DerivedColumn) or column in data.domain.metas
    if not computable and column.name in data.domain:
        origin = getattr(source, "variable", None)
        computable = origin is not None and origin in data.domain
        return column_texts(data, column if computable else data.domain[column.name])
    return column_texts(data, column) if computable or source is not None else None


@contextmanager
def making_many_columns() -> Iterator[None]:
    """Pauses the garbage collector, which would spend longer on them than the making takes."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _sparse_column(matrix: sp.csc_matrix, index: int) -> sp.spmatrix:
    """`matrix[:, index]`, without the checks on which scipy spends most of its time."""
    start, end = matrix.indptr[index], matrix.indptr[index + 1]
    column = _empty_column(matrix.shape[0])
    if start < end:
        column = copy.copy(column)
        column.data, column.indices = matrix.data[start:end], matrix.indices[start:end]
        column.indptr = np.array([0, end - start], dtype=matrix.indices.dtype)
    return column


@lru_cache(maxsize=1)
def _empty_column(rows: int) -> sp.spmatrix:
    # Orange turns a column of one row into CSR, whose arrays are then the same as CSC's.
    return (sp.csr_matrix if rows == 1 else sp.csc_matrix)((rows, 1))


def feature_matrix(data: Table, features: Sequence[Variable]) -> np.ndarray | sp.csr_matrix:
    """`data.transform(Domain(features)).X`, without Orange's slow loop over derived columns."""
    if data.domain.attributes == tuple(features):
        return data.X
    if not features:
        return np.empty((len(data), 0))
    names = {column.name for column in data.domain.variables + data.domain.metas}
    groups: dict[Derivation | None, list[int]] = defaultdict(list)
    for position, feature in enumerate(features):
        source = feature.compute_value
        present = feature.name in names and feature in data.domain
        derived = isinstance(source, DerivedColumn) and not present
        groups[source.compute_shared if derived else None].append(position)
    blocks = [
        data.transform(Domain([features[i] for i in positions])).X
        if derivation is None
        else derivation(data)[:, [features[i].compute_value.index for i in positions]]
        for derivation, positions in groups.items()
    ]
    return side_by_side(blocks, list(groups.values()), len(data))
