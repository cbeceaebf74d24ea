import numpy as np
from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest
from Orange.widgets.unsupervised.owkmeans import OWKMeans

from orangecontrib.zhtext.steps.keyword_lists import keywords
from orangecontrib.zhtext.steps.keyword_result import MOST_CHARTS
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.widgets.owkeywords import OWKeywords
from tests.support.figures import click_spot
from tests.support.map_data import MARKUP, topic_map, topic_tokens
from tests.support.map_widgets import saved_settings, settle
from tests.support.word_data import named, with_groups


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
        assert self.widget.listing.model().rowCount() == len(self.get_output("Top Words")) > 9

    def test_clicking_a_bar_shows_the_word_in_context_and_sends_its_documents(self):
        self.widget.controls.content_only.click()
        self.wait_until_finished()
        panel = self.widget.bars.figure.panels[2]
        assert panel.title == "sport (10)"
        click_spot(self.widget.bars, panel.entries[0].key)
        assert self.widget.chosen == ["sport", "足球"]
        np.testing.assert_array_equal(self.get_output("Matching Documents").ids, self.data.ids[50:])
        settle(self)
        assert self.widget.context.browser.toPlainText().count("足球") == 10
        assert self.widget.context.heading.text() == "“足球” · Uses: 10 · Documents: 10"
        self.widget.bars.clicked.emit(None)
        assert self.get_output("Matching Documents") is None

    def test_the_cloud_is_clicked_saved_and_remembered(self):
        self.widget.per_combo.choose("corpus")
        self.widget.tabs.setCurrentIndex(1)
        settle(self)
        assert self.widget.figure() is self.widget.cloud.figure
        assert "more often" in self.widget.caption.text()
        click_spot(self.widget.cloud, self.widget.result_.position("all", "足球"))
        np.testing.assert_array_equal(self.get_output("Matching Documents").ids, self.data.ids[50:])
        assert self.create_widget(OWKeywords, saved_settings(self.widget)).tabs.currentIndex() == 1

    def test_uses_that_are_counted_apart_are_named(self):
        self.send(Tokenize("text")(named(["干净，干净", "不太干净"], ["甲", "乙"])))
        self.widget.choose(0)
        settle(self)
        assert self.widget.context.note.text().endswith("counted apart from it: 不干净 (1).")

    def test_documents_are_the_groups_or_all(self):
        self.widget.rank_combo.choose("frequent")
        row = list(self.get_output("Top Words").get_column("word")).index("新闻")
        self.widget.listing.selectRow(row)
        assert len(self.get_output("Matching Documents")) == 30
        self.widget.controls.within_group.click()
        assert len(self.get_output("Matching Documents")) == 60

    def test_many_documents_are_all_listed_but_not_all_drawn(self):
        self.data = Table.concatenate([topic_tokens()] * 2)
        self.widget.per_combo.choose("document")
        self.send(self.data)
        assert len(set(self.get_output("Keywords").get_column("group"))) == 120
        assert len(self.widget.bars.figure.panels) == MOST_CHARTS
        assert "first 60 of 120" in self.widget.caption.text()

    def test_saved_settings_are_literal_and_come_back(self):
        self.widget.choose(0)
        self.widget = self.create_widget(OWKeywords, saved_settings(self.widget))
        self.send(self.data)
        assert len(self.get_output("Matching Documents")) == 30

    def test_markup_stays_text(self):
        self.send(topic_tokens(MARKUP))
        self.widget.choose(0)
        settle(self)
        assert "<img src=x" in self.widget.context.browser.toPlainText()
        self.widget.create_report_html()
        assert MARKUP not in self.widget.report_html

    def test_data_without_tokens_gets_a_message(self):
        self.widget.choose(0)
        self.send(Table("iris"))
        assert "Chinese Tokenizer" in str(self.widget.Error.mendable)
        assert self.get_output("Matching Documents") is None
        assert self.widget.bars.figure is None

    def test_bars_show_counts_and_the_score_is_named(self):
        table = self.get_output("Keywords")
        bars = [bar for panel in self.widget.bars.figure.panels for bar in panel.entries]
        assert [int(bar.label) for bar in bars] == table.get_column("count").tolist()
        assert [bar.amount for bar in bars] == table.get_column("count").tolist()
        assert "Keyness" in self.widget.caption.text()
        assert "Keyness" in bars[0].tip

    def test_a_group_with_no_keyword_keeps_its_chart(self):
        self.send(with_groups(self.data, "Cluster", ["C1", "C2"], np.arange(60) % 2))
        assert [panel.entries for panel in self.widget.bars.figure.panels] == [[], []]
        assert "chance" in str(self.widget.Warning.remarks)

    def test_a_search_that_found_no_themes_gives_no_groups(self):
        self.send(with_groups(self.data, "Cluster", [], np.full(60, np.nan)))
        assert self.widget.group_combo.currentText() == "label"
        self.widget.group_combo.choose("Cluster")
        assert len(self.get_output("Keywords")) == 0
        assert "no group: 60" in str(self.widget.Information.remarks)

    def test_groups_by_k_means_until_the_user_chooses(self):
        k_means = self.create_widget(OWKMeans, {"auto_commit": True})
        self.send_signal(k_means.Inputs.data, topic_map(), widget=k_means)
        self.wait_until_finished(k_means)
        clustered = self.get_output(k_means.Outputs.annotated_data, widget=k_means)
        self.send(clustered)
        assert set(self.get_output("Keywords").get_column("group")) == {"C1", "C2", "C3"}
        self.widget.group_combo.choose("label")
        self.send(clustered)
        assert "sport" in self.get_output("Keywords").get_column("group")

    def test_every_use_is_listed_under_its_documents_name(self):
        self.send(Tokenize("text")(named(["创新，" * 130, "改革，创新"], [MARKUP, "乙.txt"])))
        self.widget.choose(0)
        settle(self)
        assert len(self.get_output("Concordance")) == 131
        self.widget.context.pager.forward.click()
        page = self.widget.context.browser
        assert page.toHtml().count("background-color") == 31
        assert f"{MARKUP} (130)" in page.toPlainText()
        assert "乙.txt (1)" in page.toPlainText()

    def test_an_old_workflow_keeps_its_plain_counts_only(self):
        for rank_by, phrases in (("frequent", False), ("distinctive", True)):
            widget = self.create_widget(OWKeywords, {"rank_by": rank_by, "__version__": 1})
            assert widget.phrases == phrases
