"""The Split Texts widget."""

import numpy as np
from AnyQt.QtCore import QSize, Qt
from AnyQt.QtWidgets import QPlainTextEdit, QSplitter
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..core.runtime.i18n import _
from ..steps.split_texts import Split, SplitTexts
from .base.jobs import Job
from .base.task import TaskWidget
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm
from .controls.plain_text import label

SHOWN_CHARACTERS = 20_000
HINTS = {
    "chapter": _("At headings such as 第一回, 第2章 or 一、. For novels, reports and laws."),
    "paragraph": _("At each line break. For articles and interviews."),
    "sentence": _("After 。！？ and at line breaks."),
    "clause": _("Also at commas, so that each thing that a review speaks of gets a row."),
    "length": _("Into parts of about the same length. For long texts with no headings."),
}


class OWSplitTexts(TaskWidget):
    """It changes the rows, so it has no Preprocessor."""

    name = "Split Texts"
    description = _("Split long texts into chapters, paragraphs, sentences or clauses.")
    keywords = "split, chapter, paragraph, sentence, clause, chunk, 拆分, 分章, 分段, 分句, 章回"
    icon = "icons/splittexts.svg"
    priority = 15

    class Inputs:
        data = Input("Data", Table, default=True)

    class Outputs:
        data = Output("Data", Table, default=True)

    by = Setting(SplitTexts.by)
    length = Setting(SplitTexts.length)
    rows = Setting(SplitTexts.rows, schema_only=True)
    folds = Setting(SplitTexts.folds)

    def __init__(self) -> None:
        super().__init__()
        self.data: Table | None = None
        box = gui.vBox(self.controlArea, True)
        self.form = OptionForm(self, SplitTexts, self._changed)
        self.form.add("by", "length")
        self.hint = label()
        self.form.addRow(self.hint)
        self.form.add("rows")
        box.layout().addLayout(self.form)
        self.fold_hint = label(
            _(
                "Parts of one document are alike. For an honest score, choose “Cross validation "
                "by feature” in Test and Score, with the column “fold”."
            )
        )
        self.form.fold("folds").rows.addRow(self.fold_hint)
        gui.rubber(self.controlArea)

        self.summary = label()
        self.parts = ListingView()
        self.parts.selectionModel().selectionChanged.connect(self._show_selected)
        self.reader = QPlainTextEdit(readOnly=True, placeholderText=_("Click a part to read it."))
        panes = QSplitter(Qt.Vertical)
        panes.addWidget(self.parts)
        panes.addWidget(self.reader)
        panes.setSizes([400, 130])
        self.mainArea.layout().addWidget(self.summary)
        self.mainArea.layout().addWidget(panes, 1)
        self._show_controls()

    def sizeHint(self) -> QSize:
        return QSize(980, 560)

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.data = data

    def handleNewSignals(self) -> None:
        self.commit.now()

    def _changed(self) -> None:
        self._show_controls()
        self.commit.deferred()

    def _show_controls(self) -> None:
        self.form.show_option("length", self.by == "length")
        self.hint.setText(HINTS[self.by])

    def make_job(self) -> Job | None:
        step, data = SplitTexts(**self.form.values()), self.data
        return None if data is None else lambda progress: step.run(data, progress)

    def show_result(self, result: Split | None) -> None:
        self.reader.clear()
        self.fold_hint.setVisible(result is not None and "fold" in result.table.domain)
        if result is None:
            self.summary.clear()
            self.parts.show_columns({})
            return
        self.Outputs.data.send(result.table)
        self.summary.setText(_summary(result))
        self.parts.show_columns(
            {
                _("Document"): np.array(result.names, dtype=object)[result.documents],
                _("Position"): result.positions,
                _("Length"): result.lengths,
                _("Text"): result.texts,
            }
        )

    def _show_selected(self) -> None:
        text = "".join(self.result_.texts[row] for row in self.parts.selected_rows()[:1])
        self.reader.setPlainText(text[:SHOWN_CHARACTERS] + "…" * (len(text) > SHOWN_CHARACTERS))

    def send_report(self) -> None:
        if self.result_ is not None:
            names = ["by", *["length"] * (self.by == "length"), "rows", "folds"]
            self.report_settings([*self.form.described(names), (_("Result"), self.summary.text())])


def _summary(result: Split) -> str:
    return _(
        "Column: {column}. Documents: {documents:,}. Parts: {parts:,}. "
        "Characters in a typical part: {length:,.0f}."
    ).format(
        column=result.column,
        documents=len(result.names),
        parts=len(result.texts),
        length=np.median(result.lengths) if len(result.texts) else 0,
    )
