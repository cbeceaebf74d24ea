"""Remakes the pictures in doc/images from the real canvas and widgets, on the bundled sample.

    ZHTEXT_LANGUAGE=en python doc/make_screenshots.py    every widget, and the README's picture
    ZHTEXT_LANGUAGE=zh python doc/make_screenshots.py    the Chinese README's picture

With a folder as its argument, it writes all the pictures there, in either language. On a server,
put `xvfb-run -a -s "-screen 0 1600x1200x24"` before `python`. Your own default settings
of the widgets show in the pictures.
"""

import sys
from pathlib import Path

from AnyQt.QtCore import QRect, QSize
from AnyQt.QtGui import QColor, QPainter, QPixmap
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QWidget
from Orange.canvas.mainwindow import MainWindow
from orangecanvas.registry import WidgetRegistry
from orangecanvas.scheme import Scheme, SchemeNode
from PIL import Image, ImageQt

from orangecontrib.zhtext import widgets
from orangecontrib.zhtext.bundled import DEFAULT_FLOW, DOC
from orangecontrib.zhtext.command.canvas import Canvas
from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.core.runtime.i18n import LANGUAGE

FOLDER = Path(sys.argv[1]) if sys.argv[1:] else DOC / "images"
WITH_WIDGETS = LANGUAGE == "en" or bool(sys.argv[1:])
CANVAS_SIZE = QSize(1340, 900)
MAP_FRAME = QRect(305, 285, 1020, 600)
SETTLING_MILLISECONDS = 700
BRANCHES = {
    "Load Texts": "Split Texts",
    "Chinese Tokenizer": "Keywords",
    "TF-IDF Matrix": "Compare Reductions",
    "Feature Filter": "Explained Variance",
}


def settled_picture(window: QWidget) -> QPixmap:
    window.show()
    QTest.qWait(SETTLING_MILLISECONDS)
    return window.grab()


def save(picture: QPixmap, name: str) -> None:
    image = ImageQt.fromqpixmap(picture).convert("RGB")
    image.quantize(method=Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def click_on_examples(workflow: Workflow) -> None:
    """So that the panes which wait for a click have something in them."""
    workflow.widget("Keywords").choose(0)
    graph = workflow.widget("Document Map").graph
    graph.select(graph.label_layer.labels[0].rows[:3])


def canvas_with_map(window: MainWindow, document_map: QWidget) -> QPixmap:
    window.resize(CANVAS_SIZE)
    document_map.resize(MAP_FRAME.size())
    picture = settled_picture(window)
    painter = QPainter(picture)
    painter.fillRect(MAP_FRAME.adjusted(-2, -2, 2, 2), QColor("gray"))
    painter.drawPixmap(MAP_FRAME, settled_picture(document_map))
    painter.end()
    return picture


def draw_every_widget(scheme: Scheme, registry: WidgetRegistry) -> None:
    kinds = {kind.name: kind for kind in registry.widgets(widgets.NAME)}

    def add(name: str, position: tuple[int, int], source: SchemeNode | None) -> SchemeNode:
        node = scheme.new_node(kinds[name], position=position)
        if source is not None:
            scheme.new_link(source, source.output_channel("Data"), node, node.input_channel("Data"))
        return node

    scheme.clear()
    main_line = [name for name in kinds if name not in BRANCHES.values()]
    latest = None
    for place, name in enumerate(main_line):
        latest = add(name, (60 + 124 * place, 55), latest)
        if name in BRANCHES:
            add(BRANCHES[name], (184 + 124 * place, 175), latest)


class PhotoSession(Canvas):
    def show_welcome_screen(self, window: MainWindow) -> None:
        workflow = Workflow(DEFAULT_FLOW)
        draw_every_widget(workflow.scheme, self.registry)
        with workflow:
            window.set_scheme(workflow.scheme)
            workflow.wait()
            click_on_examples(workflow)
            save(canvas_with_map(window, workflow.widget("Document Map")), f"canvas-{LANGUAGE}")
            if WITH_WIDGETS:
                for node in workflow.scheme.nodes:
                    page = node.title.lower().replace(" ", "-")
                    save(settled_picture(workflow.widget(node)), page)
        sys.exit()


if __name__ == "__main__":
    PhotoSession(None).run(["zhtext", "--no-splash"])
