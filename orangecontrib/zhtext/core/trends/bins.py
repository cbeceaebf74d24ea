"""Sorting times and numbers into the slots of an axis."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _

MOST_GROUPS = 400
GAP = "…"
UNITS = {
    "auto": _("Automatic"),
    "hour": _("Hour"),
    "day": _("Day"),
    "week": _("Week"),
    "month": _("Month"),
    "quarter": _("Quarter"),
    "year": _("Year"),
    "decade": _("Decade"),
}
# NumPy's unit, how many make one, and how many lie between the start of one and 1 January 1970.
_PERIODS = {
    "hour": ("h", 1, 0),
    "day": ("D", 1, 0),
    "week": ("D", 7, 3),
    "month": ("M", 1, 0),
    "quarter": ("M", 3, 0),
    "year": ("Y", 1, 0),
    "decade": ("Y", 10, 0),
}
_LONGEST_GAP = 24
"""More empty slots are shown as one, or a stray date would squeeze all others into a corner."""
_ROWS_A_PERIOD, _FEWEST_PERIODS, _MOST_PERIODS = 25, 8, 40
_QUANTILES = 5


@dataclass
class Axis:
    labels: list[str]
    slots: np.ndarray
    """Each row's place in `labels`, or -1. A slot with no row is a gap."""
    is_sequence: bool = False
    """Whether the slots follow each other as times do, so that a line may join them."""
    unit: str = ""
    """A key of `UNITS`, for times."""


def check_groups(count: int) -> None:
    if count > MOST_GROUPS:
        raise ZhTextError(
            _(
                "That makes {count:,} groups, and the most is {most}. Choose a longer unit, a "
                "wider step or another column."
            ).format(count=count, most=MOST_GROUPS)
        )


def periods(seconds: np.ndarray, unit: str = "auto") -> Axis:
    known = np.isfinite(seconds)
    moments = np.floor(seconds[known]).astype(np.int64).astype("datetime64[s]")
    unit = _fitting_unit(moments) if unit == "auto" else unit
    axis = _sequence(_periods(moments, unit), known, lambda period: _period_name(period, unit))
    axis.unit = unit
    return axis


def _periods(moments: np.ndarray, unit: str) -> np.ndarray:
    base, length, lead = _PERIODS[unit]
    return (moments.astype(f"datetime64[{base}]").astype(np.int64) + lead) // length


def _period_name(period: int, unit: str) -> str:
    base, length, lead = _PERIODS[unit]
    start = str(np.array(period * length - lead).astype(f"datetime64[{base}]"))
    if unit == "hour":
        return start.replace("T", " ") + ":00"
    if unit == "quarter":
        return f"{start[:-3]} Q{period % 4 + 1}"
    return f"{start}–{int(start) + 9}" if unit == "decade" else start


def _fitting_unit(moments: np.ndarray) -> str:
    """The shortest that leaves enough rows in a period, and is no finer than the dates are."""
    most = np.clip(len(moments) // _ROWS_A_PERIOD, _FEWEST_PERIODS, _MOST_PERIODS)
    distinct, units = np.unique(moments), list(_PERIODS)
    for unit in "day", "month", "year":
        if (distinct == distinct.astype(f"datetime64[{_PERIODS[unit][0]}]")).all():
            units = units[units.index(unit) :]
    fitting = units[0]
    for unit in units:
        numbers = np.unique(_periods(distinct, unit))
        if len(numbers) < 2 or (unit == "decade" and len(numbers) < 4):
            break
        fitting, steps = unit, np.diff(numbers)
        if len(numbers) <= most and steps[steps <= _LONGEST_GAP].sum() <= 2 * most:
            break
    return fitting


def steps_of(numbers: np.ndarray, width: int, start: int = 0) -> Axis:
    """Slots of equal width, of which one begins at `start`."""
    known = np.isfinite(numbers)
    values = numbers[known]
    whole = (values % 1 == 0).all()

    def name(step: int) -> str:
        low = step * width + start
        if not whole:
            return f"[{low}, {low + width})"
        return _range_name(max(low, values.min()), min(low + width - 1, values.max()))

    return _sequence(((values - start) // width).astype(np.int64), known, name)


def tenths(fractions: np.ndarray) -> Axis:
    known = np.isfinite(fractions)
    steps = (fractions[known] * 10).astype(int)
    return _sequence(steps, known, lambda step: f"{10 * step}–{10 * step + 10}%")


def ranges(numbers: np.ndarray, most_values: int) -> Axis:
    """A slot for each value if they are few; otherwise five with about as many rows each."""
    known = np.isfinite(numbers)
    values = numbers[known]
    tops = np.unique(values)
    if len(tops) > most_values:
        shares = np.arange(1, _QUANTILES + 1) / _QUANTILES
        tops = np.unique(np.quantile(values, shares, method="inverted_cdf"))
    slots = np.full(len(numbers), -1)
    slots[known] = np.searchsorted(tops, values)
    lows = [numbers[slots == slot].min() for slot in range(len(tops))]
    return Axis(list(map(_range_name, lows, tops)), slots)


def _range_name(low: float, high: float) -> str:
    first, last = (f"{end:.0f}" if end % 1 == 0 else f"{end:.6g}" for end in (low, high))
    return first if low == high else f"{first}{' ~ ' if low < 0 else '–'}{last}"


def _sequence(steps: np.ndarray, known: np.ndarray, name: Callable[[int], str]) -> Axis:
    distinct, which = np.unique(steps, return_inverse=True)
    check_groups(len(distinct))
    labels: list[str] = []
    places, following = [], int(distinct[0])
    for step in distinct.tolist():
        labels += [GAP] if step - following > _LONGEST_GAP else map(name, range(following, step))
        places.append(len(labels))
        labels.append(name(step))
        following = step + 1
    slots = np.full(len(known), -1)
    slots[known] = np.array(places)[which]
    return Axis(labels, slots, is_sequence=True)
