"""Trends."""

from functools import partial

import numpy as np
from AnyQt.QtCore import Qt, QTimer
from AnyQt.QtWidgets import QApplication, QHBoxLayout, QPushButton, QSplitter, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Msg, Output

from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..core.trends.significance import ADJUSTED, ANOVA, CHI_SQUARE
from ..core.trends.tally import SCORE
from ..steps.trend_study import Trends, TrendsResult, parse_names, why_untested
from ..tables import trend_choices
from ..tables.documents import Documents
from ..tables.shown_names import shown_choices
from ..tables.trend_axes import NUMBER, POSITION, TIME
from ..tables.trend_choices import CODES, by_choices, column_of_kind, has_values, of_choices
from .base.jobs import Job, SideJob
from .base.task import TaskWidget
from .base.window import open_large
from .controls.document_list import DocumentList, Reading
from .controls.key_combo import KeyCombo
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm
from .controls.plain_text import label
from .controls.word_editor import WordEditor
from .plots.figure_view import FigureView

WORDS = "(typed words)"
_TYPING_MILLISECONDS = 500
_LACKING = {
    trend_choices.ANY_TIME: _("The data has no dates or years to compare."),
    trend_choices.ANY_RATING: _("The data has no ratings to compare."),
    trend_choices.ANY_THEME: _("The data has no themes to compare."),
    trend_choices.ANY_GROUP: _("The data has no groups to compare."),
}
_HEADERS = {
    "group": _("Group"),
    "series": _("What is followed"),
    "of": _("What is followed"),
    "test": _("Test"),
    "documents": _("Documents"),
    "characters": _("Number of characters"),
    "count": _("Count"),
    "expected": _("Expected"),
    "share": _("Share"),
    "mean": _("Mean"),
    "rate": _("Uses per 10,000 characters"),
    "low": _("95% from"),
    "high": _("95% to"),
    "residual": _("Residual"),
    "statistic": _("Statistic"),
    "df": _("Degrees of freedom"),
    "df2": _("Within groups"),
    "n": _("Documents"),
    "p": _("Corrected p"),
    "Cramér's V": "V",
    "eta squared": "η²",
}
_TESTS = {
    CHI_SQUARE: _("Chi-square"),
    ADJUSTED: _("Adjusted chi-square"),
    ANOVA: _("Welch's ANOVA"),
}


class OWTrends(TaskWidget):
    name = "Trends"
    description = _(
        "Follow themes, codes, sentiment or words over time, through a book or across groups."
    )
    icon = "icons/trends.svg"
    priority = 96
    keywords = "trends, time, crosstab, chi-square, heat map, 趋势, 时间, 交叉表, 卡方, 热力图"

    class Inputs:
        data = Input("Data", Table)

    class Outputs:
        trends = Output("Trends", Table, default=True)
        tests = Output("Tests", Table)
        documents = Output("Matching Documents", Table)

    class Information(TaskWidget.Information):
        idle = Msg("{}")

    of = Setting(None, schema_only=True)
    by = Setting(None, schema_only=True)
    words = Setting("", schema_only=True)
    unit = Setting(Trends.unit, schema_only=True)
    step = Setting(Trends.step, schema_only=True)
    measure = Setting(Trends.measure, schema_only=True)
    chart = Setting(Trends.chart, schema_only=True)
    skip_negated = Setting(Trends.skip_negated, schema_only=True)
    chosen = Setting(None, schema_only=True)
    """The names of the group and of the series."""

    buttons_area_orientation = Qt.Vertical
    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1240, 720)
        self.documents: Documents | None = None
        self.of_offered: list[str] = []
        self.by_offered: dict[str, str] = {}
        self.picking = SideJob(self, self.Outputs.documents.send)
        self._add_controls()
        self._add_views()
        self.set_data(None)

    def _add_controls(self) -> None:
        refit = self.commit.deferred
        self.typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self.typing.timeout.connect(refit)
        self.of_combo = KeyCombo(self, "of", {}, refit)
        self.by_combo = KeyCombo(self, "by", {}, refit)
        hint = _("A line for each, with its other names:\n宝玉 宝二爷\n黛玉 林妹妹 林姑娘")
        self.word_editor = WordEditor(self, "words", _("One a line"), hint, self.typing.start)
        self.word_editor.setMinimumHeight(190)
        self.of_form, self.by_form, self.chart_form = (
            OptionForm(self, Trends, refit) for _form in range(3)
        )
        self.of_form.addRow(self.of_combo)
        self.of_form.addRow(self.word_editor)
        self.of_form.add("skip_negated")
        self.by_form.addRow(self.by_combo)
        self.by_form.add("unit", "step")
        self.chart_form.add("chart", "measure")
        gui.widgetBox(self.controlArea, _("Follow"), orientation=self.of_form)
        gui.widgetBox(self.controlArea, _("Compare by"), orientation=self.by_form)
        gui.widgetBox(self.controlArea, _("Show as"), orientation=self.chart_form)
        gui.rubber(self.controlArea)

    def _add_views(self) -> None:
        self.view, self.listing, self.test_listing = FigureView(), ListingView(), ListingView()
        self.view.clicked.connect(self.choose)
        self.listing.setSelectionMode(ListingView.SingleSelection)
        self.listing.selectionModel().selectionChanged.connect(self._choose_listed)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.view, _("Chart"))
        self.tabs.addTab(self.listing, _("Table"))
        self.tabs.addTab(self.test_listing, _("Tests"))
        self.reading = DocumentList()
        splitter = QSplitter(Qt.Vertical)
        splitter.addWidget(self.tabs)
        splitter.addWidget(self.reading)
        splitter.setSizes([490, 120])
        splitter.setStretchFactor(0, 1)
        self.sentence = label()
        self.sentence.setTextInteractionFlags(Qt.TextSelectableByMouse)
        self.copy_button = QPushButton(_("Copy"), autoDefault=False)
        self.copy_button.clicked.connect(
            lambda: QApplication.clipboard().setText(self.sentence.text())
        )
        finding = QHBoxLayout()
        finding.addWidget(self.sentence, 1)
        finding.addWidget(self.copy_button, 0, Qt.AlignTop)
        self.mainArea.layout().addLayout(finding)
        self.mainArea.layout().addWidget(splitter, 1)

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.documents = None if data is None else Documents(data)
        self.of_offered = [] if data is None else of_choices(data)
        self.by_offered = {} if data is None else by_choices(data)
        labels = shown_choices(data, self.of_offered)
        if data is not None and CODES in labels and CODES not in data.domain:
            labels[CODES] = _("All codes")
        self.of_combo.set_labels(labels | {WORDS: _("Words that I type")})
        self.commit.now()

    def _choices(self) -> tuple[str, str | None]:
        """The stored ones if the data has them, and otherwise the likeliest."""
        offered = [name for name in self.of_offered if name != self.by] + [WORDS]
        of = self.of if self.of in (*self.of_offered, WORDS) else offered[0]
        others = [name for name in self.by_offered if name != of]
        self.of_combo.setCurrentIndex([*self.of_offered, WORDS].index(of))
        self.by_combo.set_labels(shown_choices(self.documents and self.documents.data, others))
        if self.documents is not None and self.by in _LACKING:
            by = column_of_kind(self.documents.data, self.by, self.of)
            self.by_combo.setCurrentIndex(others.index(by) if by in others else -1)
            return of, by
        return of, self.by if self.by in others else next(iter(others), None)

    def _why_idle(self, of: str, by: str | None) -> str:
        """In a ready flow, what the data lacks is no mistake, and nothing takes its place."""
        if self.documents is None or self.by not in _LACKING:
            return ""
        if by is None:
            return _LACKING[self.by]
        data = self.documents.data
        if of == self.of and (of == WORDS or has_values(data, of)):
            return ""
        self.of_combo.setCurrentIndex(-1)
        return (
            _("There are no codes yet.") if self.of == CODES else _("There is nothing to follow.")
        )

    def make_job(self) -> Job | None:
        of, by = self._choices()
        kind = self.by_offered.get(by or "")
        self.word_editor.setVisible(of == WORDS)
        self.of_form.show_option("skip_negated", of == WORDS)
        self.by_form.show_option("unit", kind == TIME)
        self.by_form.show_option("step", kind in (NUMBER, POSITION))
        measures = dict(declared(Trends)["measure"].choices or {})
        if of != WORDS:
            del measures["rate"], measures["uses"]
        self.chart_form.controls["measure"].set_labels(measures)
        idle = self._why_idle(of, by)
        self.Information.idle(idle, shown=bool(idle))
        if self.documents is None or idle:
            return None
        if of == WORDS and not self.words.strip() and by and len(self.documents.data):
            return None
        options = Trends(
            parse_names(self.word_editor.lines()) if of == WORDS else of,
            by,
            self.unit,
            self.step if kind in (NUMBER, POSITION) else 0,
            self.measure if self.measure in measures else Trends.measure,
            self.chart,
            self.skip_negated,
        )
        return partial(options.run, self.documents)

    def show_result(self, result: TrendsResult | None) -> None:
        trend = result and result.trend
        tests = trend and trend.tests()
        waits = self.documents and self.word_editor.isVisibleTo(self) and not self.words.strip()
        idle = str(self.Information.idle) if self.Information.idle.is_shown() else ""
        self.view.show_figure(self.figure(), _("Type the words to follow.") if waits else idle)
        self.sentence.setText(trend.sentence() or why_untested(trend) if trend else "")
        self.copy_button.setVisible(tests is not None)
        self.chart_form.show_option("measure", not trend or trend.kind != SCORE)
        self.listing.show_columns(_columns(trend and trend.shown().table()))
        self.test_listing.show_columns(_columns(trend and trend.shown().tests()))
        if result is not None:
            self.Outputs.trends.send(result.table)
            self.Outputs.tests.send(tests)
        self._show_chosen()

    def choose(self, cell: tuple[int, int] | None) -> None:
        """Choose a slot and a series, or none."""
        if self.result_ is not None:
            trend = self.result_.trend
            self.chosen = cell and [trend.slots[cell[0]], trend.series[cell[1]]]
            self._show_chosen()

    def _choose_listed(self) -> None:
        for row in self.listing.selected_rows():
            group, series = divmod(row, len(self.result_.trend.series))
            self.choose((self.result_.trend.filled[group], series))

    def _show_chosen(self) -> None:
        result = self.result_
        cell = result.cell(*self.chosen) if result and self.chosen else None
        self.view.mark(cell)
        if cell is None:
            hint = _("Click a point, bar or cell to read its documents and send them on.")
            self.reading.show_hint(*([result.figure().caption(), hint] if result else []))
            self.picking.run(None)
            return
        rows = result.rows(*cell)
        marks, tag = partial(result.marks, series=cell[1]), partial(result.tag, series=cell[1])
        reading = Reading(result.documents, rows, marks, lambda row: (tag(row), ""))
        self.reading.show_documents(reading, result.trend.cell_name(*cell))
        self.Outputs.documents.invalidate()
        self.picking.run(
            lambda _progress: result.documents.data[np.sort(rows)] if len(rows) else None
        )

    def send_report(self) -> None:
        if self.result_ is None:
            return
        items = [(_("Follow"), self.of_combo.currentText())]
        if self.word_editor.isVisibleTo(self):
            items.append((_("Words"), ", ".join(self.word_editor.lines())))
            items += self.of_form.described()
        items.append((_("Compare by"), self.by_combo.currentText()))
        shown = [name for name, each in self.by_form.controls.items() if each.isVisibleTo(self)]
        items += self.by_form.described(shown)
        self.report_settings([*items, (_("Finding"), self.sentence.text())])
        self.report_figure()


def _columns(table: Table | None) -> dict[str, np.ndarray]:
    if table is None:
        return {}
    names = [column.name for column in table.domain.metas + table.domain.attributes]
    columns = {_HEADERS[name]: table.get_column(name) for name in names if name in _HEADERS}
    if "stands out" in names:
        words = {"": "", "high": _("▲ High"), "low": _("▼ Low")}
        columns[_("Stands out")] = np.array([words[s] for s in table.get_column("stands out")])
    if "test" in names:
        columns[_("Test")] = np.array(list(map(_test_name, table.get_column("test"))))
    return columns


def _test_name(test: str) -> str:
    method, *by_permutation = test.split(", ")
    return _("{}, p by permutation").format(_TESTS[method]) if by_permutation else _TESTS[method]
