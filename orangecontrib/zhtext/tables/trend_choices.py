"""What a trend can follow and be grouped by, the likeliest choice first."""

import re

import numpy as np
from Orange.data import Table, Variable

from ..core.reading.cells.names import RATING
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from . import marks
from .found_groups import default_groups
from .groups import plain_columns
from .theme_columns import theme_column
from .trend_axes import POSITION, TIME, axis_columns
from .trend_series import code_columns

CODES = "codes"
ANY_TIME, ANY_RATING, ANY_THEME, ANY_GROUP = "(time)", "(rating)", "(theme)", "(group)"
"""What a ready flow compares by, since it can't know the names of the user's columns."""
_YEAR_OR_MONTH = re.compile(r"(.*[ _])?(year|month)|.*(年份?|年度|月份?|季度)", re.IGNORECASE)
_BOOKKEEPING = re.compile(r"(document|position|fold|heading)( \(\d+\))?")


def _is_aside(column: Variable) -> bool:
    return not column.attributes.keys().isdisjoint({marks.METHOD, marks.UNPLACED})


def of_choices(data: Table) -> list[str]:
    """Names of columns and `CODES`. What was found last comes first."""
    domain, codes = data.domain, code_columns(data.domain)
    columns = [column for column in plain_columns(domain) if not column.is_time]
    columns = [c for c in columns if not (_is_aside(c) or _BOOKKEEPING.fullmatch(c.name))]
    groups = default_groups(domain)
    found = [
        CODES if column in codes else column.name
        for column in reversed(columns)
        if column in codes
        or marks.POLARITY in column.attributes
        or (column == groups and column in domain.metas)
    ]
    others = sorted(columns, key=lambda column: (column in codes, column.is_continuous))
    return list(dict.fromkeys([*found, *(column.name for column in others)]))


def by_choices(data: Table) -> dict[str, str]:
    """Names of columns, each with its kind of axis."""
    kinds, groups = axis_columns(data), default_groups(data.domain)
    codes = code_columns(data.domain)

    def rank(column: Variable) -> tuple[bool, ...]:
        is_constant = column.is_primitive() and _is_constant(data, column)
        is_of_a_book = kinds[column] == POSITION and _has_few_documents(data)
        likely = (
            not is_constant,
            kinds[column] == TIME,
            _YEAR_OR_MONTH.fullmatch(column.name),
            is_of_a_book,
            column == groups,
            RATING.fullmatch(column.name),
            column not in codes and not _BOOKKEEPING.fullmatch(column.name),
            not column.is_continuous,
        )
        return tuple(not each for each in likely)

    offered = (column for column in kinds if not _is_aside(column))
    return {column.name: kinds[column] for column in sorted(offered, key=rank)}


def column_of_kind(data: Table, kind: str, of: str | None) -> str | None:
    """The likeliest column that has several values, for `ANY_TIME` or one of its fellows."""
    codes, theme = code_columns(data.domain), theme_column(data.domain)
    for name, axis in by_choices(data).items():
        column = data.domain[name]
        is_found = column in codes or column == theme or marks.POLARITY in column.attributes
        fits = {
            ANY_TIME: axis == TIME or _YEAR_OR_MONTH.fullmatch(name),
            ANY_RATING: RATING.fullmatch(name),
            ANY_THEME: column == theme,
            ANY_GROUP: column.is_discrete and not (is_found or _BOOKKEEPING.fullmatch(name)),
        }
        is_constant = column.is_primitive() and _is_constant(data, column)
        if fits[kind] and name != of and not is_constant:
            return name
    return None


def has_values(data: Table, of: str) -> bool:
    """Themes sends its column even where it finds none."""
    return of == CODES or not np.isnan(data.get_column(of).astype(float)).all()


def _is_constant(data: Table, column: Variable) -> bool:
    values = data.get_column(column).astype(float)
    return not np.nanmin(values, initial=np.inf) < np.nanmax(values, initial=-np.inf)


def _has_few_documents(data: Table) -> bool:
    domain = data.domain
    return "document" in domain and len(getattr(domain["document"], "values", ())) in (1, 2, 3)


def default_of(data: Table) -> str:
    for name in of_choices(data):
        return name
    raise ZhTextError(_("The data has no themes, codes or other categories. Give words to follow."))


def default_by(data: Table, of: object) -> str:
    for name in by_choices(data):
        if name != of:
            return name
    raise ZhTextError(
        _(
            "The data has no dates or groups to compare. Load a file that has such a column, or "
            "put Split Texts before this widget to follow a book by chapter."
        )
    )


def named_column(data: Table, name: str) -> Variable:
    if isinstance(name, str) and name in data.domain:
        return data.domain[name]
    raise ZhTextError(
        _("The data has no column named “{name}”. Choose one of: {names}").format(
            name=name, names=", ".join(list(by_choices(data))[:30]) or _("none")
        )
    )
