"""Keywords."""

from functools import partial

import numpy as np
from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QSplitter, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..core.runtime.progress import Progress
from ..figures.figure import Figure
from ..steps.keyword_lists import DISTINCTIVE, FREQUENT, Keywords
from ..steps.keyword_result import CORPUS, COUNT, GROUP, KEYNESS, SCORES, KeywordsResult
from ..tables.documents import Documents
from ..tables.found_groups import default_groups
from ..tables.groups import categorical_columns
from ..tables.shown_names import shown_names
from .base.jobs import Job, SideJob
from .base.task import TaskWidget
from .base.window import open_large
from .controls.concordance import Concordance
from .controls.key_combo import KeyCombo
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm, option_control
from .controls.plain_text import label
from .plots.figure_view import FigureView

CHARTS, CLOUD, TABLE = VIEWS = "charts", "cloud", "table"

_OPTIONS = declared(Keywords)


class OWKeywords(TaskWidget):
    name = "Keywords"
    description = _(
        "List the words that set groups apart, draw them as a word cloud, and read them in context."
    )
    icon = "icons/keywords.svg"
    priority = 90
    keywords = "keywords, word cloud, concordance, co-occurrence, 关键词, 词云, 词频, 共现, 语境"

    class Inputs:
        data = Input("Data", Table)

    class Outputs:
        keywords = Output("Keywords", Table, default=True)
        documents = Output("Matching Documents", Table)
        co_occurrence = Output("Co-occurrence", Table)
        concordance = Output("Concordance", Table)
        top_words = Output("Top Words", Table)

    settings_version = 2
    per = Setting(Keywords.per)
    group_column = Setting(None, schema_only=True)
    top = Setting(Keywords.top)
    cloud_top = Setting(Keywords.cloud_top)
    rank_by = Setting(Keywords.rank_by)
    content_only = Setting(Keywords.content_only)
    phrases = Setting(Keywords.phrases, schema_only=True)
    beyond_chance = Setting(Keywords.beyond_chance, schema_only=True)
    ties_by_first_use = Setting(Keywords.ties_by_first_use, schema_only=True)
    within_group = Setting(True)
    view = Setting(CHARTS, schema_only=True)
    chosen = Setting(None, schema_only=True)
    """The group's name and the word."""

    buttons_area_orientation = Qt.Vertical
    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1240, 720)
        self.documents: Documents | None = None
        self.looking_up = SideJob(self, self._show_context)
        self._add_controls()
        self.bars, self.cloud, self.caption = FigureView(), FigureView(), label()
        self.bars.clicked.connect(self.choose)
        self.cloud.clicked.connect(self.choose)
        self.listing = ListingView()
        self.listing.selectionModel().selectionChanged.connect(self._choose_listed)
        self.listing.setSelectionMode(ListingView.SingleSelection)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.bars, _("Charts"))
        self.tabs.addTab(self.cloud, _("Word cloud"))
        self.tabs.addTab(self.listing, "")
        self.tabs.setCurrentIndex(VIEWS.index(self.view))
        self.tabs.currentChanged.connect(self._change_view)
        above = gui.vBox(None, margin=0, spacing=2)
        above.layout().addWidget(self.tabs)
        above.layout().addWidget(self.caption)
        self.context = Concordance()
        splitter = QSplitter(Qt.Vertical)
        splitter.addWidget(above)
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
        form.add("top", "content_only", "beyond_chance")
        fold = form.fold("cloud_top", "phrases", "ties_by_first_use")
        if not self.ties_by_first_use:
            form.show_option("ties_by_first_use", False)
        text = _("Read a word only in its group")
        fold.rows.addRow(gui.checkBox(None, self, "within_group", text, callback=self._show_chosen))
        fold.watch(within_group=True)
        gui.rubber(self.controlArea)

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.documents = None if data is None else Documents(data)
        offered = [] if data is None else categorical_columns(data.domain)
        names = [column.name for column in offered]
        self.group_combo.set_labels(shown_names(offered))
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
        self.tabs.setTabText(2, _("Table: top {}").format(max(self.top, self.cloud_top)))
        if documents is None:
            return None
        group = self.group_combo.key()
        options = Keywords(group, rank_by=self.rank_by, per=self.per, **self.form.values())
        return partial(options.run, documents)

    def show_result(self, result: KeywordsResult | None) -> None:
        if result is None:
            message = _("Link Chinese Tokenizer to this widget.") if self.documents is None else ""
            self.bars.show_figure(None, message)
            self.cloud.show_figure(None, message)
        else:
            self.bars.show_figure(result.figure())
            self.cloud.show_figure(result.cloud())
            self.Outputs.keywords.send(result.table)
            self.Outputs.top_words.send(result.top_words)
            self.Outputs.co_occurrence.send(result.co_occurrence)
        self.listing.show_columns({} if result is None else _columns(result))
        self._change_view()
        self._show_chosen()

    def figure(self) -> Figure | None:
        return (self.cloud if self.view == CLOUD else self.bars).figure

    def figures(self) -> dict[str, Figure]:
        drawn = {"": self.bars.figure, "cloud": self.cloud.figure}
        return {name: figure for name, figure in drawn.items() if figure is not None}

    def _change_view(self) -> None:
        self.view = VIEWS[self.tabs.currentIndex()]
        figure = None if self.view == TABLE else self.figure()
        self.caption.setText("" if figure is None else figure.caption())

    def choose(self, position: int | None) -> None:
        """Choose the word in that row of the table, or none."""
        if self.result_ is not None:
            self.chosen = None if position is None else list(self.result_.entry(position))
            self._show_chosen()

    def _choose_listed(self) -> None:
        self.choose(next(iter(self.listing.selected_rows()), None))

    def _show_chosen(self) -> None:
        result = self.result_
        position = result.position(*self.chosen) if result and self.chosen else None
        self.bars.mark(position)
        self.cloud.mark(position)
        if position is None:
            self.looking_up.run(None)
            return
        word, within_group = self.chosen[1], self.within_group and self.per == GROUP

        def look_up(progress: Progress) -> tuple[str, Table, str, Table]:
            uses, note = result.uses(position, within_group), result.how_counted(position)
            return word, result.in_context(uses), note, result.documents.data[np.unique(uses.row)]

        self.Outputs.documents.invalidate()
        self.Outputs.concordance.invalidate()
        self.looking_up.run(look_up)

    def _show_context(self, found: tuple[str, Table, str, Table] | None) -> None:
        word, lines, note, documents = found or ("", None, "", None)
        self.context.show_lines(word, lines, note)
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
        self.report_figure()


def _columns(result: KeywordsResult) -> dict[str, np.ndarray]:
    values = result.top_words.get_column
    columns = (
        {_("Group"): result.shown_names[result.ranking.group]}
        if len(result.group_names) > 1
        else {}
    )
    columns |= {
        _("Rank"): values("rank"),
        _("Word"): values("word"),
        _("Count"): values("count"),
        _("% of words"): (100 * values("share of words")).round(2),
        _("Documents"): values("documents"),
        _("% of documents"): (100 * values("share of documents")).round(1),
    }
    return columns if result.score == COUNT else columns | {SCORES[result.score]: values("score")}
