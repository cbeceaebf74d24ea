"""Orange's own canvas, started on a ready flow or on a saved one."""

from functools import partial
from pathlib import Path
from typing import Any

from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QMenu
from Orange.canvas import __main__ as orange
from Orange.canvas.mainwindow import MainWindow
from orangecanvas.registry import WidgetRegistry
from orangewidget.workflow.widgetsscheme import WidgetsScheme

from ..bundled import FLOWS, is_bundled
from ..core.runtime.i18n import LANGUAGE, _
from ..widgets import NAME
from ..widgets.base.workflow_path import folder_for_results
from .choice import TITLES, glance_at
from .documents import loaders
from .flows import fit_parts, keep_language, say_how_to_switch
from .orange_in_chinese import translate_orange

# Enough for the toolbox and the whole flow, which Orange's first window would cut in half.
WINDOW_SIZE = QSize(1340, 680)

CALLS_HOME = ("check_for_updates", "send_usage_statistics", "pull_notifications")


def _move_to(scheme: WidgetsScheme, folder: Path) -> None:
    """Widgets open their Save dialogs in the workflow's folder, and find their data from there."""
    for node in loaders(scheme):
        if path := node.properties.get("path"):
            node.properties["path"] = str(Path(scheme.get_runtime_env("basedir"), path))
    scheme.set_runtime_env("basedir", str(folder))


class Window(MainWindow):
    def setup_menu(self) -> None:
        super().setup_menu()
        bar = self.menuBar()
        self.flows_menu = QMenu(_("Ready Flows"), bar)
        for flow, title in TITLES.items():
            self.flows_menu.addAction(title, partial(self.switch_flow, flow))
        bar.insertMenu(bar.actions()[-1], self.flows_menu)

    def set_widget_registry(self, registry: WidgetRegistry) -> None:
        super().set_widget_registry(registry)
        toolbox = self.widgets_tool_box
        for tab in map(toolbox.tabAction, range(toolbox.count())):
            tab.setChecked(tab.text() == NAME)

    def new_scheme_from(self, filename: str) -> WidgetsScheme | None:
        """How Help > Example Workflows opens a lab."""
        scheme = super().new_scheme_from(filename)
        if scheme is not None and is_bundled(Path(filename)):
            _move_to(scheme, folder_for_results(Path(filename)))
            keep_language(scheme, LANGUAGE)
        return scheme

    def open_bundled(
        self, lab: Path, file: Path | None = None, reading: dict[str, Any] | None = None
    ) -> None:
        """On the user's file, if there is one. `reading` has settings for Load Texts.

        Our flows have no path in the canvas, so Save asks for one and no lab is overwritten.
        """
        scheme = self.new_scheme_from(str(lab))
        if scheme is None:  # Orange has said why
            return
        if lab in FLOWS.values():
            say_how_to_switch(scheme)
        if file is not None:
            _move_to(scheme, folder_for_results(file))
            if lab == FLOWS["long"]:
                fit_parts(scheme, glance_at(file))
            loaders(scheme)[0].properties.update(reading or {}, path=str(file), fallback_path="")
            scheme.title = file.stem
        self.set_scheme(scheme)

    def switch_flow(self, flow: str) -> None:
        """Keeps the user's file, and how it is read. Work that was done keeps its window."""
        document, file, reading = self.current_document(), None, None
        for loader in map(document.scheme().widget_for_node, loaders(document.scheme())):
            if file is None and not is_bundled(loader.location()):
                file, reading = loader.location(), loader.settingsHandler.pack_data(loader)
        has_work = document.path() or document.isModifiedStrict()
        window = self.create_new_window() if has_work else self
        window.open_bundled(FLOWS[flow], file, reading)
        window.show()


class Canvas(orange.OMain):
    def __init__(self, file: Path | None, flow: str = "map") -> None:
        """`file` is a workflow, or documents for the ready flow to read in place of its own."""
        super().__init__()
        self._file, self._flow = file, FLOWS[flow]

    def setup_application(self) -> None:
        # The only switches for these are the user's preferences, which aren't ours to change.
        for name in CALLS_HOME:
            setattr(orange, name, lambda: None)
        super().setup_application()
        if LANGUAGE == "zh":
            translate_orange(self.application)

    def create_main_window(self) -> MainWindow:
        window = Window()
        window.set_notification_server(orange.canvas.notification_server_instance)
        return window

    def setup_main_window(self) -> MainWindow:
        window = super().setup_main_window()
        room = window.screen().availableSize()
        window.resize(window.size().expandedTo(WINDOW_SIZE).boundedTo(room))
        return window

    def show_welcome_screen(self, window: Window) -> None:
        """Orange calls this when it has nothing to open; the flow takes the dialog's place."""
        if self._file is None or self._file.suffix.lower() != ".ows":
            window.open_bundled(self._flow, self._file)
        elif is_bundled(self._file):
            window.open_bundled(self._file)
        else:
            window.open_scheme_file(str(self._file))
