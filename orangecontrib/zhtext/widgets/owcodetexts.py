"""The Code Texts widget."""

import html
from functools import partial

from AnyQt.QtCore import Qt, QTimer
from AnyQt.QtWidgets import QSplitter, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Output

from ..core.runtime.i18n import _
from ..steps.code_review import Lead, code_lead, review
from ..steps.code_texts import NO_CODE, Coded, CodeTexts
from .base.jobs import SideJob
from .base.step import StepWidget
from .base.window import open_large
from .controls.document_list import DocumentList, Reading
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm
from .panels.code_words import CodeWords
from .panels.codebook_editor import CodebookEditor
from .plots.figure_view import FigureView

TYPING_PAUSE_MS = 300


class OWCodeTexts(StepWidget):
    name = "Code Texts"
    description = _("Sort documents into your own categories by their words, and count them.")
    icon = "icons/codetexts.svg"
    priority = 94
    keywords = (
        "codebook, coding, categories, content analysis, survey, 编码, 内容分析, 开放题, 类目"
    )

    class Outputs(StepWidget.Outputs):
        codes = Output("Codes", Table)
        documents = Output("Matching Documents", Table)

    codebook = Setting("", schema_only=True)
    negated = Setting(CodeTexts.negated, schema_only=True)
    within = Setting(CodeTexts.within, schema_only=True)
    chosen = Setting(NO_CODE, schema_only=True)

    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1240, 720)
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing.timeout.connect(self.commit.deferred)
        self.editor = CodebookEditor(self.codebook, self.save_folder)
        self.editor.edit.textChanged.connect(self._store_codebook)
        self.editor.edit.cursorPositionChanged.connect(self._follow_cursor)
        self.editor.failed.connect(self.Error.not_saved)
        gui.vBox(self.controlArea, _("Codebook")).layout().addWidget(self.editor)
        self.options = OptionForm(self, CodeTexts, self.commit.deferred)
        gui.widgetBox(self.controlArea, orientation=self.options)
        self.options.fold("negated", "within")

        self.listing, self.bars, self.words = ListingView(), FigureView(), CodeWords()
        self.listing.setSelectionMode(ListingView.SingleSelection)
        self.listing.selectionModel().selectionChanged.connect(self._choose_listed)
        self.listing.clicked.connect(self._read_whole_code)
        self.bars.clicked.connect(lambda code: self.choose(code or NO_CODE))
        self.words.chosen.connect(self._read)
        self.words.added.connect(lambda word: self.editor.add_word(self._code(), word))
        self.reviewing = SideJob(self, self.words.show_review)
        self.picking = SideJob(self, self.Outputs.documents.send)
        self.reader, self.tabs = DocumentList(), QTabWidget()
        self.tabs.addTab(self.listing, _("Codes"))
        self.tabs.addTab(self.bars, _("Chart"))
        above, splitter = QSplitter(), QSplitter(Qt.Vertical)
        above.addWidget(self.tabs)
        above.addWidget(self.words)
        above.setSizes([400, 490])
        splitter.addWidget(above)
        splitter.addWidget(self.reader)
        splitter.setSizes([340, 340])
        self.mainArea.layout().addWidget(splitter)
        self.show_result(None)

    def _store_codebook(self) -> None:
        self.codebook = self.editor.edit.toPlainText()
        self.Error.not_saved.clear()
        self._typing.start()

    def _follow_cursor(self) -> None:
        code = self.editor.code_at_cursor()
        if self.editor.edit.hasFocus() and code != self.chosen:
            # A name that is still being typed is shown once it has been counted.
            self.chosen = code
            if self.result_ is not None and code == self._code():
                self.choose(code)

    def make_step(self) -> CodeTexts:
        self._typing.stop()
        return CodeTexts(self.codebook, **self.options.values())

    def show_result(self, result: Coded | None) -> None:
        super().show_result(result)
        codes = None if result is None else result.code_table()
        self.Outputs.codes.send(codes)
        self.listing.show_columns({} if codes is None else _columns(codes))
        self.bars.show_figure(None if result is None else result.figure())
        self._show_chosen()

    def choose(self, code: str) -> None:
        self.chosen = code
        self._show_chosen()

    def _code(self) -> str:
        return self.chosen if self.result_ and self.chosen in self.result_.catches else NO_CODE

    def _choose_listed(self) -> None:
        for row in self.listing.selected_rows():
            if (code := [*self.result_.catches, NO_CODE][row]) != self._code():
                self.choose(code)

    def _read_whole_code(self) -> None:
        """Back from the documents of one word."""
        self.words.forget_choice()
        self._read(code_lead(self.result_, self._code()))

    def _show_chosen(self) -> None:
        result, code = self.result_, self._code()
        self.bars.mark(code)
        self.reviewing.run(None)
        if result is None:
            self.picking.run(None)
            hint = _("Link Chinese Tokenizer to this widget.")
            self.reader.show_hint(hint if self.data is None else "")
            return
        row = [*result.catches, NO_CODE].index(code)
        self.listing.selectRow(self.listing.model().order.tolist().index(row))
        self.reviewing.run(partial(review, result, code))
        self._read(code_lead(result, code))

    def _read(self, lead: Lead) -> None:
        result = self.result_
        marks = partial(lead.marks, result.documents.texts())
        reading = Reading(result.documents, lead.rows, marks, partial(_codes_of, result))
        self.reader.show_documents(reading, lead.text or _("(no code)"))
        self.Outputs.documents.invalidate()
        self.picking.run(lambda _progress: result.table[lead.rows] if len(lead.rows) else None)

    def send_report(self) -> None:
        self.report_settings(self.options.described())
        if self.result_ is not None:
            codes = self.result_.code_table()
            columns = _columns(codes) | {_("Words"): codes.get_column("words")}
            rows = [columns, *zip(*columns.values(), strict=True)]
            self.report_table([list(map(_cell, row)) for row in rows], header_rows=1)
            self.report_figure()

    def onDeleteWidget(self) -> None:
        self._typing.stop()
        super().onDeleteWidget()


def _columns(codes: Table) -> dict:
    columns = {
        _("Code"): codes.get_column("code"),
        _("Documents"): codes.get_column("documents"),
        _("Share, %"): (100 * codes.get_column("share")).round(1),
    }
    missed = codes.get_column("left out as negated")
    return columns | {_("Negated, left out"): missed} if missed.any() else columns


def _codes_of(result: Coded, row: int) -> tuple[str, str]:
    return " · ".join(code for code, catch in result.catches.items() if row in catch.rows), ""


def _cell(value: str | float) -> str:
    return html.escape(value) if isinstance(value, str) else f"{value:g}"
