"""The columns by which rows can be grouped, coloured or placed."""

import numpy as np
from Orange.data import DiscreteVariable, Domain, Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from . import marks


def plain_columns(domain: Domain) -> list[Variable]:
    """Categorical and numeric columns, targets first, without a matrix's terms or embeddings."""
    return [
        column
        for column in domain.class_vars + domain.metas + domain.attributes
        if column.is_primitive()
        and not (column.sparse or marks.TERM in column.attributes or marks.is_embedding(column))
    ]


def categorical_columns(domain: Domain) -> list[DiscreteVariable]:
    return [column for column in plain_columns(domain) if column.is_discrete]


def categorical_column(domain: Domain, name: str | None) -> DiscreteVariable | None:
    """The column of that name. With no name: the categorical target, if there is one."""
    if name is None:
        return next((column for column in domain.class_vars if column.is_discrete), None)
    offered = {column.name: column for column in categorical_columns(domain)}
    if name not in offered:
        raise ZhTextError(
            _(
                "The data has no categorical column named {name}. Its categorical columns: {names}"
            ).format(name=name, names=", ".join(offered) or _("none"))
        )
    return offered[name]


def group_numbers(data: Table, column: DiscreteVariable) -> np.ndarray:
    """Each row's value as a number, and -1 where it is missing."""
    return np.nan_to_num(data.get_column(column).astype(float), nan=-1).astype(int)
