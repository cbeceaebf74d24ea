"""The phrases that many texts repeat, to tick for removal."""

from collections.abc import Sequence
from functools import partial

from AnyQt.QtWidgets import QGridLayout, QWidget

from ...core.runtime.i18n import _
from ...steps.token_views import FormPhrase
from ..controls.plain_text import label
from ..controls.tick_list import TickList
from ..controls.word_editor import WordEditor


class PhraseOffers(QWidget):
    """A tick writes the phrase into an editor, where the setting is kept."""

    def __init__(self, remove: WordEditor, cut_off: WordEditor) -> None:
        super().__init__()
        self._found: Sequence[FormPhrase] = ()
        self.hint, self.remove, self.cut_off = label(), TickList(), TickList()
        self._editors = {self.remove: remove, self.cut_off: cut_off}
        layout = QGridLayout(self)
        layout.addWidget(self.hint, 0, 0, 1, 2)
        titles = _("Remove the phrase only"), _("Remove it and all that follows")
        for column, (ticks, editor) in enumerate(self._editors.items()):
            layout.addWidget(label(titles[column]), 1, column)
            layout.addWidget(ticks, 2, column)
            ticks.toggled.connect(editor.set_listed)
            editor.edit.textChanged.connect(partial(self._follow, ticks))

    def show_phrases(self, found: Sequence[FormPhrase]) -> None:
        self._found = found
        line = _("{phrase}    (texts: {count:,})")
        labels = {each.phrase: line.format(phrase=each.phrase, count=each.texts) for each in found}
        for ticks, editor in self._editors.items():
            ticks.show_items(labels, editor.lines())
        self.hint.setText(
            _("Many texts repeat these. Tick those that a form or a shop wrote, not the author.")
            if found
            else _("No repeated phrases were found. You can type your own in the Phrases tab.")
        )

    def _follow(self, ticks: TickList) -> None:
        listed = self._editors[ticks].lines()
        for each in self._found:
            ticks.tick(each.phrase, each.phrase in listed)
