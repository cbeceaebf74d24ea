"""Several maps of the same documents, with one legend."""

import textwrap
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..core.runtime.i18n import _
from .figure import Figure, Spot, Style
from .map_figure import MapFigure

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet


@dataclass
class MapPanel:
    title: str
    map: MapFigure | None
    note: str = ""
    """Goes with the title, or stands in the place of a missing map."""


def grid_columns(count: int) -> int:
    return max(count, 1) if count < 4 else (count + 1) // 2


@dataclass
class MapGridFigure(Figure):
    panels: list[MapPanel]

    def caption(self) -> str:
        return _("Maps of the same documents by {}").format(", ".join(p.title for p in self.panels))

    def first_map(self) -> MapFigure | None:
        """Its legend serves all."""
        return next((panel.map for panel in self.panels if panel.map is not None), None)

    def _shape(self) -> tuple[int, int]:
        columns = min(grid_columns(len(self.panels)), 3)
        return max(-(-len(self.panels) // columns), 1), columns

    def height(self, width: float, style: Style) -> float:
        (rows, columns), first = self._shape(), self.first_map()
        legend = 0 if first is None else first.legend(width, style).height()
        return rows * (0.85 * width / columns + 2 * style.points / 72) + legend

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        rows, columns = self._shape()
        maps = []
        for number, panel in enumerate(self.panels, 1):
            axes = sheet.add_subplot(rows, columns, number)
            axes.set_title(panel.title)
            if panel.map is None:
                axes.set_axis_off()
                note = textwrap.fill(panel.note, 14)
                axes.text(0.5, 0.5, note, size="small", ha="center", va="center", clip_on=True)
            else:
                panel.map.draw_frame(axes)
                axes.set_xlabel(panel.note.replace("  ", "\n"), size="small")
                maps.append((panel.map, axes))
        if (first := self.first_map()) is not None:
            first.draw_legend(sheet, style)
        sheet.get_layout_engine().execute(sheet)  # type: ignore[union-attr]
        for each, axes in maps:
            each.draw_inside(axes, style)
        return []
