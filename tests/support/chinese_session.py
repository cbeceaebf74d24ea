"""For a process of its own: opens a lab from the examples, saves it, and prints what was shown."""

import json
import sys
from pathlib import Path

from AnyQt.QtCore import QTimer
from AnyQt.QtWidgets import QDialogButtonBox, QMenu

from orangecontrib.zhtext.bundled import DEFAULT_FLOW
from orangecontrib.zhtext.command.canvas import Canvas
from tests.support.new_user import keep_preferences_apart


class Session(Canvas):
    def setup_sys_redirections(self):
        super().setup_sys_redirections()
        sys.excepthook = sys.__excepthook__  # Orange would open a dialog, and wait

    def show_welcome_screen(self, window):
        window.freeze_action.setChecked(True)
        window.open_example_scheme(str(DEFAULT_FLOW))
        scheme = window.current_document().scheme()
        scheme.nodes[1].title = "我的数值"
        scheme.new_node(scheme.nodes[0].description, "Load Texts (1)")
        widgets = list(map(scheme.widget_for_node, scheme.nodes))
        menus = window.findChildren(QMenu) + widgets[0].menuBar().findChildren(QMenu)
        shown = {
            "menus": [action.text() for menu in menus for action in menu.actions()],
            "button": QDialogButtonBox(QDialogButtonBox.Cancel, window).buttons()[0].text(),
            "categories": [category.name for category in self.registry.categories()],
            "windows": [widget.windowTitle() for widget in widgets],
            "basedir": scheme.get_runtime_env("basedir"),
            "modified": window.current_document().isModified(),
        }
        print(json.dumps(shown))
        window.save_scheme_to(scheme, str(Path(sys.argv[1], "saved.ows")))
        window.current_document().setModified(False)
        QTimer.singleShot(0, window.close)


keep_preferences_apart()
Session(None).run(["zhtext"])
