"""Copying and saving a table view: Ctrl+C, its right-click menu, and a button in its window."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from AnyQt.QtCore import QEvent, QMimeData, QObject, QPoint, Qt
from AnyQt.QtGui import QKeySequence
from AnyQt.QtWidgets import QApplication, QFileDialog, QMenu, QTableView, QToolButton, QWidget

from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import _
from ...core.runtime.remarks import Remarks
from ...figures.lettering import shortened
from ...steps.shown_tables import Columns, copied, save_columns
from ..base.jobs import SideJob

_LONGEST_TITLE = 36


class TableExport(QObject):
    """For a view in a `TaskWidget`. `content` gives the columns, and the order of their rows."""

    def __init__(
        self, view: QTableView, content: Callable[[], tuple[Columns, Sequence[int]]]
    ) -> None:
        super().__init__(view)
        self.content = content
        self.saving = SideJob(self, self._saved, self._failed)
        view.installEventFilter(self)
        view.setContextMenuPolicy(Qt.CustomContextMenu)
        view.customContextMenuRequested.connect(self._open_menu)

    def eventFilter(self, _view: QObject, event: Any) -> bool:
        is_key = event.type() in (QEvent.ShortcutOverride, QEvent.KeyPress)
        if not is_key or not event.matches(QKeySequence.Copy):
            return False
        event.accept()  # or the window's own Ctrl+C would copy its figure
        if event.type() == QEvent.KeyPress:
            self.copy(self._selected())
        return True

    def _selected(self) -> list[int]:
        """Where only one row can be chosen, it is chosen to be read, and not to be copied."""
        view = self.parent()
        if view.selectionMode() == QTableView.SingleSelection:
            return []
        ranges = view.selectionModel().selection()
        return sorted({row for part in ranges for row in range(part.top(), part.bottom() + 1)})

    def copy(self, places: Sequence[int] = ()) -> None:
        """The headers, and the rows at those places in the view; by default all."""
        columns, rows = self.content()
        self.parent().window().Error.not_saved.clear()
        if not columns:
            return
        try:
            plain, marked = copied(columns, [rows[place] for place in places] or rows)
        except ZhTextError as error:
            self._failed(error)
            return
        data = QMimeData()
        data.setText(plain)
        data.setHtml(marked)
        QApplication.clipboard().setMimeData(data)

    def save(self) -> None:
        window = self.parent().window()
        name = QFileDialog.getSaveFileName(
            window, _("Save Table"), str(window.save_folder() / "table.xlsx"), "Excel (*.xlsx)"
        )[0]
        if name:
            window.Error.not_saved.clear()
            path = name if name.lower().endswith(".xlsx") else f"{name}.xlsx"
            self.saving.run(partial(save_columns, *self.content(), path))

    def _saved(self, remarks: Remarks | None) -> None:
        warnings = [] if remarks is None else remarks.warnings
        self.parent().window().Warning.saved_in_part("\n".join(warnings), shown=bool(warnings))

    def _failed(self, error: Exception) -> None:
        self.parent().window().Error.not_saved(str(error))

    def add_actions(self, menu: QMenu) -> None:
        menu.addAction(_("Copy Table"), lambda: self.copy())
        if places := self._selected():
            menu.addAction(_("Copy Selected Rows"), lambda: self.copy(places))
        menu.addAction(_("Save Table for Excel…"), self.save)

    def _open_menu(self, at: QPoint) -> None:
        if self.content()[0]:
            menu = QMenu(self.parent())
            menu.setAttribute(Qt.WA_DeleteOnClose)
            self.add_actions(menu)
            menu.popup(self.parent().viewport().mapToGlobal(at))


class TablesButton(QToolButton):
    """Offers the tables that are in sight, or if none is, all of its window's."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(
            window,
            text=_("Copy or Save Table"),
            popupMode=QToolButton.InstantPopup,
            focusPolicy=Qt.TabFocus,
        )
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill_menu)

    def _fill_menu(self) -> None:
        menu = self.menu()
        menu.clear()
        filled = [table for table in self.window().findChildren(TableExport) if table.content()[0]]
        tables = [table for table in filled if table.parent().isVisible()] or filled
        for table in tables:
            if len(tables) > 1:
                menu.addSeparator()
                title = shortened(", ".join(table.content()[0]), _LONGEST_TITLE)
                menu.addAction(title.replace("&", "&&")).setEnabled(False)
            table.add_actions(menu)
        if not tables:
            menu.addAction(_("There is no table yet.")).setEnabled(False)
