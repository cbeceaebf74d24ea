"""A column's values, written beside the points that have room for them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QFont, QFontMetricsF, QPainter, QPalette

from ...figures.label_layout import Place, place_captions
from .map_dots import ViewLayer, to_pixels
from .map_item import MapItem


class CaptionLayer(ViewLayer):
    """Zooming in makes room for more. While some points are lit, only those are captioned."""

    def __init__(self, graph: MapItem, labels: Callable[[], list[Place]]) -> None:
        super().__init__(graph.vb)
        self._graph, self._labels = graph, labels

    def captions(self) -> list[tuple[Place, str]]:
        """A place's `label` is its row."""
        graph, caption = self._graph, self._graph.figure.captions
        if caption is None:
            return []
        rows = graph.drawn if graph.lit is None else graph.standing_out()
        rows = rows[np.argsort(~graph.selected[rows], kind="stable")]
        metrics = QFontMetricsF(QFont())
        places = place_captions(
            rows,
            to_pixels(self.view, graph.xy[rows]),
            graph.sizes[rows] / 2,
            lambda row: (metrics.horizontalAdvance(caption(row)), metrics.height()),
            self._labels(),
            (self.view.width(), self.view.height()),
            spare_points=graph.lit is not None,
        )
        return [(place, caption(place.label)) for place in places]

    def paint(self, painter: QPainter, *_option_and_widget: Any) -> None:
        painter.setFont(QFont())
        painter.setPen(self.scene().palette().color(QPalette.Text))
        for place, text in self.captions():
            box = QRectF(place.left, place.top, place.width, place.height)
            painter.drawText(box, Qt.AlignCenter | Qt.TextDontClip, text)
