"""The Explained Variance widget."""

from AnyQt.QtCore import QSignalBlocker, QSize
from AnyQt.QtWidgets import QDoubleSpinBox, QFormLayout, QSpinBox
from Orange.data import Table
from Orange.preprocess import Preprocess
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..core.reduction import METHODS
from ..core.reduction.options import IF_UNEVEN, MOST_COMPONENTS
from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..core.runtime.progress import Progress
from ..steps import Reduce, recipe
from ..steps.variance import Curve, CurveOptions, Cut, reduction_behind, variance_curve
from .base.jobs import Job
from .base.task import TaskWidget
from .controls.option_controls import OptionForm, option_control
from .controls.plain_text import label
from .plots.figure_view import FigureView


class OWExplainedVariance(TaskWidget):
    name = "Explained Variance"
    description = _(
        "See how much of the variance the components explain, and choose how many to keep."
    )
    icon = "icons/explainedvariance.svg"
    priority = 70
    keywords = "scree, cumulative, pca, svd, dimensions, 方差, 解释方差, 贡献率, 碎石图"

    class Inputs:
        data = Input("Data", Table)

    class Outputs:
        data = Output("Data", Table, default=True)
        curve = Output("Curve", Table)
        preprocessor = Output("Preprocessor", Preprocess)

    settings_version = 2
    method = Setting(CurveOptions.method)
    standardize = Setting(Reduce.standardize)
    computed = Setting(CurveOptions.n_components)
    cut_by_target = Setting(False)
    kept = Setting(10)
    target_percent = Setting(90.0)

    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        self.data: Table | None = None
        self._curve: Curve | None = None
        options = OptionForm(self, CurveOptions, self._recompute)
        self.curve_box = gui.widgetBox(self.controlArea, _("Curve"), orientation=options)
        options.add("method", n_components="computed")
        self.method_combo = options.controls["method"]
        scaling = declared(Reduce)["standardize"]
        options.addRow(scaling.label, option_control(self, scaling, "standardize", self._recompute))

        form = QFormLayout(fieldGrowthPolicy=QFormLayout.AllNonFixedFieldsGrow)
        gui.widgetBox(self.controlArea, _("Cut"), orientation=form)
        self.kept_spin = QSpinBox(minimum=1, maximum=MOST_COMPONENTS, keyboardTracking=False)
        self.kept_spin.valueChanged.connect(self._keep)
        self.target_spin = QDoubleSpinBox(
            minimum=0, maximum=100, decimals=1, singleStep=5, suffix="%", keyboardTracking=False
        )
        self.target_spin.valueChanged.connect(self._aim_at)
        form.addRow(_("Components to keep"), self.kept_spin)
        form.addRow(_("Variance to explain"), self.target_spin)
        self.summary = label()
        form.addRow(self.summary)
        gui.rubber(self.controlArea)

        self.plot = FigureView()
        self.plot.dragged.connect(lambda count: self._show_cut(round(count)))
        self.plot.dropped.connect(lambda count: self._keep(round(count)))
        self.mainArea.layout().addWidget(self.plot)
        self._show_in_spins(self.kept, self.target_percent)

    def sizeHint(self) -> QSize:
        return QSize(900, 560)

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.data, self._curve = data, None
        self.curve_box.setEnabled(data is None or reduction_behind(data) is None)
        self.commit.now()

    def _recompute(self) -> None:
        self.cancel()  # or the curve of the old settings would arrive, and be kept
        self._curve = None
        self.commit.deferred()

    def _keep(self, count: int) -> None:
        self.cut_by_target, self.kept = False, count
        self.commit.deferred()

    def _aim_at(self, percent: float) -> None:
        self.cut_by_target, self.target_percent = True, percent
        self.commit.deferred()

    def make_job(self) -> Job | None:
        data, curve = self.data, self._curve
        if data is None:
            return None
        options = self.method, self.computed or None, self.standardize
        count, target = self.kept, self.target_percent / 100 if self.cut_by_target else None

        def job(progress: Progress) -> Cut:
            whole = curve or variance_curve(data, *options, progress)
            return whole.cut(count) if target is None else whole.cut_at(target)

        return job

    def show_result(self, result: Cut | None) -> None:
        self.plot.show_figure(self.figure())
        if result is None:
            self.summary.clear()
            return
        self._curve = result.curve
        self._show_cut(result.count)
        if self.cut_by_target:
            self._show_in_spins(result.count, self.target_percent)
        self.Outputs.data.send(result.table)
        self.Outputs.preprocessor.send(recipe(result.table))
        self.Outputs.curve.send(result.curve.table)

    def _show_cut(self, count: int) -> None:
        if self.result_ is None:  # the data went away during a drag
            return
        curve = self.result_.curve
        reached = curve.shares[:count].sum()
        self._show_in_spins(count, 100 * reached)
        self.summary.setText(
            _("{method}: the first {count} of {total} components explain {share:.1%}.").format(
                method=METHODS[curve.method].label,
                count=count,
                total=len(curve.shares),
                share=reached,
            )
        )

    def _show_in_spins(self, count: int, percent: float) -> None:
        for spin, value in (self.kept_spin, count), (self.target_spin, percent):
            with QSignalBlocker(spin):
                spin.setValue(value)

    @classmethod
    def migrate_settings(cls, settings: dict, version: int | None) -> None:
        if (version or 1) < 2 and (settings.get("method"), settings.get("standardize")) == (
            "fa",
            None,
        ):
            settings["standardize"] = IF_UNEVEN

    def send_report(self) -> None:
        if self.result_ is not None:
            self.report_settings([(_("Cut"), self.summary.text())])
            self.report_figure()
