"""Maps side by side, with one selection."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import QPointF, QRectF, Qt, Signal
from AnyQt.QtGui import QFont, QPainter, QPalette, QPen

from ...core.reduction.map_quality import COMPONENT_PAIRS
from .colouring import Colouring
from .map_item import MapItem

PAIR_COLOURS = ["#3b8ede", "#e8503f", "#43b05c"]


class _Plot(MapItem):
    clicked = Signal()

    def click(self, scene_position: QPointF) -> None:
        self.clicked.emit()


class Panel(pg.GraphicsWidget):
    """A titled map, or a message in its place. It overlays three components' pairs."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title, self.caption, self.message = title, "", ""
        self.chosen = False
        self.points = np.empty((0, 2))
        self.plot = _Plot()
        self.plot.setParentItem(self)
        self.setPreferredSize(10, 10)

    @property
    def layers(self) -> int:
        """How many dots stand for one row."""
        return len(COMPONENT_PAIRS) if self.points.shape[1] == 3 else 1

    def show_points(self, points: np.ndarray) -> None:
        self.points = points
        if self.layers > 1:
            self.plot.set_points(np.vstack([points[:, pair] for pair in COMPONENT_PAIRS]))
        else:
            self.plot.set_points(np.pad(points, [(0, 0), (0, 2 - points.shape[1])]))

    def show_rows(self, colouring: Colouring, selected: np.ndarray) -> None:
        if not len(self.points):
            return
        if self.layers > 1:
            colouring = Colouring(np.repeat(range(self.layers), len(self.points)), PAIR_COLOURS)
        self.plot.set_style(colouring, scale=0.75)
        self.plot.selected = np.tile(selected, self.layers)
        self.plot.light(self.plot.selected if selected.any() else None)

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
        columns = len(titles) if len(titles) < 4 else (len(titles) + 1) // 2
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
        if len(panel.points):
            self.selection_made.emit(panel.plot.selected.reshape(panel.layers, -1).any(axis=0))
