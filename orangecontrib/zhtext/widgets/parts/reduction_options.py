"""The controls for a reduction's options."""

from collections.abc import Callable
from typing import Any

from AnyQt.QtWidgets import QCheckBox, QWidget
from Orange.widgets import gui

from ...core.i18n import _
from ...core.reduction.fitting import RANGES
from .controls import KeyCombo


def standardize_combo(widget: Any, changed: Callable[[], None]) -> KeyCombo:
    choices = {None: _("Automatic"), True: _("Always"), False: _("Never")}
    combo = KeyCombo(widget, "standardize", choices, changed)
    combo.setToolTip(
        _("Gives each numeric column the same spread. Automatic does so if scales differ widely.")
    )
    return combo


def option_controls(widget: Any, changed: Callable[[], None]) -> dict[str, tuple[str, QWidget]]:
    """The label and control of each option that a method may list."""

    def spin(option: str, **settings: Any) -> QWidget:
        lowest, highest = RANGES[option]
        control = gui.spin(None, widget, option, lowest, highest, callback=changed, **settings)
        control.setKeyboardTracking(False)
        return control

    def check(option: str) -> QWidget:
        return gui.checkBox(None, widget, option, "", callback=changed)

    rotations = {None: _("None"), "varimax": "Varimax", "quartimax": "Quartimax"}
    metrics = {None: _("Automatic"), "cosine": _("Cosine"), "euclidean": _("Euclidean")}
    rows = {
        "n_neighbors": (
            _("Neighbours"),
            spin("n_neighbors"),
            _("Few neighbours show detail; many show the overall shape."),
        ),
        "perplexity": (
            _("Perplexity"),
            spin("perplexity"),
            _("About how many neighbours each row keeps close."),
        ),
        "min_dist": (
            _("Minimum distance"),
            spin("min_dist", step=0.05, spinType=float, decimals=2),
            _("Small values give tight islands; large ones spread the points out."),
        ),
        "metric": (
            _("Distance"),
            KeyCombo(widget, "distance", metrics, changed),
            _("Automatic is cosine for term matrices, and Euclidean for other tables."),
        ),
        "rotation": (
            _("Rotation"),
            KeyCombo(widget, "rotation", rotations, changed),
            _("A rotation makes each column load on few factors, which is easier to read."),
        ),
        "by_topic": (
            _("Neighbours by topic"),
            check("by_topic"),
            _("For term matrices: texts on one subject are close even if they share no word."),
        ),
        "limit_communality": (
            _("No one-word factors"),
            check("limit_communality"),
            _("For term matrices: keeps at least half of each term's variance as noise."),
        ),
        "approximate": (
            _("Shortcuts for large data"),
            check("approximate"),
            _("Much quicker on large data, and nearly the same. A note says when one is taken."),
        ),
        "seed": (
            _("Random seed"),
            spin("seed"),
            _("The same seed gives the same result. Try another to see what is chance."),
        ),
    }
    for _label, control, tip in rows.values():
        control.setToolTip(tip)
    return {option: (label, control) for option, (label, control, _tip) in rows.items()}


def shown_value(control: QWidget) -> str:
    """What the control reads, for a report."""
    if isinstance(control, QCheckBox):
        return _("Yes") if control.isChecked() else _("No")
    return control.currentText() if isinstance(control, KeyCombo) else control.text()
