"""A sortable view of rows that shows users' text as text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from AnyQt.QtCore import QAbstractTableModel, QModelIndex, Qt
from AnyQt.QtWidgets import QTableView

from ...steps.shown_tables import shown
from .plain_text import tooltip
from .table_export import TableExport

_ROOT = QModelIndex()
_CELL_CHARACTERS = 300
_WIDEST_COLUMN = 600


class ColumnsModel(QAbstractTableModel):
    """Reads from whole columns, so that 100,000 rows cost nothing until they are scrolled to."""

    def __init__(self) -> None:
        super().__init__()
        self.headers: list[str] = []
        self.columns: list[Sequence[Any]] = []
        self.order = np.arange(0)

    def set_columns(self, columns: dict[str, Any]) -> None:
        self.beginResetModel()
        self.headers, self.columns = list(columns), list(columns.values())
        self.order = np.arange(len(self.columns[0]) if columns else 0)
        self.endResetModel()

    def content(self) -> tuple[dict[str, Sequence[Any]], list[int]]:
        return dict(zip(self.headers, self.columns, strict=True)), self.order.tolist()

    def rowCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Any, role: int = Qt.DisplayRole) -> Any:
        if role == Qt.DisplayRole and orientation == Qt.Horizontal:
            return self.headers[section]
        return None

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        value = self.columns[index.column()][self.order[index.row()]]
        is_text = isinstance(value, str)
        if role == Qt.DisplayRole:
            return shown(value)[:_CELL_CHARACTERS]
        if role == Qt.ToolTipRole and is_text:
            return tooltip(value)
        if role == Qt.TextAlignmentRole:
            return Qt.AlignVCenter | (Qt.AlignLeft if is_text else Qt.AlignRight)
        return None

    def sort(self, column: int, order: Any = Qt.AscendingOrder) -> None:
        if not 0 <= column < len(self.columns):
            return
        self.beginResetModel()
        values = self.columns[column]
        descending = order == Qt.DescendingOrder
        if len(values) and isinstance(values[0], str):
            rows = sorted(range(len(values)), key=values.__getitem__, reverse=descending)
            self.order = np.array(rows)
        else:
            numbers = np.asarray(values, dtype=float)
            self.order = np.argsort(-numbers if descending else numbers, kind="stable")
        self.endResetModel()


class ListingView(QTableView):
    def __init__(self) -> None:
        super().__init__(
            selectionBehavior=QTableView.SelectRows,
            alternatingRowColors=True,
            showGrid=False,
            wordWrap=False,
        )
        self.setModel(ColumnsModel())
        self.model().setParent(self)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setResizeContentsPrecision(50)
        header.setSortIndicator(-1, Qt.AscendingOrder)
        self.setSortingEnabled(True)
        self.export = TableExport(self, self.model().content)

    def show_columns(self, columns: dict[str, Any]) -> None:
        """Headers with their lists or arrays; an empty dict clears the view.

        Give numbers as numbers, and percentages as `Share`s, so that they are saved as such.
        """
        self.model().set_columns(columns)
        header = self.horizontalHeader()
        self.model().sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        # Numbers are set flush right, so in a stretched column they would stray from their row.
        last: Sequence[Any] = next(reversed(columns.values()), [])
        ends_in_text = len(last) > 0 and isinstance(last[0], str)
        header.setStretchLastSection(ends_in_text)
        for column in range(len(columns) - ends_in_text):
            fitting = max(self.sizeHintForColumn(column), header.sectionSizeHint(column))
            self.setColumnWidth(column, min(fitting, _WIDEST_COLUMN))

    def selected_rows(self) -> list[int]:
        """Positions in the columns as given, whatever the sorting."""
        order = self.model().order
        return [int(order[index.row()]) for index in self.selectionModel().selectedRows()]
