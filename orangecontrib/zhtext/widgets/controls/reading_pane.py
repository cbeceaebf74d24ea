"""Documents to read beside a map: those selected, found, most alike, or with no place."""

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
from ...figures.colouring import Colouring
from ...steps.similarity import Similar, Similarity
from ...tables.documents import Documents
from ...tables.excerpts import Mark
from ..base.jobs import SideJob
from .document_list import DocumentList, Reading

SELECTED, FOUND, UNPLACED, SIMILAR = range(4)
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
    similar_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.search = _SearchBox(
            placeholderText=_("A word, or a whole sentence"), clearButtonEnabled=True
        )
        self.search.setToolTip(_("Press Enter to select the documents that were found."))
        hint = QPalette()  # Orange's dark theme leaves this role black
        hint.setBrush(QPalette.PlaceholderText, hint.brush(QPalette.Disabled, QPalette.Text))
        self.search.setPalette(hint)
        pause = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        pause.timeout.connect(self.query_changed)
        self.query_changed.connect(lambda: self.compare_with(self.search.text().strip()))
        self.search.textChanged.connect(lambda: pause.start())

        self._titles = (_("Selected: {:,}"), _("Found: {:,}"), _("Not on the map: {:,}"))
        self._lists = [np.arange(0)] * len(self._titles)
        self.tabs = QTabBar(expanding=False, drawBase=False)
        for title in self._titles:
            self.tabs.addTab(title)
        self.tabs.addTab(_("Similar"))
        self.tabs.setTabVisible(SIMILAR, False)
        self._documents: Documents | None = None
        self._like: int | str = ""
        self._similar: Similar | None = None
        self.comparing = SideJob(self, self._show_similar)
        self.tabs.currentChanged.connect(self._show_list)
        self.list = DocumentList()
        self.list.heading.hide()
        self.list.linked.connect(partial(self.compare_with, bring_up=True))

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for part in (self.search, self.tabs, self.list):
            layout.addWidget(part)
        self.set_documents(None, None)
        for tab in (SELECTED, FOUND, UNPLACED):
            self.set_rows(tab, np.arange(0))

    def set_documents(self, documents: Documents | None, colouring: Colouring | None) -> None:
        before, self._documents, self._colouring = self._documents, documents, colouring
        if documents is not before:
            self._similarity = None if documents is None else Similarity(documents)
            self.compare_with(self.search.text().strip())
        self._show_list()

    def compare_with(self, like: int | str, bring_up: bool = False) -> None:
        """A row or a sentence. Nothing is compared until the tab is opened."""
        self.comparing.cancel()
        self._like, self._similar = like, None
        self._offer_tab(SIMILAR, like != "" and self._has_text())
        if bring_up:
            self.tabs.setCurrentIndex(SIMILAR)
        self._show_list()

    def similar_rows(self) -> np.ndarray | None:
        """Those on the Similar tab, while it is open."""
        is_shown = self._similar is not None and self.tabs.currentIndex() == SIMILAR
        return self._similar.rows if self._similar and is_shown else None

    def _offer_tab(self, tab: int, offered: bool) -> None:
        # Told what is so already, Qt forgets that a hidden tab bar has yet to be laid out.
        if offered != self.tabs.isTabVisible(tab):
            self.tabs.setTabVisible(tab, offered)
        if not self.tabs.isTabVisible(self.tabs.currentIndex()):
            self.tabs.setCurrentIndex(SELECTED)

    def _has_text(self) -> bool:
        return self._documents is not None and bool(self._documents.text_columns)

    def set_rows(self, tab: int, rows: np.ndarray, bring_up: bool = False) -> None:
        self._lists[tab] = rows
        self.tabs.setTabText(tab, self._titles[tab].format(len(rows)))
        searching = tab == FOUND and bool(self.search.text().strip())
        self._offer_tab(tab, tab == SELECTED or searching or len(rows) > 0)
        # A sentence is seldom found word for word.
        shown = SIMILAR if searching and not len(rows) and self._has_text() else tab
        if bring_up and self.tabs.isTabVisible(shown):
            self.tabs.setCurrentIndex(shown)
        self._show_list()

    def _show_list(self) -> None:
        tab, documents = self.tabs.currentIndex(), self._documents
        self.list.heading.setVisible(tab == SIMILAR)
        self.similar_changed.emit()
        if documents is None:
            self.list.show_hint()
        elif tab == SIMILAR:
            self._list_similar(documents)
        elif len(rows := self._lists[tab]) and tab == FOUND:
            marks = partial(documents.marks, words=self.search.text().split(), anywhere=True)
            self.list.show_documents(self._reading(rows, marks))
        elif len(rows):
            reading = self._reading(rows, documents.strongest_marks)
            self.list.show_documents(replace(reading, from_start=True))
        elif tab == FOUND:
            self.list.show_hint(_("No document has that word."))
        else:
            self.list.show_hint(
                _("Click a label or a point, or drag over the map, to read the documents here."),
                _("Double-click a label to rename it."),
            )

    def _reading(self, rows: np.ndarray, marks: Callable[[int], Iterable[Mark]]) -> Reading:
        assert self._documents is not None and self._colouring is not None
        reading = map_reading(self._documents, rows, self._colouring, marks)
        return replace(reading, link=_("More like this") if self._has_text() else "")

    def _list_similar(self, documents: Documents) -> None:
        found, like, similarity = self._similar, self._like, self._similarity
        if found is None:
            self.list.show_hint(_("Comparing…"))
            if similarity is not None and self.comparing.task is None:
                self.comparing.run(lambda _progress: similarity.to(like))
        elif len(found.rows):
            reading = self._reading(found.rows, partial(documents.marks, words=found.words))
            cosines = dict(zip(found.rows.tolist(), found.cosines.tolist(), strict=True))

            def tag(row: int) -> tuple[str, str]:
                return _("similarity {:.2f}").format(cosines[row]), reading.tag(row)[1]

            name = like if isinstance(like, str) else f"#{like + 1}"
            self.list.show_documents(replace(reading, tag=tag), _("Like {}").format(name))
        else:
            self.list.show_hint(_("No document has anything in common with that."))

    def _show_similar(self, found: Similar | None) -> None:
        if found is None:  # the widget shows why
            self.list.show_hint()
        else:
            self._similar = found
            self._show_list()
