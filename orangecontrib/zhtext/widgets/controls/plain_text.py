"""Qt reads anything that looks like HTML as HTML; these keep users' text as text."""

import html

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QLabel

from ...tables.excerpts import opening

TOOLTIP_CHARACTERS = 500


def tooltip(text: str) -> str:
    return f"<p>{html.escape(opening(text, TOOLTIP_CHARACTERS))}</p>"


def label(text: str = "") -> QLabel:
    return QLabel(text, textFormat=Qt.PlainText, wordWrap=True)
