"""Save Findings."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QFileDialog
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Msg, MultiInput

from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, stage
from ..figures.fonts import missing_font
from ..steps.findings import ENDINGS, SECTIONS, Findings, SaveFindings
from ..steps.findings.sources import Study
from .base.jobs import Job, SideJob
from .base.task import TaskWidget
from .base.window import open_large
from .controls.option_controls import OptionForm
from .controls.tick_list import TickList
from .panels.paper_preview import Page, PaperPreview, page_of

_FORMATS = {".docx": _("Word document"), ".xlsx": _("Excel workbook")}


@dataclass
class _Shown(Findings):
    page: Page


class OWSaveFindings(TaskWidget):
    name = "Save Findings"
    description = _("Write the methods, tables and figures into one Word document or workbook.")
    icon = "icons/savefindings.svg"
    priority = 110
    keywords = "word, docx, excel, export, thesis, methods, report, 导出, 论文, 报告, 三线表, 保存"

    class Inputs:
        data = MultiInput("Data", Table)

    class Warning(TaskWidget.Warning):
        not_yet = Msg(_("Earlier widgets are still working. Save when they have finished."))

    class Information(TaskWidget.Information):
        # No warning: in a ready flow, a comparison for which the file has no column sends nothing.
        empty_link = Msg(
            _(
                "Some links bring nothing, and are left out. From Document Map, link Data rather "
                "than Selected Data."
            )
        )
        saved = Msg(_("Saved: {}"))

    # No file's name is stored: only a click saves, so opening a workflow overwrites nothing.
    language = Setting(SaveFindings.language)
    quotes = Setting(SaveFindings.quotes)
    figure_width = Setting(SaveFindings.width)
    grey = Setting(SaveFindings.grey)
    left_out = Setting([], schema_only=True)
    column_ticks = Setting({}, schema_only=True)
    """Those that the user changed. Only the text is ticked unasked."""

    buttons_area_orientation = Qt.Vertical
    document_endings = ENDINGS
    """What `zhtext run` writes."""

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1140, 720)
        self._links: list[Table | None] = []
        self._last_name = "findings"
        self.saving = SideJob(self, self._show_saved, self._show_not_saved)
        self.sections, self.columns = TickList(), TickList()
        self.sections.show_items(SECTIONS, SECTIONS.keys() - self.left_out)
        self.sections.setToolTip(_("A grey section has nothing to show in what is linked."))
        self.sections.toggled.connect(self._tick_section)
        self.columns.toggled.connect(self._tick_column)
        self.columns.setToolTip(
            _("Only these columns are written. A ticked rating is also compared with sentiment.")
        )
        row = gui.hBox(self.controlArea)
        for title, ticks in (_("Sections"), self.sections), (_("Columns to write"), self.columns):
            ticks.setMaximumWidth(ticks.fontMetrics().horizontalAdvance("x" * 28))
            gui.vBox(row, title).layout().addWidget(ticks)
        self.options = OptionForm(self, SaveFindings, self._changed)
        gui.widgetBox(self.controlArea, _("Settings"), orientation=self.options)
        self.options.add("language", "quotes", width="figure_width")
        self.options.add("grey")
        self.save_row = row = gui.hBox(self.controlArea)
        self.save_buttons = {
            ending: gui.button(row, self, text, partial(self._ask, ending), autoDefault=False)
            for ending, text in {
                ".docx": _("Save for Word…"),
                ".xlsx": _("Save for Excel…"),
            }.items()
        }
        self.preview = PaperPreview(
            _("Link the results to write, such as the Data of Document Map, Keywords and Trends.")
        )
        self.mainArea.layout().addWidget(self.preview)
        self._allow_saving(False)

    @Inputs.data
    def set_data(self, index: int, data: Table | None) -> None:
        self._links[index] = data

    @Inputs.data.insert
    def insert_data(self, index: int, data: Table | None) -> None:
        self._links.insert(index, data)

    @Inputs.data.remove
    def remove_data(self, index: int) -> None:
        del self._links[index]

    def _tables(self) -> list[Table]:
        return [table for table in self._links if table is not None]

    def handleNewSignals(self) -> None:
        self.Information.empty_link(shown=len(self._tables()) < len(self._links))
        study = Study(self._tables())
        ticks = dict.fromkeys(study.texts(), True) | self.column_ticks
        names = study.columns()
        self.columns.show_items(names, set(filter(ticks.get, names)))
        self.commit.now()

    def _tick_section(self, _key: str, _on: bool) -> None:
        self.left_out = [key for key in SECTIONS if key not in self.sections.ticked()]
        self._changed()

    def _tick_column(self, name: str, on: bool) -> None:
        self.column_ticks = self.column_ticks | {name: on}
        self._changed()

    def _changed(self) -> None:
        """A column that was just unticked must not be saved from the result before."""
        self.cancel()
        self._allow_saving(False)
        self.commit.deferred()

    def _allow_saving(self, allowed: bool) -> None:
        self.Information.saved.clear()
        self.Warning.not_yet.clear()
        for button in self.save_buttons.values():
            button.setEnabled(allowed)

    def make_job(self) -> Job | None:
        self._allow_saving(False)
        options = SaveFindings(
            self.columns.ticked(), self.sections.ticked(), **self.options.values()
        )
        tables, pixel_ratio = self._tables(), self.devicePixelRatioF()

        def job(progress: Progress) -> _Shown:
            findings = options.run(tables, stage(progress, 0, 0.4))
            page = page_of(findings.paper, pixel_ratio, stage(progress, 0.4, 1))
            if page.images and (advice := missing_font()):
                findings.remarks.warnings.append(advice)
            return _Shown(**vars(findings), page=page)

        return job if tables else None

    def show_result(self, result: _Shown | None) -> None:
        self.preview.show_page(None if result is None else result.page)
        self._allow_saving(result is not None)
        self.sections.dim(() if result is None else set(self.sections.ticked()) - {*result.written})

    def _is_behind(self) -> bool:
        """A theme's new name arrives only with the new map, and the old one must not be saved."""
        signals = self.signalManager
        if not hasattr(signals, "workflow"):
            return False
        node = signals.workflow().widget_manager.node_for_widget(self)
        busy = {*signals.invalidated_nodes(), *signals.pending_nodes()}
        return not busy.isdisjoint({node, *signals.workflow().upstream_nodes(node)})

    def _ask(self, ending: str) -> None:
        self.Warning.not_yet(shown=self._is_behind())
        if self.Warning.not_yet.is_shown():
            return
        pattern = f"{_FORMATS[ending]} (*{ending})"
        dialog = QFileDialog(self, self.name, str(self.save_folder()), pattern)
        dialog.setAcceptMode(QFileDialog.AcceptSave)
        dialog.setDefaultSuffix(ending[1:])  # so that it asks before overwriting that very file
        dialog.selectFile(self._last_name + ending)
        findings = self.result_
        if dialog.exec():
            self.save(findings, Path(dialog.selectedFiles()[0]))

    def save(self, findings: Findings, path: Path) -> None:
        def job(progress: Progress) -> Path:
            findings.write_to(path, progress)
            return path

        self._last_name = str(path.with_suffix(""))
        self.Error.not_saved.clear()
        self.Information.saved.clear()
        self.save_row.setEnabled(False)  # a second job would cancel this one
        self.saving.run(job)

    def _show_saved(self, path: Path | None) -> None:
        self.save_row.setEnabled(True)
        self.Information.saved(path, shown=path is not None)

    def _show_not_saved(self, error: Exception) -> None:
        self.Error.not_saved(str(error))

    def send_report(self) -> None:
        if self.result_ is not None:
            self.report_settings(self.options.described())
            self.report_methods(self.result_.methods)
