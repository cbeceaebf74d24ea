"""Remakes the widgets' pictures in doc/images, on the bundled sample.

    ZHTEXT_LANGUAGE=en python doc/make_screenshots.py [FOLDER]
    ZHTEXT_LANGUAGE=zh python doc/make_screenshots.py [FOLDER]

It needs the extra `embed` and its model, as `make test-embed` leaves them. On a server, put
`xvfb-run -a -s "-screen 0 1366x768x24"` before `python`. Your own default settings of the widgets
show in the pictures.
"""

import sys
from pathlib import Path

from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QWidget
from Orange.canvas.mainwindow import MainWindow
from Orange.data import Table
from orangecanvas.registry import WidgetRegistry
from orangecanvas.scheme import Scheme
from PIL import Image, ImageQt

from orangecontrib.zhtext import names, widgets
from orangecontrib.zhtext.bundled import DEFAULT_FLOW, DOC
from orangecontrib.zhtext.command.canvas import Canvas
from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.core.runtime.i18n import LANGUAGE
from orangecontrib.zhtext.widgets.base.jobs import SideJob

FOLDER = Path(sys.argv[1]) if sys.argv[1:] else DOC / "images"
ENDING = ".zh.png" if LANGUAGE == "zh" else ".png"
SETTLING_MILLISECONDS = 400
SOURCES = {
    "Load Texts": None,
    "Split Texts": "Load Texts",
    "Text to Numbers": "Load Texts",
    "Text Classifier": "Load Texts",
    "Chinese Tokenizer": "Text to Numbers",
    "Keywords": "Chinese Tokenizer",
    "Word Network": "Chinese Tokenizer",
    "Code Texts": "Chinese Tokenizer",
    "TF-IDF Matrix": "Chinese Tokenizer",
    "Embed Documents": "TF-IDF Matrix",
    "Compare Reductions": "TF-IDF Matrix",
    "Feature Filter": "TF-IDF Matrix",
    "Explained Variance": "Feature Filter",
    "Themes": "Feature Filter",
    "Sentiment": "Themes",
    "Trends": "Sentiment",
    "Dimensionality Reduction": "Themes",
    "Document Map": "Dimensionality Reduction",
    "Save Findings": "Dimensionality Reduction",
}
CODEBOOK = "师生：老师，学生\n医疗：医生，医院，患者\n旅行：旅行，游客，景区\n备考：学生+考试/复习"
SETTINGS = {"Code Texts": {"codebook": CODEBOOK, "chosen": "医疗"}}


def settle(window: QWidget) -> None:
    window.show()
    QTest.qWait(SETTLING_MILLISECONDS)
    while any(job.task is not None for job in (window, *window.findChildren(SideJob))):
        QTest.qWait(SETTLING_MILLISECONDS)


def save(window: QWidget, name: str) -> None:
    settle(window)
    image = ImageQt.fromqpixmap(window.grab()).convert("RGB")
    image.quantize(method=Image.Quantize.FASTOCTREE).save(FOLDER / (name + ENDING), optimize=True)
    window.hide()


def draw_every_widget(scheme: Scheme, registry: WidgetRegistry) -> dict:
    kinds, nodes = {kind.name: kind for kind in registry.widgets(widgets.NAME)}, {}
    scheme.clear()
    for name, source in SOURCES.items():
        kind = kinds[names.widget_name(name)]
        node = nodes[name] = scheme.new_node(kind, properties=SETTINGS.get(name))
        if source is not None:
            data = names.signal_name("Data")
            scheme.new_link(
                nodes[source], nodes[source].output_channel(data), node, node.input_channel(data)
            )
    return nodes


def click_on_examples(shown: dict) -> None:
    """So that the panes which wait for a click have something in them."""
    shown["Keywords"].choose(0)
    shown["Word Network"].choose(("老师", "学生"))
    shown["Sentiment"].view.clicked.emit((None, 2))
    shown["Trends"].choose((0, 2))
    graph = shown["Document Map"].graph
    graph.select(graph.label_layer.labels[0].rows[:3])


def save_factor_report(reduce: QWidget) -> None:
    reduce.method_combo.choose("pca")
    reduce.options.controls["rotation"].choose("varimax")
    reduce.set_data(Table("iris"))
    reduce.handleNewSignals()
    settle(reduce)
    reduce.tabs.setCurrentWidget(reduce.factors)
    settle(reduce)
    reduce.factors.parts.setCurrentRow(reduce.factors.parts.count() - 1)
    save(reduce, "factor-analysis")


class PhotoSession(Canvas):
    def show_welcome_screen(self, window: MainWindow) -> None:
        workflow = Workflow(DEFAULT_FLOW)
        nodes = draw_every_widget(workflow.scheme, self.registry)
        with workflow:
            workflow.wait()
            shown = {name: workflow.widget(node) for name, node in nodes.items()}
            click_on_examples(shown)
            for name, widget in shown.items():
                save(widget, name.lower().replace(" ", "-"))
            save_factor_report(shown["Dimensionality Reduction"])
        sys.exit()


if __name__ == "__main__":
    PhotoSession(None).run(["zhtext", "--no-splash"])
