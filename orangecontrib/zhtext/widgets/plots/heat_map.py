"""A table of correlations, each on its colour."""

import numpy as np
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QColor
from AnyQt.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from ..controls.plain_text import tooltip

_POSITIVE, _NEGATIVE = np.array([226, 96, 74]), np.array([74, 140, 214])


class HeatMap(QTableWidget):
    def __init__(self) -> None:
        super().__init__(
            editTriggers=QTableWidget.NoEditTriggers, selectionMode=QTableWidget.NoSelection
        )
        self.setWordWrap(False)
        font = self.font()
        font.setPointSizeF(0.85 * font.pointSizeF())
        self.setFont(font)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setMinimumSectionSize(self.fontMetrics().horizontalAdvance("-0.00") + 8)
        down.setMinimumSectionSize(self.fontMetrics().height() + 4)
        down.setMaximumWidth(160)
        for header in across, down:
            header.setSectionResizeMode(QHeaderView.Stretch)
            header.setTextElideMode(Qt.ElideRight)

    def show_correlations(self, names: list[str], values: np.ndarray) -> None:
        self.clear()
        self.setRowCount(len(names))
        self.setColumnCount(len(names))
        for position, name in enumerate(names):
            self.setHorizontalHeaderItem(position, _item(name, name))
            self.setVerticalHeaderItem(position, _item(name, name))
        for (row, column), value in np.ndenumerate(values):
            if not np.isnan(value):
                tip = f"{names[row]} × {names[column]}: {value:.4f}"
                item = _item(f"{round(value, 2) + 0:.2f}", tip)
                full = _POSITIVE if value > 0 else _NEGATIVE
                item.setBackground(QColor(*(255 + (full - 255) * abs(value)).astype(int).tolist()))
                item.setForeground(QColor("black"))
                self.setItem(row, column, item)


def _item(text: str, tip: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(tooltip(tip))
    item.setTextAlignment(Qt.AlignCenter)
    return item
