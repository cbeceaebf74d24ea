"""Figures as files and as pixels, through matplotlib."""

import io
import os
import threading
import warnings
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.writing import write_file
from .figure import Figure, Spot, Style
from .fonts import font_families, missing_font
from .lettering import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet

FORMATS = ("png", "svg", "pdf")
WIDTH, WIDTHS = 14.0, (4.0, 60.0)
"""In centimetres: the text of an A4 page, and the bounds."""
DOTS_PER_INCH = 300
CENTIMETRES_PER_INCH = 2.54
_REACH = 4
"""Pixels around a line that count as on it."""

# matplotlib's settings and fonts are shared by all threads.
_drawing = threading.RLock()


def _settings(style: Style) -> dict[Any, Any]:
    inked = ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color")
    return dict.fromkeys(inked, style.ink) | {
        "font.family": font_families(),
        "font.size": style.points,
        "text.parse_math": False,  # a $ in a user's text is a dollar
        "text.usetex": False,
        "figure.facecolor": style.paper,
        "axes.facecolor": style.paper,
        "axes.titlesize": "medium",
        "axes.linewidth": 0.6,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "hatch.linewidth": 0.5,
        "legend.frameon": False,
        "lines.linewidth": 1.2,
        "svg.hashsalt": "zhtext",
    }


@contextmanager
def _sheet(width: float, height: float, dots_per_inch: float, style: Style) -> Iterator["Sheet"]:
    with _drawing, warnings.catch_warnings():
        from matplotlib import rc_context
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure as Sheet

        # No font has every emoji, and a window may be too small for any layout.
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        with rc_context(_settings(style)):
            sheet = Sheet((width, height), dots_per_inch, layout="constrained")
            FigureCanvasAgg(sheet)
            yield sheet


def _draw(figure: Figure, sheet: "Sheet", style: Style) -> list[Spot]:
    from matplotlib.text import Text

    spots = figure.draw(sheet, style)
    for text in sheet.findobj(Text):
        text.set_text(printable(text.get_text()))
    return spots


def printed(figure: Figure, kind: str = "png", width: float = WIDTH, grey: bool = False) -> bytes:
    """`kind` is one of `FORMATS`, and `width` is in centimetres."""
    if kind not in FORMATS:
        raise ZhTextError(_("A figure's file name must end in .png, .svg or .pdf."))
    if not WIDTHS[0] <= width <= WIDTHS[1]:
        raise ZhTextError(_("A figure's width must be from {:g} to {:g} cm.").format(*WIDTHS))
    style, inches, file = Style(grey), width / CENTIMETRES_PER_INCH, io.BytesIO()
    with _sheet(inches, figure.height(inches, style), DOTS_PER_INCH, style) as sheet:
        _draw(figure, sheet, style)
        sheet.savefig(file, format=kind, dpi=DOTS_PER_INCH)
    return file.getvalue()


def save_figure(
    figure: Figure, path: str | os.PathLike, width: float = WIDTH, grey: bool = False
) -> None:
    """As PNG at 300 dpi, SVG or PDF, by the name's ending. `width` is in centimetres."""
    if not isinstance(figure, Figure):
        raise ZhTextError(_("There is no figure to save. Get one with step.run(data).figure()."))
    write_file(path, printed(figure, Path(path).suffix[1:].lower(), width, grey))
    if advice := missing_font():
        warnings.warn(advice, stacklevel=2)


@dataclass(frozen=True)
class Place:
    """Where a spot was drawn, in pixels from the top left."""

    key: Hashable
    tip: str
    points: np.ndarray
    """Those of a line, or a box's top left and bottom right."""
    reach: float | None
    """How far a line's hold goes to either side; None for a box."""
    drag: Callable[[float], tuple[float, float]] | None = None
    """For a line that is dragged to a pixel: its value there, and the pixel where it stops."""

    def holds(self, point: np.ndarray) -> bool:
        if self.reach is None:
            return bool((self.points[0] <= point).all() and (point <= self.points[1]).all())
        steps = np.diff(self.points, axis=0, append=self.points[-1:])
        along = np.sum((point - self.points) * steps, 1) / np.maximum(np.sum(steps**2, 1), 1e-9)
        nearest = self.points + along.clip(0, 1)[:, None] * steps
        return bool((np.hypot(*(nearest - point).T) <= self.reach).any())


@dataclass(frozen=True)
class Picture:
    pixels: np.ndarray
    """Rows by columns by red, green, blue and opacity."""
    places: list[Place]

    def place_at(self, x: float, y: float) -> Place | None:
        point = np.array([x, y])
        return next((place for place in reversed(self.places) if place.holds(point)), None)


def picture(figure: Figure, width: int, height: int, dots_per_inch: float, style: Style) -> Picture:
    """For a window of so many pixels. It is higher than that if the figure needs it."""
    inches = width / dots_per_inch
    tall = max(height / dots_per_inch, figure.least_height(inches, style))
    with _sheet(inches, tall, dots_per_inch, style) as sheet:
        spots = _draw(figure, sheet, style)
        sheet.canvas.draw()
        pixels = np.array(sheet.canvas.buffer_rgba())  # type: ignore[attr-defined]
        return Picture(pixels, [_place(spot, len(pixels), dots_per_inch) for spot in spots])


def _place(spot: Spot, height: int, dots_per_inch: float) -> Place:
    from matplotlib.lines import Line2D

    artist, reach = spot.artist, None
    if isinstance(artist, Line2D):
        points = artist.get_transform().transform(artist.get_xydata()) * [1, -1] + [0, height]
        marker = artist.get_markersize() if len(points) == 1 else 0
        reach = max(_REACH, marker * dots_per_inch / 72 / 2)
        if spot.bounds is not None:
            reach = 2 * _REACH * dots_per_inch / 96
    else:
        corners = artist.get_window_extent().get_points() * [1, -1] + [0, height]
        points = np.sort(corners, axis=0)
    return Place(spot.key, spot.tip, points, reach, _dragging(spot))


def _dragging(spot: Spot) -> Callable[[float], tuple[float, float]] | None:
    if spot.bounds is None or spot.artist.axes is None:
        return None
    to_pixels: Any = spot.artist.axes.get_xaxis_transform().frozen()
    low, high = spot.bounds

    def drag(pixel: float) -> tuple[float, float]:
        value = float(np.clip(to_pixels.inverted().transform((pixel, 0))[0], low, high))
        return value, float(to_pixels.transform((value, 0))[0])

    return drag
