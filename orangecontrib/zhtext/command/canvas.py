"""Orange's own canvas, started on the default flow or on a saved one."""

from pathlib import Path

from AnyQt.QtCore import QSize
from Orange.canvas import __main__ as orange
from Orange.canvas.mainwindow import MainWindow

from ..bundled import DEFAULT_FLOW, TUTORIALS
from ..widgets import NAME
from .documents import use_documents

# Enough for the toolbox and the whole flow, which Orange's first window would cut in half.
WINDOW_SIZE = QSize(1340, 680)

CALLS_HOME = ("check_for_updates", "send_usage_statistics", "pull_notifications")


class Canvas(orange.OMain):
    def __init__(self, file: Path | None) -> None:
        super().__init__()
        self._file = file or DEFAULT_FLOW

    def setup_application(self) -> None:
        # The only switches for these are the user's preferences, which aren't ours to change.
        for name in CALLS_HOME:
            setattr(orange, name, lambda: None)
        super().setup_application()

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
        # An example has no path in the canvas, so Save asks for one and no lab is overwritten.
        if self._file.suffix.lower() != ".ows":
            scheme = window.new_scheme_from(str(DEFAULT_FLOW))
            use_documents(scheme, self._file)
            scheme.title = self._file.stem
            window.set_scheme(scheme)
        elif self._file.resolve().is_relative_to(TUTORIALS):
            window.open_example_scheme(str(self._file))
        else:
            window.open_scheme_file(str(self._file))
