"""A box that opens over a label, to type its new name."""

from AnyQt.QtCore import QPoint, Qt, Signal
from AnyQt.QtGui import QFocusEvent, QKeyEvent
from AnyQt.QtWidgets import QLineEdit, QWidget

from ...core.runtime.i18n import _

_WIDTH = 200


class NameEditor(QLineEdit):
    """Enter or a click elsewhere takes the name, and Esc leaves the old one."""

    renamed = Signal(int, str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, placeholderText=_("Empty: the found name"))
        self.setFixedWidth(_WIDTH)
        self.dismiss()

    def open(self, label: int, name: str, centre: QPoint) -> None:
        self._label: int | None = label
        self._old_name = name
        self.setText(name)
        self.selectAll()
        self.adjustSize()
        corner = centre - self.rect().center()
        self.move(max(0, min(corner.x(), self.parent().width() - _WIDTH)), max(0, corner.y()))
        self.show()
        self.setFocus()

    def dismiss(self) -> None:
        self._label = None
        self.hide()

    def _finish(self) -> None:
        label = self._label
        self.dismiss()
        if label is not None and self.text() != self._old_name:
            self.renamed.emit(label, self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Passed on, these keys would press the window's default button, or close it.
        if event.key() in (Qt.Key_Return, Qt.Key_Enter):
            self._finish()
        elif event.key() == Qt.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.PopupFocusReason:  # its own menu, with Paste
            self._finish()
