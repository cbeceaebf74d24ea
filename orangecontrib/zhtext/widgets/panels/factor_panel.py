"""The report of PCA or factor analysis: a list of its parts, and the one that is chosen."""

import html
from collections.abc import Callable
from functools import cache
from typing import Any

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QHBoxLayout, QListWidget, QPushButton, QVBoxLayout, QWidget
from Orange.data import Table

from ...core.runtime.i18n import _
from ...core.runtime.progress import Progress
from ...figures.figure import Figure
from ...steps.factor_tables import FactorTable, Layout, advice, tables_of
from ...steps.factors import FactorReport, report_of
from ...steps.shown_tables import shown
from ..base.jobs import SideJob
from ..controls.listing_view import ListingView
from ..controls.option_controls import OptionForm
from ..controls.plain_text import label
from ..plots.figure_view import FigureView


class FactorPanel(QWidget):
    """`owner` has a setting for each field of `Layout`."""

    def __init__(self, owner: Any, standardise: Callable[[], None]) -> None:
        super().__init__()
        self.report: Callable[[], FactorReport | None] = lambda: None
        self.tables: dict[str, FactorTable] = {}
        self._owner, self._chosen, self._is_stale = owner, "", False
        self.preparing = SideJob(self, self._show_tables)
        self.parts = QListWidget(horizontalScrollBarPolicy=Qt.ScrollBarAlwaysOff, spacing=2)
        self.parts.currentTextChanged.connect(self._show_part)
        self.table, self.scree, self.note = ListingView(), FigureView(), label()
        self.note.setAlignment(Qt.AlignTop)
        self.note.setTextInteractionFlags(Qt.TextSelectableByMouse)
        self.standardise = QPushButton(_("Standardise, as SPSS Does"), autoDefault=False)
        self.standardise.setToolTip(_("Analyses the correlations, and not the covariances."))
        self.standardise.clicked.connect(lambda: standardise())
        self.options, self.options_box = OptionForm(owner, Layout, self._prepare), QWidget()
        self.options.add("blank_below", "by_size")
        self.options.setFieldGrowthPolicy(OptionForm.FieldsStayAtSizeHint)
        self.options.setContentsMargins(0, 0, 0, 0)
        self.options_box.setLayout(self.options)

        page, whole = QVBoxLayout(), QHBoxLayout(self)
        page.addWidget(self.note)
        page.addWidget(self.standardise, alignment=Qt.AlignLeft)
        for part in self.table, self.scree:
            page.addWidget(part, 1)
        page.addWidget(self.options_box)
        whole.addWidget(self.parts)
        whole.addLayout(page, 1)
        self._show_tables(None)

    def show_reduced(self, table: Table | None) -> None:
        """Parallel analysis can take seconds, so nothing is worked out until it is seen."""
        self.report = cache(lambda: None if table is None else report_of(table))
        self._is_stale = True
        self.preparing.run(None)
        if self.isVisible():
            self._prepare()

    def showEvent(self, _event: Any) -> None:
        if self._is_stale:
            self._prepare()

    def _prepare(self) -> None:
        find, layout, self._is_stale = self.report, Layout(**self.options.values()), False

        def job(progress: Progress) -> list[FactorTable]:
            if (report := find()) is None:
                return []
            report.chance_eigenvalues(progress)
            return tables_of(report, layout)

        self.preparing.run(job)

    def _show_tables(self, tables: list[FactorTable] | None) -> None:
        self.tables = {table.title: table for table in tables or ()}
        titles = list(self.tables)
        figure = self.figure() if tables else None
        if figure is not None:
            titles.insert(titles.index(_("Initial eigenvalues")) + 1, figure.caption())
        self.scree.show_figure(figure)
        row = titles.index(self._chosen) if self._chosen in titles else 0
        self.parts.setCurrentRow(-1)
        self.parts.clear()
        self.parts.addItems(titles)
        self.parts.setVisible(bool(titles))
        self.parts.setFixedWidth(self.parts.sizeHintForColumn(0) + self.fontMetrics().height())
        self.parts.setCurrentRow(row)
        if not titles:
            self._show_part("")
        if tables == []:
            self.note.setText(_("KMO, eigenvalues and loadings are shown here for PCA and FA."))

    def _show_part(self, title: str) -> None:
        table, self._chosen = self.tables.get(title), title or self._chosen
        report = self.report() if self.tables else None
        is_scree = bool(title) and table is None
        self.note.setText(advice(report) if report and is_scree else table.note if table else "")
        self.table.horizontalHeader().setSortIndicator(-1, Qt.AscendingOrder)
        self.table.show_columns(dict(table.columns) if table else {})
        self.table.setVisible(bool(table and table.columns))
        self.scree.setVisible(is_scree)
        self.options_box.setVisible(bool(table and table.has_loadings))
        self.standardise.setVisible(
            report is not None and report.mean_eigenvalue is not None and not report.is_standardised
        )

    def figure(self) -> Figure | None:
        return None if (report := self.report()) is None else report.figure()

    def send_report(self) -> None:
        if (report := self.report()) is None:
            return
        for table in tables_of(report, Layout(**self.options.values())):
            self._owner.report_name(table.title)
            if table.columns:
                rows = [list(table.columns), *zip(*table.columns.values(), strict=True)]
                cells = [[html.escape(shown(cell)) for cell in row] for row in rows]
                self._owner.report_table(cells, header_rows=1)
            self._owner.report_caption(html.escape(table.note))
        if (figure := report.figure()) is not None:
            self._owner.report_figure(figure)
