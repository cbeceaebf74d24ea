"""Keywords."""

from functools import partial

import numpy as np
from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QSplitter, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Msg, Output

from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..core.runtime.progress import Progress
from ..figures.colouring import colour_by
from ..steps.keyword_lists import (
    CORPUS,
    COUNT,
    DISTINCTIVE,
    DOCUMENT,
    FREQUENT,
    GROUP,
    KEYNESS,
    SCORES,
    Keywords,
    KeywordsResult,
)
from ..tables.documents import Documents
from ..tables.found_groups import default_groups
from ..tables.groups import categorical_columns
from .base.jobs import Job, SideJob
from .base.task import TaskWidget
from .base.window import open_large
from .controls.concordance import Concordance, uses_in_documents
from .controls.key_combo import KeyCombo
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm, option_control
from .plots.word_bars import Bar, Chart, WordBars

MOST_CHARTS = 60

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
        concordance = Output("Concordance", Table)

    class Information(TaskWidget.Information):
        few_charts = Msg(_("There are charts for the first {}. The table has all."))

    settings_version = 2
    per = Setting(Keywords.per)
    group_column = Setting(None, schema_only=True)
    top = Setting(Keywords.top)
    rank_by = Setting(Keywords.rank_by)
    content_only = Setting(Keywords.content_only)
    phrases = Setting(Keywords.phrases, schema_only=True)
    beyond_chance = Setting(Keywords.beyond_chance, schema_only=True)
    ties_by_first_use = Setting(Keywords.ties_by_first_use, schema_only=True)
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
        self.context = Concordance()
        splitter = QSplitter(Qt.Vertical)
        splitter.addWidget(self.tabs)
        splitter.addWidget(self.context)
        splitter.setSizes([470, 210])
        self.mainArea.layout().addWidget(splitter)
        self.set_data(None)

    def _add_controls(self) -> None:
        refit = self.commit.deferred
        self.per_combo = option_control(self, _OPTIONS["per"], "per", refit)
        self.group_combo = KeyCombo(self, "group_column", {}, refit)
        box = gui.vBox(self.controlArea, _OPTIONS["per"].label)
        box.layout().addWidget(self.per_combo)
        box.layout().addWidget(self.group_combo)
        form = self.form = OptionForm(self, Keywords, refit)
        gui.widgetBox(self.controlArea, _OPTIONS["rank_by"].label, orientation=form)
        self.rank_combo = option_control(self, _OPTIONS["rank_by"], "rank_by", refit)
        form.addRow(self.rank_combo)
        form.add("top", "content_only", "phrases", "beyond_chance", "ties_by_first_use")
        if not self.ties_by_first_use:
            form.show_option("ties_by_first_use", False)
        box = gui.vBox(self.controlArea, _("Chosen word"))
        text = _("Only its group's documents")
        gui.checkBox(box, self, "within_group", text, callback=self._show_chosen)
        gui.rubber(self.controlArea)

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.documents = None if data is None else Documents(data)
        offered = [] if data is None else categorical_columns(data.domain)
        names = [column.name for column in offered]
        self.group_combo.set_labels({name: name for name in names})
        default = None if data is None else default_groups(data.domain)
        if default is not None and self.group_column not in names:
            self.group_combo.setCurrentIndex(names.index(default.name))
        self.commit.now()

    def make_job(self) -> Job | None:
        documents = self.documents
        self.group_combo.setEnabled(self.per == GROUP)
        self.controls.within_group.setEnabled(self.per == GROUP)
        self.rank_combo.setEnabled(self.per != CORPUS)
        self.controls.beyond_chance.setEnabled(self.per == GROUP and self.rank_by == DISTINCTIVE)
        if documents is None:
            return None
        group = self.group_combo.currentText() or None
        options = Keywords(group, rank_by=self.rank_by, per=self.per, **self.form.values())
        return partial(options.run, documents)

    def show_result(self, result: KeywordsResult | None) -> None:
        self.bars.show_charts(*(([], "") if result is None else (_charts(result), _key(result))))
        self.listing.show_columns({} if result is None else _columns(result))
        more = result is not None and len(_charted(result)) > MOST_CHARTS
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
        word, within_group = self.chosen[1], self.within_group and self.per == GROUP

        def look_up(progress: Progress) -> tuple[str, Table, Table]:
            uses = result.uses(position, within_group)
            return word, result.in_context(uses), result.documents.data[np.unique(uses.row)]

        self.Outputs.documents.invalidate()
        self.Outputs.concordance.invalidate()
        self.looking_up.run(look_up)

    def _show_context(self, found: tuple[str, Table, Table] | None) -> None:
        word, lines, documents = found or ("", None, None)
        self.context.show_lines(word, lines)
        self.Outputs.documents.send(documents)
        self.Outputs.concordance.send(lines)

    @classmethod
    def migrate_settings(cls, settings: dict, version: int) -> None:
        # Plain counts of tokens were right as they were. Distinctive words were not.
        if version < 2 and (settings.get("rank_by") == FREQUENT or settings.get("per") == CORPUS):
            settings.update(phrases=False, ties_by_first_use=True)

    def send_report(self) -> None:
        if self.result_ is None:
            return
        items = [(_OPTIONS["per"].label, self.per_combo.currentText())]
        if self.per == GROUP:
            items.append((_("Groups"), self.group_combo.currentText() or _("none")))
        if self.per != CORPUS:
            items.append((_OPTIONS["rank_by"].label, self.rank_combo.currentText()))
        items.append((_("Score"), SCORES[self.result_.score]))
        chance = ["beyond_chance"] if self.result_.score == KEYNESS else []
        self.report_settings(items + self.form.described(["content_only", "phrases", *chance]))
        self.report_plot()


def _charted(result: KeywordsResult) -> np.ndarray:
    """A group with no keyword gets a chart that says so; a document with none doesn't."""
    return np.unique(
        result.ranking.group if result.per == DOCUMENT else result.groups[result.groups >= 0]
    )


def _key(result: KeywordsResult) -> str:
    if result.score == COUNT:
        return _("A bar shows how many times the word is used.")
    return _("A bar shows how many times the word is used. The words are in order of: {}").format(
        SCORES[result.score]
    )


def _charts(result: KeywordsResult) -> list[Chart]:
    colours = colour_by(result.documents.data, result.column).colours
    return [
        Chart(_title(result, group), colours[group % len(colours)], _bars(result, group))
        for group in _charted(result)[:MOST_CHARTS]
    ]


def _title(result: KeywordsResult, group: int) -> str:
    name, documents = result.group_names[group], result.documents
    if result.per == DOCUMENT:
        opening = " ".join(documents.texts().originals[group][:60].split())
        return f"#{name} {documents.names[group] or opening}"
    name = _("All documents") if result.column is None else name
    return f"{name} ({np.count_nonzero(result.groups == group):,})"


def _bars(result: KeywordsResult, group: int) -> list[Bar]:
    ranking, span = result.ranking, result.ranking.span(group)
    longest = ranking.count[span].max(initial=1)
    bars = []
    for position in range(span.start, span.stop):
        word, count = result.entry(position)[1], int(ranking.count[position])
        tip = [word, uses_in_documents(count, int(ranking.documents[position]))]
        if result.score != COUNT:
            tip.append(f"{SCORES[result.score]}: {ranking.score[position]:,.1f}")
        bars.append(Bar(position, word, count / longest, f"{count:,}", "\n".join(tip)))
    return bars


def _columns(result: KeywordsResult) -> dict[str, np.ndarray]:
    headers = {
        "group": _("Group"),
        "word": _("Word"),
        "rank": _("Rank"),
        "count": _("Count"),
        "documents": _("Documents"),
    }
    if result.score != COUNT:
        headers["score"] = SCORES[result.score]
    return {header: result.table.get_column(name) for name, header in headers.items()}
