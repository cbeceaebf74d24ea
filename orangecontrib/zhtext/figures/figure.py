"""A figure is plain data that can draw itself. Widgets show it, and exports print it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Sheet

# Orange's own colours include some, such as pure yellow, in which small dots vanish.
COLOURS = (
    "#3b8ede", "#e8503f", "#43b05c", "#f5a020", "#9467d8", "#1fbfc4", "#ee6fb8",
    "#a8703c", "#b5bd22", "#5d6f96", "#8cc4f5", "#b02c5c", "#17806d", "#f7a58c",
    "#5a4fd0", "#8fd98a", "#d2a6ef", "#c9651a", "#6f8a1e", "#d9bd7a",
)  # fmt: skip

CUT = COLOURS[2]

# Their lengths share no factor with that of the greys, so the pairs repeat late.
_GREYS = ("#202020", "#9a9a9a", "#5c5c5c")
_MARKERS = "os^DvPX<>*"
_DASHES = ("-", "--", ":", "-.")
_FILLS = ("#505050", "#ffffff", "#c0c0c0")
_HATCHES = ("", "////", "||||", "....", "xxxx", "\\\\\\\\", "----")


@dataclass(frozen=True)
class Style:
    """In `grey`, groups differ by marker, dash and hatching. Methods take a group's number."""

    grey: bool = False
    ink: str = "#000000"
    paper: str = "#ffffff"
    points: float = 9
    """The size of ordinary text."""

    def colour(self, group: int, wanted: str | None = None) -> str:
        if self.grey:
            return _GREYS[group % len(_GREYS)]
        return wanted or COLOURS[group % len(COLOURS)]

    def marker(self, group: int) -> str:
        return _MARKERS[group % len(_MARKERS)] if self.grey else "o"

    def line(self, group: int, wanted: str | None = None) -> dict[str, Any]:
        """Arguments for `plot`."""
        dashes = _DASHES[group % len(_DASHES)] if self.grey else "-"
        colour, marker = self.colour(group, wanted), self.marker(group)
        return {"color": colour, "linestyle": dashes, "marker": marker, "markersize": 3.5}

    def area(self, group: int, wanted: str | None = None) -> dict[str, Any]:
        """Arguments for `bar` and other patches."""
        if not self.grey:
            return {"facecolor": self.colour(group, wanted), "linewidth": 0}
        fill, hatch = _FILLS[group % len(_FILLS)], _HATCHES[group % len(_HATCHES)]
        return {"facecolor": fill, "hatch": hatch, "edgecolor": self.ink, "linewidth": 0.5}


@dataclass(frozen=True)
class Spot:
    """A part that can be clicked: a line or marker from `plot`, or any other artist's box."""

    artist: "Artist"
    key: Hashable
    tip: str = ""
    bounds: tuple[float, float] | None = None
    """For an upright line: the values of x between which it can be dragged."""


def cut_line(axes: "Axes", x: float, bounds: tuple[float, float], style: Style) -> Spot:
    look = {"color": style.ink, "ls": "--"} if style.grey else {"color": CUT, "lw": 2}
    return Spot(axes.axvline(x, **look), "cut", bounds=bounds)


class Figure:
    """Subclasses hold plain values and arrays, and import matplotlib only to draw."""

    def caption(self) -> str:
        """What it shows, as it is printed under it in a thesis."""
        raise NotImplementedError

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        """Fill the sheet, which has a constrained layout. Later spots lie over earlier ones."""
        raise NotImplementedError

    def height(self, width: float, style: Style) -> float:
        """On paper, in inches like `width`."""
        return max(0.66 * width, self.least_height(width, style))

    def least_height(self, width: float, style: Style) -> float:
        """A window that is lower than this scrolls."""
        return 0
