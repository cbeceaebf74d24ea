"""The controls for the options of a term matrix."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from AnyQt.QtWidgets import QDoubleSpinBox, QHBoxLayout, QWidget
from Orange.widgets import gui

from ...core.runtime.i18n import _
from ...core.runtime.options import declared
from ...core.terms.scheme import AUTO
from ...steps.tf_idf import Scheme
from ..controls.key_combo import KeyCombo
from ..controls.option_controls import OptionForm, option_control

_MOST_DOCUMENTS = 10**7


class BoundEdit(QWidget, gui.OWComponent):
    """A bound on the number of documents: off, automatic, a count or a share."""

    def __init__(self, off: Any, changed: Callable[[], None]) -> None:
        QWidget.__init__(self)
        gui.OWComponent.__init__(self)
        self._off, self._changed, self.unit = off, changed, "off"
        self._is_minimum = isinstance(off, int)
        units = {"off": _("No limit"), "count": _("Documents"), "share": _("% of documents")}
        if self._is_minimum:
            units = {AUTO: _("Automatic"), **units}
        self.units = KeyCombo(self, "unit", units, self._unit_chosen)
        self.amount = QDoubleSpinBox(keyboardTracking=False)
        self.amount.setFixedWidth(self.fontMetrics().horizontalAdvance("000000") + 30)
        self.amount.valueChanged.connect(lambda: changed())
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.amount)
        layout.addWidget(self.units, 1)

    def bound(self) -> Any:
        amount = self.amount.value()
        share = round(amount / 100, 4)
        return {"off": self._off, AUTO: AUTO, "count": int(amount), "share": share}[self.unit]

    def show_bound(self, bound: Any) -> None:
        if bound == AUTO or _same(bound, self._off):
            self._show(AUTO if bound == AUTO else "off", 0)
        else:
            self._show(*(("count", bound) if isinstance(bound, int) else ("share", 100 * bound)))

    def _unit_chosen(self) -> None:
        usual = {"count": 2, "share": 1} if self._is_minimum else {"count": 1000, "share": 90}
        self._show(self.unit, usual.get(self.unit, 0))
        self._changed()

    def _show(self, unit: str, amount: float) -> None:
        self.unit = unit
        self.amount.blockSignals(True)
        self.amount.setDecimals(2 if unit == "share" else 0)
        self.amount.setRange(0, 100 if unit == "share" else _MOST_DOCUMENTS)
        self.amount.setValue(amount)
        self.amount.blockSignals(False)
        self.amount.setEnabled(unit in ("count", "share"))
        self.amount.setSpecialValueText("" if self.amount.isEnabled() else " ")


class SchemeControls(gui.OWComponent):
    """Shows a scheme, and tells how the user has changed it."""

    def __init__(self, scheme: Scheme, changed: Callable[[], None]) -> None:
        super().__init__()
        self._changed = changed
        self.bounds = {
            "min_documents": BoundEdit(Scheme.min_documents, changed),
            "max_documents": BoundEdit(Scheme.max_documents, changed),
        }
        self.show_scheme(scheme)
        self.weights, self.terms = (OptionForm(self, Scheme, changed) for _page in range(2))
        self.weights.add("tf", "idf", "norm")
        self._add_term_rows()

    def show_scheme(self, scheme: Scheme) -> None:
        for option in fields(Scheme):
            if option.name in self.bounds:
                self.bounds[option.name].show_bound(getattr(scheme, option.name))
            else:
                setattr(self, option.name, getattr(scheme, option.name))

    def changes_from(self, scheme: Scheme) -> dict[str, Any]:
        shown = {
            name: self.bounds[name].bound() if name in self.bounds else getattr(self, name)
            for name in vars(scheme)
        }
        return {
            name: value for name, value in shown.items() if not _same(value, vars(scheme)[name])
        }

    def _add_term_rows(self) -> None:
        options = declared(Scheme)
        for names in ("words", "word_ngrams"), ("characters", "character_ngrams"):
            check, combo = (option_control(self, options[n], n, self._changed) for n in names)
            check.toggled.connect(combo.setEnabled)
            combo.setEnabled(check.isChecked())
            self.terms.addRow(check, combo)
        for name, edit in self.bounds.items():
            edit.setToolTip(options[name].tip)
            self.terms.addRow(options[name].label, edit)
        self.terms.add("max_terms", "buckets")

    def enable_bounds(self, enabled: bool) -> None:
        for control in (*self.bounds.values(), self.controls.max_terms):
            control.setEnabled(enabled)


def _same(first: object, second: object) -> bool:
    """As bounds, 1 is a document and 1.0 is all of them."""
    return type(first) is type(second) and first == second
