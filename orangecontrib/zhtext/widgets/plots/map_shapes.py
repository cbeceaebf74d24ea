"""The shapes of a map's points, which tell groups apart in a black-and-white print."""

from dataclasses import dataclass

import numpy as np
from AnyQt.QtCore import QPointF, Qt
from AnyQt.QtGui import QColor, QPainter, QTransform
from Orange.data import DiscreteVariable, Table
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols

from ...core.runtime.i18n import _
from ...tables.groups import group_numbers

SYMBOLS = ("o", "t1", "s", "+", "d", "star", "t", "t2", "t3", "p", "x")
"""pyqtgraph's names. The last is for missing values, and those for which no shape is left."""


@dataclass
class Shaping:
    codes: np.ndarray
    """For each row, its position in `SYMBOLS`."""
    names: dict[int, str]
    """Of the codes that occur."""
    title: str


def shape_by(table: Table, column: DiscreteVariable | None) -> Shaping | None:
    if column is None:
        return None
    groups, rest = group_numbers(table, column), len(SYMBOLS) - 1
    codes = np.where((groups < 0) | (groups >= rest), rest, groups)
    names = dict(enumerate(column.values[:rest]))
    names[rest] = _("Other") if (groups >= rest).any() else _("Missing")
    return Shaping(codes, {code: names[code] for code in np.unique(codes).tolist()}, column.name)


def draw_symbol(painter: QPainter, centre: QPointF, size: float, colour: QColor, code: int) -> None:
    painter.setRenderHint(QPainter.Antialiasing)
    painter.setPen(Qt.NoPen)
    painter.setBrush(colour)
    if code == 0:
        painter.drawEllipse(centre, size / 2, size / 2)
    else:
        placing = QTransform.fromTranslate(centre.x(), centre.y()).scale(size, size)
        painter.drawPath(placing.map(Symbols[SYMBOLS[code]]))
