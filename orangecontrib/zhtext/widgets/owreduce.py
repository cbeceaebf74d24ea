"""The Dimensionality Reduction widget."""

from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Output

from ..core.reduction import METHODS
from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..core.runtime.progress import Progress
from ..figures.figure import Figure
from ..saved.version_1 import reduction_as_before
from ..steps.factor_tables import Layout
from ..steps.reduction import LayoutMemo, Reduce, Reduced
from .base import background
from .base.jobs import Job
from .base.step import StepWidget
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm, option_control
from .controls.plain_text import label
from .panels.factor_panel import FactorPanel
from .plots.mini_map import MiniMap

REPORTED_COMPONENTS = 10
_METHOD = declared(Reduce)["method"]


class OWReduce(StepWidget):
    name = "Dimensionality Reduction"
    description = _(
        "Reduce a term matrix or any table with PCA, SVD, FA, ICA, Isomap, t-SNE or UMAP."
    )
    icon = "icons/reduce.svg"
    priority = 60
    keywords = (
        "pca, svd, lsa, factor analysis, ica, isomap, tsne, umap, embedding, 降维, 主成分, "
        "因子分析, kmo, bartlett, varimax, promax, loadings, spss, 载荷, 效度, 碎石图"
    )

    class Outputs(StepWidget.Outputs):
        components = Output("Components", Table)
        top_words = Output("Top Words", Table)
        loadings = Output("Loadings", Table)

    settings_version = 2
    method = Setting(Reduce.method)
    n_components = Setting(Reduce.n_components)
    standardize = Setting(Reduce.standardize)
    rotation = Setting(Reduce.rotation)
    kaiser = Setting(Reduce.kaiser)
    precise = Setting(Reduce.precise)
    limit_communality = Setting(Reduce.limit_communality)
    distance = Setting(Reduce.metric)  # Qt calls a widget's `metric` when it paints
    n_neighbors = Setting(Reduce.n_neighbors)
    perplexity = Setting(Reduce.perplexity)
    min_dist = Setting(Reduce.min_dist)
    by_topic = Setting(Reduce.by_topic)
    approximate = Setting(Reduce.approximate)
    seed = Setting(Reduce.seed)
    blank_below = Setting(Layout.blank_below)
    by_size = Setting(Layout.by_size)

    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        self._memo = LayoutMemo()
        box = gui.vBox(self.controlArea, _METHOD.label)
        self.method_combo = option_control(self, _METHOD, "method", self._options_changed)
        self.good_for = label()
        self.good_for.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        box.layout().addWidget(self.method_combo)
        box.layout().addWidget(self.good_for)

        self.options = OptionForm(self, Reduce, self._options_changed)
        gui.widgetBox(self.controlArea, _("Settings"), orientation=self.options)
        self.options.add("n_components", "n_neighbors", "perplexity", "rotation", "standardize")
        rare = "min_dist", "kaiser", "limit_communality", "precise", "by_topic", "approximate"
        self.options.fold(*rare, "seed", metric="distance")
        gui.rubber(self.controlArea)

        self.preview = MiniMap()
        self.words = ListingView()
        self.tabs = QTabWidget()
        self.tabs.addTab(self.preview, _("Preview"))
        self.tabs.addTab(self.words, _("Top words"))
        self.factors = FactorPanel(self, lambda: self.options.controls["standardize"].choose(True))
        self.tabs.addTab(self.factors, _("Factor analysis"))
        self.mainArea.layout().addWidget(self.tabs)
        self._show_method()

    def sizeHint(self) -> QSize:
        return QSize(1100, 580)

    def _options_changed(self) -> None:
        self._show_method()
        self.commit.deferred()

    def _show_method(self) -> None:
        background.prepare_methods([self.method])
        self.good_for.setText(METHODS[self.method].good_for)
        for name in self.options.controls:
            self.options.show_option(name, name in self._options_in_use())

    def _options_in_use(self) -> list[str]:
        names = ["n_components", *METHODS[self.method].settings, "standardize"]
        return [name for name in names if name != "kaiser" or self.rotation]

    def data_changed(self) -> None:
        if self.data is None:
            self._memo = LayoutMemo()

    def make_step(self) -> Reduce:
        return Reduce(self.method, **self.options.values(self._options_in_use()))

    def job_for(self, step: Reduce, data: Table) -> Job:
        memo = self._memo

        def job(progress: Progress) -> Reduced:
            result = step.run(data, progress, memo)
            result.loadings  # noqa: B018 - cached here, off the GUI thread
            return result

        return job

    def show_result(self, result: Reduced | None) -> None:
        super().show_result(result)
        loadings = None if result is None else result.loadings
        self.Outputs.components.send(loadings and loadings.weights)
        has_loadings = loadings is not None and loadings.table is not loadings.weights
        self.Outputs.loadings.send(loadings.table if loadings and has_loadings else None)
        self.factors.show_reduced(None if result is None else result.table)
        self.Outputs.top_words.send(loadings and loadings.top_words)
        self.words.show_columns(self._top_words())
        self.tabs.setTabEnabled(1, result is None or loadings is not None)
        self.preview.show_figure(None if result is None else result.figure())

    def figure(self) -> Figure | None:
        if self.result_ is None:
            return None
        if self.factors.scree.isVisible():
            return self.factors.figure()
        return self.preview.graph.as_seen()

    def figures(self) -> dict[str, Figure]:
        scree = self.factors.figure()
        return super().figures() | ({"scree": scree} if scree else {})

    @classmethod
    def migrate_settings(cls, settings: dict, version: int | None) -> None:
        if (version or 1) < 2:
            settings.update(reduction_as_before(settings))

    def _top_words(self) -> dict[str, list[str]]:
        if self.result_ is None or self.result_.loadings is None:
            return {}
        ends = [
            (f"{component} {sign}", words)
            for component, both in self.result_.loadings.ends.items()
            for sign, words in zip("+−", both, strict=True)
        ]
        return {
            _("Component"): [end for end, _words in ends],
            _("Strongest first"): ["  ".join(words) for _end, words in ends],
        }

    def send_report(self) -> None:
        items = [(_METHOD.label, _METHOD.describe(self.method))]
        items += self.options.described(self._options_in_use())
        words = list(zip(*self._top_words().values(), strict=True))
        self.report_settings(items + words[: 2 * REPORTED_COMPONENTS])
        self.report_figure(self.result_ and self.preview.graph.as_seen())
        self.factors.send_report()
