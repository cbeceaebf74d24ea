"""Buttons that turn the pages of a long list."""

from AnyQt.QtCore import Qt, Signal
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QToolButton, QWidget

from ...core.runtime.i18n import _


class Pager(QWidget):
    turned = Signal(int)

    def __init__(self, page_length: int) -> None:
        super().__init__()
        self._length, self._page = page_length, 0
        self.back = QToolButton(arrowType=Qt.LeftArrow, toolTip=_("Previous page"))
        self.forward = QToolButton(arrowType=Qt.RightArrow, toolTip=_("Next page"))
        self.back.clicked.connect(lambda: self.turned.emit(self._page - 1))
        self.forward.clicked.connect(lambda: self.turned.emit(self._page + 1))
        self._position = QLabel(alignment=Qt.AlignCenter)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for part in (self.back, self._position, self.forward):
            layout.addWidget(part)

    def show_page(self, page: int, items: int) -> slice:
        """Which of the list's items are on that page."""
        self._page, pages = page, -(-items // self._length)
        self.back.setEnabled(page > 0)
        self.forward.setEnabled(page + 1 < pages)
        self._position.setText(f"{page + 1} / {pages}" if pages else "")
        return slice(page * self._length, (page + 1) * self._length)
