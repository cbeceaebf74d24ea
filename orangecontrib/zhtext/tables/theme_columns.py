"""The Theme column."""

from Orange.data import DiscreteVariable, Domain

from ..core.themes.columns import ThemeColumns
from . import marks
from .derived import derivation_of
from .groups import categorical_columns


def theme_column(domain: Domain) -> DiscreteVariable | None:
    """The latest one, if there is any."""
    marked = [column for column in categorical_columns(domain) if marks.THEME in column.attributes]
    return marked[-1] if marked else None


def themes_behind(column: DiscreteVariable) -> ThemeColumns | None:
    """None if they are no themes, or have been edited or read from a file since."""
    fitted = getattr(derivation_of(column), "fitted", None)
    return fitted if isinstance(fitted, ThemeColumns) else None
