"""How good themes are at each count, with a line at the one in use."""

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import QSize, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from Orange.data import Table
from Orange.widgets.visualize.utils.plotutils import AxisItem, PlotItem

from ...core.runtime.i18n import _
from .mini_map import MapView
from .variance_plot import CUMULATIVE, CUT, EACH, CountAxis

_SCORES = {
    "stability": (_("Stability"), CUMULATIVE),
    "coherence": (_("Coherence"), EACH),
    "perplexity": (_("Perplexity"), "#8e6bbf"),
}
_AXIS_WIDTH = 58


class CountPlot(MapView):
    chosen = Signal(int)

    def __init__(self) -> None:
        layout = pg.GraphicsLayout()
        super().__init__(layout)
        self._layout = layout
        self._layout.setContentsMargins(0, 0, 0, 0)
        self.lines: list[pg.InfiniteLine] = []

    def sizeHint(self) -> QSize:
        return QSize(300, 240)

    def show_curve(self, curve: Table | None, count: int) -> None:
        """A plot for each score that `curve` has."""
        self._layout.clear()
        self.lines = []
        if curve is None:
            return
        counts = curve.get_column("count")
        for row, name in enumerate(name for name in _SCORES if name in curve.domain):
            title, colour = _SCORES[name]
            axes = {"left": AxisItem("left"), "bottom": CountAxis("bottom")}
            plot = PlotItem(axisItems=axes, enableMenu=False)
            plot.setLabel("left", title)
            axes["left"].enableAutoSIPrefix(False)
            axes["left"].setWidth(_AXIS_WIDTH)
            plot.setMouseEnabled(False, False)
            plot.hideButtons()
            look = {"symbol": "o", "symbolBrush": colour, "symbolPen": None, "symbolSize": 6}
            pen = pg.mkPen(colour, width=2)
            plot.plot(counts, np.array(curve.get_column(name)), pen=pen, antialias=True, **look)
            plot.setXRange(min(counts[0], count), max(counts[-1], count))
            line = pg.InfiniteLine(count, movable=True, pen=pg.mkPen(CUT, width=3))
            line.setCursor(Qt.SizeHorCursor)
            line.sigPositionChangeFinished.connect(self._dropped)
            plot.addItem(line)
            self.lines.append(line)
            self._layout.addItem(plot, row, 0)
        if self.lines:
            plot.setLabel("bottom", _("Number of themes"))

    def _dropped(self, line: pg.InfiniteLine) -> None:
        self.chosen.emit(max(round(line.value()), 1))
