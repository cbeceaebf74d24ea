"""Orange's own canvas, started on the default flow or on a saved one."""

from pathlib import Path

from AnyQt.QtCore import QSize
from Orange.canvas import __main__ as orange
from Orange.canvas.mainwindow import MainWindow
from orangewidget.workflow.widgetsscheme import WidgetsScheme

from ..bundled import DEFAULT_FLOW, is_bundled
from ..core.runtime.i18n import LANGUAGE
from ..widgets import NAME
from ..widgets.base.workflow_path import folder_for_results
from .documents import loaders, use_documents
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
    def new_scheme_from(self, filename: str) -> WidgetsScheme | None:
        """How Help > Example Workflows opens a lab."""
        scheme = super().new_scheme_from(filename)
        if scheme is not None and is_bundled(Path(filename)):
            _move_to(scheme, folder_for_results(Path(filename)))
        return scheme


class Canvas(orange.OMain):
    def __init__(self, file: Path | None) -> None:
        super().__init__()
        self._file = file or DEFAULT_FLOW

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
        toolbox = window.widgets_tool_box
        for tab in map(toolbox.tabAction, range(toolbox.count())):
            tab.setChecked(tab.text() == NAME)
        return window

    def show_welcome_screen(self, window: MainWindow) -> None:
        """Orange calls this when it has nothing to open; the flow takes the dialog's place."""
        is_workflow = self._file.suffix.lower() == ".ows"
        if is_workflow and not is_bundled(self._file):
            window.open_scheme_file(str(self._file))
            return
        # Our flows have no path in the canvas, so Save asks for one and no lab is overwritten.
        scheme = window.new_scheme_from(str(self._file if is_workflow else DEFAULT_FLOW))
        if scheme is None:  # Orange has said why
            return
        _move_to(scheme, folder_for_results(self._file))
        if not is_workflow:
            use_documents(scheme, self._file)
            scheme.title = self._file.stem
        window.set_scheme(scheme)
