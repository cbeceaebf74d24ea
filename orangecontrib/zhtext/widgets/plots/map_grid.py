"""Maps side by side, with one selection."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import QPointF, QRectF, Qt, Signal
from AnyQt.QtGui import QFont, QPainter, QPalette, QPen

from ...figures.map_grid import MapPanel, grid_columns
from .map_item import MapItem


class _Plot(MapItem):
    clicked = Signal()

    def click(self, scene_position: QPointF) -> None:
        self.clicked.emit()


class Panel(pg.GraphicsWidget):
    """A titled map, or a message in its place."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title, self.caption, self.message = title, "", ""
        self.chosen = False
        self.rows = 0
        self.plot = _Plot()
        self.plot.setParentItem(self)
        self.setPreferredSize(10, 10)

    def show_panel(self, panel: MapPanel, selected: np.ndarray) -> None:
        """The map may have several dots for each row, one layer after another."""
        if panel.map is None:
            self.message = panel.note
            return
        self.rows, self.caption, self.message = len(selected), panel.note, ""
        self.plot.show_figure(panel.map)
        self.plot.selected = np.resize(selected, len(panel.map.xy))
        self.plot.light(self.plot.selected if selected.any() else None)

    def as_seen(self) -> MapPanel:
        seen = self.plot.as_seen() if self.rows else None
        return MapPanel(self.title, seen, self.caption or self.message)

    def resizeEvent(self, event: Any) -> None:
        self.plot.setGeometry(self.rect().adjusted(4, self._header().bottom(), -4, -4))

    def _header(self) -> QRectF:
        return QRectF(8, 2, self.width() - 16, 22)

    def paint(self, painter: QPainter, *_option_and_widget: Any) -> None:
        palette = self.palette()
        painter.setRenderHint(QPainter.Antialiasing)
        edge = palette.color(QPalette.Highlight if self.chosen else QPalette.Mid)
        painter.setPen(QPen(edge, 3 if self.chosen else 1))
        painter.drawRoundedRect(self.rect().adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)
        painter.setPen(palette.color(QPalette.Text))
        inside = self.rect().adjusted(12, 24, -12, -8)
        painter.drawText(inside, Qt.AlignCenter | Qt.TextWordWrap, self.message)
        bold = QFont(painter.font())
        bold.setBold(True)
        painter.save()
        painter.setFont(bold)
        used = painter.drawText(self._header(), Qt.AlignVCenter, self.title)
        painter.restore()
        room = self._header().adjusted(used.width() + 8, 0, 0, 0)
        caption = painter.fontMetrics().elidedText(self.caption, Qt.ElideRight, int(room.width()))
        painter.drawText(room, Qt.AlignVCenter | Qt.AlignRight, caption)


class MapGrid(pg.GraphicsLayout):
    chosen = Signal(str)
    selection_made = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(4)
        self.panels: dict[str, Panel] = {}

    def set_panels(self, titles: dict[str, str]) -> None:
        """An empty panel for each key."""
        self.clear()
        self.panels = {}
        columns = grid_columns(len(titles))
        for position, (key, title) in enumerate(titles.items()):
            panel = self.panels[key] = Panel(title)
            panel.plot.clicked.connect(lambda key=key: self.chosen.emit(key))
            panel.plot.selection_made.connect(lambda key=key: self._share_selection(key))
            self.addItem(panel, *divmod(position, columns))
        self.layout.activate()

    def mark_chosen(self, chosen: str | None) -> None:
        for key, panel in self.panels.items():
            panel.chosen = key == chosen
        self.update()

    def _share_selection(self, key: str) -> None:
        panel = self.panels[key]
        if panel.rows:
            self.selection_made.emit(panel.plot.selected.reshape(-1, panel.rows).any(axis=0))
