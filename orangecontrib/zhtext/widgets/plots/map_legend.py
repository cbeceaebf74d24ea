"""A legend that stands beside a map, where it hides no points."""

from typing import Any

import pyqtgraph as pg
from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtGui import QColor, QFontMetricsF, QPainter, QPalette

_SWATCH = 20
_LONGEST_NAME = 130


class Legend(pg.GraphicsWidget):
    def __init__(self) -> None:
        super().__init__()
        self.show_entries([])

    def show_entries(self, entries: list[tuple[str, str]]) -> None:
        """Pairs of a colour and its name. With none, the legend takes no room."""
        metrics = QFontMetricsF(self.font())
        self.entries = [
            (colour, metrics.elidedText(name, Qt.ElideRight, _LONGEST_NAME))
            for colour, name in entries
        ]
        widths = [metrics.horizontalAdvance(name) + _SWATCH + 6 for _colour, name in self.entries]
        self.setMinimumWidth(max(widths, default=0))
        self.setMaximumWidth(max(widths, default=0))
        self.update()

    def paint(self, painter: QPainter, *_option_and_widget: Any) -> None:
        painter.setRenderHint(QPainter.Antialiasing)
        painter.setFont(self.font())
        line = QFontMetricsF(self.font()).height() + 3
        room = max(1, int(self.height() // line) - 1)
        entries = self.entries
        if len(entries) > room:
            entries = [*entries[: room - 1], ("transparent", "…")]
        for row, (colour, name) in enumerate(entries):
            box = QRectF(_SWATCH, 6 + row * line, self.width() - _SWATCH, line)
            painter.setPen(Qt.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(QPointF(_SWATCH / 2, box.center().y()), 5, 5)
            painter.setPen(self.palette().color(QPalette.Text))
            painter.drawText(box, Qt.AlignVCenter, name)
