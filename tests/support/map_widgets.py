"""What the tests of the widgets with plots share: the mouse and saved settings."""

from ast import literal_eval

import numpy as np
from AnyQt.QtCore import QEvent, QPointF, Qt
from AnyQt.QtGui import QMouseEvent
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QApplication
from orangecanvas.scheme.readwrite import literal_dumps

from orangecontrib.zhtext.widgets.base.jobs import SideJob
from orangecontrib.zhtext.widgets.plots.map_dots import to_pixels


def scene_position(plot, xy):
    return plot.vb.mapToScene(QPointF(*to_pixels(plot.vb, np.asarray(xy))))


def click(view, at, keys=Qt.NoModifier):
    QTest.mouseClick(view.viewport(), Qt.LeftButton, keys, view.mapFromScene(at))


def double_click(view, at):
    """Qt's own sends no release after the second press, which is where pyqtgraph acts."""
    click(view, at)
    for act in (QTest.mouseDClick, QTest.mouseRelease):
        act(view.viewport(), Qt.LeftButton, Qt.NoModifier, view.mapFromScene(at))


def drag(view, start, end):
    QTest.mousePress(view.viewport(), Qt.LeftButton, Qt.NoModifier, view.mapFromScene(start))
    for at in ((start + end) / 2, end):
        QTest.qWait(20)  # pyqtgraph ignores moves that follow each other too closely
        local = view.mapFromScene(at)
        on_screen = QPointF(view.viewport().mapToGlobal(local))
        buttons = Qt.NoButton, Qt.LeftButton, Qt.NoModifier
        move = QMouseEvent(QEvent.MouseMove, QPointF(local), on_screen, *buttons)
        QApplication.sendEvent(view.viewport(), move)
    QTest.mouseRelease(view.viewport(), Qt.LeftButton, Qt.NoModifier, view.mapFromScene(end))


def saved_settings(widget):
    """Through a workflow file's literal format, which refuses what would need a pickle."""
    return literal_eval(literal_dumps(widget.settingsHandler.pack_data(widget)))


def settle(test):
    """Wait for the widget's job, and for those beside it."""
    runners = [test.widget, *test.widget.findChildren(SideJob)]
    test.process_events(lambda: all(runner.task is None for runner in runners), timeout=20_000)
