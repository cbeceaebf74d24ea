"""Word Network."""

import html
from functools import partial
from pathlib import Path

import numpy as np
from AnyQt.QtWidgets import QFileDialog, QSplitter, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress
from ..steps.network_views import save_for_gephi
from ..steps.word_links import DOCUMENT, NetworkResult, WordNetwork
from ..tables.documents import Documents
from .base.jobs import Job, SideJob
from .base.task import TaskWidget
from .base.window import open_large
from .controls.document_list import DocumentList, Reading
from .controls.listing_view import ListingView
from .panels.network_controls import FREQUENT, NetworkControls
from .plots.figure_view import FigureView

_WORD_HEADERS = {
    "word": _("Word"),
    "documents": _("Documents"),
    "count": _("Count"),
    "community": _("Community"),
    "degree": _("Degree"),
    "weighted degree": _("Weighted degree"),
    "betweenness": _("Betweenness"),
    "closeness": _("Closeness"),
    "pagerank": "PageRank",
}
_CENTRALITIES = _(
    "Degree: the word's links. Weighted degree: their strengths, added up. Betweenness: how often "
    "it lies on the shortest way between two other words. Closeness: how few links lead from it to "
    "the others. PageRank: high for a word with strong links to well-linked words."
)
_REPORTED_WORDS = 20


class OWWordNetwork(TaskWidget):
    name = "Word Network"
    description = _("Draw which words, or which characters of a story, occur together.")
    icon = "icons/wordnetwork.svg"
    priority = 92
    keywords = "graph, co-word, centrality, gephi, 共现网络, 语义网络, 社会网络, 人物关系, 中心度"

    class Inputs:
        data = Input("Data", Table)

    class Outputs:
        links = Output("Links", Table, default=True)
        words = Output("Words", Table)
        documents = Output("Matching Documents", Table)

    source = Setting(FREQUENT, schema_only=True)
    own_words = Setting("", schema_only=True)
    without = Setting("", schema_only=True)
    top = Setting(WordNetwork.top)
    negation = Setting(WordNetwork.negation, schema_only=True)
    within = Setting(WordNetwork.within, schema_only=True)
    window_size = Setting(WordNetwork.window)
    measure = Setting(WordNetwork.measure)
    drawn = Setting(WordNetwork.drawn)
    chance = Setting(WordNetwork.chance, schema_only=True)
    least = Setting(WordNetwork.least, schema_only=True)
    chosen = Setting([], schema_only=True)
    """A word, or the two of a link."""

    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1300, 720)
        self.documents: Documents | None = None
        self.looking_up = SideJob(self, self._show_documents)
        self.exporting = SideJob(self, lambda _none: None, lambda e: self.Error.not_saved(str(e)))
        self.options = NetworkControls(self)
        gui.rubber(self.controlArea)
        self.export_button = gui.button(
            self.controlArea, self, _("Save for Gephi…"), self._ask_to_export, autoDefault=False
        )
        self.view = FigureView()
        self.view.clicked.connect(self.choose)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.view, _("Network"))
        self.word_list = self._add_listing(_("Words"), "words", ["word"])
        self.word_list.horizontalHeader().setToolTip(_CENTRALITIES)
        self.link_list = self._add_listing(_("Links"), "table", ["word 1", "word 2"])
        self.reader = DocumentList()
        splitter = QSplitter()
        splitter.addWidget(self.tabs)
        splitter.addWidget(self.reader)
        splitter.setSizes([720, 280])
        self.mainArea.layout().addWidget(splitter)
        self.set_data(None)

    def _add_listing(self, title: str, table: str, columns: list[str]) -> ListingView:
        listing = ListingView()

        def choose_row() -> None:
            if len(rows := listing.selected_rows()) == 1:
                listed = getattr(self.result_, table)
                self.choose(tuple(listed.get_column(column)[rows[0]] for column in columns))

        listing.selectionModel().selectionChanged.connect(choose_row)
        self.tabs.addTab(listing, title)
        return listing

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.documents = None if data is None else Documents(data)
        self.commit.now()

    def make_job(self) -> Job | None:
        if self.documents is None:
            return None
        return partial(self.options.step().run, self.documents.data, documents=self.documents)

    def show_result(self, result: NetworkResult | None) -> None:
        self.export_button.setEnabled(result is not None and len(result.table) > 0)
        self.view.show_figure(self.figure(), self._why_no_picture())
        self.word_list.show_columns({} if result is None else _word_columns(result))
        self.link_list.show_columns({} if result is None else _link_columns(result))
        if result is not None:
            self.Outputs.links.send(result.table)
            self.Outputs.words.send(result.words)
        self._show_chosen()

    def _why_no_picture(self) -> str:
        if self.documents is None:
            return _("Link the Data of Chinese Tokenizer to this widget.")
        return "" if self.result_ is None else "\n".join(self.result_.remarks.warnings)

    def show_error(self, error: Exception) -> None:
        super().show_error(error)
        if self.result_ is None and isinstance(error, ZhTextError):
            self.view.show_figure(None, str(error))

    def choose(self, words: tuple[str, ...] | None) -> None:
        """A word, the two of a link, or with None nothing."""
        self.chosen = list(words or ())
        self._show_chosen()

    def _show_chosen(self) -> None:
        result, words = self.result_, tuple(self.chosen)
        self.view.mark(words)
        if result is None or not words or not set(words) <= set(result.network.words):
            self.looking_up.run(None)
            return

        def look_up(_progress: Progress) -> tuple[Reading, str, Table]:
            documents, uses = (
                result.mentions.documents,
                result.mentions.meeting(words, result.units),
            )
            rows = np.unique(uses.row)
            reading = Reading(documents, rows, partial(result.mentions.marks, uses, words[0]))
            return reading, " — ".join(words), documents.data[rows]

        self.Outputs.documents.invalidate()
        self.looking_up.run(look_up)

    def _show_documents(self, found: tuple[Reading, str, Table] | None) -> None:
        if found is not None:
            self.reader.show_documents(*found[:2])
        elif (figure := self.figure()) is not None:
            self.reader.show_hint(
                _("Click a word or a line to read the documents behind it."), figure.caption()
            )
        else:
            self.reader.show_hint()
        self.Outputs.documents.send(found and found[2])

    def _ask_to_export(self) -> None:
        start = str(self.save_folder() / "network.gexf")
        if name := QFileDialog.getSaveFileName(self, _("Save for Gephi…"), start, "*.gexf")[0]:
            self.export(Path(name if name.lower().endswith(".gexf") else f"{name}.gexf"))

    def export(self, path: Path) -> None:
        self.Error.not_saved.clear()
        links = self.result_.table
        self.exporting.run(lambda _progress: save_for_gephi(links, path))

    def send_report(self) -> None:
        if self.result_ is None:
            return
        self.report_settings(self.options.described())
        self.report_figure()
        model = self.word_list.model()
        rows = [
            [html.escape(model.index(row, column).data()) for column in range(model.columnCount())]
            for row in range(min(model.rowCount(), _REPORTED_WORDS))
        ]
        self.report_table([list(_WORD_HEADERS.values()), *rows], header_rows=1)

    def onDeleteWidget(self) -> None:
        self.options.typing.stop()
        super().onDeleteWidget()


def _word_columns(result: NetworkResult) -> dict[str, np.ndarray]:
    return {header: result.words.get_column(name) for name, header in _WORD_HEADERS.items()}


def _link_columns(result: NetworkResult) -> dict[str, np.ndarray]:
    headers = {"word 1": _("Word 1"), "word 2": _("Word 2"), "documents": _("Documents")}
    if result.within != DOCUMENT:
        headers["together"] = _("Times together")
    headers["strength"] = _("Strength")
    columns = {header: result.table.get_column(name) for name, header in headers.items()}
    columns[_("Beyond chance")] = np.where(result.network.beyond_chance, _("Yes"), _("No"))
    return columns | {"p": result.table.get_column("p")}
