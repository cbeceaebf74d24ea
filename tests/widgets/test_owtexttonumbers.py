from AnyQt.QtCore import Qt
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.widgets.owtexttonumbers import OWTextToNumbers
from tests.support.tables import text_table


class TestOWTextToNumbers(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWTextToNumbers)
        self.data = text_table(["1.2万", "暂无", "暂无", "800"], column="阅读量")
        self.send_signal(self.widget.Inputs.data, self.data)
        self.wait_until_finished()

    def output(self):
        self.wait_until_finished()
        return self.get_output(self.widget.Outputs.data)

    def test_converts_and_shows_what_it_could_not_read(self):
        assert self.output().X[0, 0] == 12_000
        assert self.widget.unread_view.model().columns == [("阅读量",), ("暂无",), (2,)]
        self.widget.send_report()
        assert "阅读量" in self.widget.report_html

    def test_ticks_choose_columns_and_lengths(self):
        self.widget.column_list.item(0).setCheckState(Qt.Unchecked)
        self.widget.length_list.item(0).setCheckState(Qt.Checked)
        assert self.output().X.tolist() == [[4], [2], [2], [3]]
        self.widget.find_button.click()
        assert self.output().X[0].tolist() == [12_000, 4]

    def test_a_choice_outlasts_data_without_its_column(self):
        self.widget.length_list.item(0).setCheckState(Qt.Checked)
        self.send_signal(self.widget.Inputs.data, text_table(["天气很好"]))
        assert not self.output().domain.attributes
        self.send_signal(self.widget.Inputs.data, self.data)
        assert "阅读量 length" in self.output().domain

    def test_only_a_workflow_saved_earlier_reads_a_small_m_as_a_million(self):
        assert not self.widget.m_is_million
        assert self.create_widget(OWTextToNumbers, {"__version__": 1}).make_step().m_is_million
