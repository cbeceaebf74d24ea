"""The options for reading a file, each showing what was found out until it is overridden."""

from collections.abc import Callable
from typing import Any

from AnyQt.QtWidgets import QFormLayout
from Orange.widgets import gui

from ...core.reading.decoding import ENCODING_LABELS
from ...core.runtime.i18n import _
from ...core.runtime.options import declared
from ...steps.load_texts import Choices, Loaded, Source
from ..controls.key_combo import KeyCombo

_OPTIONS = declared(Source) | {"date_order": declared(Choices)["date_order"]}


def _choices(option: str) -> dict[Any, str]:
    return dict(_OPTIONS[option].choices or {})


def _describe(option: str, value: Any) -> str:
    return (ENCODING_LABELS if option == "encoding" else _choices(option)).get(value, str(value))


class FormatBox:
    """The widget has a setting for each option, where None means automatic."""

    def __init__(self, widget: Any, callback: Callable[[], None]) -> None:
        self._widget = widget
        self._form = QFormLayout(fieldGrowthPolicy=QFormLayout.AllNonFixedFieldsGrow)
        self._box = gui.widgetBox(widget.controlArea, _("Format"), orientation=self._form)
        self.combos = {option: KeyCombo(widget, option, {}, callback) for option in _OPTIONS}
        self.summary: list[tuple[str, str]] = []
        for option, combo in self.combos.items():
            combo.setMinimumContentsLength(20)
            self._form.addRow(_OPTIONS[option].label, combo)

    def reset(self) -> None:
        for option in self.combos:
            setattr(self._widget, option, None)

    def show_loaded(self, loaded: Loaded | None) -> None:
        """With None every option is shown, since one of them may be the way out of an error."""
        self.summary = []
        for option, combo in self.combos.items():
            chosen = getattr(self._widget, option)
            found = getattr(loaded and loaded.grid, option, None)
            labels = {None: _("Automatic"), **_choices(option)}
            if option == "sheet" and loaded is not None:
                labels |= {sheet: sheet for sheet in loaded.grid.sheets}
            if chosen is not None:
                labels.setdefault(chosen, _describe(option, chosen))
            elif found is not None:
                labels[None] = _("Automatic: {}").format(_describe(option, found))
            combo.set_labels(labels)
            used = found if chosen is None else chosen
            if used is not None:
                self.summary.append((_OPTIONS[option].label, _describe(option, used)))
            applies = used is not None or loaded is None
            if option == "separator" and loaded is not None:
                applies = applies or loaded.grid.is_tagged
            if option == "date_order" and loaded is not None:
                applies = applies or any(typed.needs_date_order for typed in loaded.columns)
            combo.setVisible(applies)
            self._form.labelForField(combo).setVisible(applies)
        self._box.setHidden(all(combo.isHidden() for combo in self.combos.values()))
