"""The shapes of a map's points, on the screen."""

from AnyQt.QtCore import QPointF, Qt
from AnyQt.QtGui import QColor, QPainter, QTransform
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols

SYMBOLS = ("o", "t1", "s", "+", "d", "star", "t", "t2", "t3", "p", "x")
"""pyqtgraph's names for `colouring.SHAPES`."""


def draw_symbol(painter: QPainter, centre: QPointF, size: float, colour: QColor, code: int) -> None:
    painter.setRenderHint(QPainter.Antialiasing)
    painter.setPen(Qt.NoPen)
    painter.setBrush(colour)
    if code == 0:
        painter.drawEllipse(centre, size / 2, size / 2)
    else:
        placing = QTransform.fromTranslate(centre.x(), centre.y()).scale(size, size)
        painter.drawPath(placing.map(Symbols[SYMBOLS[code]]))
