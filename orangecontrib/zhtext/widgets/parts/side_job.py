"""Work beside a widget's main job, such as a preview, which must not hold its output back."""

from collections.abc import Callable
from typing import Any

from AnyQt.QtCore import QObject
from Orange.widgets.utils.concurrent import ConcurrentMixin

from .base import Job, run_job


class SideJob(QObject, ConcurrentMixin):
    """Only the latest job's result arrives. A job that fails gives None, after `failed`."""

    def __init__(
        self, parent: QObject, show: Callable[[Any], None], failed: Callable[[Exception], None]
    ) -> None:
        QObject.__init__(self, parent)
        ConcurrentMixin.__init__(self)
        self._show, self._failed = show, failed

    def run(self, job: Job | None) -> None:
        self.cancel()
        if job is None:
            self._show(None)
        else:
            self.start(run_job, job)

    def on_done(self, result: Any) -> None:
        self._show(result)

    def on_exception(self, error: Exception) -> None:
        self._failed(error)
        self._show(None)
