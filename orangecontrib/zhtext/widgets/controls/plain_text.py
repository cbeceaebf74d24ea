"""Qt reads anything that looks like HTML as HTML; these keep users' text as text."""

import html

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QLabel

TOOLTIP_CHARACTERS = 500


def tooltip(text: str) -> str:
    shown = text if len(text) <= TOOLTIP_CHARACTERS else text[:TOOLTIP_CHARACTERS] + "…"
    return f"<p>{html.escape(shown)}</p>"


def label(text: str = "") -> QLabel:
    return QLabel(text, textFormat=Qt.PlainText, wordWrap=True)
