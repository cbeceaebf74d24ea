"""The Load Texts widget."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from AnyQt.QtCore import QMimeData, QSize, Qt
from AnyQt.QtGui import QDragEnterEvent, QDropEvent
from AnyQt.QtWidgets import QFileDialog, QSplitter
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Output
from orangewidget.workflow.drophandler import SingleFileDropHandler

from ..core.reading.cells import kinds
from ..core.reading.formats import SUFFIXES
from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..steps.load_texts import SAMPLE, Choices, Grid, Loaded, Source, load
from ..tables.shown_names import shown_choices, shown_names
from .base import workflow_path
from .base.jobs import Job
from .base.task import TaskWidget
from .controls import plain_text
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm
from .controls.tick_list import TickList
from .panels.column_editor import ColumnEditor
from .panels.format_box import FormatBox

PREVIEW_ROWS, PREVIEW_COLUMNS = 1_000, 50
ROW_OPTIONS = [name for name, option in declared(Choices).items() if option.choices is None]
TEXT_LIST_ROWS = 3


class OWLoadTexts(TaskWidget):
    name = "Load Texts"
    description = _(
        "Read documents from a table, a list of papers, a Word, PDF or text file, or a folder."
    )
    keywords = (
        "load texts, file, open, import, csv, excel, pdf, cnki, folder, gbk, "
        "知网, 文件, 导入, 读取, 语料"
    )
    icon = "icons/loadtexts.svg"
    priority = 10

    class Outputs:
        data = Output("Data", Table)

    path = Setting("", schema_only=True)
    fallback_path = Setting("", schema_only=True)
    sheet = Setting(None, schema_only=True)
    encoding = Setting(None, schema_only=True)
    separator = Setting(None, schema_only=True)
    header_row = Setting(None, schema_only=True)
    date_order = Setting(None, schema_only=True)
    text_columns = Setting([], schema_only=True)
    """The names of the columns to analyse; with none, they are found."""
    column_types = Setting({}, schema_only=True)
    column_roles = Setting({}, schema_only=True)
    drop_duplicates = Setting(False, schema_only=True)
    drop_empty = Setting(False, schema_only=True)
    drop_repeated_texts = Setting(False, schema_only=True)
    drop_near_copies = Setting(False, schema_only=True)
    blank_non_answers = Setting(True, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        # A change of type or role needs no second reading of the file.
        self._grid: Grid | None = None
        self._grid_key: tuple | None = None
        self._add_source_box()
        self._add_text_box()
        self.format_box = FormatBox(self, self.commit.deferred)
        self.row_form = OptionForm(self, Choices, self.commit.deferred)
        self.row_form.add(*ROW_OPTIONS)
        self.row_form.setVerticalSpacing(2)
        gui.widgetBox(self.controlArea, _("Cleaning"), orientation=self.row_form)
        gui.rubber(self.controlArea)
        self._add_views()
        self.setAcceptDrops(True)
        basedir = self.workflowEnv().get("basedir")
        if basedir and os.path.isabs(self.path):
            self._store_path(Path(self.path), basedir)
        self.show_result(None)
        self.commit.now()

    def _add_source_box(self) -> None:
        box = gui.vBox(self.controlArea, _("Source"))
        self.source_label = plain_text.label()
        self.source_label.setMaximumWidth(300)
        box.layout().addWidget(self.source_label)
        for buttons in (
            {_("Open File…"): self._browse_file, _("Open Folder…"): self._browse_folder},
            {_("Reload"): self.reload, _("Use the Sample"): lambda: self.open_path("")},
        ):
            row = gui.hBox(box)
            for text, callback in buttons.items():
                gui.button(row, self, text, callback=callback, autoDefault=False)

    def _add_text_box(self) -> None:
        """Above the columns, where it is read first."""
        box = gui.hBox(self.mainArea, _("Text to analyse"))
        self.text_list, self.text_label = TickList(), plain_text.label()
        self.text_list.toggled.connect(self.tick_text)
        self.text_list.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.text_list.setFixedHeight((self.fontMetrics().height() + 8) * TEXT_LIST_ROWS)
        box.layout().addWidget(self.text_list, 1)
        box.layout().addWidget(self.text_label, 1)

    def _add_views(self) -> None:
        self.column_editor, self.preview = ColumnEditor(), ListingView()
        self.column_editor.type_chosen.connect(self.set_type)
        self.column_editor.role_chosen.connect(self.set_role)
        self.preview.horizontalHeader().setMaximumSectionSize(260)
        splitter = QSplitter(Qt.Vertical, childrenCollapsible=False)
        self.mainArea.layout().addWidget(splitter, 1)
        gui.vBox(splitter, _("Columns (click a type or a role to change it)")).layout().addWidget(
            self.column_editor
        )
        gui.vBox(splitter, _("First rows")).layout().addWidget(self.preview)

    def sizeHint(self) -> QSize:
        return QSize(1000, 620)

    def location(self) -> Path:
        if not self.path:
            return SAMPLE
        basedir = self.workflowEnv().get("basedir")
        return workflow_path.locate(self.path, self.fallback_path, basedir)

    def _store_path(self, location: Path, basedir: str | None) -> None:
        self.path, self.fallback_path = workflow_path.stored_form(location, basedir)

    def workflowEnvChanged(self, key: str, value: Any, oldvalue: Any) -> None:
        if key == "basedir" and self.path:
            location = workflow_path.locate(self.path, self.fallback_path, oldvalue)
            if os.path.exists(location) or os.path.isabs(self.path):
                self._store_path(location, value)
            else:
                self.reload()

    def open_path(self, path: str) -> None:
        """Read a file or folder, or the sample for "". Choices for columns hold on, by name."""
        self.path = self.fallback_path = ""
        if path:
            self._store_path(Path(path), self.workflowEnv().get("basedir"))
        self.format_box.reset()
        self.reload()

    def reload(self) -> None:
        self._grid = None
        self.commit.now()

    def _start_folder(self) -> str:
        if self.path:
            return str(self.location().parent)
        return self.workflowEnv().get("basedir") or str(Path.home())

    def _browse_file(self) -> None:
        patterns = " ".join("*" + suffix for suffix in SUFFIXES)
        filters = ";;".join([_("Tables and texts ({})").format(patterns), _("All files (*)")])
        if path := QFileDialog.getOpenFileName(self, None, self._start_folder(), filters)[0]:
            self.open_path(path)

    def _browse_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, None, self._start_folder()):
            self.open_path(path)

    @staticmethod
    def _dropped_path(data: QMimeData) -> str:
        urls = data.urls()
        return urls[0].toLocalFile() if len(urls) == 1 else ""

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(self._dropped_path(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_path(self._dropped_path(event.mimeData()))

    def tick_text(self, column: str, ticked: bool) -> None:
        """Texts are joined in the file's order of columns. With no tick left, they are found."""
        self.text_columns = [
            name for name in self._text_choices() if name in self.text_list.ticked()
        ]
        if ticked:
            self.column_types.pop(column, None)
            self.column_roles.pop(column, None)
        self.commit.deferred()

    def _text_choices(self) -> list[str]:
        columns = self.result_.columns if self.result_ else []
        return [t.column.name for t in columns if t.type in (kinds.TEXT, kinds.CATEGORY)]

    def _give_up_as_text(self, column: str) -> None:
        self.text_columns = [name for name in self.text_columns if name != column]

    def set_type(self, column: str, kind: str) -> None:
        if kind != kinds.TEXT:
            self._give_up_as_text(column)
        self.column_types[column] = kind
        if kind == kinds.TEXT and self.column_roles.get(column) != kinds.SKIP:
            self.column_roles.pop(column, None)
        self.commit.deferred()

    def set_role(self, column: str, role: str) -> None:
        if role != kinds.META:
            self._give_up_as_text(column)
        if role == kinds.TARGET:
            self.column_roles = {c: r for c, r in self.column_roles.items() if r != kinds.TARGET}
        if role in (kinds.FEATURE, kinds.TARGET) and self.column_types.get(column) == kinds.TEXT:
            del self.column_types[column]
        self.column_roles[column] = role
        self.commit.deferred()

    def make_job(self) -> Job:
        location = self.location()
        self.source_label.setText(location.name if self.path else _("Sample: short articles"))
        self.source_label.setToolTip(plain_text.tooltip(str(location)))
        source = Source(location, **{name: getattr(self, name) for name in declared(Source)})
        key = source, os.path.exists(location) and os.path.getmtime(location)
        if key != self._grid_key:
            self._grid, self._grid_key = None, key
        grid = self._grid
        choices = Choices(
            list(self.text_columns),
            dict(self.column_types),
            dict(self.column_roles),
            **{name: getattr(self, name) for name in declared(Choices)},
        )
        return lambda progress: load(source, choices, progress, grid)

    def show_result(self, result: Loaded | None) -> None:
        self.column_editor.show_loaded(result)
        self.format_box.show_loaded(result)
        self._show_texts(result)
        for name in ROW_OPTIONS:
            count = result.counts.get(name) if result else None
            label = declared(Choices)[name].label
            if name == "drop_empty" and result and result.main_text and len(result.texts) > 1:
                column = self.fontMetrics().elidedText(
                    result.shown_names()[result.main_text], Qt.ElideRight, 100
                )
                label = _("Drop rows with no {}").format(column.replace("&", "&&"))
            self.row_form.controls[name].setText(label + ("" if count is None else f" ({count:,})"))
        if result is None:
            self.preview.show_columns({})
            return
        self._grid = result.grid
        rows = np.flatnonzero(result.kept)[:PREVIEW_ROWS]
        shown = [c for c in result.grid.columns if result.roles[c.name] != kinds.SKIP]
        shown.sort(key=lambda column: column.name not in result.texts)
        names = result.shown_names()
        self.preview.show_columns({names[c.name]: c.cells[rows] for c in shown[:PREVIEW_COLUMNS]})
        self.Outputs.data.send(result.table)

    def _show_texts(self, result: Loaded | None) -> None:
        texts = result.texts if result else []
        shown = result.shown_names() if result else {}
        self.text_list.show_items(
            {name: shown[name] for name in [*texts, *self._text_choices()]}, texts
        )
        if texts:
            names = " + ".join(shown[name][:40] for name in texts)
            said = _("The next widgets analyse “{}”. If your texts are in another column, tick it.")
            self.text_label.setText(said.format(names))
        else:
            self.text_label.setText(_("There is no text column.") if result else "")

    def send_report(self) -> None:
        if self.result_ is None:
            return
        table = self.result_.table
        self.report_settings(
            [
                (_("Source"), self.source_label.text()),
                (
                    _("Text to analyse"),
                    ", ".join(shown_choices(table, self.result_.texts).values()),
                ),
                *self.format_box.summary,
                (_("Rows"), len(table)),
                (_("Label (target)"), ", ".join(shown_names(table.domain.class_vars).values())),
            ]
        )


class LoadTextsDropHandler(SingleFileDropHandler):
    """Makes a Load Texts of a file or folder that is dropped on the canvas."""

    WIDGET = OWLoadTexts

    def canDropFile(self, path: str) -> bool:
        return os.path.isdir(path) or path.lower().endswith(SUFFIXES)

    def parametersFromFile(self, path: str) -> dict[str, Any]:
        return {"path": path}
