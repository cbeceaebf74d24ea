"""The colours of a map's points, and their legend."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from Orange.data import Table, Variable
from Orange.widgets.utils.colorpalettes import BinnedContinuousPalette
from Orange.widgets.visualize.utils.plotutils import DiscretizedScale

from ...core.runtime.i18n import _
from ...figures.figure import COLOURS

SAME_COLOUR = ""
PLAIN = "#46a0dc"
UNKNOWN = "#a0a0a0"


@dataclass
class Colouring:
    codes: np.ndarray
    """For each row, its position in `colours`."""
    colours: list[str]
    names: list[str] = field(default_factory=list)
    """The legend's text for each colour; empty if there is no legend."""
    title: str = ""
    """The name of the column."""

    def used(self) -> list[int]:
        """The codes that the legend lists."""
        return np.unique(self.codes).tolist() if self.names else []

    def legend(self) -> list[tuple[str, str]]:
        """Colour and name of the values that occur."""
        return [(self.colours[code], self.names[code]) for code in self.used()]


def colour_by(table: Table, column: Variable | None) -> Colouring:
    if column is None:
        return Colouring(np.zeros(len(table), dtype=int), [PLAIN])
    values = table.get_column(column).astype(float)
    known = np.isfinite(values)
    if not known.any():
        return Colouring(np.zeros(len(table), dtype=int), [UNKNOWN], [_("Missing")], column.name)
    if column.is_discrete:
        palette, names = column.palette, list(column.values)
    else:
        bins = DiscretizedScale(values[known].min(), values[known].max()).get_bins()
        palette = BinnedContinuousPalette.from_palette(column.palette, bins)
        names = [f"{column.str_val(low)} – {column.str_val(high)}" for low, high in pairwise(bins)]
        values = np.digitize(values, bins[1:-1])
    colours = [colour.name() for colour in palette.qcolors[: len(names)]]
    users_own = "colors" in column.attributes or "palette" in column.attributes
    if column.is_discrete and not users_own:
        colours[: len(COLOURS)] = COLOURS[: len(names)]
    codes = np.where(known, values, len(names)).astype(int)
    return Colouring(codes, [*colours, UNKNOWN], [*names, _("Missing")], column.name)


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


def scale_by(table: Table, column: Variable | None) -> np.ndarray | float:
    """A factor for each dot's size. The dot's area grows with the value; a missing one is least."""
    if column is None:
        return 1.0
    values = table.get_column(column).astype(float)
    known = values[np.isfinite(values)]
    if not len(known) or known.min() == known.max():
        return 1.0
    share = (values - known.min()) / np.ptp(known)
    return np.where(np.isfinite(share), 0.7 + 2 * np.sqrt(share.clip(0, 1)), 0.5)
