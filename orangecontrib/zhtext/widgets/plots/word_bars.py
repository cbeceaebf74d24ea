"""A bar chart of words for each group, in as many columns as fit."""

import html
from dataclasses import dataclass
from typing import Any

from AnyQt.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from AnyQt.QtGui import QColor, QFont, QMouseEvent, QPainter, QPalette, QResizeEvent
from AnyQt.QtWidgets import QGraphicsScene, QGraphicsView, QGraphicsWidget, QToolTip

from ...core.runtime.i18n import _

_CHART_WIDTH = 165
_GAP = 14
_WORD_SHARE = 0.48
_WIDEST_WORD = 130


@dataclass
class Bar:
    entry: int
    """The row of the keywords table."""
    word: str
    length: float
    """From 0 to 1."""
    caption: str
    tip: str


@dataclass
class Chart:
    title: str
    colour: str
    bars: list[Bar]


class _ChartItem(QGraphicsWidget):
    def __init__(self, chart: Chart, view: "WordBars") -> None:
        super().__init__()
        self.chart, self._view = chart, view

    def row(self, position: int) -> QRectF:
        """Row 0 is the title's."""
        return QRectF(0, position * self._view.line, self.size().width(), self._view.line)

    def paint(self, painter: QPainter, *_option_and_widget: Any) -> None:
        palette, plain = self._view.palette(), self._view.font()
        bold = QFont(plain)
        bold.setBold(True)
        painter.setFont(bold)
        painter.setPen(palette.color(QPalette.Text))
        _write(painter, self.row(0), Qt.AlignLeft, self.chart.title)
        painter.setFont(plain)
        if not self.chart.bars:
            _write(painter, self.row(1), Qt.AlignLeft, _("No word stands out."))
        colour = QColor(self.chart.colour)
        colour.setAlphaF(0.55)
        for position, bar in enumerate(self.chart.bars, 1):
            row, chosen = self.row(position), bar.entry == self._view.chosen
            if chosen:
                painter.fillRect(row, palette.color(QPalette.Highlight))
            track = row.adjusted(min(row.width() * _WORD_SHARE, _WIDEST_WORD), 2, 0, -2)
            painter.fillRect(track.adjusted(0, 0, (bar.length - 1) * track.width(), 0), colour)
            painter.setPen(palette.color(QPalette.HighlightedText if chosen else QPalette.Text))
            _write(painter, row.adjusted(0, 0, -track.width() - 5, 0), Qt.AlignRight, bar.word)
            _write(painter, track.adjusted(3, -2, 0, 2), Qt.AlignLeft, bar.caption)


def _write(painter: QPainter, box: QRectF, side: Any, text: str) -> None:
    shown = painter.fontMetrics().elidedText(text, Qt.ElideRight, int(box.width()))
    painter.drawText(box, side | Qt.AlignVCenter, shown)


class WordBars(QGraphicsView):
    bar_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignLeft | Qt.AlignTop)
        self.canvas = QGraphicsScene(self)
        self.setScene(self.canvas)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        # A scroll bar that comes and goes would change the number of columns, and so itself.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarAlwaysOn)
        self.line = self.fontMetrics().height() + 3
        self.chosen: int | None = None
        self.charts: list[_ChartItem] = []
        self.resize(940, 500)
        self.show_charts([], "")

    def show_charts(self, charts: list[Chart], key: str) -> None:
        """`key` says what the bars show. It is drawn with them, so a saved picture has it too."""
        self.canvas.clear()
        self.key = self.canvas.addText(key, self.font())
        self.key.setDefaultTextColor(self.palette().color(QPalette.Text))
        self.charts = [_ChartItem(chart, self) for chart in charts]
        for item in self.charts:
            self.canvas.addItem(item)
        self._arrange()

    def mark(self, entry: int | None) -> None:
        self.chosen = entry
        self.canvas.update()

    def _arrange(self) -> None:
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * self.frameWidth()
        columns = max(1, min(len(self.charts), (room - _GAP) // (_CHART_WIDTH + _GAP)))
        width = min((room - _GAP) / columns - _GAP, 3 * _CHART_WIDTH)
        self.key.setTextWidth(room - _GAP)
        self.key.setPos(_GAP - self.key.document().documentMargin(), 0)
        top = self.key.boundingRect().height()
        for start in range(0, len(self.charts), columns):
            items = self.charts[start : start + columns]
            height = self.line * (1 + max(1, *(len(item.chart.bars) for item in items)))
            for column, item in enumerate(items):
                item.setGeometry(QRectF(_GAP + column * (width + _GAP), top, width, height))
            top += height + _GAP / 2
        self.canvas.setSceneRect(0, 0, room, top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def bar_at(self, point: QPoint) -> Bar | None:
        at = self.mapToScene(point)
        for item in self.charts:
            for position, bar in enumerate(item.chart.bars, 1):
                if item.row(position).contains(item.mapFromScene(at)):
                    return bar
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        bar = self.bar_at(event.pos())
        self.bar_clicked.emit(-1 if bar is None else bar.entry)

    def viewportEvent(self, event: Any) -> bool:
        if event.type() != QEvent.ToolTip:
            return super().viewportEvent(event)
        bar = self.bar_at(event.pos())
        tip = "" if bar is None else f"<p style='white-space: pre'>{html.escape(bar.tip)}</p>"
        QToolTip.showText(event.globalPos(), tip, self)
        return True
