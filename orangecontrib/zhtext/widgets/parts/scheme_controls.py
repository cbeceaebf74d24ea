"""The controls for the options of a term matrix."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from AnyQt.QtWidgets import QDoubleSpinBox, QFormLayout, QHBoxLayout, QWidget
from Orange.widgets import gui

from ...core.i18n import _
from ...core.terms.schemes import AUTO, LONGEST_NGRAM, MOST_BUCKETS, Scheme
from .controls import KeyCombo

_MOST_DOCUMENTS = 10**7


class BoundEdit(QWidget, gui.OWComponent):
    """A bound on the number of documents: off, automatic, a count or a share."""

    def __init__(self, off: float, changed: Callable[[], None]) -> None:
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
            "min_documents": BoundEdit(1, changed),
            "max_documents": BoundEdit(1.0, changed),
        }
        self.show_scheme(scheme)
        self.forms = {
            option: KeyCombo(self, option, labels, changed)
            for option, labels in _form_labels().items()
        }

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

    def add_weight_rows(self, form: QFormLayout) -> None:
        for option, label in (("tf", "TF"), ("idf", "IDF"), ("norm", _("Norm"))):
            form.addRow(label, self.forms[option])

    def add_term_rows(self, form: QFormLayout) -> None:
        for kind, label, longest in (
            ("words", _("Words"), "word_ngrams"),
            ("characters", _("Characters"), "character_ngrams"),
        ):
            lengths = {
                size: _("Up to {} in a row").format(size) for size in range(2, LONGEST_NGRAM + 1)
            }
            combo = KeyCombo(self, longest, {1: _("One at a time"), **lengths}, self._changed)
            combo.setToolTip(_("N-grams never reach across a stop word or punctuation."))
            check = gui.checkBox(None, self, kind, label, callback=self._changed)
            check.toggled.connect(combo.setEnabled)
            combo.setEnabled(check.isChecked())
            form.addRow(check, combo)
        self.bounds["min_documents"].setToolTip(
            _("Automatic leaves out the rarest terms, but keeps all those of a small corpus.")
        )
        form.addRow(_("In at least"), self.bounds["min_documents"])
        form.addRow(_("In at most"), self.bounds["max_documents"])
        form.addRow(_("Most terms"), self._spin("max_terms", 10**7, 1000, _("No limit")))
        buckets = self._spin("buckets", MOST_BUCKETS, 1, _("No hashing"))
        buckets.setToolTip(_("Puts the terms into this many columns, as Spark's HashingTF does."))
        form.addRow(_("Buckets"), buckets)

    def enable_bounds(self, enabled: bool) -> None:
        for control in (*self.bounds.values(), self.controls.max_terms):
            control.setEnabled(enabled)

    def _spin(self, option: str, most: int, step: int, zero: str) -> QWidget:
        spin = gui.spin(None, self, option, 0, most, step, callback=self._changed)
        spin.setSpecialValueText(zero)
        spin.setKeyboardTracking(False)
        return spin


def _same(first: object, second: object) -> bool:
    """As bounds, 1 is a document and 1.0 is all of them."""
    return type(first) is type(second) and first == second


def _form_labels() -> dict[str, dict[str, str]]:
    return {
        "tf": {
            "count": _("Count"),
            "share": _("Share of the document"),
            "sublinear": _("Sublinear"),
            "binary": _("Binary"),
        },
        "idf": {"none": _("None"), "plain": _("Plain"), "smooth": _("Smooth"), "spark": "Spark"},
        "norm": {"none": _("None"), "l1": "L1", "l2": "L2"},
    }
