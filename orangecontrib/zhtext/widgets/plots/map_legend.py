"""A legend that stands beside a map, where it hides no points."""

from typing import Any

import pyqtgraph as pg
from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPalette

from ...figures.map_legend import Entry, Section
from .map_shapes import draw_symbol

_SWATCH = 20
_LONGEST_NAME = 130


class Legend(pg.GraphicsWidget):
    def __init__(self) -> None:
        super().__init__()
        self.show_sections([])

    def show_sections(self, sections: list[Section]) -> None:
        """With none, the legend takes no room."""
        self.sections = sections
        plain, bold = QFontMetricsF(self.font()), QFontMetricsF(self._bold())
        widths = [bold.horizontalAdvance(section.title) - _SWATCH + 5 for section in sections]
        widths += [plain.horizontalAdvance(e.name) for section in sections for e in section.entries]
        width = min(max(widths), _LONGEST_NAME) + _SWATCH + 6 if widths else 0
        self.setMinimumWidth(width)
        self.setMaximumWidth(width)
        self.update()

    def _bold(self) -> QFont:
        bold = QFont(self.font())
        bold.setBold(True)
        return bold

    def paint(self, painter: QPainter, *_option_and_widget: Any) -> None:
        line = QFontMetricsF(self.font()).height() + 3
        row, rows = 0, int(self.height() // line) - 1
        for number, section in enumerate(self.sections, 1):
            later = sum(len(other.entries) + 1 for other in self.sections[number:])
            room = max(1, rows - row - min(later, rows // 2) - 1)
            entries = section.entries
            if len(entries) > room:
                entries = [*entries[: room - 1], Entry("…", "transparent")]
            if section.title:
                painter.setFont(self._bold())
                self._write(
                    painter, QRectF(5, 6 + row * line, self.width() - 5, line), section.title
                )
                row += 1
            painter.setFont(self.font())
            for entry in entries:
                box = QRectF(_SWATCH, 6 + row * line, self.width() - _SWATCH, line)
                centre = QPointF(_SWATCH / 2, box.center().y())
                draw_symbol(painter, centre, 10, QColor(entry.colour), entry.shape)
                self._write(painter, box, entry.name)
                row += 1

    def _write(self, painter: QPainter, box: QRectF, text: str) -> None:
        painter.setPen(self.palette().color(QPalette.Text))
        shown = painter.fontMetrics().elidedText(text, Qt.ElideRight, int(box.width()))
        painter.drawText(box, Qt.AlignVCenter, shown)
