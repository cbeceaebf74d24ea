"""Work in a thread, with progress and Cancel."""

from collections.abc import Callable
from typing import Any

from AnyQt.QtCore import QObject
from Orange.widgets.utils.concurrent import ConcurrentMixin, TaskState

from ...core.runtime.progress import Cancelled, Progress

Job = Callable[[Progress], Any]


def start_job(runner: ConcurrentMixin, job: Job) -> None:
    runner.start(_run_job, job)
    # Orange leaves each finished task, and so its result, among the runner's children.
    runner.task.watcher.done.connect(runner.task.deleteLater)


def _run_job(job: Job, state: TaskState) -> Any:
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


class SideJob(QObject, ConcurrentMixin):
    """Work beside a widget's main job, such as a preview, which must not hold its output back.

    Only the latest job's result arrives. A job that fails gives None, after `failed`.
    """

    def __init__(
        self,
        parent: QObject,
        show: Callable[[Any], None],
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        QObject.__init__(self, parent)
        ConcurrentMixin.__init__(self)
        self._show, self._failed = show, failed

    def run(self, job: Job | None) -> None:
        self.cancel()
        if job is None:
            self._show(None)
        else:
            start_job(self, job)

    def on_done(self, result: Any) -> None:
        self._show(result)

    def on_exception(self, error: Exception) -> None:
        (self._failed or self._show_in_widget)(error)
        self._show(None)

    def _show_in_widget(self, error: Exception) -> None:
        self.parent().window().show_error(error)
