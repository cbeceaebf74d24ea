"""Looking at figures and clicking them."""

import html
import re
from unittest.mock import patch

import numpy as np
from AnyQt.QtCore import QEvent, QPoint, QPointF, Qt
from AnyQt.QtGui import QMouseEvent
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QApplication, QFileDialog

from orangecontrib.zhtext.figures.figure import Style
from orangecontrib.zhtext.figures.printing import picture, printed
from orangecontrib.zhtext.widgets.base import pictures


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


def drag_cut(view, value):
    place = next(place for place in wait_for_picture(view).places if place.drag)
    end = min(range(view.picture.pixels.shape[1]), key=lambda x: abs(place.drag(x)[0] - value))
    x, y = place.points.mean(axis=0)
    for kind, at in (
        (QEvent.MouseButtonPress, x),
        (QEvent.MouseMove, end),
        (QEvent.MouseButtonRelease, end),
    ):
        point = QPointF(at, y) / view.devicePixelRatioF()
        event = QMouseEvent(kind, point, point, Qt.LeftButton, Qt.LeftButton, Qt.NoModifier)
        QApplication.sendEvent(view.viewport(), event)


def written(figure, **options):
    """Its texts, which an SVG has as comments beside their outlines."""
    svg = printed(figure, "svg", **options).decode()
    return [html.unescape(text) for text in re.findall("<!-- (.*?) -->", svg)]


def save_image(widget, path, change=lambda dialog: None):
    """Through the dialog, which remembers its choices in the file's folder."""
    with (
        patch.object(pictures, "settings_folder", return_value=path.parent),
        patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "")),
    ):
        widget.save_graph()
        dialog = next(d for d in widget.findChildren(pictures.SaveImageDialog) if d.isVisible())
        change(dialog)
        dialog.save_button.click()
