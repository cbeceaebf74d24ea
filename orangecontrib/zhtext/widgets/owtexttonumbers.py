"""The Text to Numbers widget."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from Orange.widgets import gui
from Orange.widgets.settings import Setting

from ..core.runtime.i18n import _
from ..steps.text_to_numbers import Converted, TextToNumbers, convertible_columns
from ..tables.shown_names import shown_choices, shown_names
from .base.step import StepWidget
from .controls.listing_view import ListingView
from .controls.option_controls import OptionForm
from .controls.tick_list import TickList

EXAMPLE_ROWS = 100


class OWTextToNumbers(StepWidget):
    name = "Text to Numbers"
    description = _("Turn columns typed like 1.2万, 1,024 or 35% into numbers, and measure texts.")
    keywords = "text to numbers, units, convert, percent, length, 万, 亿, 数值, 单位, 转换, 字数"
    icon = "icons/texttonumbers.svg"
    priority = 20

    columns = Setting(None, schema_only=True)
    """The names of the columns to convert, or None to have them found."""
    lengths = Setting([], schema_only=True)
    m_is_million = Setting(False, schema_only=True)
    settings_version = 2

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        if version == 1:
            settings["m_is_million"] = True

    def __init__(self) -> None:
        super().__init__()
        box = gui.vBox(self.controlArea, _("Convert to numbers"))
        self.column_list = TickList()
        self.column_list.toggled.connect(self._tick_column)
        box.layout().addWidget(self.column_list)
        self.find_button = gui.button(
            box, self, _("Find Automatically"), callback=self._find_columns, autoDefault=False
        )
        self.form = OptionForm(self, TextToNumbers, self.commit.deferred)
        self.form.add("m_is_million")
        box.layout().addLayout(self.form)
        self.length_list = TickList()
        self.length_list.toggled.connect(self._tick_length)
        gui.vBox(self.controlArea, _("Add the length of")).layout().addWidget(self.length_list)

        self.example_view, self.unread_view = ListingView(), ListingView()
        gui.vBox(self.mainArea, _("First rows")).layout().addWidget(self.example_view)
        self.unread_box = gui.vBox(self.mainArea, True)
        self.unread_box.layout().addWidget(self.unread_view)
        self.show_result(None)

    def _candidates(self) -> dict[str, str]:
        columns = [] if self.data is None else convertible_columns(self.data.domain)
        return shown_names(columns)

    def _present(self, names: Sequence[str]) -> list[str]:
        """A chosen column that the data lacks stays chosen, for when it is back."""
        if self.data is None:
            return list(names)
        return [name for name in names if name in self.data.domain]

    def _converted(self) -> list[str]:
        if self.columns is not None:
            return self.columns
        return [] if self.result_ is None else list(self.result_.readings)

    def _tick_column(self, name: str, ticked: bool) -> None:
        self.columns = [other for other in self._converted() if other != name] + [name] * ticked
        self.commit.deferred()

    def _tick_length(self, name: str, ticked: bool) -> None:
        self.lengths = [other for other in self.lengths if other != name] + [name] * ticked
        self.commit.deferred()

    def _find_columns(self) -> None:
        self.columns = None
        self.commit.deferred()

    def make_step(self) -> TextToNumbers:
        columns = None if self.columns is None else self._present(self.columns)
        return TextToNumbers(columns, self._present(self.lengths), **self.form.values())

    def show_result(self, result: Converted | None) -> None:
        super().show_result(result)
        self.column_list.show_items(self._candidates(), self._converted())
        self.length_list.show_items(self._candidates(), self.lengths)
        self.find_button.setEnabled(self.columns is not None)
        self.example_view.show_columns({} if result is None else _examples(result))
        unread = [] if result is None else result.unread
        headers = _("Column"), _("Cell"), _("Count")
        self.unread_view.show_columns(dict(zip(headers, zip(*unread, strict=True), strict=False)))
        self.unread_box.setTitle(
            _("Cells that could not be read, now missing: {:,}").format(
                0 if result is None else result.unread_count
            )
        )

    def send_report(self) -> None:
        if (result := self.result_) is not None:
            converted, lengths = (
                ", ".join(shown_choices(result.table, names).values())
                for names in (result.readings, result.lengths)
            )
            self.report_settings(
                [
                    (_("Converted to numbers"), converted),
                    (_("Lengths added"), lengths),
                    *self.form.described(),
                ]
            )


def _examples(result: Converted) -> dict[str, np.ndarray]:
    examples, shown = {}, shown_choices(result.table, [*result.readings, *result.lengths])
    for name, reading in result.readings.items():
        typed = result.originals[name].cells[:EXAMPLE_ROWS]
        examples[_("{} as typed").format(shown[name])] = typed
        examples[shown[name]] = reading.values[:EXAMPLE_ROWS]
    for name in result.lengths:
        examples[shown[name]] = result.table[:EXAMPLE_ROWS].get_column(name)
    return examples
