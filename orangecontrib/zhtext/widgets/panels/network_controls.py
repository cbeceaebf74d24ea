"""The controls of Word Network."""

from typing import Any

from AnyQt.QtCore import QTimer
from AnyQt.QtWidgets import QLineEdit
from Orange.widgets import gui

from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import _
from ...steps.word_links import WINDOW, WordNetwork
from ..controls.key_combo import KeyCombo
from ..controls.option_controls import OptionForm
from ..controls.word_editor import WordEditor

FREQUENT, OWN, KEYWORDS = "frequent", "own", "keywords"
_TYPING_MILLISECONDS = 700


class NetworkControls:
    def __init__(self, widget: Any) -> None:
        self._widget, area = widget, widget.controlArea
        self.typing = QTimer(widget, singleShot=True, interval=_TYPING_MILLISECONDS)
        self.typing.timeout.connect(self._changed)
        self.frequent, self.links = (
            OptionForm(widget, WordNetwork, self._changed) for _form in range(2)
        )

        box = gui.vBox(area, _("Words"))
        sources = {
            FREQUENT: _("The most common words"),
            KEYWORDS: _("The authors' keywords"),
            OWN: _("My own words or names"),
        }
        self.source = KeyCombo(widget, "source", sources, self._changed)
        box.layout().addWidget(self.source)
        self._frequent_box = gui.widgetBox(box, orientation=self.frequent)
        self.frequent.add("top")
        self.without = QLineEdit(widget.without, placeholderText=_("Such as: 酒店 感觉"))
        self.without.textChanged.connect(self._store_without)
        self.frequent.addRow(_("Leave out"), self.without)
        self.frequent.add("negation")
        hint = _("A line for each, with its other names:\n宝玉 宝二爷\n黛玉 林妹妹 林姑娘")
        self.editor = WordEditor(widget, "own_words", _("One a line"), hint, self.typing.start)
        self.editor.setMinimumHeight(190)
        box.layout().addWidget(self.editor)

        gui.widgetBox(area, _("Links"), orientation=self.links)
        self.links.add("within", window="window_size")
        self.links.add("measure", "drawn")
        self.links.fold("chance", "least")
        self._show_needed()

    def step(self) -> WordNetwork:
        widget, options = self._widget, self.links.values()
        if widget.source != OWN:
            options |= self.frequent.values()
            return WordNetwork(
                without=widget.without, keywords=widget.source == KEYWORDS, **options
            )
        if not widget.own_words.strip():
            raise ZhTextError(_("Type or import your words, one a line."))
        return WordNetwork(words=self.editor.lines(), **options)

    def described(self) -> list[tuple[str, str]]:
        """For a report. The figure's caption says in what the words occur together."""
        widget = self._widget
        words = [*self.frequent.described(), (_("Leave out"), widget.without or _("none"))]
        if widget.source == KEYWORDS:
            words.insert(0, (_("Words"), self.source.currentText()))
        if widget.source == OWN:
            words = [(self.source.currentText(), "; ".join(self.editor.lines()))]
        return words + self.links.described(["measure", "drawn", "chance", "least"])

    def _store_without(self, text: str) -> None:
        self._widget.without = text
        self.typing.start()

    def _changed(self) -> None:
        self.typing.stop()
        self._show_needed()
        self._widget.commit.deferred()

    def _show_needed(self) -> None:
        self._frequent_box.setVisible(self._widget.source != OWN)
        self.editor.setVisible(self._widget.source == OWN)
        in_texts = self._widget.source != KEYWORDS
        self.frequent.show_option("negation", in_texts)
        self.links.show_option("within", in_texts)
        self.links.show_option("window", in_texts and self._widget.within == WINDOW)
