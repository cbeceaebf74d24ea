"""Documents to read beside a map: those selected, those found, and those with no place."""

import html
from collections.abc import Sequence

import numpy as np
from AnyQt.QtCore import Qt, QTimer, Signal
from AnyQt.QtGui import QKeyEvent, QPalette
from AnyQt.QtWidgets import (
    QLineEdit,
    QTabBar,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from ...core.runtime.i18n import _
from ...tables.documents import Documents
from ..base.jobs import SideJob
from ..plots.colouring import Colouring
from .pager import Pager
from .plain_text import TOOLTIP_CHARACTERS

SELECTED, FOUND, UNPLACED = range(3)
PAGE = 25
_PAGE_CHARACTERS = 20_000
_TYPING_MILLISECONDS = 150
_LONGEST_NAME = 60


def marked(text: str) -> str:
    return f"<span style='background-color: #ffe28a; color: black'>{html.escape(text)}</span>"


def document_html(
    documents: Documents,
    row: int,
    colouring: Colouring,
    words: Sequence[str] = (),
    most: int = TOOLTIP_CHARACTERS,
    anywhere: bool = False,
) -> str:
    """A row's legend entry and up to `most` characters of its text, with `words` marked."""
    parts = [
        marked(part) if position % 2 else html.escape(part)
        for position, part in enumerate(documents.passage(row, words, most, anywhere))
    ]
    code = colouring.codes[row]
    name = html.escape(colouring.names[code]) if colouring.names else ""
    dot = f"<span style='color: {colouring.colours[code]}'>●</span>"
    title = documents.names[row][:_LONGEST_NAME]
    title = "" if documents.texts().originals[row].startswith(title) else html.escape(title)
    body = "".join(parts).replace("\n", "<br>")
    return f"<p>{dot} <small>#{row + 1} {name} <b>{title}</b></small><br>{body}</p>"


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
        self.tabs.currentChanged.connect(lambda: self._turn_to(0))
        self.browser = QTextBrowser(openLinks=False)
        self.turning = SideJob(self, lambda page: self.browser.setHtml(page or ""))

        self.pager = Pager(PAGE)
        self.pager.turned.connect(self._turn_to)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for part in (self.search, self.tabs, self.browser, self.pager):
            layout.addWidget(part)
        self.set_documents(None, None)
        for tab in (SELECTED, FOUND, UNPLACED):
            self.set_rows(tab, np.arange(0))

    def set_documents(self, documents: Documents | None, colouring: Colouring | None) -> None:
        self._documents, self._colouring = documents, colouring
        self._turn_to(0)

    def set_rows(self, tab: int, rows: np.ndarray, bring_up: bool = False) -> None:
        self._lists[tab] = rows
        self.tabs.setTabText(tab, self._titles[tab].format(len(rows)))
        searching = tab == FOUND and bool(self.search.text().strip())
        self.tabs.setTabVisible(tab, tab == SELECTED or searching or len(rows) > 0)
        if not self.tabs.isTabVisible(self.tabs.currentIndex()):
            self.tabs.setCurrentIndex(SELECTED)
        if bring_up and self.tabs.isTabVisible(tab):
            self.tabs.setCurrentIndex(tab)
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        tab = self.tabs.currentIndex()
        rows = self._lists[tab][self.pager.show_page(page, len(self._lists[tab]))]
        documents, colouring = self._documents, self._colouring
        self.turning.run(None)
        if documents is None or colouring is None:
            return
        if len(rows):
            query = self.search.text().split() if tab == FOUND else []
            self.turning.run(lambda _progress: _page_html(documents, rows, colouring, query))
        elif tab == FOUND:
            self.browser.setHtml(html.escape(_("No document has that word.")))
        else:
            hints = (
                _("Click a label or a point, or drag over the map, to read the documents here."),
                _("Double-click a label to rename it."),
            )
            self.browser.setHtml("".join(f"<p>{html.escape(hint)}</p>" for hint in hints))


def _page_html(
    documents: Documents, rows: np.ndarray, colouring: Colouring, query: list[str]
) -> str:
    most = _PAGE_CHARACTERS // len(rows)
    strongest = documents.expressions().strongest
    return "".join(
        document_html(documents, row, colouring, query or strongest(row), most, bool(query))
        for row in rows
    )
