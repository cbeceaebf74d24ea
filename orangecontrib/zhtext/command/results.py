"""Writing the tables and plots of a finished workflow."""

import re
from collections.abc import Iterator
from pathlib import Path

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QApplication
from Orange.data import Table
from orangewidget.utils import getdeepattr
from orangewidget.widget import OWBaseWidget

from ..bundled import DISTRIBUTION
from ..core.runtime.writing import write_file
from ..figures.printing import save_figure
from ..steps.export import nonzero_cells, write_table
from ..widgets.base.pictures import save_picture
from .workflow import Workflow

PLOT_WINDOW = (1366, 768)
# A name may have 255 bytes, and a character takes up to four.
NAME_CHARACTERS = 40
# With its zeros, the term matrix of a large corpus would fill gigabytes.
MOST_SPARSE_CELLS = 10_000_000


def _safe(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:NAME_CHARACTERS]


def file_stem(position: int, title: str) -> str:
    """The number keeps equal titles apart, and rules out Windows's reserved names such as CON."""
    return f"{position:02}-{_safe(title)}".rstrip("-")


def _write_output(table: Table, folder: Path, stem: str) -> Path:
    if table.is_sparse() and len(table) * len(table.domain.attributes) > MOST_SPARSE_CELLS:
        table, stem = nonzero_cells(table), f"{stem}-nonzero"
    path = folder / f"{stem}.csv"
    write_table(table, path)
    return path


def _write_plot(widget: OWBaseWidget, path: Path) -> None:
    # A plot gets its size and places its labels only once it is shown.
    widget.setAttribute(Qt.WA_DontShowOnScreen)
    widget.show()
    widget.resize(*PLOT_WINDOW)
    QApplication.processEvents()
    save_picture(getdeepattr(widget, widget.graph_name), path)
    widget.hide()


def write_results(workflow: Workflow, folder: Path) -> Iterator[Path]:
    """Write our widgets' tables and pages, and every widget's plot. Yields each file's path."""
    for position, node in enumerate(workflow.scheme.nodes, start=1):
        stem = file_stem(position, node.title)
        widget = workflow.widget(node)
        if node.description.project_name == DISTRIBUTION:
            if widget.result_ is None:
                continue
            for name, value in workflow.outputs(node).items():
                if isinstance(value, Table):
                    yield _write_output(value, folder, f"{stem}-{_safe(name)}")
            if hasattr(widget, "page_html"):
                path = folder / f"{stem}.html"
                write_file(path, widget.page_html())
                yield path
        if widget.graph_name == "figure":
            if (figure := widget.figure()) is not None:
                save_figure(figure, path := folder / f"{stem}.png")
                yield path
        elif widget.graph_name and getdeepattr(widget, widget.graph_name, None) is not None:
            path = folder / f"{stem}.png"
            _write_plot(widget, path)
            workflow.raise_errors()  # a failure while painting doesn't reach the caller
            yield path
