"""The words written on a map."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import QPointF, QRectF, Qt, Signal
from AnyQt.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPalette, QPen

from ...figures.label_layout import Label, Place, place_labels
from ...figures.map_figure import MapFigure
from .map_captions import CaptionLayer
from .map_dots import ViewLayer, to_pixels
from .map_item import MapItem

_PADDING = (4, 1)
_NEAR = 25


@dataclass
class _Line:
    text: str
    font: QFont
    width: float
    height: float


class LabelLayer(ViewLayer):
    """Lays the labels out afresh for each view, so that they overlap at no zoom or size."""

    def __init__(self, view: pg.ViewBox) -> None:
        super().__init__(view)
        self.spared = np.empty((0, 2))
        """Points that the labels keep off."""
        self.show_labels([])

    def show_labels(self, labels: Sequence[Label]) -> None:
        self.labels = labels
        heading, rest = QFont(), QFont()
        heading.setBold(True)
        heading.setPointSizeF(rest.pointSizeF() * 1.15)
        self._forms = [
            [list(map(_measure, form, (heading, rest))) for form in label.forms] for label in labels
        ]
        self.update()

    def places(self) -> list[Place]:
        sizes = [[_size(lines) for lines in forms] for forms in self._forms]
        frame = (self.view.width(), self.view.height())
        return place_labels(self.labels, sizes, partial(to_pixels, self.view), frame, self.spared)

    def label_at(self, scene_position: QPointF) -> int | None:
        at = self.mapFromScene(scene_position)
        return next((p.label for p in self.places() if _box(p).contains(at)), None)

    def paint(self, painter: QPainter, *_option_and_widget: Any) -> None:
        painter.setRenderHint(QPainter.Antialiasing)
        palette = self.scene().palette()
        paper, edge = QColor(palette.color(QPalette.Base)), QColor(palette.color(QPalette.Text))
        paper.setAlphaF(0.85)
        edge.setAlphaF(0.25)
        places = self.places()
        painter.setPen(palette.color(QPalette.Text))
        for place in places:
            self._point_to_anchor(painter, place)
        for place in places:
            painter.setPen(QPen(edge, 1))
            painter.setBrush(paper)
            painter.drawRoundedRect(_box(place), 4, 4)
            painter.setPen(palette.color(QPalette.Text))
            top = place.top + _PADDING[1]
            for line in self._forms[place.label][place.form]:
                painter.setFont(line.font)
                box = QRectF(place.left, top, place.width, line.height)
                painter.drawText(box, Qt.AlignCenter | Qt.TextDontClip, line.text)
                top += line.height

    def _point_to_anchor(self, painter: QPainter, place: Place) -> None:
        """A label that had to move aside would otherwise seem to name its neighbour."""
        anchor = to_pixels(self.view, self.labels[place.label].anchor)
        edge = np.clip(anchor, (place.left, place.top), (_box(place).right(), _box(place).bottom()))
        if np.hypot(*(edge - anchor)) > _NEAR:
            painter.drawLine(QPointF(*edge), QPointF(*anchor))


class LabelledMap(MapItem):
    """A map whose labels stand for their groups, and never hide a lit point."""

    label_double_clicked = Signal(int, QPointF)

    def _add_layers(self) -> None:
        super()._add_layers()
        self.label_layer = LabelLayer(self.vb)
        self.caption_layer = CaptionLayer(self, self.label_layer.places)
        # Where so many are lit that a label finds no free place, they are drawn over it.
        self.label_layer.stackBefore(self.lit_dots)
        self.caption_layer.stackBefore(self.lit_dots)

    def show_figure(self, figure: MapFigure) -> None:
        super().show_figure(figure)
        self.label_layer.show_labels(figure.labels)

    def light(self, mask: np.ndarray | None) -> None:
        super().light(mask)
        self.label_layer.spared = self.xy[:0] if mask is None else self.xy[mask]
        self.label_layer.update()

    def click(self, scene_position: QPointF) -> None:
        label = self.label_layer.label_at(scene_position)
        if label is None:
            super().click(scene_position)
        else:
            self.select(self.label_layer.labels[label].rows)

    def double_click(self, scene_position: QPointF) -> None:
        label = self.label_layer.label_at(scene_position)
        if label is None:
            super().click(scene_position)
        else:
            self.label_double_clicked.emit(label, scene_position)


def _measure(text: str, font: QFont) -> _Line:
    metrics = QFontMetricsF(font)
    return _Line(text, font, metrics.horizontalAdvance(text), metrics.height() * 1.1)


def _size(lines: list[_Line]) -> tuple[float, float]:
    width, height = max(line.width for line in lines), sum(line.height for line in lines)
    return width + 2 * _PADDING[0], height + 2 * _PADDING[1]


def _box(place: Place) -> QRectF:
    return QRectF(place.left, place.top, place.width, place.height)
