"""The Dimensionality Reduction widget."""

import numpy as np
from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QFormLayout, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Output

from ..core.i18n import _
from ..core.progress import Progress
from ..core.reduction import METHODS
from ..core.reduction.methods import MOST_COMPONENTS
from ..steps.reduce import NeighbourMemo, Reduce, Reduced
from .parts.base import Job, StepWidget
from .parts.controls import KeyCombo
from .parts.listing_view import ListingView
from .parts.mini_map import MiniMap
from .parts.plain_text import label
from .parts.reduction_options import option_controls, shown_value, standardize_combo

REPORTED_COMPONENTS = 10


class OWReduce(StepWidget):
    name = "Dimensionality Reduction"
    description = _(
        "Reduce a term matrix or any table with PCA, SVD, FA, ICA, Isomap, t-SNE or UMAP."
    )
    icon = "icons/reduce.svg"
    priority = 60
    keywords = (
        "pca, svd, lsa, factor analysis, ica, isomap, tsne, umap, embedding, 降维, 主成分, 因子分析"
    )

    class Outputs(StepWidget.Outputs):
        components = Output("Components", Table)
        top_words = Output("Top Words", Table)

    method = Setting(Reduce.method)
    n_components = Setting(Reduce.n_components)
    standardize = Setting(Reduce.standardize)
    rotation = Setting(Reduce.rotation)
    limit_communality = Setting(Reduce.limit_communality)
    distance = Setting(Reduce.metric)  # Qt calls a widget's `metric` when it paints
    n_neighbors = Setting(Reduce.n_neighbors)
    perplexity = Setting(Reduce.perplexity)
    min_dist = Setting(Reduce.min_dist)
    by_topic = Setting(Reduce.by_topic)
    approximate = Setting(Reduce.approximate)
    seed = Setting(Reduce.seed)

    graph_name = "preview"

    def __init__(self) -> None:
        super().__init__()
        self._memo = NeighbourMemo()
        changed = self.commit.deferred
        box = gui.vBox(self.controlArea, _("Method"))
        labels = {key: method.label for key, method in METHODS.items()}
        self.method_combo = KeyCombo(self, "method", labels, self._method_changed)
        self.good_for = label()
        self.good_for.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        box.layout().addWidget(self.method_combo)
        box.layout().addWidget(self.good_for)

        self._form = QFormLayout(fieldGrowthPolicy=QFormLayout.AllNonFixedFieldsGrow)
        gui.widgetBox(self.controlArea, _("Settings"), orientation=self._form)
        count = gui.spin(None, self, "n_components", 1, MOST_COMPONENTS, callback=changed)
        count.setKeyboardTracking(False)
        self._form.addRow(_("Components"), count)
        self._options = option_controls(self, changed)
        for text, control in self._options.values():
            self._form.addRow(text, control)
        self._standardize = standardize_combo(self, changed)
        self._form.addRow(_("Standardise"), self._standardize)
        gui.rubber(self.controlArea)

        self.preview = MiniMap()
        self.words = ListingView()
        self.tabs = QTabWidget()
        self.tabs.addTab(self.preview, _("Preview"))
        self.tabs.addTab(self.words, _("Top words"))
        self.mainArea.layout().addWidget(self.tabs)
        self._show_method()

    def sizeHint(self) -> QSize:
        return QSize(900, 540)

    def _method_changed(self) -> None:
        self._show_method()
        self.commit.deferred()

    def _show_method(self) -> None:
        method = METHODS[self.method]
        self.good_for.setText(method.good_for)
        for option, (_text, control) in self._options.items():
            for part in control, self._form.labelForField(control):
                part.setVisible(option in method.settings)

    def data_changed(self) -> None:
        self._memo = NeighbourMemo()

    def make_step(self) -> Reduce:
        options = {
            option: getattr(self, "distance" if option == "metric" else option)
            for option in METHODS[self.method].settings
        }
        return Reduce(self.method, self.n_components, self.standardize, **options)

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
        self.Outputs.components.send(loadings and loadings.table)
        self.Outputs.top_words.send(loadings and loadings.top_words)
        self.words.show_columns(self._top_words())
        self.tabs.setTabEnabled(1, result is None or loadings is not None)
        if result is None:
            self.preview.show_points(None, None, None)
        else:
            table = result.table
            xy = np.column_stack([table.X[:, :2], np.zeros(len(table))])[:, :2]
            self.preview.show_points(xy, table, table.domain.class_var)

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
        method = METHODS[self.method]
        items = [(_("Method"), method.label), (_("Components"), self.n_components)]
        items += [
            (self._options[option][0], shown_value(self._options[option][1]))
            for option in method.settings
        ]
        items += [(_("Standardise"), shown_value(self._standardize))]
        words = list(zip(*self._top_words().values(), strict=True))
        self.report_settings(items + words[: 2 * REPORTED_COMPONENTS])
        if self.result_ is not None:
            self.report_plot()
