"""The Feature Filter widget."""

import html
from dataclasses import dataclass
from functools import partial

import numpy as np
from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Msg, Output

from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress
from ..core.selection import rules
from ..core.selection.supervised import SCORES, SEARCHES
from ..figures.feature_figures import CorrelationFigure, DistributionFigure
from ..figures.figure import Figure
from ..steps.filter_features import HEAT_MAP_COLUMNS, FilterFeatures, FilterResult
from ..steps.filter_figures import MEASURES, rule_name, score_name
from ..tables.shown_names import shown_choices
from ..tables.step import Result
from .base.jobs import Job
from .base.score_guard import ScoreGuard
from .base.step import StepWidget
from .controls import plain_text
from .controls.key_combo import KeyCombo
from .controls.listing_view import ListingView
from .panels.filter_controls import FilterControls
from .plots.figure_view import FigureView

REPORTED_COLUMNS = 30


@dataclass
class _Shown(Result):
    filtered: FilterResult
    scores: Table
    correlations: CorrelationFigure | None


class OWFeatureFilter(StepWidget):
    name = "Feature Filter"
    description = _("Drop the columns that say little, and see why.")
    icon = "icons/featurefilter.svg"
    priority = 50
    keywords = (
        "feature selection, missing, variance, correlation, chi-square, rfe, random forest, "
        "特征选择, 特征筛选, 缺失值, 方差, 相关, 卡方"
    )

    class Outputs(StepWidget.Outputs):
        scores = Output("Scores", Table)

    class Error(StepWidget.Error):
        held_back = Msg("{}")

    class Information(StepWidget.Information):
        guarded = Msg("{}")

    settings_version = 2

    by_missing = Setting(True)
    judge_metas = Setting(False, schema_only=True)
    max_missing_percent = Setting(round(100 * (FilterFeatures.max_missing or 0)))
    by_variance = Setting(True)
    min_variance = Setting(FilterFeatures.min_variance, schema_only=True)
    by_lowest_variance = Setting(False)
    lowest_variance = Setting(1)
    scale_variance = Setting(FilterFeatures.scale_variance)
    by_correlation = Setting(False)
    max_correlation = Setting(0.9)
    method = Setting(FilterFeatures.method, schema_only=True)
    ending = Setting("model")
    """Where selection ends: "k", "model" or "score"."""
    k = Setting(10)
    min_score = Setting(0.0, schema_only=True)
    shortlist = Setting(FilterFeatures.shortlist)
    allow_leak = Setting(False, schema_only=True)
    pinned_in: list = Setting([], schema_only=True)
    pinned_out: list = Setting([], schema_only=True)
    measure = Setting("variance")
    """What the histogram shows: "missing", "variance" or "score"."""

    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        self._listed = np.arange(0)
        self._guard = ScoreGuard(self, self._links_changed)
        self.rule_controls = FilterControls(self, self._rule_changed)
        tabs = self.tabs = gui.tabWidget(self.mainArea)
        self.summary = plain_text.label()
        self.mainArea.layout().addWidget(self.summary)

        page = gui.createTabPage(tabs, _("Columns"))
        self.listing = ListingView()
        page.layout().addWidget(self.listing)
        buttons = gui.hBox(page)
        self.pin_buttons = [
            gui.button(buttons, self, label, partial(self._pin, pin), autoDefault=False)
            for label, pin in (
                (_("Always Keep"), rules.PINNED_IN),
                (_("Always Drop"), rules.PINNED_OUT),
                (_("Follow the Rules"), rules.PASSED),
            )
        ]
        self.listing.selectionModel().selectionChanged.connect(self._enable_pinning)

        page = gui.createTabPage(tabs, _("Distribution"))
        self.measure_combo = KeyCombo(self, "measure", MEASURES, self._show_distribution)
        self.plot = FigureView()
        self.plot.dropped.connect(self._threshold_moved)
        self.plot_hint = plain_text.label()
        for part in self.measure_combo, self.plot, self.plot_hint:
            page.layout().addWidget(part)

        page = gui.createTabPage(tabs, _("Correlations"))
        self.heat_map, self.heat_map_hint = FigureView(), plain_text.label()
        page.layout().addWidget(self.heat_map)
        page.layout().addWidget(self.heat_map_hint)

        self.bars = FigureView()
        gui.createTabPage(tabs, _("Importance")).layout().addWidget(self.bars)
        self._show_controls()
        self.commit.now()

    @classmethod
    def migrate_settings(cls, settings: dict, version: int) -> None:
        if version == 1:
            # Version 1 always judged the metas, but only a threshold that was set asked for it.
            settings.setdefault("judge_metas", settings.get("max_missing_percent", 50) != 50)

    def sizeHint(self) -> QSize:
        return QSize(980, 580)

    def data_changed(self) -> None:
        self._show_controls()

    def _ending_in_force(self) -> str:
        return "model" if self.ending == "score" and self.method not in SCORES else self.ending

    def make_step(self) -> FilterFeatures:
        ending = None if self.method is None else self._ending_in_force()
        return FilterFeatures(
            max_missing=self.max_missing_percent / 100 if self.by_missing else None,
            judge_metas=self.judge_metas,
            min_variance=self.min_variance if self.by_variance else None,
            lowest_variance=self.lowest_variance if self.by_lowest_variance else 0,
            scale_variance=self.scale_variance,
            max_correlation=self.max_correlation if self.by_correlation else None,
            method=self.method,
            k=self.k if ending == "k" else None,
            min_score=self.min_score if ending == "score" else None,
            shortlist=self.shortlist,
            keep=tuple(self.pinned_in),
            drop=tuple(self.pinned_out),
        )

    def job_for(self, step: FilterFeatures, data: Table) -> Job:
        def job(progress: Progress) -> _Shown:
            result = step.run(data, progress)
            correlations = result.heat_map()
            return _Shown(result.table, result.remarks, result, result.scores(), correlations)

        return job

    def _rule_changed(self) -> None:
        self._show_controls()
        self.commit.deferred()

    def _show_controls(self) -> None:
        self.rule_controls.refresh(self._ending_in_force())
        selector, cost = self.make_step().selector(), ""
        if self.data is not None and selector is not None and self.method in SEARCHES:
            width = len(self.data.domain.attributes)
            cost = _("Compares up to {models:,} models on {rows:,} rows and {columns:,} columns.")
            cost = cost.format(
                models=selector.models(width), rows=len(self.data), columns=selector.searched(width)
            )
        self.rule_controls.cost.setText(cost)

    def _enable_pinning(self) -> None:
        for button in self.pin_buttons:
            button.setEnabled(self.listing.selectionModel().hasSelection())

    def _pin(self, pin: str) -> None:
        names = [self.result_.filtered.names[i] for i in self._listed[self.listing.selected_rows()]]
        self.pinned_in, self.pinned_out = (
            sorted({*pinned, *names} if pin == kind else set(pinned).difference(names))
            for pinned, kind in (
                (self.pinned_in, rules.PINNED_IN),
                (self.pinned_out, rules.PINNED_OUT),
            )
        )
        self.commit.deferred()

    def _threshold_moved(self, value: float) -> None:
        if not isinstance(self.plot.figure, DistributionFigure):
            return  # the data went away during the drag
        value = self.plot.figure.threshold_at(value)
        if self.measure == "missing":
            self.by_missing, self.max_missing_percent = True, round(100 * value)
        elif self.measure == "variance":
            self.by_variance, self.min_variance = True, value
        else:
            self.ending, self.min_score = "score", value
        self._rule_changed()

    def show_result(self, result: _Shown | None) -> None:
        self._show_distribution()
        self.heat_map.show_figure(None if result is None else result.correlations)
        self.heat_map_hint.clear()
        self.bars.show_figure(
            None if result is None else result.filtered.figure("importance"),
            _("Under “Select by the target”, choose a method to see the best columns."),
        )
        if result is None:
            self.summary.clear()
            self.listing.show_columns({})
        else:
            width = len(result.filtered.features.categories)
            shown = 0 if result.correlations is None else len(result.correlations.names)
            self.summary.setText(
                _("Features kept: {kept:,} of {count:,}").format(
                    kept=len(result.table.domain.attributes), count=width
                )
            )
            self._show_listing(result.filtered)
            if shown < width:
                hint = _("Features shown: {shown} of {count:,}")
                self.heat_map_hint.setText(hint.format(shown=shown, count=width))
            self.Outputs.scores.send(result.scores)
        self._enable_pinning()
        self._check_scorers()
        super().show_result(result)

    def send_data(self, table: Table) -> None:
        self.Outputs.data.send(None if self.Error.held_back.is_shown() else table)

    def _check_scorers(self) -> None:
        note = problem = ""
        if self.result_ is not None and self.result_.filtered.verdicts.used_target:
            note, problem = self._guard.check(mend=not self.allow_leak)
        self.Information.guarded(note, shown=bool(note))
        self.Error.held_back(problem, shown=bool(problem))

    def _links_changed(self) -> None:
        was_held = self.Error.held_back.is_shown()
        self._check_scorers()
        if self.result_ is not None and was_held != self.Error.held_back.is_shown():
            self.send_data(self.result_.table)

    def onDeleteWidget(self) -> None:
        self._guard.stop()
        super().onDeleteWidget()

    def _show_listing(self, result: FilterResult) -> None:
        verdicts, outcomes = result.verdicts, _outcomes()
        columns = {
            _("Column"): result.shown_names,
            _("Result"): [outcomes[rule] for rule in verdicts.rule],
            _("Missing, %"): 100 * verdicts.missing,
            _("Variance"): verdicts.variance,
        }
        if np.isfinite(verdicts.score).any():
            columns[_("Rank: {}").format(rule_name(result.rules))] = verdicts.rank
            columns[score_name(result.rules)] = verdicts.score
        if np.isfinite(verdicts.correlation).any():
            columns |= {
                _("Correlated with"): result.partners(shown=True),
                "r": verdicts.correlation,
            }
        self._listed = result.telling_order(HEAT_MAP_COLUMNS)
        self.listing.show_columns(
            {title: np.array(cells, dtype=object)[self._listed] for title, cells in columns.items()}
        )

    def _show_distribution(self) -> None:
        self.plot.show_figure(self.result_ and self.result_.filtered.figure(self.measure))
        hint = _("Drag the line to move the threshold.")
        if self.measure == "score" and self.method not in SCORES:
            hint = _("For a threshold, select by a score such as chi-square.")
        self.plot_hint.setText(hint)

    def figures(self) -> dict[str, Figure]:
        views = {"importance": self.bars, "distribution": self.plot, "correlations": self.heat_map}
        return {name: view.figure for name, view in views.items() if view.figure is not None}

    def figure(self) -> Figure | None:
        """That of the open tab, or else the first."""
        view = self.tabs.currentWidget().findChild(FigureView)
        return (view and view.figure) or next(iter(self.figures().values()), None)

    def send_report(self) -> None:
        items = self.rule_controls.report_items()
        for label, names in (_("Always Keep"), self.pinned_in), (_("Always Drop"), self.pinned_out):
            if names:
                items.append((label, ", ".join(shown_choices(self.data, names).values())))
        self.report_settings(items)
        if self.result_ is None:
            return
        self.report_paragraph(html.escape(self.summary.text()))
        model = self.listing.model()
        rows = [
            [model.index(row, column).data() for column in range(model.columnCount())]
            for row in range(min(model.rowCount(), REPORTED_COLUMNS))
        ]
        escaped = [list(map(html.escape, row)) for row in (model.headers, *rows)]
        self.report_table(escaped, header_rows=1)
        for view in self.bars, self.plot:
            if view.figure is not None:
                self.report_figure(view.figure)


def _outcomes() -> dict[str, str]:
    return {
        rules.PASSED: _("Kept"),
        rules.PINNED_IN: _("Kept: pinned"),
        rules.NEEDED: _("Kept: needed later"),
        rules.PINNED_OUT: _("Dropped: pinned"),
        rules.MISSING: _("Dropped: missing values"),
        rules.LOW_VARIANCE: _("Dropped: low variance"),
        rules.CORRELATED: _("Dropped: high correlation"),
        rules.NOT_SELECTED: _("Dropped: not selected"),
    }
