"""Controls made from the declaration of an option."""

from collections.abc import Callable, Iterable
from typing import Any

from AnyQt.QtWidgets import QFormLayout, QWidget
from Orange.widgets import gui

from ...core.runtime.options import UNBOUNDED, Option, declared
from .fold import Fold
from .key_combo import KeyCombo

_LARGEST_SPIN = 10**7


def option_control(
    owner: Any, option: Option, setting: str, changed: Callable[[], None]
) -> QWidget:
    """Edits the attribute `setting` of `owner`. A check box shows the label; others need a row."""
    if option.choices is not None:
        control = KeyCombo(owner, setting, option.choices, changed)
    elif option.bounds is not None:
        number = float if option.decimals else int
        least, most = (number(_LARGEST_SPIN if end == UNBOUNDED else end) for end in option.bounds)
        control = gui.spin(
            None,
            owner,
            setting,
            least,
            most,
            option.step,
            callback=changed,
            spinType=number,
            decimals=option.decimals or None,
        )
        control.setKeyboardTracking(False)
        control.setSpecialValueText(option.zero)
    else:
        control = gui.checkBox(None, owner, setting, option.label, callback=changed)
    control.setToolTip(option.tip)
    return control


class OptionForm(QFormLayout):
    """Rows for some options of a step, each stored in the setting of the same name."""

    def __init__(self, owner: Any, step: type, changed: Callable[[], None]) -> None:
        super().__init__(fieldGrowthPolicy=QFormLayout.AllNonFixedFieldsGrow)
        self._owner, self._options, self._changed = owner, declared(step), changed
        self._step = step
        self._settings: dict[str, str] = {}
        self._labels: dict[str, QWidget | None] = {}
        self.controls: dict[str, Any] = {}

    def add(self, *names: str, **stored_as: str) -> None:
        """`stored_as` is for options whose setting has another name."""
        for name, setting in ({name: name for name in names} | stored_as).items():
            self._add_row(self, name, setting)

    def fold(self, *names: str, **stored_as: str) -> Fold:
        """As `add`, for options that few need."""
        fold = Fold(self._owner)
        for name, setting in ({name: name for name in names} | stored_as).items():
            self._add_row(fold.rows, name, setting)
            fold.watch(**{setting: getattr(self._step, name)})
        self.addRow(fold)
        return fold

    def _add_row(self, form: QFormLayout, name: str, setting: str) -> None:
        option = self._options[name]
        control = option_control(self._owner, option, setting, self._changed)
        if option.choices is None and option.bounds is None:
            form.addRow(control)
        else:
            form.addRow(option.label, control)
        self._settings[name], self.controls[name] = setting, control
        self._labels[name] = form.labelForField(control)

    def show_option(self, name: str, shown: bool) -> None:
        for part in filter(None, (self.controls[name], self._labels[name])):
            part.setVisible(shown)
        # Orange's scrolling control area would keep its width, and cut wider rows off.
        outer = self.parentWidget()
        while outer is not None:
            outer.updateGeometry()
            outer = outer.parentWidget()

    def values(self, names: Iterable[str] | None = None) -> dict[str, Any]:
        """As arguments for the step."""
        names = self._settings if names is None else names
        return {name: getattr(self._owner, self._settings[name]) for name in names}

    def described(self, names: Iterable[str] | None = None) -> list[tuple[str, str]]:
        """As labels and values for a report."""
        return [
            (self._options[name].label, self._options[name].describe(value))
            for name, value in self.values(names).items()
        ]
