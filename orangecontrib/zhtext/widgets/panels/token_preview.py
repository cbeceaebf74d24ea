"""Texts beside their tokens, with the removed ones struck out."""

from html import escape

from AnyQt.QtCore import QPoint, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QPalette
from AnyQt.QtWidgets import QTextBrowser

from ...core.tokenizing.parts_of_speech import KINDS
from ...core.tokenizing.token_filter import REASONS, STRETCH_REASONS
from ...steps.token_views import PreviewRow, PreviewToken

_REMOVED = "color: #888; text-decoration: line-through"


class TokenPreview(QTextBrowser):
    token_menu_requested = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__(openLinks=False, contextMenuPolicy=Qt.CustomContextMenu)
        self.customContextMenuRequested.connect(self._request_menu)
        self.document().setDefaultStyleSheet("a { text-decoration: none }")
        self.tokens: list[PreviewToken] = []

    def show_rows(self, rows: list[PreviewRow], with_kinds: bool) -> None:
        self.tokens = []
        shade = self.palette().color(QPalette.AlternateBase).name()
        lines = []
        for index, row in enumerate(rows):
            more = "…" if row.is_excerpt else ""
            text = escape(row.text).replace("\n", "<br>")
            tokens = "&nbsp; ".join(self._link(token, with_kinds) for token in row.tokens)
            background = f' bgcolor="{shade}"' if index % 2 else ""
            lines.append(
                f'<tr{background}><td style="color: gray; white-space: nowrap">{row.number}</td>'
                f'<td width="36%">{text}{more}</td><td width="58%">{tokens} {more}</td></tr>'
            )
        position = self.verticalScrollBar().value()
        table = f'<table width="100%" cellpadding="5" cellspacing="0">{"".join(lines)}</table>'
        self.setHtml(table if rows else "")
        self.verticalScrollBar().setValue(position)

    def _link(self, token: PreviewToken, with_kind: bool) -> str:
        if why := STRETCH_REASONS.get(token.removed_as or ""):
            # It is no token, so it has no menu.
            return (
                f'<span style="{_REMOVED}; background: rgba(230, 120, 60, 16%)">'
                f'{escape(token.word)}</span><sub style="color: gray">&nbsp;{escape(why)}</sub>'
            )
        self.tokens.append(token)
        if token.removed_as:
            style, tip = _REMOVED, REASONS[token.removed_as]
        else:
            ink = self.palette().color(QPalette.Text).name()
            style = f"color: {ink}; background: rgba(70, 150, 230, 18%)"
            tip = KINDS[token.kind]
        # Word joiners keep a line from breaking inside a word.
        word = (
            "&#8288;".join(map(escape, token.word)) if len(token.word) < 12 else escape(token.word)
        )
        word = f'<span style="{style}">{word}</span>'
        link = f'<a href="{len(self.tokens) - 1}" title="{escape(tip)}">{word}</a>'
        if with_kind and token.removed_as in (None, "part of speech"):
            link += f'<sub style="color: gray">&nbsp;{escape(KINDS[token.kind])}</sub>'
        return link

    def _request_menu(self, point: QPoint) -> None:
        if anchor := self.anchorAt(point):
            self.token_menu_requested.emit(
                self.tokens[int(anchor)], self.viewport().mapToGlobal(point)
            )
