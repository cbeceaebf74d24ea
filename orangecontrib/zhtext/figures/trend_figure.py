"""What the charts of a trend share. A spot's key is (slot, series)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.runtime.i18n import _
from .figure import Figure, Spot, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIGNS = {1: "▲", 0: "", -1: "▼"}
LONGEST_LABEL = 14
"""In the widths of a Chinese character, like all lengths of text here."""


def text_length(text: str) -> float:
    return sum(0.62 if character.isascii() else 1 for character in text)


def shortened(text: str, most: float = LONGEST_LABEL) -> str:
    text = " ".join(text.split())[:80]
    while len(text) > 2 and text_length(text) > most:
        text = text[:-2] + "…"
    return text


def inches(characters: float, style: Style) -> float:
    return characters * style.points / 72


@dataclass
class TrendFigure(Figure):
    """The arrays are slots by series, and NaN in a gap."""

    title: str
    axis_name: str
    value_name: str
    slots: Sequence[str]
    series: Sequence[str]
    values: np.ndarray
    lows: np.ndarray
    highs: np.ndarray
    signs: np.ndarray
    """Keys of `SIGNS`."""
    overall: np.ndarray
    """For each series; NaN where there is nothing to compare with."""
    counts: np.ndarray
    """What is printed in brackets beside a value."""
    colours: Sequence[str | None]
    """For the series that have one of their own."""
    is_share: bool
    is_sequence: bool
    number: Callable[[float], str]
    tip: Callable[[int, int], str]

    def caption(self) -> str:
        marked = _("▲ and ▼ mark what is higher or lower than chance explains.")
        said = [self.title, self._key(), marked if self.signs.any() else ""]
        return " ".join(filter(None, said)).replace("。 ", "。")

    def _key(self) -> str:
        raise NotImplementedError

    def _cells(self, series: int) -> list[int]:
        return np.flatnonzero(~np.isnan(self.values[:, series])).tolist()

    def _spot(self, artist: Any, slot: int, series: int) -> Spot:
        return Spot(artist, (slot, series), self.tip(slot, series))

    def _box(self, axes: "Axes", corner: tuple[float, float], width: float, height: float) -> Any:
        """It is never drawn, since thousands of artists would be slow."""
        from matplotlib.patches import Rectangle

        return Rectangle(corner, width, height, transform=axes.transData)

    def _bounds(self) -> tuple[float, float]:
        """A few wide intervals are cut off, so as not to flatten everything else."""
        least, most = min(np.nanmin(self.values), 0), max(np.nanmax(self.values), 0)
        slack = 0.3 * (most - least or 1)
        low = max(np.nanmin(self.lows, initial=least), least - slack)
        return low, min(np.nanmax(self.highs, initial=most), most + slack) or 1

    def _value_ticks(self, axis: Any, most: int) -> None:
        from matplotlib.ticker import MaxNLocator

        axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10]))
        scale, sign = (100, "%") if self.is_share else (1, "")
        axis.set_major_formatter(lambda value, _place: f"{round(value * scale, 9) + 0:,.9g}{sign}")

    def _name_ticks(self, axes: "Axes", names: Sequence[str], width: float, style: Style) -> None:
        """Along the bottom. A sequence may skip names; groups are slanted if room is short."""
        names = list(map(shortened, names))
        room, needed = width / len(names), inches(max(map(text_length, names)) + 0.8, style)
        slanted = needed > room and not (self.is_sequence and width / needed > 3)
        step = int(np.ceil((inches(1.5, style) if slanted else needed) / room))
        rounder = (1, 2, 5, 10, 20, 50) if names[0].isdecimal() else (1, 2, 3, 4, 6, 12, 24)
        step = next((each for each in rounder if each >= step), step)
        counted = [place for place, name in enumerate(names[:step]) if _is_multiple(name, step)]
        places = range(counted[0] if counted else 0, len(names), step)
        turn: Any = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        axes.set_xticks(places, [names[place] for place in places], **turn)


def _is_multiple(name: str, step: int) -> bool:
    return name.isdecimal() and int(name) % step == 0
