"""The tabs of controls in Chinese Tokenizer."""

from functools import partial
from typing import Any

from AnyQt.QtWidgets import QSizePolicy
from Orange.widgets import gui

from ...core.runtime.i18n import _
from ...core.runtime.options import declared
from ...core.tokenizing.parts_of_speech import KINDS
from ...steps import Tokenize
from ..controls.option_controls import OptionForm, option_control
from ..controls.plain_text import label
from ..controls.tick_list import TickList
from ..controls.word_editor import WordEditor

OPTIONS = declared(Tokenize)
SWITCHES = [name for name, option in OPTIONS.items() if isinstance(option.default, bool)]
CLEANING = [name for name in SWITCHES if name != "keep_negations"]


class TokenizerTabs:
    """Edits the settings of `widget`, and calls its `changed`, or `typed` for each keystroke."""

    def __init__(self, widget: Any) -> None:
        self._widget = widget
        self.tabs = gui.tabWidget(widget.controlArea)
        self.tabs.setSizePolicy(QSizePolicy.Preferred, QSizePolicy.Expanding)
        self.tabs.setUsesScrollButtons(False)
        self._add_text(gui.createTabPage(self.tabs, _("Text")))
        self._add_cleaning(gui.createTabPage(self.tabs, _("Cleaning")))
        self._add_phrases(gui.createTabPage(self.tabs, _("Phrases")))
        self._add_word_lists(gui.createTabPage(self.tabs, _("Word Lists")))
        self._add_kinds(gui.createTabPage(self.tabs, _("Parts of Speech")))

    def _add_text(self, page: Any) -> None:
        widget = self._widget
        self.columns = TickList()
        self.columns.toggled.connect(lambda: widget.choose_columns(self.columns.ticked()))
        page.layout().addWidget(label(_("Columns to cut")))
        page.layout().addWidget(self.columns, 1)
        form = OptionForm(widget, Tokenize, widget.changed)
        form.fold("mode", "engine").rows.setRowWrapPolicy(OptionForm.WrapAllRows)
        self.mode, self.engine = form.controls["mode"], form.controls["engine"]
        page.layout().addLayout(form)

    def _add_cleaning(self, page: Any) -> None:
        widget = self._widget
        form = OptionForm(widget, Tokenize, widget.changed)
        form.add(*CLEANING, "min_length")
        page.layout().addLayout(form)
        page.layout().addWidget(label(_("The text column itself is never changed.")))
        gui.rubber(page)

    def _add_phrases(self, page: Any) -> None:
        self.remove_phrases = self._add_editor(
            page, "remove_phrases", _("Phrases to remove"), _("One a line: 外形外观：")
        )
        self.cut_off_at = self._add_editor(
            page, "cut_off_at", _("Cut each text off at"), _("One a line: 宾馆反馈")
        )

    def _add_editor(self, page: Any, setting: str, title: str, hint: str) -> WordEditor:
        editor = WordEditor(self._widget, setting, title, hint, self._widget.typed)
        page.layout().addWidget(editor)
        return editor

    def _add_word_lists(self, page: Any) -> None:
        widget, editor = self._widget, partial(self._add_editor, page)
        self.user_words = editor(
            "user_words", _("Dictionary"), _("Words to keep whole, one a line: 数字游民")
        )
        self.synonyms = editor("synonyms", _("Synonyms"), _("One rule a line: 北大 = 北京大学"))
        self.stop_words = editor("stop_words", _("Stop words"), _("Your own words to remove"))
        page.layout().addWidget(
            option_control(widget, OPTIONS["keep_negations"], "keep_negations", widget.changed)
        )
        gui.checkBox(
            page,
            widget,
            "default_stop_words",
            _("Remove common words (的, 非常), except:"),
            callback=widget.changed,
        )
        self.keep_words = gui.lineEdit(page, widget, "keep_words", callback=widget.changed)
        self.keep_words.setPlaceholderText(_("Words to keep, separated by spaces"))

    def _add_kinds(self, page: Any) -> None:
        widget = self._widget
        gui.checkBox(
            page, widget, "show_kinds", _("Show them in the preview"), callback=widget.show_preview
        )
        switch = gui.checkBox(
            page, widget, "filter_kinds", _("Keep only these:"), callback=widget.changed
        )
        self.kinds = TickList()
        self.kinds.show_items(KINDS, widget.kinds)
        self.kinds.setEnabled(widget.filter_kinds)
        self.kinds.toggled.connect(self._store_kinds)
        switch.toggled.connect(self.kinds.setEnabled)
        page.layout().addWidget(self.kinds)

    def _store_kinds(self) -> None:
        self._widget.kinds = self.kinds.ticked()
        self._widget.changed()
