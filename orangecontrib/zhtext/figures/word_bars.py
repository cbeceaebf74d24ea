"""A bar chart of words for each group, in as many columns as fit."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .figure import Figure, Spot, Style
from .lettering import ems, fitted
from .word_panels import POINTS_PER_INCH, Page, Panel

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet

# In ems.
_NARROWEST, _WIDEST = 13, 48
_LINE, _GAP = 1.4, 1.0
_WORD_SHARE = 0.45


@dataclass(frozen=True)
class WordBars(Figure):
    panels: list[Panel]
    description: str

    def caption(self) -> str:
        return self.description

    def height(self, width: float, style: Style) -> float:
        return self.least_height(width, style)

    def least_height(self, width: float, style: Style) -> float:
        em = style.points / POINTS_PER_INCH
        return em * (_GAP / 2 + sum(map(_height, self._rows(width / em))))

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        page, spots, top = Page(sheet, style), [], _GAP / 2
        rows = self._rows(page.width)
        for row in rows:
            width = min((page.width - _GAP) / len(rows[0]), _WIDEST)
            for column, panel in enumerate(row):
                spots += _draw(page, panel, _GAP + column * width, top, width - _GAP)
            top += _height(row)
        return spots

    def _rows(self, width: float) -> list[list[Panel]]:
        columns = max(1, int((width - _GAP) / (_NARROWEST + _GAP)))
        return [self.panels[at : at + columns] for at in range(0, len(self.panels), columns)]


def _height(row: list[Panel]) -> float:
    return _GAP / 2 + _LINE * (1 + max(1, *(len(panel.entries) for panel in row)))


def _draw(page: Page, panel: Panel, left: float, top: float, width: float) -> list[Spot]:
    page.write(left, top + _LINE / 2, fitted(panel.title, width))
    page.fill([(left, top + _LINE - 0.1, width, 0.06)], facecolor=page.style.ink)
    if not panel.entries:
        page.write(left, top + 1.5 * _LINE, fitted(panel.if_empty, width))
        return []
    words = min(max(ems(entry.text) for entry in panel.entries) + 0.2, _WORD_SHARE * width)
    room = width - words - 0.8 - max(ems(entry.label) for entry in panel.entries)
    longest = max(entry.amount for entry in panel.entries) or 1
    start, bars, spots = left + words + 0.4, [], []
    for line, entry in enumerate(panel.entries, 1):
        y, length = top + line * _LINE, max(room, 1) * entry.amount / longest
        page.write(left + words, y + _LINE / 2, fitted(entry.text, words), ha="right")
        page.write(start + length + 0.3, y + _LINE / 2, entry.label, 0.9)
        bars.append((start, y + 0.2, length, _LINE - 0.4))
        spots.append(page.spot(entry, left, y, width, _LINE))
    page.fill(bars, facecolor=page.style.colour(2, panel.colour))
    return spots
