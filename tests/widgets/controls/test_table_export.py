from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import openpyxl
from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QApplication, QFileDialog, QTableView
from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.widgets.controls.table_export import TableExport
from orangecontrib.zhtext.widgets.owfeaturefilter import OWFeatureFilter
from orangecontrib.zhtext.widgets.owthemes import OWThemes
from tests.support.theme_data import review_matrix


class TestTableExport(WidgetTest):
    def setUp(self):
        self.folder = Path(self.enterContext(TemporaryDirectory()))

    def open(self, kind, data):
        widget = self.create_widget(kind)
        self.send_signal(widget.Inputs.data, data, widget=widget)
        self.wait_until_finished(widget, 60_000)
        return widget

    def offered(self, widget):
        widget.tables_button.menu().aboutToShow.emit()
        return {action.text(): action for action in widget.tables_button.menu().actions()}

    def save(self, widget, path):
        with patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "")):
            self.offered(widget)["Save Table for Excel…"].trigger()
        self.process_events(lambda: widget.findChild(TableExport).saving.task is None)

    def test_ctrl_c_copies_the_rows_as_sorted_and_not_the_figure(self):
        widget = self.open(OWFeatureFilter, Table("iris"))
        view = widget.listing
        widget.show()
        widget.activateWindow()
        view.setFocus()
        QApplication.processEvents()

        def first_cells():
            QTest.keyClick(view, Qt.Key_C, Qt.ControlModifier)
            return [line.split("\t")[0] for line in QApplication.clipboard().text().splitlines()]

        view.sortByColumn(0, Qt.AscendingOrder)
        everything = ["Column", "petal length", "petal width", "sepal length", "sepal width"]
        assert first_cells() == everything
        view.selectRow(1)
        assert first_cells() == ["Column", "petal width"]
        view.setSelectionMode(QTableView.SingleSelection)
        assert first_cells() == everything
        assert widget.tables_button.isVisible()
        widget.hide()

    def test_the_themes_are_saved_with_numbers_as_numbers(self):
        widget = self.open(OWThemes, review_matrix((30, 24, 18, 12)))
        self.save(widget, self.folder / "主题")
        headers, *rows = openpyxl.load_workbook(self.folder / "主题.xlsx").active.values
        assert headers[:3] == ("Theme", "Documents", "Share")
        assert [row[1] for row in rows] == [30, 24, 18, 12]
        assert abs(rows[0][2] - 30 / 84) < 1e-12

    def test_a_failure_and_a_missing_table_are_said(self):
        widget = self.open(OWFeatureFilter, Table("iris"))
        self.save(widget, self.folder / "absent" / "table.xlsx")
        assert widget.Error.not_saved.is_shown()
        self.send_signal(widget.Inputs.data, None, widget=widget)
        assert list(self.offered(widget)) == ["There is no table yet."]
