"""The size at which a window first opens."""

from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QWidget

_FRAME = QSize(20, 50)


def open_large(window: QWidget, width: int, height: int) -> None:
    """Qt would grant a size hint only two thirds of the screen, too little on a laptop."""
    room = window.screen().availableGeometry().size() - _FRAME
    window.resize(QSize(width, height).boundedTo(room))
