"""Dots, drawn from arrays.

pyqtgraph's scatter item visits each point in Python whenever its colour or size changes, which
would stall the window at every selection and every key typed into the search box.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from AnyQt import sip
from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtGui import QColor, QPainter, QPixmap

from .map_shapes import SYMBOLS, draw_symbol


class ViewLayer(pg.GraphicsObject):
    """Covers a view box and draws in its pixels. A later layer lies over an earlier one."""

    def __init__(self, view: pg.ViewBox) -> None:
        super().__init__()
        self.view = view
        self.setParentItem(view)
        view.sigResized.connect(self._view_changed)
        view.sigTransformChanged.connect(self._view_changed)

    def _view_changed(self) -> None:
        self.prepareGeometryChange()
        self.update()

    def boundingRect(self) -> QRectF:
        return self.view.rect()


class Dots(ViewLayer):
    """Sizes are diameters in pixels."""

    def __init__(self, view: pg.ViewBox) -> None:
        super().__init__(view)
        self.show_dots(np.empty((0, 2)), np.arange(0), np.arange(0), [], 1)

    def show_dots(
        self,
        xy: np.ndarray,
        sizes: np.ndarray,
        codes: np.ndarray,
        colours: Sequence[str],
        opacity: float,
        symbols: np.ndarray | int = 0,
    ) -> None:
        self.xy, self._opacity = xy, opacity
        keys = (sizes.astype(int) * len(colours) + codes) * len(SYMBOLS) + symbols
        looks, self._look = np.unique(keys, return_inverse=True)
        self._looks = [
            (look // len(colours), QColor(colours[look % len(colours)]), symbol)
            for look, symbol in (divmod(key, len(SYMBOLS)) for key in looks.tolist())
        ]
        self._sheet: QPixmap | None = None
        self.update()

    def paint(self, painter: QPainter, *_option_and_widget: Any) -> None:
        if not self._looks:
            return
        pixels = to_pixels(self.view, self.xy)
        reach = self._looks[-1][0]
        corner = (self.view.width() + reach, self.view.height() + reach)
        visible = ((pixels > -reach) & (pixels < corner)).all(axis=1)
        if visible.any():
            self._stamp(painter, pixels[visible], self._look[visible])

    def _stamp(self, painter: QPainter, pixels: np.ndarray, looks: np.ndarray) -> None:
        scale = painter.device().devicePixelRatioF()
        sides = np.ceil(np.array([look[0] for look in self._looks]) * scale) + 2
        columns = int(np.sqrt(len(sides))) + 1
        corners = np.column_stack(np.divmod(np.arange(len(sides)), columns)) * sides[-1]
        extent = int(columns * sides[-1])
        if self._sheet is None or self._sheet.width() != extent:
            self._sheet = QPixmap(extent, extent)
            self._sheet.fill(Qt.transparent)
            with QPainter(self._sheet) as sheet:
                sheet.setOpacity(self._opacity)
                for look, centre in enumerate(corners + sides[:, None] / 2):
                    size, colour, symbol = self._looks[look]
                    draw_symbol(sheet, QPointF(*centre), size * scale, colour, symbol)
        fragments = sip.array(QPainter.PixmapFragment, len(pixels))
        # A fragment is: centre, source corner, source size, scale, rotation and opacity.
        fields = np.frombuffer(fragments, dtype=float).reshape(-1, 10)
        fields[:, 0:2], fields[:, 2:4], fields[:, 4:6] = pixels, corners[looks], sides[looks, None]
        fields[:, 6:] = (1 / scale, 1 / scale, 0, 1)
        painter.drawPixmapFragments(fragments, self._sheet)


def to_pixels(view: pg.ViewBox, xy: np.ndarray) -> np.ndarray:
    """Positions within a view box, counted from its top left corner."""
    (left, right), (bottom, top) = view.viewRange()
    return (xy - (left, top)) / (right - left, bottom - top) * (view.width(), view.height())
