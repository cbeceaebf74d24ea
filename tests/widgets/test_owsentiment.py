import numpy as np
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps import Sentiment
from orangecontrib.zhtext.widgets.owsentiment import OWSentiment
from tests.support.sentiment_data import rated

TEXTS = ["很满意<b>粗</b>", "不太干净", "很出片", "满意", ""]


class TestOWSentiment(WidgetTest):
    def setUp(self):
        self.data = rated(TEXTS, [5, 1, 5, 1, 3])
        self.open()

    def open(self, settings=None):
        self.widget = self.create_widget(OWSentiment, stored_settings=settings)
        self.send(self.data)

    def send(self, data):
        self.send_signal(self.widget.Inputs.data, data, widget=self.widget)
        self.output()

    def output(self, name="data"):
        return self.get_output(getattr(self.widget.Outputs, name), self.widget, wait=60_000)

    def selected(self):
        return self.output("selected").get_column("text").tolist()

    def page(self):
        self.process_events(lambda: self.widget.documents.turning.task is None)
        return self.widget.documents.browser.toPlainText()

    def test_gives_what_its_step_gives(self):
        expected = Sentiment()(self.data).get_column("sentiment")
        np.testing.assert_array_equal(self.output().get_column("sentiment"), expected)
        assert self.output("summary").get_column("documents").tolist() == [1, 1, 2]
        assert self.output("selected") is self.output("agreement") is None
        assert TEXTS[0] in self.page()

    def test_a_click_on_a_bar_shows_and_sends_its_documents_and_is_saved(self):
        self.widget.view.clicked.emit((None, 0))
        assert "满意" not in self.page()
        self.open(self.widget.settingsHandler.pack_data(self.widget))
        assert self.selected() == ["不太干净"]
        self.widget.view.clicked.emit(None)
        assert self.output("selected") is None

    def test_a_word_leads_to_its_documents_and_can_be_made_neutral(self):
        self.widget.word_view.selectRow(0)
        assert self.selected() == [TEXTS[0], "满意"]
        self.widget.ignore_button.click()
        assert self.output("summary").get_column("documents").tolist() == [1, 3, 0]

    def test_own_words_count_and_a_bad_line_is_named(self):
        self.widget.editors["positive"].add(["出片"])
        self.widget.editors["lexicon"].add(["背刺"])
        assert self.output().get_column("polarity")[2] == 2
        assert "背刺" in str(self.widget.Warning.remarks)

    def test_a_rating_shows_where_the_two_disagree(self):
        self.widget.rating_combo.choose("stars")
        assert self.output("agreement").X.tolist() == [[1, 0, 1], [0, 1, 1]]
        assert "rated low (1), 50.0% are negative" in self.widget.finding.text()
        self.widget.view.clicked.emit((0, 2))
        assert self.selected() == ["满意"]
        self.widget.send_report()
        assert "rated low" in self.widget.report_html

    def test_a_rating_with_no_values_costs_only_the_agreement(self):
        self.widget.rating_combo.choose("stars")
        self.send(rated(TEXTS, [np.nan] * 5))
        assert len(self.output()) == 5
        assert "has a rating" in str(self.widget.Warning.remarks)

    def test_no_rows_get_a_message_and_no_input_clears_all(self):
        self.send(self.data[:0])
        assert "no text to judge" in str(self.widget.Error.mendable)
        self.send(None)
        assert self.output() is self.output("summary") is None
        assert self.page() == self.widget.finding.text() == ""
