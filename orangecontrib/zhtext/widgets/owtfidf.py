"""The TF-IDF Matrix widget."""

from dataclasses import replace

from AnyQt.QtCore import QSize, Qt
from AnyQt.QtWidgets import QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Msg, Output

from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..core.runtime.progress import Progress
from ..core.runtime.remarks import Remarks
from ..core.terms.scheme import SCHEMES
from ..steps.tf_idf import Scheme, TfIdf, TfIdfResult, other_column_choices, vocabulary_in
from ..tables.shown_names import shown_names, shown_term
from .base.jobs import Job
from .base.step import StepWidget
from .controls import plain_text
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm, option_control
from .controls.tick_list import TickList
from .panels.matrix_export import MatrixExport, ask_where_to_save
from .panels.scheme_controls import SchemeControls
from .panels.worked_example import WorkedExampleView, formulas

# Spark's own 262,144 columns are more than other widgets can show.
FIRST_BUCKETS = 1024
_SCHEME = declared(TfIdf)["scheme"]


class OWTfIdf(StepWidget):
    name = "TF-IDF Matrix"
    description = _("Turn tokens into a matrix of term weights.")
    icon = "icons/tfidf.svg"
    priority = 40
    keywords = "tfidf, bag of words, one-hot, vectorize, n-gram, 词频, 词袋, 权重, 向量化, 特征提取"

    class Inputs(StepWidget.Inputs):
        vocabulary = Input("Vocabulary", Table)

    class Outputs(StepWidget.Outputs):
        terms = Output("Terms", Table)

    class Information(StepWidget.Information):
        saved = Msg("{}")

    scheme = Setting(TfIdf.scheme)
    changes: dict = Setting({})
    """The options of `TfIdf` in which the user has departed from the scheme."""
    other_columns: list = Setting([], schema_only=True)
    other_weight = Setting(TfIdf.other_weight)

    def __init__(self) -> None:
        super().__init__()
        self.vocabulary: Table | None = None
        self.options = SchemeControls(self._chosen_scheme(), self._option_changed)
        self.export = MatrixExport(self, self._saved, self.Error.not_saved)
        self._add_controls()

        self.formula, self.summary = plain_text.label(), plain_text.label()
        self.formula.setStyleSheet("font-weight: bold")
        legend = _(
            "n: times the term is in the document. L: terms in the document. "
            "N: documents. df: documents that have the term."
        )
        self.example, self.term_list = WorkedExampleView(), ListingView()
        self.term_list.sortByColumn(2, Qt.DescendingOrder)  # the most frequent first
        views = QTabWidget()
        views.addTab(self.example, _("Worked Example"))
        views.addTab(self.term_list, _("All Terms"))
        for part in self.formula, plain_text.label(legend), views, self.summary:
            self.mainArea.layout().addWidget(part)
        self._show_options()
        self.commit.now()

    def _add_controls(self) -> None:
        self.scheme_combo = option_control(self, _SCHEME, "scheme", self._scheme_chosen)
        self.custom = plain_text.label(_("Custom. Choose the scheme again to undo the changes."))
        box = gui.vBox(self.controlArea, _SCHEME.label)
        box.layout().addWidget(self.scheme_combo)
        box.layout().addWidget(self.custom)

        tabs = gui.tabWidget(self.controlArea)
        others = self._others = OptionForm(self, TfIdf, self.commit.deferred)
        pages = {
            _("Weights"): self.options.weights,
            _("Terms"): self.options.terms,
            _("Other Columns"): others,
        }
        for title, form in pages.items():
            gui.createTabPage(tabs, title).layout().addLayout(form)

        self.column_list = TickList()
        self.column_list.toggled.connect(self._column_ticked)
        others.addRow(plain_text.label(_("Ticked columns stay as features beside the terms.")))
        others.addRow(self.column_list)
        others.add("other_weight")
        self.save_button = gui.button(
            self.controlArea, self, _("Save Matrix…"), self._save, autoDefault=False
        )

    def sizeHint(self) -> QSize:
        return QSize(900, 560)

    @Inputs.vocabulary
    def set_vocabulary(self, table: Table | None) -> None:
        self.vocabulary = table
        self._show_options()

    def data_changed(self) -> None:
        columns = [] if self.data is None else other_column_choices(self.data.domain)
        self.column_list.show_items(shown_names(columns), self.other_columns)

    def _column_ticked(self, name: str, ticked: bool) -> None:
        self.other_columns = [other for other in self.other_columns if other != name]
        self.other_columns += [name] * ticked
        self.commit.deferred()

    def _chosen_scheme(self) -> Scheme:
        return replace(SCHEMES[self.scheme], **self.changes)

    def _scheme_chosen(self) -> None:
        self.changes = {"buckets": FIRST_BUCKETS} if SCHEMES[self.scheme].buckets else {}
        self.options.show_scheme(self._chosen_scheme())
        self._option_changed()

    def _option_changed(self) -> None:
        self.changes = self.options.changes_from(SCHEMES[self.scheme])
        self._show_options()
        self.commit.deferred()

    def _show_options(self) -> None:
        scheme = self._chosen_scheme()
        self.custom.setVisible(bool(self.changes.keys() - {"buckets"}))
        self.formula.setText("\n".join(map(" = ".join, formulas(scheme).items())))
        self.options.terms.parentWidget().setEnabled(self.vocabulary is None)
        self.options.enable_bounds(not scheme.buckets)

    def make_step(self) -> TfIdf:
        others = self.other_columns if self.data is None else self.column_list.ticked()
        return TfIdf(
            self.scheme,
            **self.changes,
            vocabulary=None if self.vocabulary is None else vocabulary_in(self.vocabulary),
            other_columns=tuple(others),
            other_weight=self.other_weight,
        )

    def job_for(self, step: TfIdf, data: Table) -> Job:
        def job(progress: Progress) -> TfIdfResult:
            result = step.run(data, progress)
            result.terms  # noqa: B018 (computed here, off the GUI thread)
            return result

        return job

    def show_result(self, result: TfIdfResult | None) -> None:
        self.example.show_result(result)
        self.save_button.setEnabled(result is not None)
        self.Information.saved.clear()
        if result is None:
            self.summary.clear()
            self.term_list.show_columns({})
        else:
            terms = result.terms
            self.summary.setText(self._term_counts(result))
            self.term_list.show_columns(
                {
                    _("Term"): list(map(shown_term, terms.get_column("term"))),
                    _("Index"): terms.get_column("index"),
                    _("Count"): terms.get_column("count"),
                    _("Documents"): terms.get_column("documents"),
                    "IDF": terms.get_column("IDF"),
                    _("Mean weight"): terms.get_column("mean weight"),
                }
            )
            self.Outputs.terms.send(terms)
        super().show_result(result)

    @staticmethod
    def _term_counts(result: TfIdfResult) -> str:
        if result.model.scheme.buckets:
            message = _("Buckets in use: {found:,} of {kept:,}")
        else:
            message = _("Terms found: {found:,}. In the matrix: {kept:,}.")
        return message.format(found=result.terms_found, kept=len(result.terms))

    def _save(self) -> None:
        table = self.result_.table
        choice = ask_where_to_save(self, self.save_folder())
        if choice is not None:
            self.Error.not_saved.clear()
            self.export.save(table, *choice)

    def _saved(self, remarks: Remarks | None) -> None:
        if remarks is not None:
            lines = [_("The matrix is saved."), *remarks.warnings, *remarks.notes]
            self.Information.saved("\n".join(lines))

    def send_report(self) -> None:
        step, result = self.step, self.result_
        items = [(_SCHEME.label, _SCHEME.describe(self.scheme))]
        items += [*formulas(self._chosen_scheme()).items()]
        if self.changes:
            changes = ", ".join(f"{option} = {value}" for option, value in self.changes.items())
            items.append((_("Changed options"), changes))
        if isinstance(step, TfIdf) and step.other_columns:
            items.append((_("Other Columns"), ", ".join(step.other_columns)))
            items += self._others.described()
        if result is not None:
            items.append((_("Terms"), self._term_counts(result)))
        self.report_settings(items)
