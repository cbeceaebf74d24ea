"""Views that hold maps."""

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import QSize
from Orange.data import Table, Variable
from Orange.widgets.utils.plot import PANNING
from Orange.widgets.visualize.utils.plotutils import GraphicsView

from .colouring import colour_by
from .map_item import MapItem
from .map_legend import Entry, Legend, Section, sections_for


class MapView(GraphicsView):
    """Shows an item with a legend beside it. Its scene can be exported without being shown."""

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

    def show_legend(self, entries: list[tuple[str, str]]) -> None:
        """Pairs of a colour and its name."""
        listed = [Entry(name, colour) for colour, name in entries]
        self.show_sections([Section("", listed)] if listed else [])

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

    def show_points(
        self, xy: np.ndarray | None, table: Table | None, colour_column: Variable | None
    ) -> None:
        """Plot the two columns of `xy`, which has a row for each row of `table`; None clears."""
        if xy is None or table is None:
            self.graph.set_points(np.empty((0, 2)))
            self.show_legend([])
            return
        colouring = colour_by(table, colour_column)
        self.graph.set_points(xy)
        self.graph.set_style(colouring)
        self.show_sections(sections_for(colouring))
