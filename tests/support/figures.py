"""Looking at figures and clicking them."""

import numpy as np
from AnyQt.QtCore import QPoint, Qt
from AnyQt.QtTest import QTest

from orangecontrib.zhtext.figures.figure import Style
from orangecontrib.zhtext.figures.printing import picture


def drawn(figure, grey=False):
    return picture(figure, 800, 500, 96, Style(grey))


def wait_for_picture(view):
    """Draws it even if its window is hidden."""
    view.redraw()
    while view.drawing.task is not None:
        QTest.qWait(5)
    return view.picture


def click_spot(view, key):
    place = next(place for place in wait_for_picture(view).places if place.key == key)
    x, y = np.mean(place.points[:2], axis=0) / view.devicePixelRatioF()
    point = QPoint(round(x), round(y) - view.verticalScrollBar().value())
    QTest.mouseClick(view.viewport(), Qt.LeftButton, pos=point)
