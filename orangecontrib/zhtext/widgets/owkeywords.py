"""Keywords."""

import html

import numpy as np
from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QSplitter, QTabWidget, QTextBrowser
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Msg, Output

from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..core.runtime.progress import Progress, stage
from ..steps.keyword_lists import (
    CORPUS,
    DOCUMENT,
    GROUP,
    Keywords,
    KeywordsResult,
)
from ..tables.documents import Documents
from ..tables.groups import categorical_columns
from .base.jobs import Job, SideJob
from .base.task import TaskWidget
from .base.window import open_large
from .controls.key_combo import KeyCombo
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm, option_control
from .controls.reading_pane import marked
from .plots.colouring import colour_by
from .plots.word_bars import Bar, Chart, WordBars

MOST_CHARTS = 60
MOST_CONTEXTS = 100
_CONTEXT_LINE = (
    "<tr style='white-space: pre'><td><small>#{} </small></td>"
    "<td align=right>{}</td><td>{}</td><td>{}</td></tr>"
)

_OPTIONS = declared(Keywords)


class OWKeywords(TaskWidget):
    name = "Keywords"
    description = _(
        "List the words that set each group or document apart, and read them in context."
    )
    icon = "icons/keywords.svg"
    priority = 90
    keywords = "keywords, top words, concordance, co-occurrence, 关键词, 词频, 共现, 语境"

    class Inputs:
        data = Input("Data", Table)

    class Outputs:
        keywords = Output("Keywords", Table, default=True)
        documents = Output("Matching Documents", Table)
        co_occurrence = Output("Co-occurrence", Table)

    class Information(TaskWidget.Information):
        few_charts = Msg(_("There are charts for the first {}. The table has all."))

    per = Setting(Keywords.per)
    group_column = Setting(None, schema_only=True)
    top = Setting(Keywords.top)
    rank_by = Setting(Keywords.rank_by)
    content_only = Setting(Keywords.content_only)
    within_group = Setting(True)
    chosen = Setting(None, schema_only=True)
    """The group's name and the word."""

    buttons_area_orientation = Qt.Vertical
    graph_name = "bars.canvas"

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1240, 720)
        self.documents: Documents | None = None
        self.looking_up = SideJob(self, self._show_context)
        self._add_controls()
        self.bars = WordBars()
        self.bars.bar_clicked.connect(self.choose)
        self.listing = ListingView()
        self.listing.selectionModel().selectionChanged.connect(self._choose_listed)
        self.listing.setSelectionMode(ListingView.SingleSelection)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.bars, _("Charts"))
        self.tabs.addTab(self.listing, _("Table"))
        self.context = QTextBrowser(openLinks=False)
        splitter = QSplitter(Qt.Vertical)
        splitter.addWidget(self.tabs)
        splitter.addWidget(self.context)
        splitter.setSizes([490, 170])
        self.mainArea.layout().addWidget(splitter)
        self.set_data(None)

    def _add_controls(self) -> None:
        refit = self.commit.deferred
        self.per_combo = option_control(self, _OPTIONS["per"], "per", refit)
        self.group_combo = KeyCombo(self, "group_column", {}, refit)
        box = gui.vBox(self.controlArea, _OPTIONS["per"].label)
        box.layout().addWidget(self.per_combo)
        box.layout().addWidget(self.group_combo)
        form = OptionForm(self, Keywords, refit)
        gui.widgetBox(self.controlArea, _OPTIONS["rank_by"].label, orientation=form)
        self.rank_combo = option_control(self, _OPTIONS["rank_by"], "rank_by", refit)
        form.addRow(self.rank_combo)
        form.add("top", "content_only")
        box = gui.vBox(self.controlArea, _("Chosen word"))
        text = _("Only its group's documents")
        gui.checkBox(box, self, "within_group", text, callback=self._show_chosen)
        gui.rubber(self.controlArea)

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.documents = None if data is None else Documents(data)
        offered = [] if data is None else categorical_columns(data.domain)
        self.group_combo.set_labels({column.name: column.name for column in offered})
        self.commit.now()

    def make_job(self) -> Job | None:
        documents = self.documents
        self.group_combo.setEnabled(self.per == GROUP)
        self.controls.within_group.setEnabled(self.per == GROUP)
        self.rank_combo.setEnabled(self.per != CORPUS)
        if documents is None:
            return None
        # The combo box shows the stored column if the data has it, and otherwise the first.
        group = self.group_combo.currentText() or None
        options = Keywords(group, self.top, self.rank_by, self.per, self.content_only)

        def job(progress: Progress) -> KeywordsResult:
            result = options.run(documents, stage(progress, 0, 0.8))
            documents.texts(stage(progress, 0.8, 1))
            return result

        return job

    def show_result(self, result: KeywordsResult | None) -> None:
        self.bars.show_charts([] if result is None else _charts(result))
        self.listing.show_columns({} if result is None else _columns(result))
        more = result is not None and len(np.unique(result.ranking.group)) > MOST_CHARTS
        self.Information.few_charts(MOST_CHARTS, shown=more)
        if result is not None:
            self.Outputs.keywords.send(result.table)
            self.Outputs.co_occurrence.send(result.co_occurrence)
        self._show_chosen()

    def choose(self, position: int) -> None:
        """Choose the word in that row of the keywords table, or with -1 none."""
        if self.result_ is not None:
            self.chosen = list(self.result_.entry(position)) if position >= 0 else None
            self._show_chosen()

    def _choose_listed(self) -> None:
        self.choose(next(iter(self.listing.selected_rows()), -1))

    def _show_chosen(self) -> None:
        result = self.result_
        position = result.position(*self.chosen) if result and self.chosen else None
        self.bars.mark(position)
        if position is None:
            self.looking_up.run(None)
            return
        word = self.chosen[1]
        group = result.ranking.group[position] if self.within_group and self.per == GROUP else None

        def look_up(progress: Progress) -> tuple[str, Table]:
            rows = result.rows_with(word, group)
            return _concordance(result, word, rows), result.documents.data[rows]

        self.Outputs.documents.invalidate()
        self.looking_up.run(look_up)

    def _show_context(self, found: tuple[str, Table] | None) -> None:
        lines, documents = found or (html.escape(_("Click a word to see it in context.")), None)
        self.context.setHtml(lines)
        self.Outputs.documents.send(documents)

    def send_report(self) -> None:
        if self.result_ is None:
            return
        items = [(_OPTIONS["per"].label, self.per_combo.currentText())]
        if self.per == GROUP:
            items.append((_("Groups"), self.group_combo.currentText() or _("none")))
        if self.per != CORPUS:
            items.append((_OPTIONS["rank_by"].label, self.rank_combo.currentText()))
        self.report_settings(items)
        self.report_plot()


def _charts(result: KeywordsResult) -> list[Chart]:
    ranking = result.ranking
    colours = colour_by(result.documents.data, result.column).colours
    charts = []
    for group in np.unique(ranking.group)[:MOST_CHARTS]:
        span = ranking.span(group)
        bars = [
            Bar(
                position,
                result.entry(position)[1],
                ranking.score[position] / ranking.score[span.start],
                f"{ranking.score[position]:,.{0 if ranking.score[position] >= 10 else 1}f}",
            )
            for position in range(span.start, span.stop)
        ]
        name = result.group_names[group]
        if result.per == DOCUMENT:
            title = f"#{name} " + " ".join(result.documents.texts().originals[group][:60].split())
        else:
            name = _("All documents") if result.column is None else name
            title = f"{name} ({np.count_nonzero(result.groups == group):,})"
        charts.append(Chart(title, colours[group % len(colours)], bars))
    return charts


def _columns(result: KeywordsResult) -> dict[str, np.ndarray]:
    headers = {
        "group": _("Group"),
        "word": _("Word"),
        "rank": _("Rank"),
        "score": _("Score"),
        "count": _("Count"),
        "documents": _("Documents"),
    }
    return {header: result.table.get_column(name) for name, header in headers.items()}


def _concordance(result: KeywordsResult, word: str, rows: np.ndarray) -> str:
    heading = _("Documents with “{word}”: {count:,}").format(word=word, count=len(rows))
    if len(rows) > MOST_CONTEXTS:
        heading += " · " + _("The first {} are shown.").format(MOST_CONTEXTS)
    shown = rows[:MOST_CONTEXTS]
    lines = [
        _CONTEXT_LINE.format(row + 1, html.escape(before), marked(found), html.escape(after))
        for row, (before, found, after) in zip(shown, result.in_context(word, shown), strict=True)
    ]
    return f"<b>{html.escape(heading)}</b><table>{''.join(lines)}</table>"
