"""The words and numbers on a printed map."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from .figure import Style
from .label_layout import Label, Place, place_captions, place_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PIXEL = 72 / 96
"""In points. Labels are laid out in a screen's pixels, whatever the paper's resolution."""
_SIZES = (0.94, 0.78)
"""Of a label's heading and its second line, as shares of ordinary text."""
_LINE = 1.25
_PADDING = np.array([3, 1])
_NEAR = 10


class Writer:
    """Writes on axes that have their final size, in pixels from their top left corner."""

    def __init__(self, axes: "Axes", style: Style) -> None:
        from matplotlib.transforms import Affine2D

        self._axes, self._style = axes, style
        self._scale = 72 / axes.figure.dpi / PIXEL
        width, height = self.frame = tuple(np.multiply(axes.bbox.size, self._scale))
        self._pixels = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + axes.transAxes
        self._taken: list[Place] = []
        self._width = cache(self._measure)

    def to_pixels(self, xy: np.ndarray) -> np.ndarray:
        (left, right), (bottom, top) = self._axes.get_xlim(), self._axes.get_ylim()
        return (xy - (left, top)) / (right - left, bottom - top) * self.frame

    def _measure(self, text: str, size: float) -> float:
        from matplotlib.font_manager import FontProperties

        font = FontProperties(size=size * self._style.points)
        renderer = self._axes.figure.canvas.get_renderer()  # type: ignore[attr-defined]
        return renderer.get_text_width_height_descent(text, font, False)[0] * self._scale

    def _height(self, size: float) -> float:
        return _LINE * size * self._style.points / PIXEL

    def _write(self, x: float, y: float, text: str, size: float, **look: Any) -> None:
        look |= {"ha": "center", "va": "center_baseline", "in_layout": False, "zorder": 6}
        self._axes.text(x, y, text, size=size * self._style.points, transform=self._pixels, **look)

    def labels(self, labels: Sequence[Label], spared: np.ndarray) -> None:
        sizes = [[self._label_size(lines) for lines in label.forms] for label in labels]
        for place in place_labels(labels, sizes, self.to_pixels, self.frame, spared, self._taken):
            self._taken.append(place)
            self._box(place, self.to_pixels(labels[place.label].anchor))
            top = place.top + _PADDING[1]
            for line, size in zip(labels[place.label].forms[place.form], _SIZES, strict=False):
                self._write(place.left + place.width / 2, top + self._height(size) / 2, line, size)
                top += self._height(size)

    def _label_size(self, lines: list[str]) -> tuple[float, float]:
        inner = max(map(self._width, lines, _SIZES)), sum(map(self._height, _SIZES[: len(lines)]))
        return tuple(inner + 2 * _PADDING)

    def _box(self, place: Place, anchor: np.ndarray) -> None:
        from matplotlib.patches import FancyBboxPatch

        style, corner = self._style, np.array([place.left, place.top])
        common: dict[str, Any] = {"transform": self._pixels, "in_layout": False, "clip_on": False}
        box = FancyBboxPatch(
            (place.left, place.top), place.width, place.height, "round,pad=0,rounding_size=3"
        )
        box.set(fc=style.paper + "e0", ec=style.ink + "70", lw=0.4, zorder=5, **common)
        self._axes.add_artist(box)
        # A label that had to move aside would otherwise seem to name its neighbour.
        edge = np.clip(anchor, corner, corner + np.array([place.width, place.height]))
        if np.hypot(*(edge - anchor)) > _NEAR:
            line = np.transpose([edge, anchor])
            self._axes.plot(*line, color=style.ink, lw=0.6, zorder=4, **common)

    def numbers(self, numbers: list[tuple[np.ndarray, int]]) -> None:
        """Each in a circle at its point, unless something is written there."""
        side = self._height(_SIZES[1]) * 1.2
        circle = {"boxstyle": "circle,pad=0.15", "fc": self._style.paper, "lw": 0.4}
        for point, number in numbers:
            x, y = self.to_pixels(point)
            if not any(
                -side / 2 < x - p.left < p.width + side / 2
                and -side / 2 < y - p.top < p.height + side / 2
                for p in self._taken
            ):
                self._taken.append(Place(number, 0, x - side / 2, y - side / 2, side, side))
                self._write(x, y, str(number), _SIZES[1], bbox=circle)

    def captions(
        self,
        rows: np.ndarray,
        xy: np.ndarray,
        radii: np.ndarray,
        caption: Callable[[int], str],
        spare_points: bool,
    ) -> None:
        size = _SIZES[1]
        for place in place_captions(
            rows,
            self.to_pixels(xy),
            radii,
            lambda row: (self._width(caption(row), size), self._height(size)),
            self._taken,
            self.frame,
            spare_points,
        ):
            x, y = place.left + place.width / 2, place.top + place.height / 2
            self._write(x, y, caption(place.label), size)
