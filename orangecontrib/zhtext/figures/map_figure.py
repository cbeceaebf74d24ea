"""A map of documents. The widgets' interactive views draw this same description."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.runtime.i18n import _
from .colouring import PLAIN, SHAPES, UNKNOWN, Colouring, Shaping
from .figure import Figure, Spot, Style
from .label_layout import Label
from .lettering import printable
from .map_legend import Entry, PrintedLegend, Section
from .map_writing import PIXEL, Writer
from .territories import CELLS, territories

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Sheet

SELECTED = "#ffbe00"
DIMMED = 0.08
_MARGIN = 0.03
_SMALLEST_SHAPE = 7
_SCREEN_WIDTH = 7.5
"""In inches: a map of this width has dots as large as on the screen."""
_MOST_VECTORS = 2000
"""More dots become pixels in SVG and PDF, which would otherwise stall Word."""
_FEWEST_OUTLINED = 1000
"""With fewer dots, each one's shape can be seen."""
_LAYERS = 6
_GREY_SHAPES = "o^sDvP*X<>"
_GREY_FILLS = ("#101010", "#ffffff", "#a8a8a8")
_CROWD_FILLS = ("#5a5a5a", "#c4c4c4", "#929292")
"""Lighter and with no edge, or a crowd would be a black blot that hides its outline."""

Limits = tuple[tuple[float, float], tuple[float, float]]


@dataclass(eq=False)
class MapFigure(Figure):
    xy: np.ndarray
    """A row with a missing coordinate is not drawn."""
    colouring: Colouring
    labels: Sequence[Label] = ()
    shaping: Shaping | None = None
    scale: np.ndarray | float = 1.0
    """Multiplies the dots' usual size, which depends on how many there are."""
    opacity: float = 0.8
    captions: Callable[[int], str] | None = None
    axis_names: Sequence[str] = ()
    """Of x and y; an axis with no name is hidden."""
    has_legend: bool = True
    lit: np.ndarray | None = None
    """All rows but these are dimmed."""
    selected: np.ndarray | None = None
    limits: Limits | None = None
    """Of x and y, where the user has zoomed in."""

    def caption(self) -> str:
        if not self.colouring.title:
            return _("Map of {:,} documents").format(len(self.drawn))
        return _("Map of {count:,} documents, by {column}").format(
            count=len(self.drawn), column=self.colouring.title
        )

    @cached_property
    def drawn(self) -> np.ndarray:
        """The rows, shuffled: in file order, the last class would be painted over all others."""
        placed = np.flatnonzero(np.isfinite(self.xy).all(axis=1))
        return np.random.default_rng(0).permutation(placed)

    @cached_property
    def sizes(self) -> np.ndarray:
        """Diameters, in a screen's pixels."""
        usual = np.clip(30 / max(len(self.drawn), 1) ** 0.2, 3, 10)
        if self.shaping is not None:
            usual = max(usual * 1.2, _SMALLEST_SHAPE)
        return np.broadcast_to(np.maximum(2, np.round(usual * self.scale)), len(self.xy))

    @cached_property
    def shapes(self) -> np.ndarray:
        return np.zeros(len(self.xy), dtype=int) if self.shaping is None else self.shaping.codes

    def extent(self) -> Limits:
        """All points, with a margin."""
        points = self.xy[self.drawn] if len(self.drawn) else np.zeros((1, 2))
        low, high = points.min(axis=0), points.max(axis=0)
        margin = np.where(high > low, (high - low) * _MARGIN, 1)
        (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
        return (left, right), (bottom, top)

    def sections(self) -> list[Section]:
        """One for the colours and one for the shapes, or one for both if they show one column."""
        colouring, shaping, rest = self.colouring, self.shaping, len(SHAPES) - 1
        if not self.has_legend:
            return []
        together = shaping is not None and shaping.title == colouring.title
        counts = np.bincount(colouring.codes[self.drawn], minlength=len(colouring.names))
        colours = [
            Entry(
                name,
                colouring.colours[code],
                together * (rest if code == len(colouring.names) - 1 else min(code, rest)),
                int(counts[code]),
                code,
            )
            for code, name in enumerate(colouring.names)
            if counts[code]
        ]
        sections = [Section(colouring.title, colours)] if colours else []
        if shaping is not None and not together:
            counts = np.bincount(shaping.codes[self.drawn], minlength=len(SHAPES))
            shapes = [Entry(name, UNKNOWN, s, int(counts[s])) for s, name in shaping.names.items()]
            sections.append(Section(shaping.title, shapes))
        return sections

    def legend(self, width: float, style: Style) -> PrintedLegend:
        numbered = len(self.colouring.names) - 1 if self._numbered(style) else 0
        return PrintedLegend(self.sections(), numbered, width, style)

    def height(self, width: float, style: Style) -> float:
        return 0.8 * width + self.legend(width, style).height()

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        axes = sheet.subplots()
        self.draw_frame(axes)
        self.draw_legend(sheet, style)
        sheet.get_layout_engine().execute(sheet)  # type: ignore[union-attr]
        self.draw_inside(axes, style)
        return []

    def draw_frame(self, axes: "Axes") -> None:
        x_limits, y_limits = self.limits or self.extent()
        axes.set(xlim=x_limits, ylim=y_limits)
        axes.spines[:].set_visible(True)
        for position, axis in enumerate([axes.xaxis, axes.yaxis]):
            if position < len(self.axis_names):
                axis.set_label_text(printable(self.axis_names[position]))
            else:
                axis.set_ticks([])

    def draw_legend(self, sheet: "Sheet", style: Style) -> None:
        self.legend(sheet.get_figwidth(), style).draw(
            sheet, lambda entry: self.look(entry.code, entry.shape, 5.5, style)
        )

    def draw_inside(self, axes: "Axes", style: Style) -> None:
        """Once the axes have their final size."""
        writer, rows = Writer(axes, style), self.drawn
        zoom = min(1.0, writer.frame[0] / 96 / _SCREEN_WIDTH) ** 0.7
        sizes = self.sizes * PIXEL * zoom
        selected = np.zeros(len(self.xy), dtype=bool) if self.selected is None else self.selected
        rings = rows[selected[rows]]
        ring = style.ink if style.grey else SELECTED
        x, y = self.xy[rings].T
        axes.scatter(x, y, (sizes[rings] + 3) ** 2, ring, lw=0, rasterized=len(x) > _MOST_VECTORS)
        self._dots(axes, rows, sizes, self.opacity if self.lit is None else DIMMED, style)
        if self.lit is not None:
            rows = rows[(self.lit | selected)[rows]]
            self._dots(axes, rows, sizes + PIXEL, 1, style)
        spared = self.xy[:0] if self.lit is None else self.xy[self.lit]
        numbers = self._outline(axes, style) if self._numbered(style) and self.lit is None else []
        labels = self._labels(style)
        if labels is self.labels:  # they don't say the numbers, and so must not cover them
            writer.numbers(numbers)
        writer.labels(labels, spared)
        writer.numbers(numbers)
        if self.captions is not None:
            rows = rows[np.argsort(~selected[rows], kind="stable")]
            radii = sizes[rows] / PIXEL / 2
            writer.captions(rows, self.xy[rows], radii, self.captions, self.lit is not None)

    def _numbered(self, style: Style) -> bool:
        colouring = self.colouring
        return style.grey and not colouring.is_ordered and len(colouring.used()) > 1

    def look(self, code: int | None, shape: int, size: float, style: Style) -> dict[str, Any]:
        """Arguments for `plot`, for dots of one colour's code, one shape and one size."""
        colouring, marker, edge = self.colouring, SHAPES[shape], 0.0
        if not style.grey:
            fill = UNKNOWN if code is None else colouring.colours[code]
        elif code is None or not colouring.names:
            fill = "#606060"
        elif code == len(colouring.names) - 1:
            fill, marker = "#c8c8c8", marker if self.shaping else "."
        elif colouring.is_ordered:
            fill = str(0.85 * (1 - code / max(len(colouring.names) - 2, 1)))
        else:
            is_crowd = len(self.drawn) >= _FEWEST_OUTLINED
            fills, edge = (_CROWD_FILLS, 0) if is_crowd else (_GREY_FILLS, 0.5)
            fill = fills[code % len(fills)]
            marker = marker if self.shaping else _GREY_SHAPES[code % len(_GREY_SHAPES)]
        return {"ls": "", "marker": marker, "ms": size, "mfc": fill, "mec": style.ink, "mew": edge}

    def _dots(
        self, axes: "Axes", rows: np.ndarray, sizes: np.ndarray, opacity: float, style: Style
    ) -> None:
        """Dots that look alike are stamped together, in layers so that no group lies on top."""
        is_many = len(rows) > _MOST_VECTORS
        for layer in np.array_split(rows, _LAYERS):
            keys = np.column_stack([self.colouring.codes[layer], self.shapes[layer], sizes[layer]])
            kinds, kind_of = np.unique(keys, axis=0, return_inverse=True)
            for kind, (code, shape, size) in enumerate(kinds):
                look = self.look(int(code), int(shape), size, style)
                points = self.xy[layer[kind_of.ravel() == kind]]
                axes.plot(*points.T, **look, alpha=opacity, rasterized=is_many, in_layout=False)

    def _labels(self, style: Style) -> Sequence[Label]:
        """In grey they start with the legend's numbers, if they name the groups that it lists."""
        codes = [np.unique(self.colouring.codes[label.rows]) for label in self.labels]
        if not self._numbered(style) or any(len(found) != 1 for found in codes):
            return self.labels
        return [
            replace(label, forms=[[f"{code + 1}. {head}", *rest] for head, *rest in label.forms])
            for label, (code,) in zip(self.labels, codes, strict=True)
        ]

    def _outline(self, axes: "Axes", style: Style) -> list[tuple[np.ndarray, int]]:
        """Gives each outline's middle, and its group's number."""
        low, high = np.transpose(self.limits or self.extent())
        shares = (self.xy[self.drawn] - low) / (high - low)
        if ((shares >= 0) & (shares <= 1)).all(axis=1).sum() < _FEWEST_OUTLINED:
            return []
        groups = [code for code in self.colouring.used() if code < len(self.colouring.names) - 1]
        found = territories(shares, self.colouring.codes[self.drawn], groups)
        x, y = (low + (np.arange(CELLS)[:, None] + 0.5) / CELLS * (high - low)).T
        for colour, width in (style.paper, 2.4), (style.ink, 0.8):
            for each in found:
                axes.contour(x, y, each.height.T, [0], colors=colour, linewidths=width, zorder=3)
        return [(low + each.middle * (high - low), each.group + 1) for each in found]


def plain_map(xy: np.ndarray) -> MapFigure:
    return MapFigure(xy, Colouring(np.zeros(len(xy), dtype=int), [PLAIN]))


def first_two(points: np.ndarray) -> np.ndarray:
    """Points with one coordinate lie on a line."""
    return np.column_stack([points[:, :2], np.zeros(len(points))])[:, :2]
