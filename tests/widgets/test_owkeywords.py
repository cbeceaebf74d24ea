import numpy as np
from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps.keyword_lists import keywords
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.widgets import owkeywords
from orangecontrib.zhtext.widgets.owkeywords import OWKeywords
from tests.support.map_data import MARKUP, topic_tokens
from tests.support.map_widgets import click, saved_settings, settle


class TestOWKeywords(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWKeywords)
        self.send(TfIdf()(topic_tokens()))

    def send(self, data):
        self.data = data
        self.send_signal(self.widget.Inputs.data, data)
        self.wait_until_finished()

    def test_gives_what_its_step_gives(self):
        self.widget.controls.top.setValue(3)
        self.widget.controls.content_only.click()
        self.assert_table_equal(
            self.get_output("Keywords"), keywords(self.data, top=3, content_only=True)
        )
        assert self.get_output("Co-occurrence").X.shape == (9, 9)
        assert self.widget.listing.model().rowCount() == 9

    def test_clicking_a_bar_shows_the_word_in_context_and_sends_its_documents(self):
        self.widget.show()
        chart = self.widget.bars.charts[2]
        assert chart.chart.title == "sport (10)"
        click(self.widget.bars, chart.mapToScene(chart.row(1).center()))
        assert self.widget.chosen == ["sport", "足球"]
        np.testing.assert_array_equal(self.get_output("Matching Documents").ids, self.data.ids[50:])
        settle(self)
        assert self.widget.context.toPlainText().count("足球") == 11
        click(self.widget.bars, chart.mapToScene(chart.row(0).center()))
        assert self.get_output("Matching Documents") is None

    def test_documents_are_the_groups_or_all(self):
        self.widget.rank_combo.choose("frequent")
        row = list(self.get_output("Keywords").get_column("word")).index("新闻")
        self.widget.listing.selectRow(row)
        assert len(self.get_output("Matching Documents")) == 30
        self.widget.controls.within_group.click()
        assert len(self.get_output("Matching Documents")) == 60

    def test_many_documents_are_all_listed_but_not_all_drawn(self):
        self.data = Table.concatenate([topic_tokens()] * 2)
        self.widget.per_combo.choose("document")
        self.send(self.data)
        assert len(set(self.get_output("Keywords").get_column("group"))) == 120
        assert len(self.widget.bars.charts) == owkeywords.MOST_CHARTS
        assert self.widget.Information.few_charts.is_shown()

    def test_saved_settings_are_literal_and_come_back(self):
        self.widget.choose(0)
        self.widget = self.create_widget(OWKeywords, saved_settings(self.widget))
        self.send(self.data)
        assert len(self.get_output("Matching Documents")) == 30

    def test_markup_stays_text(self):
        self.send(topic_tokens(MARKUP))
        self.widget.choose(0)
        settle(self)
        assert "<img src=x" in self.widget.context.toPlainText()
        self.widget.create_report_html()
        assert MARKUP not in self.widget.report_html

    def test_data_without_tokens_gets_a_message(self):
        self.widget.choose(0)
        self.send(Table("iris"))
        assert "Chinese Tokenizer" in str(self.widget.Error.mendable)
        assert self.get_output("Matching Documents") is None
        assert not self.widget.bars.charts
