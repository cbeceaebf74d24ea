"""Compare Reductions."""

import html
from typing import Any

import numpy as np
from AnyQt.QtCore import Qt, Signal
from AnyQt.QtWidgets import QCheckBox, QGridLayout, QSizePolicy
from Orange.data import Table, Variable
from Orange.preprocess import Preprocess
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..core.reduction import METHODS
from ..core.reduction.map_quality import NEIGHBOURS
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..figures.colouring import colour_by
from ..figures.map_grid import MapGridFigure
from ..steps import Reduce, recipe
from ..steps.comparison import DEFAULT_METHODS, Comparison, ComparisonResult, Trial
from ..tables.groups import plain_columns
from ..tables.shown_names import shown_name
from .base import background, selection
from .base.jobs import Job
from .base.task import TaskWidget
from .base.window import open_large
from .controls import plain_text
from .controls.colour_choices import chosen_colour, colour_choices
from .controls.key_combo import KeyCombo
from .controls.listing_view import ListingView
from .plots.map_grid import MapGrid
from .plots.mini_map import MapView

SCORES = {
    "trustworthiness": (
        _("Trustworthiness"),
        _("Are neighbours on the map close in the data? 1 is best, 0.5 is chance."),
    ),
    "continuity": (
        _("Continuity"),
        _("Do neighbours in the data stay close on the map? 1 is best, 0.5 is chance."),
    ),
    "label agreement": (
        _("Agreement"),
        _("The share of a point's {} nearest that have its label.").format(NEIGHBOURS),
    ),
    "silhouette": (
        _("Silhouette"),
        _("How far apart the labels lie, or without labels the clusters: -1 to 1."),
    ),
    "seconds": (
        _("Seconds"),
        _("Time to fit. The first method also pays for start-up and for finding neighbours."),
    ),
    "unplaced": (_("Not on the map"), _("Rows missing from the map. The scores leave them out.")),
}


class OWCompare(TaskWidget):
    name = "Compare Reductions"
    description = _("See the maps of several methods side by side, with scores for each.")
    icon = "icons/compare.svg"
    priority = 80
    keywords = "compare reductions, trustworthiness, pca, t-sne, umap, 比较, 对比, 降维"

    class Inputs:
        data = Input("Data", Table)

    class Outputs:
        embedding = Output("Embedding", Table, default=True)
        selected_data = Output("Selected Data", Table)
        scores = Output("Scores", Table)
        preprocessor = Output("Preprocessor", Preprocess)

    methods = Setting(list(DEFAULT_METHODS))
    n_components = Setting(Reduce.n_components)
    colour_column = Setting(None, schema_only=True)
    chosen_method = Setting(None, schema_only=True)
    selection = Setting({}, schema_only=True)

    buttons_area_orientation = Qt.Vertical
    graph_name = "figure"

    _trial_ended = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1240, 720)
        self.comparison: Comparison | None = None
        self.shown: ComparisonResult | None = None
        self.columns: dict[str, Variable] = {}
        self._running: object = None
        self._trial_ended.connect(self._show_partial)
        self._add_controls()
        self._add_views()

    def _add_controls(self) -> None:
        ticks = QGridLayout()
        gui.widgetBox(self.controlArea, _("Methods"), orientation=ticks)
        self.method_boxes = {}
        for position, (key, method) in enumerate(METHODS.items()):
            tick = self.method_boxes[key] = QCheckBox(method.label, toolTip=method.good_for)
            tick.setChecked(key in self.methods)
            tick.clicked.connect(self._methods_changed)
            ticks.addWidget(tick, position % 4, position // 4)
        views = {2: _("Maps"), 3: _("Three components")}
        self.view_combo = KeyCombo(self, "n_components", views, self.commit.deferred)
        self.view_combo.setToolTip(
            _("Three components overlays their pairs, to show whether they repeat each other.")
        )
        gui.vBox(self.controlArea, _("Show")).layout().addWidget(self.view_combo)
        self.colour_combo = KeyCombo(self, "colour_column", {}, self.commit.deferred)
        box = gui.vBox(self.controlArea, _("Colour and labels"))
        box.layout().addWidget(self.colour_combo)
        hint = _("Click a map to send it on. Drag over a map to find those rows in all maps.")
        self.controlArea.layout().addWidget(plain_text.label(hint))
        self.explanations = gui.widgetLabel(self.controlArea, "")
        self.explanations.setWordWrap(True)
        policy = self.explanations.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Ignored)  # or a text that comes later is cut off
        self.explanations.setSizePolicy(policy)
        gui.rubber(self.controlArea)

    def _add_views(self) -> None:
        self.grid = MapGrid()
        self.grid.chosen.connect(self.choose)
        self.grid.selection_made.connect(self._select)
        self.view = MapView(self.grid)
        self.score_view = ListingView()
        self.score_view.clicked.connect(self._choose_row)
        self.mainArea.layout().addWidget(self.view, stretch=1)
        self.mainArea.layout().addWidget(self.score_view)
        self._show(None)

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        if self.shown is not None:
            self.selection = {}
        self.comparison = None if data is None else Comparison(data)
        offered = [] if data is None else plain_columns(data.domain)
        self.columns = {column.name: column for column in offered}
        self._show(None)
        self.colour_combo.set_labels(colour_choices(offered))
        self.commit.now()

    def _methods_changed(self) -> None:
        self.methods = [key for key, tick in self.method_boxes.items() if tick.isChecked()]
        self.commit.deferred()

    def _colour(self) -> Variable | None:
        if self.comparison is None:
            return None
        target = next(iter(self.comparison.data.domain.class_vars), None)
        return chosen_colour(self.colour_column, self.columns, target)

    def make_job(self) -> Job | None:
        comparison, colour, n_components = self.comparison, self._colour(), self.n_components
        methods = [key for key in METHODS if key in self.methods]
        if comparison is None:
            return None
        if not methods:
            raise ZhTextError(_("Tick the methods to compare."))
        background.prepare_methods(methods)
        labels = colour.name if colour is not None and colour.is_discrete else None
        self._show(None)
        self.grid.set_panels({key: METHODS[key].label for key in methods})
        for panel in self.grid.panels.values():
            panel.message = _("Working…")
        run = self._running = object()

        def on_trial(result: ComparisonResult) -> None:
            self._trial_ended.emit(run, result)

        return lambda progress: comparison.run(methods, labels, n_components, progress, on_trial)

    def _show_partial(self, run: object, result: ComparisonResult) -> None:
        if run is self._running:
            self._show(result)

    def show_result(self, result: ComparisonResult | None) -> None:
        self._running = None
        self._show(result)
        if result is not None:
            self.Outputs.scores.send(result.table)
            self._send_chosen()

    def _cancel_by_user(self) -> None:
        """Keep the maps that are ready, since it is the slow method that the user gives up."""
        ready = self.shown
        super()._cancel_by_user()
        if ready is not None:
            self.grid.set_panels({t.method: METHODS[t.method].label for t in ready.trials})
            self.on_done(ready)

    def _show(self, result: ComparisonResult | None) -> None:
        self.shown = result
        if result is None:
            self.grid.set_panels({})
        self._show_rows()
        self._show_scores()

    def _show_rows(self) -> None:
        first = None
        if self.shown is not None:
            data = self.shown.data
            figure = self.shown.figure(colour_by(data, self._colour()))
            selected = selection.restored(self.selection, len(data))
            for trial, panel in zip(self.shown.trials, figure.panels, strict=True):
                self.grid.panels[trial.method].show_panel(panel, selected)
            first = figure.first_map()
        self.view.show_sections([] if first is None else first.sections())

    def figure(self) -> MapGridFigure | None:
        if self.shown is None:
            return None
        return MapGridFigure([self.grid.panels[t.method].as_seen() for t in self.shown.trials])

    def _score_columns(self) -> dict[str, Any]:
        if self.shown is None:
            return {}
        table = self.shown.table
        columns = {_("Method"): [METHODS[trial.method].label for trial in self.shown.trials]}
        for score in table.domain.attributes:
            if score.name == "unplaced" and not np.nansum(table.get_column(score)):
                continue
            header = SCORES[score.name][0] if score.name in SCORES else score.name
            columns[header] = table.get_column(score).round(3) + 0.0  # no "-0"
        return columns

    def _show_scores(self) -> None:
        columns = self._score_columns()
        view = self.score_view
        view.show_columns(columns)
        rows = view.verticalHeader().defaultSectionSize() * max(len(self.grid.panels), 1)
        bar = view.horizontalScrollBar().sizeHint().height()
        view.setFixedHeight(view.horizontalHeader().sizeHint().height() + rows + bar + 2)
        explained = [f"<b>{name}</b>: {text}" for name, text in SCORES.values() if name in columns]
        self.explanations.setText("<small>{}</small>".format("<br>".join(explained)))

    def choose(self, method: str) -> None:
        self.chosen_method = method
        self._send_chosen()

    def _choose_row(self) -> None:
        for row in self.score_view.selected_rows()[:1] if self.shown else ():
            self.choose(list(self.grid.panels)[row])

    def _select(self, mask: np.ndarray) -> None:
        self.selection = selection.stored(mask)
        self._show_rows()
        self._send_selected()

    def _chosen(self) -> Trial | None:
        if self.shown is None:
            return None
        done = {trial.method: trial for trial in self.shown.trials if not trial.failure}
        return done.get(self.chosen_method) or self.shown.best()

    def _send_chosen(self) -> None:
        trial = self._chosen()
        self.grid.mark_chosen(None if trial is None else trial.method)
        embedding = None if trial is None else trial.embedding
        self.Outputs.embedding.send(embedding)
        self.Outputs.preprocessor.send(None if embedding is None else recipe(embedding))
        self._send_selected()

    def _send_selected(self) -> None:
        trial, rows = self._chosen(), None
        if trial is not None and trial.embedding is not None:
            rows = trial.embedding[selection.restored(self.selection, len(trial.embedding))]
        self.Outputs.selected_data.send(rows or None)

    def send_report(self) -> None:
        trial, colour = self._chosen(), self._colour()
        if trial is None:
            return
        self.report_figure()
        columns = self._score_columns()
        cells = [list(columns), *zip(*columns.values(), strict=True)]
        self.report_table(
            [[html.escape(str(cell)) for cell in row] for row in cells], header_rows=1
        )
        self.report_caption(self.explanations.text())
        self.report_settings(
            [
                (_("Colour and labels"), _("none") if colour is None else shown_name(colour)),
                (_("Sent on"), METHODS[trial.method].label),
            ]
        )
