"""A figure on the screen. It is drawn in a thread, and anew when the window changes size."""

import html
from collections.abc import Hashable
from typing import Any

from AnyQt.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from AnyQt.QtGui import QColor, QImage, QMouseEvent, QPainter, QPalette, QPen, QPolygonF
from AnyQt.QtWidgets import QAbstractScrollArea, QToolTip

from ...figures.figure import CUT, Figure, Style
from ...figures.printing import Picture, Place, picture
from ..base.jobs import SideJob

_SETTLING_MILLISECONDS = 80
_SMALLEST = 120


class FigureView(QAbstractScrollArea):
    clicked = Signal(object)
    """The key of the spot that was clicked, or None beside them all."""
    dragged = Signal(float)
    dropped = Signal(float)
    """With the value at which a cut is."""

    def __init__(self) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self.picture: Picture | None = None
        self.marked: Hashable = None
        self.message = ""
        self._held: Place | None = None
        self._value: float | None = None
        self._cut_at: float | None = None
        self._image, self._is_stale, self._width = QImage(), False, 0
        self.drawing = SideJob(self, self._show_picture)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._settling.timeout.connect(self.redraw)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height())
        self.viewport().setMouseTracking(True)

    def show_figure(self, figure: Figure | None, message: str = "") -> None:
        """`message` stands in the place of a missing figure. Nothing is drawn until it is seen."""
        self.figure, self.message, self._is_stale = figure, message, True
        if figure is None or not self.isVisible():
            self.drawing.run(None)
        else:
            self.redraw()

    def mark(self, key: Hashable) -> None:
        """Outline the spots that have this key."""
        self.marked = key
        self.viewport().update()

    def redraw(self) -> None:
        figure, scale, self._is_stale = self.figure, self.devicePixelRatioF(), False
        if figure is None:
            return
        # Room is left for a scroll bar, whose coming would otherwise call for another drawing.
        room = self.maximumViewportSize()
        width = max(room.width() - self.verticalScrollBar().sizeHint().width(), _SMALLEST)
        size = int(width * scale), int(max(room.height(), _SMALLEST) * scale)
        ink, paper = (self.palette().color(role).name() for role in (QPalette.Text, QPalette.Base))
        style = Style(False, ink, paper, self.fontInfo().pointSizeF())
        dots_per_inch = self.logicalDpiX() * scale
        self.drawing.run(lambda _progress: picture(figure, *size, dots_per_inch, style))

    def _show_picture(self, drawn: Picture | None) -> None:
        self.picture, self._image, self._cut_at = drawn, QImage(), None
        if drawn is not None:
            height, width, _channels = drawn.pixels.shape
            self._image = QImage(
                drawn.pixels.tobytes(), width, height, QImage.Format_RGBA8888
            ).copy()
        beyond = int(self._image.height() / self.devicePixelRatioF()) - self.viewport().height()
        self.verticalScrollBar().setRange(0, max(beyond, 0))
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.viewport().update()

    def place_at(self, point: QPoint) -> Place | None:
        if self.picture is None or self.drawing.task is not None:
            return None
        scale, top = self.devicePixelRatioF(), self.verticalScrollBar().value()
        return self.picture.place_at(point.x() * scale, (point.y() + top) * scale)

    def paintEvent(self, _event: QEvent) -> None:
        with QPainter(self.viewport()) as painter:
            if self.figure is None:
                frame = self.viewport().rect().adjusted(20, 0, -20, 0)
                painter.drawText(frame, Qt.AlignCenter | Qt.TextWordWrap, self.message)
            elif self.picture is not None:
                painter.translate(0, -self.verticalScrollBar().value())
                painter.scale(*[1 / self.devicePixelRatioF()] * 2)
                painter.drawImage(0, 0, self._image)
                painter.setRenderHint(QPainter.Antialiasing)
                for place in self.picture.places:
                    if self.marked is not None and place.key == self.marked:
                        self._outline(painter, place)
                    if place.drag is not None and self._cut_at is not None:
                        painter.setPen(QPen(QColor(CUT), 2 * self.devicePixelRatioF(), Qt.DashLine))
                        painter.drawLine(*(QPointF(self._cut_at, y) for y in place.points[:, 1]))

    def _outline(self, painter: QPainter, place: Place) -> None:
        colour = self.palette().color(QPalette.Active, QPalette.Highlight)
        points = [QPointF(x, y) for x, y in place.points.tolist()]
        painter.setPen(QPen(colour, 2 * self.devicePixelRatioF()))
        if place.reach is None:
            painter.drawRect(QRectF(*points).adjusted(-1, -1, 1, 1))
        elif len(points) == 1:
            painter.drawEllipse(points[0], place.reach + 2, place.reach + 2)
        else:
            colour.setAlphaF(0.5)
            painter.setPen(QPen(colour, 2 * place.reach, cap=Qt.RoundCap))
            painter.drawPolyline(QPolygonF(points))

    def showEvent(self, _event: QEvent) -> None:
        if self._is_stale:
            self._settling.start()

    def resizeEvent(self, event: Any) -> None:
        if event.size().height() != event.oldSize().height() or self._width != self.width():
            self._width, self._is_stale = self.width(), True
            if self.isVisible():
                self._settling.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.LeftButton:
            place = self.place_at(event.pos())
            if place is not None and place.drag is not None:
                self._held = place
            else:
                self.clicked.emit(None if place is None else place.key)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None and self._held.drag is not None:
            self._value, self._cut_at = self._held.drag(event.pos().x() * self.devicePixelRatioF())
            self.viewport().update()
            self.dragged.emit(self._value)
        elif (place := self.place_at(event.pos())) is None:
            self.viewport().setCursor(Qt.ArrowCursor)
        else:
            self.viewport().setCursor(Qt.SizeHorCursor if place.drag else Qt.PointingHandCursor)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        value, self._held, self._value = self._value, None, None
        if value is not None:
            self.dropped.emit(value)

    def viewportEvent(self, event: Any) -> bool:
        if event.type() != QEvent.ToolTip:
            return super().viewportEvent(event)
        place = self.place_at(event.pos())
        if place is None or not place.tip:
            event.ignore()  # for the tip of the box around it
            return False
        tip = f"<p style='white-space: pre'>{html.escape(place.tip)}</p>"
        QToolTip.showText(event.globalPos(), tip, self)
        return True
