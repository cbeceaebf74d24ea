"""A scatter plot with Orange's mouse habits that stays quick with tens of thousands of points."""

import html
from itertools import zip_longest
from typing import Any

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import QPointF, QRectF, Qt, Signal
from AnyQt.QtWidgets import QApplication
from Orange.widgets.utils.plot import SELECT
from Orange.widgets.visualize.utils.plotutils import AxisItem, InteractiveViewBox

from .colouring import PLAIN, Colouring
from .map_dots import Dots, to_pixels
from .map_shapes import Shaping

SELECTED = "#ffbe00"
HOVER_PIXELS = 7
_MARGIN = 0.03
_DIMMED = 0.08
_SMALLEST_SHAPE = 7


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
        self.show_axes([])
        self.vb.disableAutoRange()
        self.rings, self.dots, self.lit_dots = Dots(self.vb), Dots(self.vb), Dots(self.vb)
        self.set_points(np.empty((0, 2)))

    def set_points(self, xy: np.ndarray) -> None:
        """New coordinates, in one colour and with nothing selected or lit."""
        self.xy = xy
        self.selected = np.zeros(len(xy), dtype=bool)
        self.lit: np.ndarray | None = None
        placed = np.flatnonzero(np.isfinite(xy).all(axis=1))
        # In file order, the last class would be painted over all others.
        self.drawn = np.random.default_rng(0).permutation(placed)
        self.set_style(Colouring(np.zeros(len(xy), dtype=int), [PLAIN]))
        self.vb.init_history()
        self.reset_button_clicked()

    def set_style(
        self,
        colouring: Colouring,
        scale: np.ndarray | float = 1.0,
        opacity: float = 0.8,
        shaping: Shaping | None = None,
    ) -> None:
        """`scale` multiplies the dots' usual size, which depends on how many there are."""
        self.colouring, self._opacity = colouring, opacity
        usual = np.clip(30 / max(len(self.drawn), 1) ** 0.2, 3, 10)
        self.symbols = np.zeros(len(self.xy), dtype=int) if shaping is None else shaping.codes
        if shaping is not None:
            usual = max(usual * 1.2, _SMALLEST_SHAPE)
        self.sizes = np.broadcast_to(np.maximum(2, np.round(usual * scale)), len(self.xy))
        self._draw()

    def light(self, mask: np.ndarray | None) -> None:
        """Dim all rows but these; None dims none."""
        self.lit = mask
        self._draw()

    def set_selected(self, mask: np.ndarray) -> None:
        self.selected = mask
        self._draw()

    def show_axes(self, names: list[str]) -> None:
        """The names of x and y; an axis with no name is hidden."""
        for side, name in zip_longest(("bottom", "left"), names):
            self.getAxis(side).enableAutoSIPrefix(False)
            self.getAxis(side).setLabel(html.escape(name or ""))
            self.showAxis(side, name is not None)
        self.layout.activate()

    def standing_out(self) -> np.ndarray:
        """The rows that keep their colour while the others are dimmed."""
        rows = self.drawn
        return rows[:0] if self.lit is None else rows[(self.lit | self.selected)[rows]]

    def _draw(self) -> None:
        codes, colours = self.colouring.codes, self.colouring.colours
        rows = self.drawn[self.selected[self.drawn]]
        self.rings.show_dots(self.xy[rows], self.sizes[rows] + 4, 0 * rows, [SELECTED], 1)
        for dots, rows, growth, opacity in (
            (self.dots, self.drawn, 0, self._opacity if self.lit is None else _DIMMED),
            (self.lit_dots, self.standing_out(), 1, 1),
        ):
            sizes = self.sizes[rows] + growth
            dots.show_dots(self.xy[rows], sizes, codes[rows], colours, opacity, self.symbols[rows])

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
            low, high = self.xy[self.drawn].min(axis=0), self.xy[self.drawn].max(axis=0)
            margin = np.where(high > low, (high - low) * _MARGIN, 1)
            x_range, y_range = zip(low - margin, high + margin, strict=True)
            self.vb.setRange(xRange=x_range, yRange=y_range, padding=0)
            self.vb.tag_history()
