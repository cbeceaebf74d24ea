"""Saving a plot as a picture. It is drawn in memory, since Qt hides a failed write."""

from pathlib import Path
from typing import Any

from AnyQt.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from AnyQt.QtGui import QPageSize, QPainter, QPalette, QPdfWriter
from AnyQt.QtSvg import QSvgGenerator
from AnyQt.QtWidgets import QFileDialog, QGraphicsView, QWidget
from orangewidget.io import PngFormat

from ...core.runtime.i18n import _
from ...core.runtime.writing import write_file
from ...figures.figure import Figure
from ...figures.printing import save_figure

FORMATS = {"PNG (*.png)": ".png", "SVG (*.svg)": ".svg", "PDF (*.pdf)": ".pdf"}
_POINTS_PER_INCH = 72


def ask_to_save_picture(parent: QWidget, plot: Any, folder: Path) -> None:
    name, chosen = QFileDialog.getSaveFileName(
        parent, _("Save Image"), str(folder / "figure.png"), ";;".join(FORMATS)
    )
    if name:
        is_named = name.lower().endswith(tuple(FORMATS.values()))
        save_picture(plot, Path(name if is_named else name + FORMATS[chosen]))


def save_picture(plot: Any, path: Path) -> None:
    """`plot` is what a widget's `graph_name` names; for SVG and PDF, a view or its scene."""
    if isinstance(plot, Figure):
        return save_figure(plot, path)
    buffer = QBuffer()
    buffer.open(QBuffer.WriteOnly)
    if path.suffix.lower() == ".png":
        PngFormat.write_image(buffer, plot)
    else:
        view = plot if isinstance(plot, QGraphicsView) else plot.views()[0]
        _draw_as_vectors(view, buffer, path.suffix.lower())
    write_file(path, bytes(buffer.data()))


def _draw_as_vectors(view: QGraphicsView, buffer: QBuffer, suffix: str) -> None:
    source = view.mapFromScene(view.sceneRect()).boundingRect()
    frame, dots_per_inch = QRectF(0, 0, source.width(), source.height()), view.logicalDpiX()
    if suffix == ".svg":
        device = QSvgGenerator()
        device.setOutputDevice(buffer)
        device.setViewBox(frame)
    else:
        device = QPdfWriter(buffer)
        size = QSizeF(frame.size()) * (_POINTS_PER_INCH / dots_per_inch)
        device.setPageSize(QPageSize(size, QPageSize.Point, "", QPageSize.ExactMatch))
        device.setPageMargins(QMarginsF())
    device.setResolution(dots_per_inch)
    with QPainter(device) as painter:
        painter.fillRect(frame, view.palette().color(QPalette.Base))
        view.render(painter, frame, source)
