"""The words of the chosen code: those found in the texts, and those worth adding."""

from AnyQt.QtCore import Signal
from AnyQt.QtWidgets import QGridLayout, QPushButton, QWidget

from ...core.runtime.i18n import _
from ...steps.code_review import Lead, Review
from ..controls.listing_view import ListingView
from ..controls.plain_text import label


class CodeWords(QWidget):
    chosen = Signal(object)
    """The lead whose documents are to be read."""
    added = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.found, self.suggested = ListingView(), ListingView()
        self._titles = {self.found: label(_("Found in the texts")), self.suggested: label()}
        self._leads: dict[ListingView, list[Lead]] = {}
        self._addable: list[Lead] = []
        self._lead: Lead | None = None
        self.add_button = QPushButton(autoDefault=False, clicked=self._add)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for column, (view, title) in enumerate(self._titles.items()):
            view.setSelectionMode(ListingView.SingleSelection)
            view.selectionModel().selectionChanged.connect(lambda *_, view=view: self._choose(view))
            view.doubleClicked.connect(self._add)
            layout.addWidget(title, 0, column)
            layout.addWidget(view, 1, column)
        layout.addWidget(self.add_button, 2, 0, 1, 2)
        self.show_review(None)

    def show_review(self, review: Review | None) -> None:
        shown = review or Review("", [], [], [])
        found, is_code = shown.counted + shown.left_out, bool(shown.code)
        self._leads = {self.found: found, self.suggested: shown.suggested}
        self._addable = shown.left_out + shown.suggested
        words = [lead.text for lead in shown.counted]
        words += (_("{} (left out)").format(lead.text) for lead in shown.left_out)
        self.found.show_columns(_columns(found, _("Documents")) | {_("Word"): words})
        heading = _("Would add") if is_code else _("Documents")
        self.suggested.show_columns(_columns(shown.suggested, heading))
        self.found.setVisible(is_code)
        self._titles[self.found].setVisible(is_code)
        self._titles[self.suggested].setText(
            _("Related words") if is_code else _("Frequent words in the documents with no code")
        )
        self.add_button.setText(
            _("Add the word to this code") if is_code else _("Make the word a new code")
        )
        self.forget_choice()

    def forget_choice(self) -> None:
        self._lead = None
        self.add_button.setEnabled(False)
        for view in self._titles:
            view.clearSelection()

    def _choose(self, view: ListingView) -> None:
        for row in view.selected_rows():
            (self.suggested if view is self.found else self.found).clearSelection()
            self._lead = self._leads[view][row]
            self.add_button.setEnabled(any(lead is self._lead for lead in self._addable))
            self.chosen.emit(self._lead)

    def _add(self) -> None:
        if self._lead is not None and self.add_button.isEnabled():
            word = self._lead.text
            self.forget_choice()
            self.added.emit(word)


def _columns(leads: list[Lead], heading: str) -> dict[str, list]:
    return {_("Word"): [lead.text for lead in leads], heading: [len(lead.rows) for lead in leads]}
