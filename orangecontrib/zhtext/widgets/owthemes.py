"""The Themes widget."""

import html
from dataclasses import dataclass

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Output

from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress
from ..figures.figure import Figure
from ..steps.themes import Themed, Themes
from ..tables.documents import Documents
from ..tables.step import Result
from .base.jobs import Job
from .base.step import StepWidget
from .controls.option_controls import OptionForm
from .controls.plain_text import label
from .panels.theme_editor import HEADERS, ThemeEditor, cells
from .plots.figure_view import FigureView


@dataclass
class _Shown(Result):
    themed: Themed
    themes: Table
    curve: Table | None
    word_weights: Table | None


class OWThemes(StepWidget):
    name = "Themes"
    description = _("Find what the documents are about, and how far each theme can be trusted.")
    icon = "icons/themes.svg"
    priority = 55
    keywords = "topics, topic model, lda, clusters, coherence, 主题, 主题模型, 话题, 聚类"

    class Outputs(StepWidget.Outputs):
        themes = Output("Themes", Table)
        curve = Output("Curve", Table)
        word_weights = Output("Word Weights", Table)

    method = Setting(Themes.method)
    count = Setting(0, schema_only=True)
    seed = Setting(Themes.seed)
    names = Setting([], schema_only=True)

    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        self._documents: Documents | None = None
        self.options = OptionForm(self, Themes, self.commit.deferred)
        gui.widgetBox(self.controlArea, _("Settings"), orientation=self.options)
        self.options.add("method", "count")
        self.options.fold("seed")

        box = gui.vBox(self.controlArea, _("How many themes?"))
        self.advice = label()
        self.plot = FigureView()
        self.plot.setMinimumWidth(280)
        box.setToolTip(
            _(
                "Stability: how much of the themes is found again with fewer documents. "
                "Coherence: how often a theme's words occur together. Higher is better for both, "
                "and lower for perplexity."
            )
        )
        self.plot.dropped.connect(lambda x: self.options.controls["count"].setValue(round(x)))
        box.layout().addWidget(self.advice)
        box.layout().addWidget(self.plot, stretch=1)

        self.editor = ThemeEditor()
        self.editor.edited.connect(self._set_names)
        self.mainArea.layout().addWidget(self.editor)

    def sizeHint(self) -> QSize:
        return QSize(1150, 640)

    def _set_names(self, names: list) -> None:
        self.names = names
        self.commit.now()

    def data_changed(self) -> None:
        self._documents = None if self.data is None else Documents(self.data)

    def make_step(self) -> Themes:
        return Themes(self.count or None, self.method, self.seed, self.names)

    def job_for(self, step: Themes, data: Table) -> Job:
        documents = self._documents

        def job(progress: Progress) -> _Shown:
            result = step.run(data, progress, documents, with_curve=True)
            tables = result.theme_table(), result.curve_table(), result.word_weights()
            return _Shown(result.table, result.remarks, result, *tables)

        return job

    def show_result(self, result: _Shown | None) -> None:
        super().show_result(result)
        self.Outputs.themes.send(None if result is None else result.themes)
        self.Outputs.curve.send(None if result is None else result.curve)
        self.Outputs.word_weights.send(None if result is None else result.word_weights)
        self.editor.show_themes(None if result is None else result.themed)
        self.plot.show_figure(self.figure())
        if result is None or result.themed.curve is None:
            self.advice.clear()
        else:
            advice = _("Proposed: {}. Drag the green line to try another number.")
            self.advice.setText(advice.format(result.themed.curve.proposed()))

    def figure(self) -> Figure | None:
        return None if self.result_ is None else self.result_.themed.figure()

    def send_report(self) -> None:
        self.report_settings(self.options.described())
        if self.result_ is not None and (themed := self.result_.themed).column.values:
            shown = themed.themes[: len(themed.column.values)]
            rows = [list(HEADERS), *(cells(theme, len(themed.table)) for theme in shown)]
            self.report_table([list(map(html.escape, row)) for row in rows], header_rows=1)
            self.report_figure()
