"""The list of a file's columns, where a click changes a type or a role."""

from functools import partial

from AnyQt.QtCore import QModelIndex, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QKeyEvent
from AnyQt.QtWidgets import QMenu

from ...core.reading.cells import kinds
from ...core.runtime.i18n import _
from ...steps.load_texts import Loaded
from ..controls.listing_view import ListingView

TYPE_LABELS = {
    kinds.TEXT: _("Text"),
    kinds.CATEGORY: _("Category"),
    kinds.NUMBER: _("Number"),
    kinds.TIME: _("Date or time"),
}
ROLE_LABELS = {
    kinds.FEATURE: _("Input (feature)"),
    kinds.TARGET: _("Label (target)"),
    kinds.META: _("Side information (meta)"),
    kinds.SKIP: _("Skip"),
}
TYPE_SECTION, ROLE_SECTION = 1, 2


def _share(missing: float) -> str:
    return "< 0.1%" if 0 < missing < 0.001 else f"{missing:.1%}".replace(".0%", "%")


def _role(loaded: Loaded, name: str) -> str:
    return _("Text to analyse") if name in loaded.texts else ROLE_LABELS[loaded.roles[name]]


class ColumnEditor(ListingView):
    type_chosen = Signal(str, str)
    role_chosen = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self._loaded: Loaded | None = None
        self.setSortingEnabled(False)
        self.setSelectionBehavior(ListingView.SelectItems)
        self.setSelectionMode(ListingView.SingleSelection)
        self.horizontalHeader().setToolTip(
            _(
                "Text to analyse: what the next widgets read. Label: the class that a classifier "
                "learns. Input: a number used beside the text. Side information: kept to group by "
                "and to read."
            )
        )
        self.clicked.connect(self._pop_up)

    def show_loaded(self, loaded: Loaded | None) -> None:
        self._loaded = loaded
        if loaded is None:
            self.show_columns({})
            return
        columns = loaded.columns
        self.show_columns(
            {
                _("Column"): list(loaded.shown_names().values()),
                _("Type"): [f"{TYPE_LABELS[typed.type]} ▾" for typed in columns],
                _("Role"): [f"{_role(loaded, name)} ▾" for name in loaded.roles],
                _("Missing"): [_share(typed.missing.mean()) for typed in columns],
                _("Examples"): [typed.column.examples() for typed in columns],
            }
        )

    def resizeColumnsToContents(self) -> None:
        """The examples take the room that is left."""
        for section in range(self.model().columnCount() - 1):
            self.setColumnWidth(section, max(self.sizeHintForColumn(section) + 16, 70))

    def menu_for(self, index: QModelIndex) -> QMenu | None:
        if self._loaded is None or index.column() not in (TYPE_SECTION, ROLE_SECTION):
            return None
        typed = self._loaded.columns[index.row()]
        name = typed.column.name
        if index.column() == TYPE_SECTION:
            labels, current, chosen = TYPE_LABELS, typed.type, self.type_chosen
        else:
            labels, current, chosen = ROLE_LABELS, self._loaded.roles[name], self.role_chosen
        menu = QMenu(self)
        menu.setAttribute(Qt.WA_DeleteOnClose)
        for key, text in labels.items():
            action = menu.addAction(text, partial(chosen.emit, name, key))
            action.setCheckable(True)
            action.setChecked(key == current)
        return menu

    def _pop_up(self, index: QModelIndex) -> None:
        if menu := self.menu_for(index):
            menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key_Space, Qt.Key_Return, Qt.Key_Enter):
            self._pop_up(self.currentIndex())
        else:
            super().keyPressEvent(event)
