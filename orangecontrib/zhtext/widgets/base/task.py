"""The base of every widget: its work runs off the GUI thread."""

import base64
import html
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from AnyQt.QtWidgets import QAction, QPushButton
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.concurrent import ConcurrentWidgetMixin
from Orange.widgets.widget import Msg, OWWidget

from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import _
from ...core.runtime.remarks import Remarks
from ...figures.figure import Figure
from ...figures.printing import printed
from ...steps.methods import Methods, methods_of_last_step
from ...tables.excerpts import opening
from ..controls.table_export import TableExport, TablesButton
from . import background
from .bilingual import BilingualWidget
from .jobs import Job, SideJob, start_job
from .language import add_language_switch
from .pictures import SaveImageDialog, copy_figure
from .workflow_path import save_folder

_REPORTED_CHARACTERS = 5000
"""Of one paragraph or word list. A dictionary may have millions."""


class TaskWidget(BilingualWidget, ConcurrentWidgetMixin, openclass=True):  # type: ignore[call-arg]
    """Runs one job at a time off the GUI thread, with auto-apply, progress, Cancel and messages.

    A subclass implements `make_job` and `show_result`, and calls `self.commit.deferred()` when a
    setting changes. The job's result has a `remarks` attribute.
    """

    settings_version = 1
    auto_apply = Setting(True)

    class Error(OWWidget.Error):
        mendable = Msg("{}")
        not_saved = Msg("{}")

    class Warning(OWWidget.Warning):
        remarks = Msg("{}")
        saved_in_part = Msg("{}")
        cancelled = Msg(_("Cancelled. Press Apply to run again."))

    class Information(OWWidget.Information):
        remarks = Msg("{}")

    def __init__(self) -> None:
        BilingualWidget.__init__(self)
        ConcurrentWidgetMixin.__init__(self)
        self.result_: Any = None  # QDialog has a result() of its own
        self.cancel_button = QPushButton(_("Cancel"), enabled=False, autoDefault=False)
        self.cancel_button.clicked.connect(self._cancel_by_user)
        self.buttonsArea.layout().addWidget(self.cancel_button)
        self.apply_box = gui.auto_commit(
            self.buttonsArea, self, "auto_apply", _("Apply"), _("Apply Automatically")
        )
        self.tables_button = TablesButton(self)
        self.statusBar().addPermanentWidget(self.tables_button)
        add_language_switch(self)
        # Orange offers it wherever `copy_to_clipboard` is overridden.
        self.findChild(QAction, "action-copy-to-clipboard").setVisible(bool(self.graph_name))
        background.start_workers()

    def showEvent(self, event: Any) -> None:
        self.tables_button.setVisible(self.findChild(TableExport) is not None)
        super().showEvent(event)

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
            start_job(self, job)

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
        self.show_error(error)

    def show_error(self, error: Exception) -> None:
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

    def save_folder(self) -> Path:
        return save_folder(self.workflowEnv().get("basedir"))

    def figure(self) -> Figure | None:
        """What is saved and reported by a widget whose `graph_name` is "figure"."""
        return None if self.result_ is None else self.result_.figure()

    def figures(self) -> dict[str, Figure]:
        """All that `zhtext run` writes, by the ends of their files' names."""
        figure = self.figure() if self.graph_name else None
        return {} if figure is None else {"": figure}

    def report_figure(self, figure: Figure | None = None) -> None:
        if (figure := figure or self.figure()) is not None:
            data = base64.b64encode(printed(figure)).decode()
            self.report_raw(f"<img width=640 src='data:image/png;base64,{data}'>")
            self.report_caption(html.escape(figure.caption()))

    def save_graph(self) -> None:
        self.Error.not_saved.clear()
        if (figure := self.figure()) is not None:
            dialog = SaveImageDialog(self, figure, self.save_folder())
            dialog.failed.connect(lambda error: self.Error.not_saved(str(error)))
            dialog.open()

    def copy_to_clipboard(self) -> None:
        if self.graph_name and (figure := self.figure()) is not None:
            copy_figure(figure)

    def report_settings(self, items: Iterable[tuple[str, Any]]) -> None:
        """Report named values, the step as it was resolved, and the remarks.

        Orange's own `report_items` doesn't escape.
        """
        self.report_items([(name, html.escape(str(value))) for name, value in items])
        if (table := getattr(self.result_, "table", None)) is not None:
            self.report_methods(methods_of_last_step(table))
        if self.result_ is not None:
            for remark in self.result_.remarks.notes + self.result_.remarks.warnings:
                self.report_caption(html.escape(remark))

    def report_methods(self, methods: Methods) -> None:
        for line in methods.lines():
            self.report_raw(f"<p>{html.escape(opening(line, _REPORTED_CHARACTERS))}</p>")

    def onDeleteWidget(self) -> None:
        for runner in self, *self.findChildren(SideJob):
            runner.shutdown()
        super().onDeleteWidget()
