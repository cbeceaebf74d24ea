"""The table in which themes are read, renamed, merged and hidden."""

from collections.abc import Sequence
from functools import partial

from AnyQt.QtCore import Qt, Signal
from AnyQt.QtGui import QPalette
from AnyQt.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QSplitter,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ...core.runtime.i18n import _
from ...steps.export import Share
from ...steps.theme_listing import Theme
from ...steps.themes import Themed
from ...tables.shown_names import shown_group
from ..controls.document_list import DocumentList, Reading
from ..controls.plain_text import tooltip
from ..controls.table_export import TableExport

HEADERS = {
    _("Theme"): _("Double-click a name to change it. Untick a theme to hide it."),
    _("Documents"): "",
    _("Share"): _("Of all documents."),
    _("Stability"): _(
        "How much of the theme is found again when a fifth of the documents are left out. "
        "1 is all of it. A theme is weak below 0.6, or if few documents have its words."
    ),
    _("Words"): _("Each with the share of the theme's documents that have it."),
}
_MARKED_WORDS = 5
_WIDEST_NAME = 260


def cells(theme: Theme, total: int) -> list[str]:
    stability = f"{theme.stability:.2f}"
    return [
        shown_group(theme.name),
        f"{len(theme.rows):,}",
        f"{len(theme.rows) / total:.1%}",
        _("{} (weak)").format(stability) if theme.is_weak else stability,
        theme.words_with_shares(),
    ]


class ThemeEditor(QWidget):
    edited = Signal(list)
    """With the step's new `names`."""

    def __init__(self) -> None:
        super().__init__()
        self._result: Themed | None = None
        self.table = QTableWidget(0, len(HEADERS), showGrid=False, wordWrap=False)
        self.table.setSelectionBehavior(QTableWidget.SelectRows)
        self.table.setEditTriggers(QTableWidget.DoubleClicked | QTableWidget.EditKeyPressed)
        self.table.setAlternatingRowColors(True)
        self.table.setHorizontalHeaderLabels(list(HEADERS))
        for column, tip in enumerate(HEADERS.values()):
            self.table.horizontalHeaderItem(column).setToolTip(tip)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.itemChanged.connect(self._item_changed)
        self.table.itemSelectionChanged.connect(self._selection_changed)
        self.export = TableExport(self.table, self._content)

        buttons = QHBoxLayout()
        self.rename, self.merge, self.restore, self.restore_all = (
            QPushButton(text, toolTip=tip, autoDefault=False)
            for text, tip in (
                (_("Rename"), ""),
                (_("Merge"), _("Hold Ctrl to select several themes.")),
                (_("Restore"), _("Gives back the found name, and parts merged themes.")),
                (_("Restore All"), ""),
            )
        )
        self.rename.clicked.connect(self._start_renaming)
        self.merge.clicked.connect(self._merge)
        self.restore.clicked.connect(lambda: self._change(self._chosen(), name="", hidden=False))
        self.restore_all.clicked.connect(lambda: self.edited.emit([]))
        for button in self.rename, self.merge, self.restore, self.restore_all:
            buttons.addWidget(button)
        buttons.addStretch()

        self.documents = DocumentList()
        splitter = QSplitter(Qt.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.table)
        splitter.addWidget(self.documents)
        splitter.setSizes([300, 240])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(buttons)
        layout.addWidget(splitter)
        self.show_themes(None)

    def show_themes(self, result: Themed | None) -> None:
        before = self._result
        parts = [before.parts[row][0] for row in self._chosen()[:1] if before]
        self._result = result
        self.setEnabled(True)
        self.table.blockSignals(True)
        self.table.setRowCount(0)
        if result is not None and result.themes:
            self._fill(result)
            same = [row for row, each in enumerate(result.parts) if set(each) & set(parts)]
            self.table.selectRow(same[0] if same else 0)
        self.table.blockSignals(False)
        self._selection_changed()

    def _fill(self, result: Themed) -> None:
        self.table.setRowCount(len(result.themes))
        for row, theme in enumerate(result.themes):
            for column, text in enumerate(cells(theme, len(result.table))):
                item = QTableWidgetItem(text)
                item.setFlags(Qt.ItemIsEnabled | Qt.ItemIsSelectable)
                if column in (0, len(HEADERS) - 1):
                    item.setToolTip(tooltip(text))
                else:
                    item.setTextAlignment(Qt.AlignRight | Qt.AlignVCenter)
                if result.is_hidden(row):
                    item.setForeground(self.palette().brush(QPalette.Disabled, QPalette.Text))
                self.table.setItem(row, column, item)
            name = self.table.item(row, 0)
            name.setFlags(name.flags() | Qt.ItemIsEditable | Qt.ItemIsUserCheckable)
            name.setCheckState(Qt.Unchecked if result.is_hidden(row) else Qt.Checked)
        for column in range(len(HEADERS) - 1):
            self.table.resizeColumnToContents(column)
        self.table.setColumnWidth(0, min(self.table.columnWidth(0), _WIDEST_NAME))

    def _content(self) -> tuple[dict[str, Sequence], range]:
        if (result := self._result) is None:
            return {}, range(0)
        headers = [*HEADERS, _("Weak"), _("Hidden")]
        rows = [
            (
                shown_group(theme.name),
                len(theme.rows),
                Share(len(theme.rows) / len(result.table)),
                theme.stability,
                theme.words_with_shares(),
                *(_("Yes") if flag else "" for flag in (theme.is_weak, result.is_hidden(row))),
            )
            for row, theme in enumerate(result.themes)
        ]
        return dict(zip(headers, zip(*rows, strict=True), strict=False)), range(len(rows))

    def _chosen(self) -> list[int]:
        return sorted(index.row() for index in self.table.selectionModel().selectedRows())

    def _selection_changed(self) -> None:
        result, chosen = self._result, self._chosen()
        self.rename.setEnabled(len(chosen) == 1)
        self.merge.setEnabled(len(chosen) > 1)
        self.restore.setEnabled(bool(chosen))
        if result is None or not chosen:
            self.documents.show_hint(*(result.remarks.warnings if result else []))
            return
        theme = result.themes[chosen[0]]
        words = [word.text for word in theme.words[:_MARKED_WORDS]]
        self.documents.show_documents(
            Reading(result.documents, theme.rows, partial(result.documents.marks, words=words)),
            _("“{}”, the most typical first").format(shown_group(theme.name)),
        )

    def _start_renaming(self) -> None:
        self.table.editItem(self.table.item(self._chosen()[0], 0))

    def _item_changed(self, item: QTableWidgetItem) -> None:
        assert self._result is not None
        if item.text() == shown_group(self._result.themes[item.row()].name):
            self._change([item.row()], hidden=item.checkState() == Qt.Unchecked)
        else:
            self._change([item.row()], name=" ".join(item.text().split()))

    def _merge(self) -> None:
        """Under a name that the user gave, or else the largest theme's."""
        assert self._result is not None
        result, chosen = self._result, self._chosen()
        named = [row for row in chosen if result.naming.choices[result.parts[row][0]]["name"]]
        self._change(chosen, name=result.themes[(named or chosen)[0]].name, hidden=False)

    def _change(self, themes: Sequence[int], **changes: str | bool) -> None:
        assert self._result is not None
        # Until the new result is here: a second change to the old one would undo the first.
        self.setEnabled(False)
        self.edited.emit(self._result.changed(themes, **changes))
