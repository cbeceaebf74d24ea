"""What the canvas adds to the steps, and how long its window stalls, in the first lab's flow.

python -m benchmarks.canvas CORPUS.csv
"""

import argparse
import subprocess
import sys
import time
import warnings
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from AnyQt.QtCore import QEventLoop, QTimer

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.core.runtime.workers import Pool

from .maps import METHODS
from .measure import forget_shared_work, print_header, print_row, timed, warm_seconds

FLOW = Path(__file__).parents[1] / "tutorials" / "01-documents-to-a-map.ows"
REDUCTION = "Dimensionality Reduction"
TICK_MILLISECONDS = 2
RUNS = 3
IMPORTS = """
import importlib, pkgutil, time
import Orange.widgets.visualize.owscatterplot, Orange.widgets.evaluate.owtestandscore
start = time.perf_counter()
import orangecontrib.zhtext.widgets as ours
for module in pkgutil.iter_modules(ours.__path__, ours.__name__ + "."):
    importlib.import_module(module.name)
print(f"{time.perf_counter() - start:.2f}")
"""


def watch(action, done):
    """Seconds from `action` until `done()`, and the longest that the window could not respond."""
    loop, ticks = QEventLoop(), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if done():
            loop.quit()

    timer = QTimer(interval=TICK_MILLISECONDS, timeout=tick)
    action()
    timer.start()
    loop.exec()
    timer.stop()
    return ticks[-1] - ticks[0], max(b - a for a, b in pairwise(ticks))


def compare(workflow, title, widget, action, script):
    """Prints the median times, and the longest stall of any run."""
    signals = workflow.scheme.signal_manager
    signals.pause()
    runs = [watch(action, lambda: widget.task is None) for _run in range(RUNS)]
    times, stalls = zip(*runs, strict=True)
    seconds, stall = median(times), max(*stalls, timed(widget.grab)[0])
    signals.resume()
    workflow.wait()
    Pool.enabled = False
    script()
    alone = median(timed(script)[0] for _run in range(RUNS))
    Pool.enabled = True
    print_row(title, f"{alone:.2f}", f"{seconds:.2f}", f"{seconds - alone:+.2f}", f"{stall:.2f}")


def resend(widget, data):
    """As if its input arrived again, so that nothing is reused."""
    forget_shared_work()
    widget.set_data(data)
    widget.handleNewSignals()


def compare_widgets(workflow, path):
    def data_of(title):
        return workflow.outputs(title)["Data"]

    print_header("Widget", "Script, s", "Widget, s", "Added, s", "Longest stall, s")
    loader = workflow.widget("Load Texts")
    compare(workflow, loader.name, loader, loader.reload, partial(steps.read_texts, path))
    twins = {
        "Text to Numbers": (steps.TextToNumbers(), "Load Texts"),
        "Chinese Tokenizer": (steps.Tokenize(), "Text to Numbers"),
        "TF-IDF Matrix": (steps.TfIdf(), "Chinese Tokenizer"),
        "Feature Filter": (steps.FilterFeatures(), "TF-IDF Matrix"),
        "Document Map": (steps.Clusters(), REDUCTION),
        "Explained Variance": (steps.explained_variance, "Feature Filter"),
    }
    for title, (step, source) in twins.items():
        widget, data = workflow.widget(title), data_of(source)
        compare(workflow, title, widget, partial(resend, widget, data), partial(step, data))
    widget, data = workflow.widget(REDUCTION), data_of("Feature Filter")
    for method in METHODS:
        widget.method = method
        script = partial(steps.Reduce(method), data)
        compare(workflow, method, widget, partial(resend, widget, data), script)


def time_map(widget):
    widget.show()
    view = widget.graph.vb
    middle = view.sceneBoundingRect().center()
    actions = {
        "Pan": lambda: view.translateBy(x=0.1),
        "Zoom": lambda: view.scaleBy(s=(0.98, 0.98)),
        "Hover": lambda: widget.tooltip_at(middle),
    }
    print_header("Document Map", "Milliseconds, with a redraw")
    for name, action in actions.items():
        seconds = warm_seconds(lambda action=action: (action(), widget.view.grab()))
        print_row(name, f"{1000 * seconds:.0f}")
    widget.hide()


def time_cancelling(workflow):
    print_header("Method", "Slowest Cancel, until the work has stopped, s")
    widget = workflow.widget(REDUCTION)
    workflow.scheme.signal_manager.pause()
    for method in METHODS[-3:]:
        widget.method, delays = method, [0]
        for percent in 5, 30, 60:
            watch(
                partial(resend, widget, widget.data),
                lambda percent=percent: not widget.task or widget.progressBarValue >= percent,
            )
            if widget.task:
                delays.append(watch(widget.cancel_button.click, widget.task.future.done)[0])
        print_row(method, f"{max(delays):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("csv", type=Path)
    path = parser.parse_args().csv
    warnings.simplefilter("ignore")
    imports = subprocess.check_output([sys.executable, "-c", IMPORTS], text=True).strip()
    start = time.perf_counter()
    with Workflow(FLOW, path) as workflow:
        map_widget = workflow.widget("Document Map")
        stall = watch(lambda: None, lambda: map_widget.result_ is not None)[1]
        print_header(
            "Importing the widgets, s", "Opening the flow, to the map, s", "Longest stall, s"
        )
        print_row(imports, f"{time.perf_counter() - start:.1f}", f"{stall:.2f}")
        workflow.wait()
        time_map(map_widget)
        compare_widgets(workflow, path)
        time_cancelling(workflow)


if __name__ == "__main__":
    main()
