"""The Sentiment widget."""

import html
from dataclasses import dataclass
from typing import Any

import numpy as np
from AnyQt.QtCore import QSize, Qt
from AnyQt.QtWidgets import QPushButton, QSplitter, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Output

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress
from ..figures.polarity_bars import COLOURS, NAMES, PolarityBars
from ..steps.sentiment import Judged, Sentiment
from ..steps.sentiment_summary import Agreement, rating_agreement, rating_columns
from ..tables.shown_names import shown_names
from ..tables.step import Result
from .base.jobs import Job
from .base.step import StepWidget
from .controls.document_list import DocumentList, Reading
from .controls.key_combo import KeyCombo
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm
from .controls.plain_text import label
from .controls.word_editor import WordEditor
from .plots.figure_view import FigureView

_SOURCES = {"built-in": _("Built-in"), "own": _("Yours"), "learnt": _("Learnt")}
_NO_RATING = {"": _("(none)")}


@dataclass
class _Shown(Result):
    judged: Judged
    words: Table
    agreement: Agreement | None

    def figure(self) -> PolarityBars:
        return (self.agreement or self.judged).figure()

    def sentences(self) -> list[str]:
        return [each.sentence() for each in (self.judged.summary, self.agreement) if each]


class OWSentiment(StepWidget):
    name = "Sentiment"
    description = _("Find which documents are positive or negative, and the words that say so.")
    icon = "icons/sentiment.svg"
    priority = 93
    keywords = (
        "sentiment, opinion, polarity, emotion, lexicon, 情感, 情感分析, 情感词典, 好评, 差评"
    )

    class Outputs(StepWidget.Outputs):
        selected = Output("Selected Data", Table)
        summary = Output("Summary", Table)
        words = Output("Words", Table)
        agreement = Output("Agreement", Table)

    built_in = Setting(Sentiment.built_in)
    adapt = Setting(Sentiment.adapt)
    neutral = Setting(Sentiment.neutral)
    positive = Setting("", schema_only=True)
    negative = Setting("", schema_only=True)
    lexicon = Setting("", schema_only=True)
    rating = Setting("", schema_only=True)
    selection = Setting([], schema_only=True)
    """["bar", the rating's level or None, polarity], or ["word", word, source]."""

    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        self._ratings: list[str] = []
        self.options = OptionForm(self, Sentiment, self.commit.deferred)
        gui.widgetBox(self.controlArea, _("Settings"), orientation=self.options)
        self.rating_combo = KeyCombo(self, "rating", _NO_RATING, self.commit.deferred)
        self.rating_combo.setToolTip(_("Shows how far the result agrees. It changes no score."))
        self.options.addRow(_("Compare with rating"), self.rating_combo)
        self.options.fold("built_in", "adapt", "neutral")

        lists = QTabWidget()
        gui.vBox(self.controlArea, _("Your own words")).layout().addWidget(lists)
        self.editors = {}
        for setting, title, advice, hint in (
            ("positive", _("Positive"), _("One word a line"), "出片\n绝绝子"),
            ("negative", _("Negative"), _("One word a line"), "背刺\n踩雷"),
            ("lexicon", _("With scores"), _("A word and its score"), "惊艳 3\n踩雷 -2\n垃圾 0"),
        ):
            self.editors[setting] = WordEditor(self, setting, advice, hint, self.commit.deferred)
            lists.addTab(self.editors[setting], title)
        self._add_views()

    def _add_views(self) -> None:
        self.finding, self.view = label(), FigureView()
        self.view.clicked.connect(lambda key: self._select(["bar", *key] if key else []))
        self.word_view = ListingView()
        self.word_view.setSelectionMode(ListingView.SingleSelection)
        self.word_view.selectionModel().selectionChanged.connect(self._word_chosen)
        self.ignore_button = QPushButton(_("Treat as Neutral"), enabled=False, autoDefault=False)
        self.ignore_button.setToolTip(_("Adds the selected word to your own, with the score 0."))
        self.ignore_button.clicked.connect(
            lambda: self.editors["lexicon"].add([f"{self.selection[1]}\t0"])
        )
        words = gui.vBox(None)
        words.layout().addWidget(self.word_view)
        words.layout().addWidget(self.ignore_button)
        self.documents = DocumentList()
        self.documents.setToolTip(
            _("Green words praise, red ones complain. Pale ones were learnt.")
        )
        above, both = QSplitter(), QSplitter(Qt.Vertical)
        for splitter, parts, sizes in (
            (above, (self.view, words), [480, 400]),
            (both, (above, self.documents), [270, 330]),
        ):
            for part in parts:
                splitter.addWidget(part)
            splitter.setSizes(sizes)
        self.mainArea.layout().addWidget(self.finding)
        self.mainArea.layout().addWidget(both, stretch=1)

    def sizeHint(self) -> QSize:
        return QSize(1180, 660)

    def data_changed(self) -> None:
        columns = [] if self.data is None else rating_columns(self.data.domain)
        self._ratings = [column.name for column in columns]
        self.rating_combo.set_labels(_NO_RATING | shown_names(columns))

    def make_step(self) -> Sentiment:
        lists: dict[str, Any] = {
            setting: editor.lines() for setting, editor in self.editors.items()
        }
        return Sentiment(**lists, **self.options.values())

    def job_for(self, step: Sentiment, data: Table) -> Job:
        rating = self.rating if self.rating in self._ratings else ""

        def job(progress: Progress) -> _Shown:
            judged, agreement = step.run(data, progress), None
            try:
                agreement = rating_agreement(judged.table, rating) if rating else None
            except ZhTextError as error:
                judged.remarks.warnings.append(str(error))
            return _Shown(judged.table, judged.remarks, judged, judged.word_table(), agreement)

        return job

    def show_result(self, result: _Shown | None) -> None:
        super().show_result(result)
        self.finding.setText("\n".join(result.sentences()) if result else "")
        self.view.show_figure(self.figure())
        columns = {}
        if result is not None:
            self.Outputs.summary.send(result.judged.summary_table())
            self.Outputs.words.send(result.words)
            self.Outputs.agreement.send(result.agreement and result.agreement.table())
            columns = {
                _("Word"): result.words.get_column("word"),
                _("Documents"): result.words.get_column("documents"),
                _("Weight"): result.words.get_column("weight").round(1),
                _("Source"): [_SOURCES[each] for each in result.words.get_column("source")],
            }
        self.word_view.show_columns(columns)
        self._select(self.selection)

    def _word_chosen(self) -> None:
        for at in self.word_view.selected_rows():
            self._select(["word", *self.result_.words.metas[at]])

    def _select(self, selection: list) -> None:
        self.selection, shown = selection, self.result_
        kind, *key = selection or [""]
        self.view.mark(tuple(key) if kind == "bar" else None)
        self.ignore_button.setEnabled(kind == "word" and shown is not None)
        if kind != "word":
            self.word_view.clearSelection()
        if shown is None:
            self.documents.show_hint()
            return
        judged = shown.judged
        rows, about = _chosen(shown, kind, *key) if kind else (None, "")
        self.Outputs.selected.send(shown.table[rows] if rows is not None and len(rows) else None)
        if rows is None:
            rows = np.flatnonzero(judged.summary.polarities >= 0)
            about = _("Click a bar or a word to see its documents.")

        def tag(row: int) -> tuple[str, str]:
            polarity = judged.summary.polarities[row]
            return f"{NAMES[polarity]} {judged.scores[row]:+.2f}", COLOURS[polarity]

        self.documents.show_documents(Reading(judged.documents, rows, judged.marks, tag), about)

    def send_report(self) -> None:
        own = sum(bool(line.strip()) for each in self.editors.values() for line in each.lines())
        self.report_settings([*self.options.described(), (_("Lines of your own words"), own)])
        if self.result_ is not None:
            for sentence in self.result_.sentences():
                self.report_paragraph(html.escape(sentence))
            self.report_figure()


def _chosen(shown: _Shown, kind: str, *key: Any) -> tuple[np.ndarray | None, str]:
    """The rows behind a word or a bar, and their name; None if the figure has no such bar now."""
    if kind == "word":
        return shown.judged.rows_with(*key), key[0]
    (level, polarity), agreement = key, shown.agreement
    is_chosen = shown.judged.summary.polarities == polarity
    if level is None and agreement is None:
        return np.flatnonzero(is_chosen), NAMES[polarity]
    if level is None or agreement is None or level >= len(agreement.names):
        return None, ""
    about = f"{NAMES[polarity]}, {agreement.rating} = {agreement.names[level]}"
    return np.flatnonzero(is_chosen & (agreement.levels == level)), about
