"""Document Map's controls for its groups and its points."""

from collections.abc import Callable
from typing import Any

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QCheckBox, QFormLayout, QHBoxLayout, QLabel, QSlider, QSpinBox, QWidget
from Orange.data import Domain, Table, Variable
from Orange.widgets import gui

from ...core.runtime.i18n import _
from ...core.runtime.options import declared
from ...core.themes.ward import DETAILS
from ...steps.map_clusters import Clusters, axis_choices, default_axes
from ...tables.groups import categorical_columns, plain_columns
from ...tables.shown_names import shown_choices, shown_names
from ...tables.text_columns import text_columns
from ..controls.colour_choices import colour_choices
from ..controls.fold import Fold
from ..controls.key_combo import KeyCombo
from ..controls.option_controls import option_control

USUAL_LOOK = {"point_size": 100, "opacity": 80, "show_legend": True, "show_axes": False}
_OPTIONS = declared(Clusters)


class GroupControls:
    """Edits the widget's settings. `refit` is for new groups, `restyle` for a new look."""

    def __init__(self, widget: Any, refit: Callable[[], None], restyle: Callable[[], None]) -> None:
        self._widget, self._refit = widget, refit
        form = _form(widget, _("Groups"))
        self.column = KeyCombo(widget, "group_column", {}, refit)
        self.find = option_control(widget, _OPTIONS["find"], "find_by", refit)
        form.addRow(self.column)
        form.addRow(self.find)

        least, most = map(int, _OPTIONS["count"].bounds or ())
        # The lowest value stands for a map that has no groups.
        self.count = QSpinBox(minimum=least - 1, maximum=most, keyboardTracking=False)
        self.count.valueChanged.connect(lambda count: self._set_count(count or None))
        self.automatic = QCheckBox(_("Automatic"))
        self.automatic.clicked.connect(
            lambda on: self._set_count(None if on else max(self.count.value(), least))
        )
        form.addRow(_OPTIONS["count"].label, _row(self.count, self.automatic))
        self.detail = _slider(
            widget, "detail", DETAILS[0], DETAILS[-1], lambda: self._set_count(None)
        )
        self.detail.setPageStep(1)
        form.addRow(_row(QLabel(_("Fewer groups")), self.detail, QLabel(_("More groups"))))

        words = _OPTIONS["label_words"]
        labels = gui.checkBox(None, widget, "show_labels", words.label, callback=restyle)
        labels.setToolTip(_("Double-click a label to rename it."))
        form.addRow(labels, option_control(widget, words, "label_words", refit))

    def _set_count(self, count: int | None) -> None:
        self._widget.group_count = count
        self.automatic.setChecked(count is None)
        self._refit()

    def offer(self, data: Table | None) -> None:
        columns = [] if data is None else categorical_columns(data.domain)
        self.column.set_labels({None: _("Find groups")} | shown_names(columns))

    def chosen_column(self) -> str | None:
        """Also enables the controls that apply when there is none."""
        given = self.column.currentIndex() > 0
        for control in (self.find, self.count, self.automatic, self.detail):
            control.setEnabled(not given)
        return self.column.key()

    def show_count(self, count: int) -> None:
        self.count.blockSignals(True)
        self.count.setValue(count)
        self.count.blockSignals(False)
        self.automatic.setChecked(self._widget.group_count is None)

    def described(self) -> str:
        return (self.column if self.column.currentIndex() > 0 else self.find).currentText()


class PointControls:
    """Edits the widget's settings. `refit` is for changes of the axes, `restyle` for the rest."""

    def __init__(self, widget: Any, refit: Callable[[], None], restyle: Callable[[], None]) -> None:
        self._widget = widget
        self.columns: dict[str, Variable] = {}
        """Those on offer, by name."""
        form = _form(widget, _("Points"))
        self.x, self.y = (KeyCombo(widget, key, {}, refit) for key in ("x_column", "y_column"))
        self.colour = KeyCombo(widget, "colour_column", {}, restyle)
        self.shape = KeyCombo(widget, "shape_column", {}, restyle)
        self.size = KeyCombo(widget, "size_column", {}, restyle)
        self.caption = KeyCombo(widget, "label_column", {}, restyle)
        form.addRow(_("Axes x, y:"), _row(self.x, self.y))
        form.addRow(_("Colour:"), self.colour)
        fold = Fold(widget)
        form.addRow(fold)
        form = fold.rows
        form.addRow(_("Shape:"), self.shape)
        form.addRow(_("Size:"), self.size)
        form.addRow(_("Label:"), self.caption)
        form.addRow(_("Symbol size:"), _slider(widget, "point_size", 40, 300, restyle))
        form.addRow(_("Opacity:"), _slider(widget, "opacity", 10, 100, restyle))
        form.addRow(
            gui.checkBox(None, widget, "show_legend", _("Legend"), callback=restyle),
            gui.checkBox(None, widget, "show_axes", _("Axes"), callback=restyle),
        )
        fold.watch(shape_column=None, size_column=None, label_column=None, **USUAL_LOOK)

    def offer_axes(self, data: Table | None) -> list[str]:
        """The names of x and y: the stored ones, where the data has them."""
        for combo in (self.x, self.y):
            combo.set_labels({})
        if data is None:
            return []
        names = [column.name for column in axis_choices(data.domain)]
        x = self._widget.x_column if self._widget.x_column in names else names[0]
        y = self._widget.y_column
        if y not in names:
            y = next((name for name in default_axes(data.domain) if name != x), x)
        for combo, name in ((self.x, x), (self.y, y)):
            combo.set_labels(shown_choices(data, names))
            combo.setCurrentIndex(names.index(name))
        return [x, y]

    def offer_styles(self, domain: Domain) -> None:
        plain = plain_columns(domain)
        texts = [column for column in text_columns(domain) if column.is_string]
        self.columns = {column.name: column for column in texts + plain}
        self.colour.set_labels(colour_choices(plain))
        for combo, nothing, offered in (
            (self.shape, _("(Same shape)"), [c for c in plain if c.is_discrete]),
            (self.size, _("(Same size)"), [c for c in plain if c.is_continuous]),
            (self.caption, _("(No labels)"), texts + plain),
        ):
            combo.set_labels({None: nothing} | shown_names(offered))

    def chosen(self, combo: KeyCombo) -> Variable | None:
        """For shape, size or caption."""
        return self.columns.get(combo.key())


def _form(widget: Any, title: str) -> QFormLayout:
    form = QFormLayout(fieldGrowthPolicy=QFormLayout.AllNonFixedFieldsGrow, verticalSpacing=3)
    gui.widgetBox(widget.controlArea, title, orientation=form)
    return form


def _row(*parts: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for part in parts:
        if isinstance(part, KeyCombo):
            part.setMinimumContentsLength(4)
        row.addWidget(part)
    return row


def _slider(widget: Any, setting: str, least: int, most: int, changed: Callable) -> QSlider:
    slider = QSlider(Qt.Horizontal, minimum=least, maximum=most, value=getattr(widget, setting))
    slider.valueChanged.connect(lambda value: setattr(widget, setting, value))
    slider.valueChanged.connect(lambda: changed())
    widget.connect_control(setting, slider.setValue)
    return slider
