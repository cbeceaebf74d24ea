"""The choice of the column by which a map is coloured."""

from collections.abc import Iterable, Mapping

from Orange.data import Variable

from ...core.runtime.i18n import _
from ...tables.shown_names import shown_names

SAME_COLOUR = ""


def colour_choices(columns: Iterable[Variable]) -> dict[str | None, str]:
    """The keys and labels of a combo box for a setting that `chosen_colour` reads."""
    fixed = {None: _("(Automatic)"), SAME_COLOUR: _("(Same colour)")}
    return fixed | shown_names(columns)


def chosen_colour(
    setting: str | None, columns: Mapping[str, Variable], automatic: Variable | None
) -> Variable | None:
    if setting is None:
        return automatic
    return None if setting == SAME_COLOUR else columns.get(setting, automatic)
