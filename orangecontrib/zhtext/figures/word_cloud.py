"""A cloud of words for each group. Where a word stands depends on neither chance, size nor font."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from .figure import COLOURS, Figure, Spot, Style
from .lettering import ems, fitted, shortened
from .outlines import Outlines
from .word_panels import BASELINE, POINTS_PER_INCH, Page, Panel

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet

_ASPECT = 1.7
_SMALLEST = 0.28
"""Of the largest word's size. Smaller words could not be read."""
_LONGEST_WORD = 20
_LEADING, _SPACING = 1.12, 0.3
# In ems.
_NARROWEST, _TITLE, _GAP, _LARGEST = 20, 1.6, 0.8, 6


def lay_out(widths: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """The top left corners of boxes that don't overlap, each as near the middle as there is room.

    A box is tried against the sides of those before it, flush with their ends or their middle.
    """
    sizes = np.column_stack([widths, heights])
    centres = np.zeros_like(sizes)
    sides = np.array([(x, y) for x in (-1, 1) for y in (-1, 0, 1)], dtype=float)
    for number in range(1, len(sizes)):
        placed, apart = centres[:number], (sizes[:number] + sizes[number]) / 2
        flush = (sizes[:number] - sizes[number]) / 2
        beside = np.column_stack([apart[:, 0], flush[:, 1]])[:, None] * sides
        over = np.column_stack([flush[:, 0], apart[:, 1]])[:, None] * sides[:, ::-1]
        tried = (placed[:, None] + np.hstack([beside, over])).reshape(-1, 2)
        reach = (np.abs(tried) + sizes[number] / 2) / [_ASPECT, 1]
        tried = tried[np.argsort((reach**3).sum(axis=1).round(9), kind="stable")]
        hits = np.abs(tried[:, :1] - placed[:, 0]) < apart[:, 0] - 1e-9
        hits &= np.abs(tried[:, 1:] - placed[:, 1]) < apart[:, 1] - 1e-9
        centres[number] = tried[hits.any(axis=1).argmin()]
    corners = centres - sizes / 2
    return corners - corners.min(axis=0)


class _Cloud:
    """The largest word has size 1. A word's height grows with the root of its amount."""

    def __init__(self, panel: Panel) -> None:
        self.entries = sorted(panel.entries, key=lambda entry: -entry.amount)
        self.texts = [shortened(entry.text, _LONGEST_WORD) for entry in self.entries]
        amounts = np.array([entry.amount for entry in self.entries], dtype=float)
        self.sizes = np.maximum(np.sqrt(amounts / amounts.max()), _SMALLEST)
        widths = (np.array(list(map(ems, self.texts))) + _SPACING) * self.sizes
        heights = _LEADING * self.sizes
        self.boxes = np.column_stack([lay_out(widths, heights), widths, heights])
        self.extent = (self.boxes[:, :2] + self.boxes[:, 2:]).max(axis=0)


@dataclass(frozen=True)
class WordCloud(Figure):
    panels: list[Panel]
    description: str

    def caption(self) -> str:
        return self.description

    def height(self, width: float, style: Style) -> float:
        em = style.points / POINTS_PER_INCH
        columns, rows = self._grid(width / em)
        return rows * (width / columns / _ASPECT + em * (_TITLE + _GAP))

    def least_height(self, width: float, style: Style) -> float:
        em = style.points / POINTS_PER_INCH
        return self._grid(width / em)[1] * em * (_NARROWEST / _ASPECT + _TITLE + _GAP)

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        page, spots = Page(sheet, style), []
        columns, rows = self._grid(page.width)
        cell = np.array([page.width / columns, page.height / rows])
        for number, (panel, cloud) in enumerate(zip(self.panels, self._clouds, strict=True)):
            corner = cell * divmod(number, columns)[::-1] + _GAP / 2
            middle, room = corner[0] + (cell[0] - _GAP) / 2, cell - [_GAP, _GAP + _TITLE]
            page.write(middle, corner[1] + _TITLE / 2, fitted(panel.title, room[0]), ha="center")
            if cloud is None:
                page.write(middle, corner[1] + cell[1] / 2, panel.if_empty, ha="center")
            else:
                colours = COLOURS[:6] if len(self.panels) == 1 else (panel.colour,)
                spots += _draw(page, cloud, corner + np.array([0, _TITLE]), room, colours)
        return spots

    @cached_property
    def _clouds(self) -> list[_Cloud | None]:
        return [_Cloud(panel) if panel.entries else None for panel in self.panels]

    def _grid(self, width: float) -> tuple[int, int]:
        count = max(len(self.panels), 1)
        columns = int(np.clip(width // _NARROWEST, 1, np.ceil(np.sqrt(count))))
        return columns, -(-count // columns)


def _draw(
    page: Page, cloud: _Cloud, corner: np.ndarray, room: np.ndarray, colours: tuple[str, ...]
) -> list[Spot]:
    from matplotlib.colors import to_rgb

    # Pale colours suit bars, but thin strokes need more ink.
    ink, share = np.array(to_rgb(page.style.ink)), 0 if page.style.grey else 0.75
    inks = [share * np.array(to_rgb(colour)) + (1 - share) * ink for colour in colours]
    scale = min(*room / cloud.extent, _LARGEST)
    boxes, outlines = cloud.boxes * scale, Outlines()
    boxes[:, :2] += corner + (room - cloud.extent * scale) / 2
    shapes = []
    for text, size, (x, y, width, height) in zip(
        cloud.texts, cloud.sizes * scale, boxes, strict=True
    ):
        shape, length = outlines.word(text)
        # Only Chinese is as wide in every font as its box was made.
        size = min(size, width / (length + _SPACING / 2))
        origin = x + (width - length * size) / 2, y + height / 2 + BASELINE * size
        shape.vertices = np.multiply(shape.vertices, [size, -size]) + origin
        shapes.append(shape)
    page.paint(shapes, inks)
    return [page.spot(entry, *box) for entry, box in zip(cloud.entries, boxes, strict=True)]
