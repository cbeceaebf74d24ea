"""Documents to read beside a map: those selected, those found, and those with no place."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np
from AnyQt.QtCore import Qt, QTimer, Signal
from AnyQt.QtGui import QKeyEvent, QPalette
from AnyQt.QtWidgets import (
    QLineEdit,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from ...core.runtime.i18n import _
from ...tables.documents import Documents
from ...tables.excerpts import Mark
from ..plots.colouring import Colouring
from .document_list import DocumentList, Reading

SELECTED, FOUND, UNPLACED = range(3)
_TYPING_MILLISECONDS = 150


def map_reading(
    documents: Documents,
    rows: np.ndarray,
    colouring: Colouring,
    marks: Callable[[int], Iterable[Mark]] = lambda _row: (),
) -> Reading:
    """Each row under its entry in the legend."""

    def tag(row: int) -> tuple[str, str]:
        code = colouring.codes[row]
        return colouring.names[code] if colouring.names else "", colouring.colours[code]

    return Reading(documents, rows, marks, tag)


class _SearchBox(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key_Return, Qt.Key_Enter):
            event.accept()  # or the dialog would also press its default button


class ReadingPane(QWidget):
    query_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.search = _SearchBox(placeholderText=_("Search for a word"), clearButtonEnabled=True)
        self.search.setToolTip(_("Press Enter to select the documents that were found."))
        hint = QPalette()  # Orange's dark theme leaves this role black
        hint.setBrush(QPalette.PlaceholderText, hint.brush(QPalette.Disabled, QPalette.Text))
        self.search.setPalette(hint)
        pause = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        pause.timeout.connect(self.query_changed)
        self.search.textChanged.connect(lambda: pause.start())

        self._titles = (_("Selected: {:,}"), _("Found: {:,}"), _("Not placed: {:,}"))
        self._lists = [np.arange(0)] * len(self._titles)
        self.tabs = QTabBar(expanding=False, drawBase=False)
        for title in self._titles:
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._show_list)
        self.list = DocumentList()
        self.list.heading.hide()

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for part in (self.search, self.tabs, self.list):
            layout.addWidget(part)
        self.set_documents(None, None)
        for tab in (SELECTED, FOUND, UNPLACED):
            self.set_rows(tab, np.arange(0))

    def set_documents(self, documents: Documents | None, colouring: Colouring | None) -> None:
        self._documents, self._colouring = documents, colouring
        self._show_list()

    def set_rows(self, tab: int, rows: np.ndarray, bring_up: bool = False) -> None:
        self._lists[tab] = rows
        self.tabs.setTabText(tab, self._titles[tab].format(len(rows)))
        searching = tab == FOUND and bool(self.search.text().strip())
        self.tabs.setTabVisible(tab, tab == SELECTED or searching or len(rows) > 0)
        if not self.tabs.isTabVisible(self.tabs.currentIndex()):
            self.tabs.setCurrentIndex(SELECTED)
        if bring_up and self.tabs.isTabVisible(tab):
            self.tabs.setCurrentIndex(tab)
        self._show_list()

    def _show_list(self) -> None:
        tab, documents, colouring = self.tabs.currentIndex(), self._documents, self._colouring
        rows, query = self._lists[tab], self.search.text().split()
        if documents is None or colouring is None:
            self.list.show_hint()
        elif len(rows) and tab == FOUND:
            marks = partial(documents.marks, words=query, anywhere=True)
            self.list.show_documents(map_reading(documents, rows, colouring, marks))
        elif len(rows):
            reading = map_reading(documents, rows, colouring, documents.strongest_marks)
            self.list.show_documents(replace(reading, from_start=True))
        elif tab == FOUND:
            self.list.show_hint(_("No document has that word."))
        else:
            self.list.show_hint(
                _("Click a label or a point, or drag over the map, to read the documents here."),
                _("Double-click a label to rename it."),
            )
