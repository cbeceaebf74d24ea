"""A list of items to tick."""

from collections.abc import Container, Mapping

from AnyQt.QtCore import QSignalBlocker, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QPalette
from AnyQt.QtWidgets import QListWidget, QListWidgetItem


class TickList(QListWidget):
    """Shows labels and answers with their keys."""

    toggled = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__(selectionMode=QListWidget.NoSelection, uniformItemSizes=True)
        self._keys: list[str] = []
        self.itemChanged.connect(self._announce)

    def show_items(self, labels: Mapping[str, str], ticked: Container[str]) -> None:
        self.clear()
        self._keys = list(labels)
        for key, text in labels.items():
            item = QListWidgetItem(text)
            item.setCheckState(Qt.Checked if key in ticked else Qt.Unchecked)
            self.addItem(item)

    def ticked(self) -> list[str]:
        states = (self.item(row).checkState() for row in range(self.count()))
        return [key for key, state in zip(self._keys, states, strict=True) if state == Qt.Checked]

    def tick(self, key: str, on: bool = True) -> None:
        """Do what a click on that item's box does."""
        self.item(self._keys.index(key)).setCheckState(Qt.Checked if on else Qt.Unchecked)

    def dim(self, keys: Container[str]) -> None:
        """Shows these in grey. They can still be ticked."""
        grey = self.palette().brush(QPalette.Disabled, QPalette.Text)
        with QSignalBlocker(self):
            for row, key in enumerate(self._keys):
                self.item(row).setData(Qt.ForegroundRole, grey if key in keys else None)

    def _announce(self, item: QListWidgetItem) -> None:
        self.toggled.emit(self._keys[self.row(item)], item.checkState() == Qt.Checked)
