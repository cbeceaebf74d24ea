"""The size at which a window first opens."""

from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QWidget

# Qt opens a dialog 40 pixels above the centre, so a taller one loses its title bar off the screen.
_MARGINS = QSize(20, 140)


def open_large(window: QWidget, width: int, height: int) -> None:
    """Qt would grant a size hint only two thirds of the screen, too little on a laptop."""
    room = window.screen().availableGeometry().size() - _MARGINS
    window.resize(QSize(width, height).boundedTo(room))
