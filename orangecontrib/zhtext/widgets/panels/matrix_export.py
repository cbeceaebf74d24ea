"""Saving a matrix to a spreadsheet file, off the GUI thread."""

from collections.abc import Callable
from pathlib import Path

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QFileDialog, QProgressDialog, QWidget
from Orange.data import Table

from ...core.runtime.i18n import _
from ...core.runtime.progress import Progress
from ...core.runtime.remarks import Remarks
from ...steps.export import EXTENSIONS, nonzero_cells, write_table
from ...tables.shown_names import as_shown
from ..base.jobs import SideJob


def ask_where_to_save(parent: QWidget, folder: Path) -> tuple[Path, bool] | None:
    """The file, and whether the matrix is to be saved as a list."""
    formats = {
        _("Matrix for Excel") + " (*.xlsx)": (".xlsx", False),
        _("Matrix as CSV") + " (*.csv)": (".csv", False),
        _("List of non-zero weights for Excel") + " (*.xlsx)": (".xlsx", True),
        _("List of non-zero weights as CSV") + " (*.csv)": (".csv", True),
    }
    name, chosen = QFileDialog.getSaveFileName(
        parent, _("Save Matrix"), str(folder / "matrix.xlsx"), ";;".join(formats)
    )
    if not name:
        return None
    extension, as_list = formats[chosen]
    return Path(name if name.lower().endswith(EXTENSIONS) else name + extension), as_list


class MatrixExport(QProgressDialog):
    def __init__(
        self, parent: QWidget, saved: Callable[[Remarks | None], None], failed: Callable[..., None]
    ) -> None:
        super().__init__(_("Saving the matrix"), _("Cancel"), 0, 100, parent, autoReset=False)
        self._saved = saved
        self.job = SideJob(self, self._finish, failed)
        self.setWindowModality(Qt.WindowModal)
        self.canceled.connect(lambda: self.job.cancel())
        self.reset()  # or it would show itself after a few seconds

    def save(self, table: Table, path: Path, as_list: bool) -> None:
        def job(progress: Progress) -> Remarks:
            shown = as_shown(table)
            return write_table(as_shown(nonzero_cells(shown)) if as_list else shown, path, progress)

        self.show()
        self.job.run(job)
        self.job.task.progress_changed.connect(self._show_progress)

    def _show_progress(self, percent: float) -> None:
        if self.isVisible():
            self.setValue(int(percent))

    def _finish(self, remarks: Remarks | None) -> None:
        self.reset()
        self._saved(remarks)
