"""One document's terms, with each step from count to weight."""

from AnyQt.QtWidgets import QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from ...core.runtime.i18n import _
from ...core.terms.weighting import IDF_FORMS, NORMS, TF_FORMS
from ...steps.tf_idf import Scheme, TfIdfResult, WorkedExample
from ...tables.shown_names import shown_term
from ..base.jobs import SideJob
from ..controls import plain_text
from ..controls.listing_view import ListingView

_SHOWN_CHARACTERS = 90


def formulas(scheme: Scheme) -> dict[str, str]:
    return {
        _("Weight"): NORMS[scheme.norm],
        "TF": TF_FORMS[scheme.tf].formula,
        "IDF": IDF_FORMS[scheme.idf].formula,
    }


class WorkedExampleView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._result: TfIdfResult | None = None
        self._working_out = SideJob(self, self._show_example)
        self.number = QSpinBox(minimum=1, maximum=1)
        self.number.valueChanged.connect(self._show_document)
        self.sizes, self.tokens = plain_text.label(), plain_text.label()
        self.listing = ListingView()
        chooser = QHBoxLayout()
        chooser.addWidget(plain_text.label(_("Document")))
        chooser.addWidget(self.number)
        chooser.addWidget(self.sizes, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(chooser)
        layout.addWidget(self.tokens)
        layout.addWidget(self.listing, 1)

    def show_result(self, result: TfIdfResult | None) -> None:
        self._result = result
        if result is not None:
            self.number.setMaximum(len(result.documents))
        self._show_document()

    def _show_document(self) -> None:
        result, row = self._result, self.number.value() - 1
        self._working_out.run(
            None if result is None else lambda _progress: result.worked_example(row)
        )

    def _show_example(self, example: WorkedExample | None) -> None:
        if self._result is None or example is None:
            self.sizes.clear()
            self.tokens.clear()
            self.listing.show_columns({})
            return
        model, document = self._result.model, self._result.documents[self.number.value() - 1]
        self.sizes.setText(f"N = {model.corpus_size:,}    L = {example.length:,}")
        tokens = document.replace("\n", " | ")
        self.tokens.setText(tokens[:_SHOWN_CHARACTERS] + "…" * (len(tokens) > _SHOWN_CHARACTERS))
        self.tokens.setToolTip(plain_text.tooltip(tokens))
        self.listing.show_columns(
            {
                _("Term"): list(map(shown_term, example.terms)),
                "n": example.counts,
                "df": example.documents,
                "TF": example.tf,
                "IDF": example.idf,
                "TF × IDF": example.unnormalised,
                _("Weight"): example.weights,
            }
        )
