"""The colours, shapes and sizes of a map's points, from a table's columns."""

import colorsys
import math
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd
from Orange.data import DiscreteVariable, Domain, Table, Variable

from ..core.runtime.i18n import _
from ..tables.groups import group_numbers
from ..tables.shown_names import shown_cell, shown_name, shown_values
from ..tables.theme_columns import theme_column
from .figure import COLOURS
from .lettering import shortened

PLAIN = "#46a0dc"
UNKNOWN = "#a0a0a0"
SHAPES = "o^sPd*v><pX"
"""matplotlib's names. The last is for missing values, and those for which no shape is left."""

_RAMP = np.array([(25, 30, 160), (35, 110, 150), (70, 165, 60), (170, 200, 30), (245, 210, 50)])
_GOLDEN_TURN = 0.381966
_MOST_BINS = 10
_LONGEST_CAPTION = 14


@dataclass
class Colouring:
    codes: np.ndarray
    """For each row, its position in `colours`."""
    colours: list[str]
    names: list[str] = field(default_factory=list)
    """The legend's text for each colour, the last being for missing values; or no legend."""
    title: str = ""
    """The name of the column."""
    is_ordered: bool = False

    def used(self) -> list[int]:
        """The codes that the legend lists."""
        return np.unique(self.codes).tolist() if self.names else []


@dataclass
class Shaping:
    codes: np.ndarray
    """For each row, its position in `SHAPES`."""
    names: dict[int, str]
    """Of the codes that occur."""
    title: str


def automatic_colour(domain: Domain, groups: Variable | None = None) -> Variable | None:
    """The groups if the user has found themes; else the target; else the groups."""
    if groups is not None and not groups.values:
        groups = None
    if groups is not None and theme_column(domain) is not None:
        return groups
    return next(iter(domain.class_vars), groups)


def colour_by(table: Table, column: Variable | None) -> Colouring:
    if column is None:
        return Colouring(np.zeros(len(table), dtype=int), [PLAIN])
    values = table.get_column(column).astype(float)
    known = np.isfinite(values)
    if not known.any():
        return Colouring(
            np.zeros(len(table), dtype=int), [UNKNOWN], [_("Missing")], shown_name(column)
        )
    if column.is_discrete:
        names = list(shown_values(column))
    else:
        bins = _round_bins(values[known].min(), values[known].max())
        ends = [column.str_val(end) if column.is_time else f"{end:z.10g}" for end in bins]
        names = [f"{low} – {high}" for low, high in pairwise(ends)]
        values = np.digitize(values, bins[1:-1])
    codes = np.where(known, values, len(names)).astype(int)
    colours = [*_colours(column, len(names)), UNKNOWN]
    return Colouring(
        codes, colours, [*names, _("Missing")], shown_name(column), column.is_continuous
    )


def _round_bins(low: float, high: float) -> np.ndarray:
    span = (high - low) or abs(high) or 1
    unit = 10.0 ** math.floor(math.log10(span / _MOST_BINS))
    step = next(unit * times for times in (1, 2, 5, 10, 20) if unit * times * _MOST_BINS >= span)
    first = math.floor(low / step)
    return step * np.arange(first, max(math.ceil(high / step), first + 1) + 1, dtype=float)


def _colours(column: Variable, count: int) -> list[str]:
    # Orange's Color widget leaves these marks. Columns have a palette only where widgets run.
    users_own = column.attributes.keys() & {"colors", "palette"} and hasattr(column, "palette")
    if column.is_continuous:
        ramp = column.palette.palette if users_own else _RAMP
        at = (np.arange(count) + 0.5) / count * (len(ramp) - 1)
        mixed = [np.interp(at, range(len(ramp)), channel) for channel in ramp.T]
        return [_hex(colour) for colour in np.transpose(mixed)]
    if users_own:
        return [_hex(colour) for colour in column.colors]
    further = (
        _hex(255 * np.array(colorsys.hsv_to_rgb(n * _GOLDEN_TURN % 1, 0.75, 0.55 + n % 3 * 0.2)))
        for n in range(count - len(COLOURS))
    )
    return [*COLOURS[:count], *further]


def _hex(colour: np.ndarray) -> str:
    return "#{:02x}{:02x}{:02x}".format(*np.round(colour).astype(int))


def shape_by(table: Table, column: DiscreteVariable | None) -> Shaping | None:
    if column is None:
        return None
    groups, rest = group_numbers(table, column), len(SHAPES) - 1
    codes = np.where((groups < 0) | (groups >= rest), rest, groups)
    names = dict(enumerate(shown_values(column)[:rest]))
    names[rest] = _("Other") if (groups >= rest).any() else _("Missing")
    return Shaping(
        codes, {code: names[code] for code in np.unique(codes).tolist()}, shown_name(column)
    )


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


class Captions:
    """A column's values as short texts, each made when it is asked for."""

    def __init__(self, table: Table, column: Variable) -> None:
        self._column, self._values = column, table.get_column(column)

    def __call__(self, row: int) -> str:
        value = self._values[row]
        if pd.isna(value) or value == "":
            return ""
        return shortened(shown_cell(self._column, value)[: 4 * _LONGEST_CAPTION], _LONGEST_CAPTION)


def caption_by(table: Table, column: Variable | None) -> Captions | None:
    return None if column is None else Captions(table, column)
