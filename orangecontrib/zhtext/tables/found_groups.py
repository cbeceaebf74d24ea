"""The groups that a widget found, as against those that came with the data."""

import re

from Orange.data import DiscreteVariable, Domain

from . import marks
from .groups import categorical_column

# Orange's clustering widgets leave no mark but this name, which they number if it is taken.
_CLUSTER = re.compile(r"Cluster( \(\d+\))?")


def default_groups(domain: Domain) -> DiscreteVariable | None:
    """The themes or clusters that were added last; failing those, the categorical target."""
    for column in reversed(domain.class_vars + domain.metas):
        found = marks.THEME in column.attributes or _CLUSTER.fullmatch(column.name)
        if found and column.is_discrete and column.values:
            return column
    return categorical_column(domain, None)
