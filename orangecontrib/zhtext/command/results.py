"""Writing the tables and plots of a finished workflow."""

import re
from collections.abc import Iterator
from pathlib import Path

from AnyQt.QtCore import QBuffer, Qt
from AnyQt.QtWidgets import QApplication
from Orange.data import Table
from orangewidget.io import PngFormat
from orangewidget.utils import getdeepattr
from orangewidget.widget import OWBaseWidget

from ..bundled import DISTRIBUTION
from ..core.runtime.writing import write_file
from ..figures.printing import printed
from ..names import english_title
from ..steps.export import nonzero_cells, write_table
from ..widgets.base.pictures import Choices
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
    buffer = QBuffer()  # Qt would hide a failed write to a file
    buffer.open(QBuffer.WriteOnly)
    PngFormat.write_image(buffer, getdeepattr(widget, widget.graph_name))
    write_file(path, bytes(buffer.data()))
    widget.hide()


def write_results(
    workflow: Workflow, folder: Path, images: Choices | None = None
) -> Iterator[Path]:
    """Write our widgets' tables and pages, and every widget's plot. Yields each file's path."""
    images = images or Choices()
    for position, node in enumerate(workflow.scheme.nodes, start=1):
        stem = file_stem(position, english_title(node.title))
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
            for ending in getattr(widget, "document_endings", ()):
                widget.result_.write_to(path := folder / f"{stem}{ending}")
                yield path
            for name, figure in widget.figures().items():
                path = folder / f"{f'{stem}-{_safe(name)}'.rstrip('-')}.{images.kind}"
                write_file(path, printed(figure, images.kind, images.width, images.grey))
                yield path
        elif widget.graph_name and getdeepattr(widget, widget.graph_name, None) is not None:
            path = folder / f"{stem}.png"
            _write_plot(widget, path)
            workflow.raise_errors()  # a failure while painting doesn't reach the caller
            yield path
