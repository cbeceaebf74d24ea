"""Columns that recompute themselves on new rows."""

import copy
import gc
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
import scipy.sparse as sp
from Orange.data import Domain, Table, Variable
from Orange.data.util import SharedComputeValue, assure_column_dense

from .base import Step


class Derivation:
    """The fitted state that a step's columns share. Subclasses implement `__call__`.

    `source` holds the columns that it reads. `state` is all that decides its result, as arrays
    and plain values: Orange compares and hashes it once per column, so it is digested here once.
    """

    step: Step | None = None
    """Set by the steps that an honest evaluation has to repeat in each fold."""

    def __init__(self, source: Domain, *state: Any) -> None:
        self.source = source
        digest = hashlib.sha256(type(self).__name__.encode())
        for part in state:
            if isinstance(part, np.ndarray):
                digest.update(np.ascontiguousarray(part).data)
            else:
                digest.update(repr(part).encode())
        self.digest = int.from_bytes(digest.digest()[:7])

    def __call__(self, data: Table) -> np.ndarray | sp.csc_matrix:
        """A row for each row of `data`, each computed independently of the others."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Derivation)
            and self.digest == other.digest
            and self.source == other.source
        )

    def __hash__(self) -> int:
        return self.digest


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
    order = np.argsort(np.concatenate(list(groups.values())))
    if any(sp.issparse(block) for block in blocks):
        return sp.hstack([sp.csc_matrix(block) for block in blocks], "csc")[:, order].tocsr()
    return np.hstack(blocks).astype(float)[:, order]
