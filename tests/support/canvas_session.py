"""A user's session, for a process of its own: `zhtext FILE`, add stock widgets, save, quit."""

import sys
from pathlib import Path

import pandas as pd
from AnyQt.QtCore import QTimer
from AnyQt.QtWidgets import QApplication

from orangecontrib.zhtext.command.canvas import Canvas
from orangecontrib.zhtext.steps.export import write_table
from orangecontrib.zhtext.steps.load_texts import SAMPLE
from tests.support.new_user import keep_preferences_apart

STOCK = ("visualize.owscatterplot.OWScatterPlot", "data.owtable.OWTable", "data.owfile.OWFile")
folder = Path(sys.argv[1])
connections = []


def refuse_network(event, arguments):
    if event in ("urllib.Request", "socket.getaddrinfo"):
        connections.append(arguments)
        raise OSError("tests use no network")


class Session(Canvas):
    def setup_sys_redirections(self):
        super().setup_sys_redirections()
        sys.excepthook = sys.__excepthook__  # PyQt then aborts, where Orange would open a dialog

    def show_welcome_screen(self, window):
        super().show_welcome_screen(window)
        self.scheme = window.current_document().scheme()
        self.reduction = self.scheme.nodes[5]
        self.reduction.properties["method"] = "pca"
        added = [self.scheme.new_node(self.registry.widget(f"Orange.widgets.{n}")) for n in STOCK]
        for node in added[:2]:
            output = self.reduction.output_channel("data")
            self.scheme.new_link(self.reduction, output, node, node.input_channel("Data"))
        save_data = self.scheme.new_node(self.registry.widget("Orange.widgets.data.owsave.OWSave"))
        starts = {
            Path(self.scheme.widget_for_node(save_data).last_dir),
            self.scheme.widget_for_node(self.reduction).save_folder(),
        }
        assert starts == {folder}, starts
        self.scheme.remove_node(save_data)
        self.timer = QTimer(interval=200, timeout=self.save_when_done)
        self.timer.start()

    def save_when_done(self):
        widget = self.scheme.widget_for_node
        points = widget(self.scheme.nodes[-3]).data
        if points is None or widget(self.scheme.nodes[-1]).data is None:
            return
        self.timer.stop()
        write_table(points, folder / "canvas.csv")
        path, dialog = self.window.current_document().path(), QApplication.activeModalWidget()
        self.scheme.set_runtime_env("basedir", str(folder))
        self.window.save_scheme_to(self.scheme, str(folder / "saved.ows"))
        print(f"{path=} {dialog=} connections={len(connections)}")
        self.window.current_document().setModified(False)
        self.window.close()


keep_preferences_apart()
sys.addaudithook(refuse_network)
pd.read_csv(SAMPLE).head(60).to_csv(folder / "mine.csv", index=False)
Session(folder / "mine.csv").run(["zhtext"])
