"""Giving a table new features that are made from its texts."""

from collections.abc import Callable, Sequence

from Orange.data import Table, Variable

from ..core.arrays.matrices import Matrix
from . import marks
from .building import rebuild
from .history import Lineage, records_on
from .term_columns import values_of

_STEPS_FROM_TEXT = ("TfIdf", "Embed")


def made_from_text(column: Variable) -> bool:
    return any(record.step in _STEPS_FROM_TEXT for record in records_on([column]))


def is_replaced(column: Variable) -> bool:
    """Terms, embeddings, and what reductions made of them. Clusters stay, to colour by."""
    if not column.attributes.keys().isdisjoint((marks.TERM, marks.EMBEDDING, marks.UNPLACED)):
        return True
    return column.is_continuous and made_from_text(column)


def with_features(
    data: Table,
    columns: Callable[[Sequence[Variable]], list[Variable]],
    matrix: Matrix,
    lineage: Lineage,
) -> Table:
    """`columns` makes the features, named unlike those that it is given. The old become metas.

    What an earlier fit made is dropped, so that a refit on a fold learns nothing from it.
    """
    stale = [column for column in data.domain.metas if is_replaced(column)]
    moved = [c for c in data.domain.attributes if not (c.sparse or is_replaced(c))]
    metas = [column for column in data.domain.metas if column not in stale]
    return rebuild(
        data,
        columns([*data.domain.class_vars, *metas, *moved]),
        matrix,
        add_metas=list(zip(moved, values_of(data, moved).T, strict=True)),
        drop_metas=stale,
        lineage=lineage,
    )
