"""Every use of a word, a line each, under the name of its document."""

import html
from collections import Counter

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QGridLayout, QLabel, QSizePolicy, QTextBrowser, QWidget
from Orange.data import Table

from ...core.runtime.i18n import _
from ...steps.keyword_result import uses_in_documents
from .document_list import marked
from .pager import Pager
from .plain_text import label

PAGE = 100
_LONGEST_NAME = 60
_NAME = "<tr><td colspan=3><b>{}</b> ({:,})</td></tr>"
_LINE = (
    "<tr style='white-space: pre'><td><small>{} </small></td>"
    "<td align=right>{}</td><td>{}{}</td></tr>"
)


class Concordance(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading = QLabel(textFormat=Qt.PlainText)
        self.heading.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Preferred)
        self.note = label()
        self.browser = QTextBrowser(openLinks=False)
        self.pager = Pager(PAGE)
        self.pager.turned.connect(self._turn_to)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.heading, 0, 0)
        layout.addWidget(self.pager, 0, 1)
        layout.addWidget(self.note, 1, 0, 1, 2)
        layout.addWidget(self.browser, 2, 0, 1, 2)
        layout.setColumnStretch(0, 1)
        self.show_lines("", None)

    def show_lines(self, word: str, lines: Table | None, note: str = "") -> None:
        """`lines` is what `KeywordsResult.in_context` gives."""
        self._rows = [] if lines is None else lines.get_column("row").astype(int).tolist()
        self._lines = [] if lines is None else lines.metas
        self._uses = Counter(self._rows)
        counts = uses_in_documents(len(self._rows), len(self._uses))
        hint = _("Click a word to see it in context.")
        self.heading.setText(hint if lines is None else f"“{word}” · {counts}")
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        shown = self.pager.show_page(page, len(self._rows))
        parts, previous = [], None
        for row, line in zip(self._rows[shown], self._lines[shown], strict=True):
            name, before, word, after = line
            # A post with no name has only its number, which needs no line of its own.
            number = name if name == f"#{row}" else ""
            if row != previous and not number:
                parts.append(_NAME.format(html.escape(name[:_LONGEST_NAME]), self._uses[row]))
            parts.append(
                _LINE.format(number, html.escape(before), marked(word), html.escape(after))
            )
            previous = row
        self.browser.setHtml(f"<table>{''.join(parts)}</table>")
