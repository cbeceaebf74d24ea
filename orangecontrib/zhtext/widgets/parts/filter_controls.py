"""The controls for Feature Filter's rules."""

from collections.abc import Callable
from typing import Any

import numpy as np
from AnyQt.QtCore import QLocale
from AnyQt.QtWidgets import QDoubleSpinBox, QFormLayout, QWidget
from Orange.widgets import gui

from ...core.i18n import _
from ...core.selection.supervised import SCORES, SEARCHES
from . import plain_text
from .controls import KeyCombo

_MOST_COLUMNS = 10**6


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


def method_names() -> dict[str | None, str]:
    return {
        None: _("None"),
        "chi2": _("Chi-square"),
        "f": _("F test"),
        "mutual_information": _("Mutual information"),
        "forest": _("Random forest"),
        "backward": _("Backward elimination"),
        "forward": _("Forward selection"),
    }


class FilterControls:
    def __init__(self, widget: Any, changed: Callable[[], None]) -> None:
        self._widget, self._changed = widget, changed
        self._add_plain_rules(self._form(_("Drop columns with")))
        self._add_selection(self._form(_("Select by the target")))
        gui.rubber(widget.controlArea)

    def _form(self, title: str) -> QFormLayout:
        form = QFormLayout()
        gui.widgetBox(self._widget.controlArea, title, orientation=form)
        return form

    def _spin(self, setting: str, least: float, most: float, **options: Any) -> Any:
        spin = gui.spin(None, self._widget, setting, least, most, callback=self._changed, **options)
        spin.setKeyboardTracking(False)
        return spin

    def _check(self, setting: str, label: str) -> QWidget:
        return gui.checkBox(None, self._widget, setting, label, callback=self._changed)

    def _add_plain_rules(self, form: QFormLayout) -> None:
        missing = self._spin("max_missing_percent", 0, 100)
        missing.setSuffix("%")
        self._switched = {
            "by_missing": (_("Missing values over"), missing),
            "by_variance": (
                _("Variance of at most"),
                ThresholdSpin(self._widget, "min_variance", self._changed),
            ),
            "by_lowest_variance": (
                _("The lowest variances"),
                self._spin("lowest_variance", 1, _MOST_COLUMNS),
            ),
            "by_correlation": (
                _("Correlation over"),
                self._spin("max_correlation", 0, 1, step=0.05, spinType=float, decimals=2),
            ),
        }
        for switch, (label, control) in self._switched.items():
            form.addRow(self._check(switch, label), control)
        scale = self._check("scale_variance", _("Measure variance on a 0–1 scale"))
        scale.setToolTip(_("Then a column's unit makes no difference."))
        form.insertRow(3, scale)

    def _add_selection(self, form: QFormLayout) -> None:
        widget = self._widget
        self.method = KeyCombo(widget, "method", method_names(), self._changed)
        self.ending = KeyCombo(widget, "ending", {}, self._changed)
        self.cost = plain_text.label()
        self._k = self._spin("k", 1, _MOST_COLUMNS)
        self._score = ThresholdSpin(widget, "min_score", self._changed)
        self._shortlist = self._spin("shortlist", 0, _MOST_COLUMNS, step=100)
        self._shortlist.setSpecialValueText(_("All columns"))
        self._shortlist.setToolTip(_("Only this many columns, the best by the F test, are tried."))
        form.addRow(self.method)
        form.addRow(self.ending)
        form.addRow(_("Columns"), self._k)
        form.addRow(_("Least score"), self._score)
        form.addRow(_("Shortlist"), self._shortlist)
        form.addRow(self.cost)
        self._selection_form = form

    def refresh(self, ending: str) -> None:
        """Show just the controls that have an effect."""
        widget = self._widget
        for switch, (_label, control) in self._switched.items():
            control.setEnabled(getattr(widget, switch))
        endings = {"model": _("Until the model stops improving"), "k": _("Keep the best columns")}
        if widget.method in SCORES:
            endings["score"] = _("Keep those that reach a score")
        self.ending.set_labels(endings)
        selecting = widget.method is not None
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
        if self._widget.scale_variance:
            shown.append((_("Measure variance on a 0–1 scale"), _("Yes")))
        if self._widget.method is not None:
            how = f"{self.method.currentText()}; {self.ending.currentText()}"
            shown.append((_("Select by the target"), how))
        return shown + [
            (self._selection_form.labelForField(control).text(), control.text())
            for control in (self._k, self._score, self._shortlist)
            if not control.isHidden()
        ]
