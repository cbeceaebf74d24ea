"""A place for the settings that few need."""

from functools import partial
from typing import Any

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QFormLayout, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from ...core.runtime.i18n import _


class Fold(QWidget):
    """Hides its `rows` behind a button, but never a setting that has been changed."""

    def __init__(self, owner: Any) -> None:
        super().__init__()
        self._owner = owner
        self.setSizePolicy(QSizePolicy.Preferred, QSizePolicy.Maximum)
        self.button = QToolButton(text=_("More settings"), checkable=True, autoRaise=True)
        self.button.setToolButtonStyle(Qt.ToolButtonTextBesideIcon)
        self.button.toggled.connect(self._show)
        self.body = QWidget()
        self.rows = QFormLayout(self.body, fieldGrowthPolicy=QFormLayout.AllNonFixedFieldsGrow)
        layout = QVBoxLayout(self)
        layout.addWidget(self.button)
        layout.addWidget(self.body)
        for each in layout, self.rows:
            each.setContentsMargins(0, 0, 0, 0)
        self._show(False)

    def watch(self, **usual: Any) -> None:
        """Open whenever one of these settings has another value. Call it once they have controls.

        A setting's own default won't do, since Orange overwrites it with the last value.
        """
        for setting, value in usual.items():
            self._open_if_unusual(value, getattr(self._owner, setting))
            self._owner.connect_control(setting, partial(self._open_if_unusual, value))

    def _open_if_unusual(self, usual: Any, value: Any) -> None:
        if value != usual:
            self.button.setChecked(True)

    def _show(self, opened: bool) -> None:
        self.button.setArrowType(Qt.DownArrow if opened else Qt.RightArrow)
        self.body.setVisible(opened)
