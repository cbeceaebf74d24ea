"""The cumulative curve above the per-component one, with a cut to drag through both."""

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from Orange.widgets.visualize.utils.plotutils import AxisItem, PlotItem

from ...core.runtime.i18n import _
from .mini_map import MapView

CUMULATIVE, EACH, CUT = "#3b8ede", "#e8863f", "#43b05c"
MOST_MARKED_POINTS = 40
AXIS_WIDTH = 70


class _PercentAxis(AxisItem):
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [f"{round(value, 6) + 0:g}%" for value in values]


class CountAxis(AxisItem):
    def tickSpacing(self, lowest: float, highest: float, size: float) -> list[tuple[float, float]]:
        levels = super().tickSpacing(lowest, highest, size)
        return [level for level in levels[:2] if level[0] >= 1 and level[0] % 1 == 0] or [(1, 0)]


class VariancePlot(MapView):
    dragged = Signal(int)
    dropped = Signal(int)

    def __init__(self) -> None:
        layout = pg.GraphicsLayout()
        super().__init__(layout)
        self._plots: list[PlotItem] = []
        self._curves: list[pg.PlotDataItem] = []
        self.cuts: list[pg.InfiniteLine] = []
        for row, title in enumerate([_("Cumulative"), _("Each component")]):
            axes: dict[str, AxisItem] = {
                "left": _PercentAxis("left"),
                "bottom": CountAxis("bottom"),
            }
            plot = PlotItem(axisItems=axes, enableMenu=False)
            plot.setLabel("left", title)
            axes["left"].enableAutoSIPrefix(False)
            axes["left"].setWidth(AXIS_WIDTH)
            plot.setMouseEnabled(False, False)
            plot.hideButtons()
            plot.showGrid(True, True, alpha=0.15)
            cut = pg.InfiniteLine(
                movable=True, pen=pg.mkPen(CUT, width=3), hoverPen=pg.mkPen(CUT, width=5)
            )
            cut.setCursor(Qt.SizeHorCursor)
            cut.sigDragged.connect(lambda line: self.dragged.emit(round(line.value())))
            cut.sigPositionChangeFinished.connect(
                lambda line: self.dropped.emit(round(line.value()))
            )
            plot.addItem(cut)
            layout.addItem(plot, row, 0)
            layout.layout.setRowStretchFactor(row, 3 - row)
            self._plots.append(plot)
            self._curves.append(plot.plot(antialias=True))
            self.cuts.append(cut)
        axes["bottom"].enableAutoSIPrefix(False)
        plot.setLabel("bottom", _("Components"))
        self._readout = pg.TextItem(color=CUT)
        self._plots[0].addItem(self._readout, ignoreBounds=True)
        self.show_shares(np.empty(0))

    def show_shares(self, shares: np.ndarray) -> None:
        count = len(shares)
        self._cumulative = 100 * np.cumsum(shares)
        series = zip([self._cumulative, 100 * shares], [CUMULATIVE, EACH], strict=True)
        for plot, curve, (values, colour) in zip(self._plots, self._curves, series, strict=True):
            curve.setData(
                np.arange(1, count + 1),
                values,
                pen=pg.mkPen(colour, width=2),
                symbol="o" if count <= MOST_MARKED_POINTS else None,
                symbolBrush=colour,
                symbolPen=None,
                symbolSize=7,
            )
            plot.setRange(xRange=(1, max(count, 2)), yRange=(0, values.max() if count else 100))
        for cut in self.cuts:
            cut.setBounds((1, max(count, 1)))
        for item in *self.cuts, self._readout:
            item.setVisible(count > 0)

    def show_cut(self, count: int) -> None:
        for cut in self.cuts:
            cut.setValue(count)
        reached = self._cumulative[count - 1]
        self._readout.setText(f"{count}: {reached:.1f}%")
        on_left = count <= len(self._cumulative) / 2
        self._readout.setAnchor((0 if on_left else 1, 0))
        self._readout.setPos(count, self._cumulative[-1] if on_left else self._cumulative[-1] / 8)
