"""Documents to read, a page at a time, with the stretches that matter marked."""

import html
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from AnyQt.QtCore import Qt, Signal
from AnyQt.QtWidgets import QGridLayout, QLabel, QSizePolicy, QTextBrowser, QWidget

from ...core.runtime.i18n import _
from ...tables.documents import Documents
from ...tables.excerpts import YELLOW, Mark, excerpt
from ..base.jobs import SideJob
from .pager import Pager

PAGE = 25
_PAGE_CHARACTERS = 20_000
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Reading:
    """What to list. Its functions take a row, and are called in a thread for a page's rows."""

    documents: Documents
    rows: np.ndarray | Sequence[int]
    marks: Callable[[int], Iterable[Mark]] = lambda _row: ()
    tag: Callable[[int], tuple[str, str]] = lambda _row: ("", "")
    """A few words after the row's number, and the colour of a dot before it; either may be ""."""
    from_start: bool = False
    """Otherwise a text that is too long is shown around its marks."""
    link: str = ""
    """The text of a link beside each row's number."""

    def html(self, row: int, most: int) -> str:
        """Up to `most` characters of a row's text."""
        text, (tag, colour) = self.documents.texts().originals[row], self.tag(row)
        parts = excerpt(text, self.marks(row), most, self.from_start)
        body = "".join(marked(part, on) if on else html.escape(part) for part, on in parts)
        dot = f"<span style='color: {colour}'>●</span> " if colour else ""
        title = self.documents.names[row][:_LONGEST_NAME]
        title = "" if text.startswith(title) else html.escape(title)
        link = f" <a href='{row}'>{html.escape(self.link)}</a>" if self.link else ""
        head = f"{dot}<small>#{row + 1} {html.escape(tag)} <b>{title}</b>{link}</small>"
        return "<p>{}<br>{}</p>".format(head, body.replace("\n", "<br>"))


def marked(text: str, colour: str = YELLOW) -> str:
    return f"<span style='background-color: {colour}; color: black'>{html.escape(text)}</span>"


class DocumentList(QWidget):
    linked = Signal(int)
    """The row whose link was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.reading: Reading | None = None
        self.heading = QLabel(textFormat=Qt.PlainText)
        self.heading.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Preferred)
        self.browser = QTextBrowser(openLinks=False)
        self.browser.anchorClicked.connect(lambda url: self.linked.emit(int(url.toString())))
        self.pager = Pager(PAGE)
        self.pager.turned.connect(self._turn_to)
        self.turning = SideJob(self, lambda page: self.browser.setHtml(page or ""))
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.heading, 0, 0)
        layout.addWidget(self.pager, 0, 1)
        layout.addWidget(self.browser, 1, 0, 1, 2)
        layout.setColumnStretch(0, 1)
        self.show_hint()

    def show_documents(self, reading: Reading, about: str = "") -> None:
        """The heading is `about` and the number of documents."""
        count = _("Documents: {:,}").format(len(reading.rows))
        self.heading.setText(f"{count} · {about}" if about else count)
        self.reading = reading
        self._turn_to(0)

    def show_hint(self, *paragraphs: str) -> None:
        """In the place of documents."""
        self.heading.clear()
        self.reading = None
        self._turn_to(0)
        self.browser.setHtml("".join(f"<p>{html.escape(each)}</p>" for each in paragraphs))

    def _turn_to(self, page: int) -> None:
        reading = self.reading
        shown = self.pager.show_page(page, 0 if reading is None else len(reading.rows))
        self.turning.run(None)
        if reading is not None and len(rows := reading.rows[shown]):
            most = _PAGE_CHARACTERS // len(rows)
            self.turning.run(lambda _progress: "".join(reading.html(row, most) for row in rows))
