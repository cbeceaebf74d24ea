"""A scatter plot with Orange's mouse habits that stays quick with tens of thousands of points."""

import html
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import QPointF, QRectF, Qt, Signal
from AnyQt.QtWidgets import QApplication
from Orange.widgets.utils.plot import SELECT
from Orange.widgets.visualize.utils.plotutils import AxisItem, InteractiveViewBox

from ...figures.map_figure import DIMMED, SELECTED, MapFigure, plain_map
from .map_dots import Dots, to_pixels

HOVER_PIXELS = 7


class _ViewBox(InteractiveViewBox):
    def _updateDragtipShown(self, enabled: bool) -> None:
        """Orange's hint is about groups of selections, which these maps don't have."""

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.LeftButton:
            event.accept()
            (self.graph.double_click if event.double() else self.graph.click)(event.scenePos())
        else:
            super().mouseClickEvent(event)


class MapItem(pg.PlotItem):
    """Rows keep their numbers throughout; a row with a missing coordinate is just not drawn."""

    selection_made = Signal()

    def __init__(self) -> None:
        axes = {side: AxisItem(side) for side in ("left", "bottom")}
        super().__init__(viewBox=_ViewBox(self), axisItems=axes, enableMenu=False)
        self.state = SELECT
        self.hideButtons()
        self.vb.disableAutoRange()
        self._add_layers()
        self.set_points(np.empty((0, 2)))

    def _add_layers(self) -> None:
        self.rings, self.dots, self.lit_dots = Dots(self.vb), Dots(self.vb), Dots(self.vb)

    def set_points(self, xy: np.ndarray) -> None:
        """New coordinates, in one colour and with nothing selected or lit."""
        self.xy = xy
        self.selected = np.zeros(len(xy), dtype=bool)
        self.lit: np.ndarray | None = None
        self.show_figure(plain_map(xy))
        self.vb.init_history()
        self.reset_button_clicked()

    def show_figure(self, figure: MapFigure) -> None:
        """While the points stay the same, so do the zoom and what is selected or lit."""
        if not np.array_equal(figure.xy, self.xy, equal_nan=True):
            self.set_points(figure.xy)
        self.figure = figure
        self.drawn, self.colouring, self.sizes = figure.drawn, figure.colouring, figure.sizes
        for side, name in zip_longest(("bottom", "left"), figure.axis_names):
            self.getAxis(side).enableAutoSIPrefix(False)
            self.getAxis(side).setLabel(html.escape(name or ""))
            self.showAxis(side, name is not None)
        self.layout.activate()
        self._draw()

    def as_seen(self) -> MapFigure:
        x_limits, y_limits = map(tuple, self.vb.viewRange())
        limits = x_limits, y_limits
        return replace(self.figure, lit=self.lit, selected=self.selected, limits=limits)

    def light(self, mask: np.ndarray | None) -> None:
        """Dim all rows but these; None dims none."""
        self.lit = mask
        self._draw()

    def set_selected(self, mask: np.ndarray) -> None:
        self.selected = mask
        self._draw()

    def standing_out(self) -> np.ndarray:
        """The rows that keep their colour while the others are dimmed."""
        rows = self.drawn
        return rows[:0] if self.lit is None else rows[(self.lit | self.selected)[rows]]

    def _draw(self) -> None:
        codes, colours = self.colouring.codes, self.colouring.colours
        rows = self.drawn[self.selected[self.drawn]]
        self.rings.show_dots(self.xy[rows], self.sizes[rows] + 4, 0 * rows, [SELECTED], 1)
        for dots, rows, growth, opacity in (
            (self.dots, self.drawn, 0, self.figure.opacity if self.lit is None else DIMMED),
            (self.lit_dots, self.standing_out(), 1, 1),
        ):
            sizes, shapes = self.sizes[rows] + growth, self.figure.shapes[rows]
            dots.show_dots(self.xy[rows], sizes, codes[rows], colours, opacity, shapes)

    def rows_at(self, scene_position: QPointF) -> np.ndarray:
        """The rows under the pointer, the nearest first."""
        if not self.vb.sceneBoundingRect().contains(scene_position):
            return np.arange(0)
        at = self.vb.mapFromScene(scene_position)
        distances = np.hypot(*(to_pixels(self.vb, self.xy) - (at.x(), at.y())).T)
        rows = np.flatnonzero(distances <= np.maximum(HOVER_PIXELS, self.sizes / 2))
        return rows[np.argsort(distances[rows], kind="stable")]

    def select(self, rows: np.ndarray) -> None:
        """Select as the user does: Ctrl or Shift adds to the selection and Alt takes from it."""
        keys = QApplication.keyboardModifiers()
        amend = keys & (Qt.ControlModifier | Qt.ShiftModifier | Qt.AltModifier)
        mask = self.selected.copy() if amend else np.zeros(len(self.xy), dtype=bool)
        mask[rows] = not keys & Qt.AltModifier
        self.set_selected(mask)
        self.selection_made.emit()

    def click(self, scene_position: QPointF) -> None:
        self.select(self.rows_at(scene_position))

    def double_click(self, scene_position: QPointF) -> None:
        self.click(scene_position)

    # Orange's view box and its Zoom/Select buttons call the methods below.

    def select_by_rectangle(self, box: QRectF) -> None:
        box = box.normalized()
        inside = (self.xy >= (box.left(), box.top())) & (self.xy <= (box.right(), box.bottom()))
        self.select(np.flatnonzero(inside.all(axis=1)))

    def unselect_all(self) -> None:
        self.select(np.arange(0))

    def zoom_button_clicked(self) -> None:
        self.vb.setMouseMode(self.vb.RectMode)

    select_button_clicked = zoom_button_clicked

    def pan_button_clicked(self) -> None:
        self.vb.setMouseMode(self.vb.PanMode)

    def reset_button_clicked(self) -> None:
        if len(self.drawn):
            x_range, y_range = self.figure.extent()
            self.vb.setRange(xRange=x_range, yRange=y_range, padding=0)
            self.vb.tag_history()
