"""The choice of the column by which a map is coloured."""

from collections.abc import Iterable, Mapping

from Orange.data import Variable

from ...core.runtime.i18n import _

SAME_COLOUR = ""


def colour_choices(columns: Iterable[str]) -> dict[str | None, str]:
    """The keys and labels of a combo box for a setting that `chosen_colour` reads."""
    fixed = {None: _("(Automatic)"), SAME_COLOUR: _("(Same colour)")}
    return fixed | {name: name for name in columns}


def chosen_colour(
    setting: str | None, columns: Mapping[str, Variable], automatic: Variable | None
) -> Variable | None:
    if setting is None:
        return automatic
    return None if setting == SAME_COLOUR else columns.get(setting, automatic)
