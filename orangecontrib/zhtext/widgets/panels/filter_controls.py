"""The controls for Feature Filter's rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from AnyQt.QtCore import QLocale
from AnyQt.QtWidgets import QDoubleSpinBox, QFormLayout, QWidget
from Orange.widgets import gui

from ...core.runtime.i18n import _
from ...core.runtime.options import declared
from ...core.selection.supervised import SCORES, SEARCHES
from ...steps import FilterFeatures
from ..controls import plain_text
from ..controls.fold import Fold
from ..controls.key_combo import KeyCombo
from ..controls.option_controls import option_control

RULES = declared(FilterFeatures)


class ThresholdSpin(QDoubleSpinBox):
    """For a setting that may be 0.00001 or 100000."""

    def __init__(self, widget: Any, setting: str, changed: Callable[[], None]) -> None:
        super().__init__(decimals=15, maximum=1e15, keyboardTracking=False)
        self._widget, self._setting, self._changed = widget, setting, changed
        self.setLocale(QLocale.c())
        self.setStepType(QDoubleSpinBox.AdaptiveDecimalStepType)
        self.setMaximumWidth(130)
        self._show(getattr(widget, setting))
        self.valueChanged.connect(self._store)
        widget.connect_control(setting, self._show)

    def textFromValue(self, value: float) -> str:
        return np.format_float_positional(value, precision=8, fractional=False, trim="-")

    def _show(self, value: float) -> None:
        self.blockSignals(True)
        self.setValue(value)
        self.blockSignals(False)

    def _store(self, value: float) -> None:
        setattr(self._widget, self._setting, value)
        self._changed()


class FilterControls:
    def __init__(self, widget: Any, changed: Callable[[], None]) -> None:
        self._widget, self._changed = widget, changed
        self._fold = Fold(widget)
        self._add_plain_rules(self._form(_("Drop columns with")))
        self._add_selection(self._form(RULES["method"].label))
        self._fold.watch(judge_metas=False, by_lowest_variance=False, allow_leak=False)
        self._fold.watch(scale_variance=FilterFeatures.scale_variance)
        widget.controlArea.layout().addWidget(self._fold)
        gui.rubber(widget.controlArea)

    def _form(self, title: str) -> QFormLayout:
        form = QFormLayout()
        gui.widgetBox(self._widget.controlArea, title, orientation=form)
        return form

    def _control(self, name: str, setting: str = "", **changes: Any) -> Any:
        option = replace(RULES[name], **changes)
        return option_control(self._widget, option, setting or name, self._changed)

    def _check(self, setting: str, label: str) -> QWidget:
        return gui.checkBox(None, self._widget, setting, label, callback=self._changed)

    def _add_plain_rules(self, form: QFormLayout) -> None:
        missing = self._control("max_missing", "max_missing_percent", bounds=(0, 100))
        missing.setSuffix("%")
        least = ThresholdSpin(self._widget, "min_variance", self._changed)
        self._switched = {
            switch: (RULES[name].label, control)
            for switch, name, control in (
                ("by_missing", "max_missing", missing),
                ("by_variance", "min_variance", least),
                ("by_lowest_variance", "lowest_variance", self._control("lowest_variance")),
                ("by_correlation", "max_correlation", self._control("max_correlation")),
            )
        }
        for switch, (label, control) in self._switched.items():
            rows = self._fold.rows if switch == "by_lowest_variance" else form
            rows.addRow(self._check(switch, label), control)
        self._fold.rows.addRow(self._control("scale_variance"))
        self._metas = self._control("judge_metas")
        self._fold.rows.addRow(self._metas)

    def _add_selection(self, form: QFormLayout) -> None:
        widget = self._widget
        self.method = self._control("method")
        self.ending = KeyCombo(widget, "ending", {}, self._changed)
        self.cost = plain_text.label()
        self._k, self._shortlist = self._control("k"), self._control("shortlist")
        self._score = ThresholdSpin(widget, "min_score", self._changed)
        self._for_teaching = self._check("allow_leak", _("Allow flattered scores (for teaching)"))
        self._for_teaching.setToolTip(
            _("Lets the selected table be scored without its Preprocessor, to show the leak.")
        )
        form.addRow(self.method)
        form.addRow(self.ending)
        form.addRow(RULES["k"].label, self._k)
        form.addRow(RULES["min_score"].label, self._score)
        form.addRow(RULES["shortlist"].label, self._shortlist)
        form.addRow(self.cost)
        self._fold.rows.addRow(self._for_teaching)
        self._selection_form = form

    def refresh(self, ending: str) -> None:
        """Show just the controls that have an effect."""
        widget = self._widget
        for switch, (_label, control) in self._switched.items():
            control.setEnabled(getattr(widget, switch))
        self._metas.setEnabled(widget.by_missing)
        endings = {"model": _("Until the model stops improving"), "k": _("Keep the best columns")}
        if widget.method in SCORES:
            endings["score"] = _("Keep those that reach a score")
        self.ending.set_labels(endings)
        selecting = widget.method is not None
        self._for_teaching.setVisible(selecting or widget.allow_leak)
        for control, shown in (
            (self.ending, selecting),
            (self._k, selecting and ending == "k"),
            (self._score, selecting and ending == "score"),
            (self._shortlist, widget.method in SEARCHES),
            (self.cost, widget.method in SEARCHES),
        ):
            control.setVisible(shown)
            if label := self._selection_form.labelForField(control):
                label.setVisible(shown)

    def report_items(self) -> list[tuple[str, str]]:
        shown = [
            (label, control.text())
            for label, control in self._switched.values()
            if control.isEnabled()
        ]
        for name in "judge_metas", "scale_variance":
            if getattr(self._widget, name):
                shown.append((RULES[name].label, _("Yes")))
        if self._widget.method is not None:
            how = f"{self.method.currentText()}; {self.ending.currentText()}"
            shown.append((RULES["method"].label, how))
        return shown + [
            (self._selection_form.labelForField(control).text(), control.text())
            for control in (self._k, self._score, self._shortlist)
            if not control.isHidden()
        ]
