"""A histogram of one measure over the columns, with a threshold to drag."""

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from Orange.widgets.visualize.utils.plotutils import AxisItem, PlotItem

from ...core.runtime.i18n import _
from .mini_map import MapView
from .variance_plot import CUT

KEPT, DROPPED = "#3b8ede", "#c4c4c4"
BINS = 40
# The greatest ratio of largest to smallest value that is drawn on a linear axis.
LINEAR_RANGE = 100
MOST_DECADES = 12


class ThresholdPlot(MapView):
    threshold_moved = Signal(float)

    def __init__(self) -> None:
        axes = {"left": AxisItem("left"), "bottom": AxisItem("bottom")}
        plot = PlotItem(axisItems=axes, enableMenu=False)
        super().__init__(plot)
        self._plot, self._logarithmic = plot, False
        for axis in axes.values():
            axis.enableAutoSIPrefix(False)
        plot.setLabel("left", _("Columns"))
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        self._all, self._kept = (
            pg.BarGraphItem(x=[0], height=[0], width=0, brush=colour, pen="w")
            for colour in (DROPPED, KEPT)
        )
        self.line = pg.InfiniteLine(movable=True, pen=pg.mkPen(CUT, width=3))
        self.line.setCursor(Qt.SizeHorCursor)
        self.line.sigPositionChangeFinished.connect(self._line_dropped)
        for item in self._all, self._kept, self.line:
            plot.addItem(item)
        self.show_legend([(KEPT, _("Kept")), (DROPPED, _("Dropped"))])

    def show_values(
        self, title: str, values: np.ndarray, kept: np.ndarray, threshold: float | None, share: bool
    ) -> None:
        """A `share` runs from 0 to 1. With no `threshold` there is nothing to drag."""
        known = np.isfinite(values)
        values, kept = values[known], kept[known]
        positive = values[values > 0]
        top = 1.0 if share or not len(positive) else positive.max()
        self._logarithmic = not share and bool(top > LINEAR_RANGE * positive.min(initial=top))
        low, high = 0.0, top
        if self._logarithmic:
            high = np.log10(top)
            low = max(np.log10(positive.min()), high - MOST_DECADES) - 0.2
        self._plot.getAxis("bottom").setLogMode(self._logarithmic)
        self._plot.setLabel("bottom", title)

        def place(numbers: np.ndarray) -> np.ndarray:
            return np.log10(np.maximum(numbers, 10**low)) if self._logarithmic else numbers

        edges = np.linspace(low, high, BINS + 1)
        places = place(values).clip(low, high)
        heights = [np.histogram(some, edges)[0] for some in (places, places[kept])]
        for bars, height in zip((self._all, self._kept), heights, strict=True):
            bars.setOpts(x=(edges[:-1] + edges[1:]) / 2, width=edges[1] - edges[0], height=height)
        self._plot.setRange(xRange=(low, high), yRange=(0, max(heights[0].max(), 5)))
        self.line.setBounds((low, high))
        self.line.setVisible(threshold is not None and len(values) > 0)
        self.line.setValue(float(place(np.array(threshold or 0.0))))

    def _line_dropped(self) -> None:
        value = 10 ** self.line.value() if self._logarithmic else self.line.value()
        at_start = self.line.value() <= self.line.bounds()[0]
        self.threshold_moved.emit(0.0 if at_start else float(f"{value:.3g}"))
