"""A combo box that stores a key."""

from collections.abc import Callable, Mapping
from typing import Any

from AnyQt.QtWidgets import QComboBox


class KeyCombo(QComboBox):
    """Shows translated labels and stores a stable key, such as a column's name, in a setting.

    A stored key that is not on offer stays in the setting, so it is back when its column is.
    """

    def __init__(
        self, widget: Any, setting: str, labels: Mapping[Any, str], callback: Callable[[], None]
    ) -> None:
        super().__init__(
            sizeAdjustPolicy=QComboBox.AdjustToMinimumContentsLengthWithIcon,
            minimumContentsLength=12,
        )
        self._widget, self._setting, self._callback = widget, setting, callback
        self.set_labels(labels)
        self.activated.connect(self._store)
        widget.connect_control(setting, self._show)

    def set_labels(self, labels: Mapping[Any, str]) -> None:
        self._keys = list(labels)
        self.clear()
        self.addItems(list(labels.values()))
        self._show(getattr(self._widget, self._setting))

    def key(self) -> Any:
        """That of the item on show, which is the first if the stored one is not on offer."""
        return self._keys[self.currentIndex()] if self._keys else None

    def choose(self, key: Any) -> None:
        """Do what picking that item does."""
        self._store(self._keys.index(key))

    def _show(self, key: Any) -> None:
        self.setCurrentIndex(self._keys.index(key) if key in self._keys else 0)

    def _store(self, index: int) -> None:
        setattr(self._widget, self._setting, self._keys[index])
        self._callback()
