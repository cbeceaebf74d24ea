"""Views that hold maps."""

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import QSize
from Orange.widgets.utils.plot import PANNING
from Orange.widgets.visualize.utils.plotutils import GraphicsView

from ...figures.map_figure import MapFigure, plain_map
from ...figures.map_legend import Section
from .map_item import MapItem
from .map_legend import Legend


class MapView(GraphicsView):
    """Shows an item with a legend beside it."""

    def __init__(self, item: pg.GraphicsWidget) -> None:
        super().__init__()
        self.legend = Legend()
        frame = self._frame = pg.GraphicsLayout()
        frame.setContentsMargins(2, 2, 2, 2)
        frame.addItem(item, 0, 0)
        frame.addItem(self.legend, 0, 1)
        self.setCentralItem(frame)
        self.setMinimumSize(200, 160)
        # Qt holds back the resize events of a hidden widget, which would leave the scene empty.
        self.resize(900, 640)
        self.resizeEvent(None)

    def show_sections(self, sections: list[Section]) -> None:
        self.legend.show_sections(sections)
        self._frame.layout.activate()

    def sizeHint(self) -> QSize:
        return QSize(500, 400)


class MiniMap(MapView):
    """A preview of an embedding."""

    def __init__(self) -> None:
        graph = MapItem()
        super().__init__(graph)
        self.graph = graph
        self.graph.state = PANNING

    def show_figure(self, figure: MapFigure | None) -> None:
        figure = figure or plain_map(np.empty((0, 2)))
        self.graph.show_figure(figure)
        self.show_sections(figure.sections())
