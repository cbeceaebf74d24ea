"""What bar charts and clouds of words have in common: a titled panel for each group."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .figure import Spot, Style

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet
    from matplotlib.path import Path
    from matplotlib.transforms import Bbox

POINTS_PER_INCH = 72
BASELINE = 0.36
"""Below the middle of a line of Chinese, in ems."""


@dataclass(frozen=True)
class Entry:
    key: Hashable
    text: str
    amount: float
    label: str
    """The amount in words."""
    tip: str = ""


@dataclass(frozen=True)
class Panel:
    title: str
    colour: str
    entries: list[Entry]
    if_empty: str = ""


class Page:
    """A sheet measured from its top left in ems, the size of ordinary text."""

    def __init__(self, sheet: "Sheet", style: Style) -> None:
        from matplotlib.transforms import Affine2D

        sheet.set_layout_engine("none")
        self.sheet, self.style, em = sheet, style, style.points / POINTS_PER_INCH
        self.width, self.height = sheet.get_size_inches() / em
        self._ems = Affine2D().translate(0, -self.height).scale(em, -em) + sheet.dpi_scale_trans

    def write(self, x: float, middle: float, text: str, size: float = 1, **look: Any) -> None:
        points, baseline = size * self.style.points, middle + BASELINE * size
        self.sheet.text(x, baseline, text, transform=self._ems, fontsize=points, **look)

    def paint(self, shapes: list["Path"], colours: list[Any]) -> None:
        from matplotlib.collections import PathCollection

        look: dict[str, Any] = {"facecolors": colours, "linewidths": 0, "snap": False}
        self.sheet.add_artist(PathCollection(shapes, transform=self._ems, **look))

    def fill(self, boxes: list[tuple[float, float, float, float]], **look: Any) -> None:
        """A box is its left, top, width and height."""
        from matplotlib.collections import PolyCollection

        corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in boxes]
        self.sheet.add_artist(PolyCollection(corners, transform=self._ems, linewidth=0, **look))

    def spot(self, entry: Entry, x: float, y: float, width: float, height: float) -> Spot:
        from matplotlib.transforms import Bbox

        box: Any = _Box(Bbox(self._ems.transform([(x, y + height), (x + width, y)])))
        return Spot(box, entry.key, entry.tip)


@dataclass
class _Box:
    """All that a spot needs of an artist. A real one takes a millisecond to make and measure."""

    extent: "Bbox"

    def get_window_extent(self) -> "Bbox":
        return self.extent
