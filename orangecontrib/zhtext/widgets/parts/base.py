"""The two bases of our widgets: work off the GUI thread, and a step with its Preprocessor."""

import html
from collections.abc import Callable, Iterable
from typing import Any

from AnyQt.QtWidgets import QPushButton
from Orange.data import Table
from Orange.preprocess import Preprocess
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.concurrent import ConcurrentWidgetMixin, TaskState
from Orange.widgets.widget import Input, Msg, Output, OWWidget

from ...core.errors import ZhTextError
from ...core.i18n import _
from ...core.progress import Cancelled, Progress
from ...core.remarks import Remarks
from ...steps.base import Step
from ...steps.chain import chain
from . import background
from .language import add_language_switch

Job = Callable[[Progress], Any]


def run_job(job: Job, state: TaskState) -> Any:
    shown = ""

    def progress(done: float, status: str = "") -> None:
        nonlocal shown
        if state.is_interruption_requested():
            raise Cancelled
        state.set_progress_value(100 * done)
        if status != shown:
            shown = status
            state.set_status(status)

    try:
        return job(progress)
    except Cancelled:
        return None


class TaskWidget(OWWidget, ConcurrentWidgetMixin, openclass=True):  # type: ignore[call-arg]
    """Runs one job at a time off the GUI thread, with auto-apply, progress, Cancel and messages.

    A subclass implements `make_job` and `show_result`, and calls `self.commit.deferred()` when a
    setting changes. The job's result has a `remarks` attribute.
    """

    settings_version = 1
    auto_apply = Setting(True)

    class Error(OWWidget.Error):
        mendable = Msg("{}")

    class Warning(OWWidget.Warning):
        remarks = Msg("{}")
        cancelled = Msg(_("Cancelled. Press Apply to run again."))

    class Information(OWWidget.Information):
        remarks = Msg("{}")

    def __init__(self) -> None:
        OWWidget.__init__(self)
        ConcurrentWidgetMixin.__init__(self)
        self.result_: Any = None  # QDialog has a result() of its own
        self.cancel_button = QPushButton(_("Cancel"), enabled=False, autoDefault=False)
        self.cancel_button.clicked.connect(self._cancel_by_user)
        self.buttonsArea.layout().addWidget(self.cancel_button)
        self.apply_box = gui.auto_commit(
            self.buttonsArea, self, "auto_apply", _("Apply"), _("Apply Automatically")
        )
        add_language_switch(self)
        background.start_workers()

    def make_job(self) -> Job | None:
        """The work for the present input and settings, or None. It must not touch the widget."""
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        """Show and send the job's result. With None, clear the views; the outputs are cleared."""
        raise NotImplementedError

    @gui.deferred
    def commit(self) -> None:
        self.cancel()
        self.Error.mendable.clear()
        self.Warning.cancelled.clear()
        try:
            job = self.make_job()
        except ZhTextError as error:
            self.on_exception(error)
            return
        if job is None:
            self.on_done(None)
        else:
            self.cancel_button.setEnabled(True)
            self.start(run_job, job)

    def on_done(self, result: Any) -> None:
        self.cancel_button.setEnabled(False)
        self.result_ = result
        remarks = Remarks() if result is None else result.remarks
        self.Warning.remarks("\n".join(remarks.warnings), shown=bool(remarks.warnings))
        self.Information.remarks("\n".join(remarks.notes), shown=bool(remarks.notes))
        if result is None:
            for output in vars(self.Outputs).values():
                output.send(None)
        self.show_result(result)

    def on_exception(self, error: Exception) -> None:
        self.on_done(None)
        self._offer_to_run_again()
        if isinstance(error, ZhTextError):
            self.Error.mendable(str(error))
        elif isinstance(error, MemoryError):
            self.Error.mendable(_("There is not enough memory. Use fewer rows or columns."))
        else:
            self.Error.mendable(_("Unexpected error: {}").format(repr(error)), exc_info=error)

    def _cancel_by_user(self) -> None:
        self.cancel()
        self.on_done(None)
        self.Warning.cancelled()
        self._offer_to_run_again()

    def _offer_to_run_again(self) -> None:
        self.apply_box.button.setEnabled(True)

    def report_settings(self, items: Iterable[tuple[str, Any]]) -> None:
        """Report named values, then the remarks. Orange's own `report_items` doesn't escape."""
        self.report_items([(name, html.escape(str(value))) for name, value in items])
        if self.result_ is not None:
            for remark in self.result_.remarks.notes + self.result_.remarks.warnings:
                self.report_caption(html.escape(remark))

    def onDeleteWidget(self) -> None:
        self.shutdown()
        super().onDeleteWidget()


class StepWidget(TaskWidget, openclass=True):  # type: ignore[call-arg]
    """The twin of a step. A subclass implements `make_step`, and extends `show_result`."""

    class Inputs:
        data = Input("Data", Table, default=True)
        preprocessor = Input("Preprocessor", Preprocess)

    class Outputs:
        data = Output("Data", Table, default=True)
        preprocessor = Output("Preprocessor", Preprocess)

    def __init__(self) -> None:
        super().__init__()
        self.data: Table | None = None
        self.upstream: Preprocess | None = None
        self.step: Step | None = None

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.data = data
        self.data_changed()

    @Inputs.preprocessor
    def set_preprocessor(self, preprocessor: Preprocess | None) -> None:
        self.upstream = preprocessor

    def handleNewSignals(self) -> None:
        self.commit.now()

    def data_changed(self) -> None:
        """Refill the controls that depend on the input's columns."""

    def make_step(self) -> Step:
        raise NotImplementedError

    def make_job(self) -> Job | None:
        self.step = None  # stays so if the settings are refused
        self.step = self.make_step()
        return None if self.data is None else self.job_for(self.step, self.data)

    def job_for(self, step: Any, data: Table) -> Job:
        return lambda progress: step.run(data, progress)

    def show_result(self, result: Any) -> None:
        if result is not None:
            self.Outputs.data.send(result.table)
        if self.step is not None and (result is not None or self.data is None):
            self.Outputs.preprocessor.send(chain(self.upstream, self.step, self.data))
