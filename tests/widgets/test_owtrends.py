import numpy as np
from AnyQt.QtWidgets import QApplication
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps import Sentiment, trends
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.widgets.owtrends import WORDS, OWTrends
from tests.support.figures import click_spot
from tests.support.map_widgets import saved_settings
from tests.support.tables import text_table
from tests.support.trend_data import review_table, reviews, table_of

FRAME = reviews()


def themed(frame):
    data = table_of(frame.drop(columns=["价格", "服务"]))
    data.domain["Theme"].attributes[marks.THEME] = True
    return data


class TestOWTrends(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWTrends)

    def send(self, data):
        self.data = data
        self.send_signal(self.widget.Inputs.data, data, widget=self.widget)
        self.wait_until_finished()

    def shown(self):
        return self.widget.of_combo.currentText(), self.widget.by_combo.currentText()

    def test_gives_what_its_step_gives(self):
        self.send(themed(FRAME))
        self.widget.by_form.controls["unit"].choose("quarter")
        expected = trends(self.data, "Theme", "日期", unit="quarter")
        self.assert_table_equal(self.get_output("Trends"), expected)
        assert self.widget.listing.model().rowCount() == 12
        assert len(self.get_output("Tests")) == 1
        self.widget.copy_button.click()
        assert QApplication.clipboard().text() == expected.attributes["sentence"]

    def test_opens_on_the_likeliest_question(self):
        undated = FRAME.drop(columns="日期")
        self.send(themed(undated))
        assert self.shown() == ("Theme", "rating")
        self.send(Sentiment()(self.data))
        assert self.shown() == ("Polarity", "Theme")
        self.send(review_table())
        assert self.shown() == ("All codes", "日期")

    def test_in_a_ready_flow_compares_by_a_kind_of_column_or_rests(self):
        self.widget = self.create_widget(OWTrends, {"of": "Theme", "by": "(rating)"})
        self.send(themed(FRAME))
        assert self.shown() == ("Theme", "rating")
        for lacking, said in ("rating", "no ratings"), ("Theme", "nothing to follow"):
            self.send(table_of(FRAME.drop(columns=[lacking, "score", "价格", "服务"])))
            assert self.get_output("Trends") is None
            assert said in str(self.widget.Information.idle)
            assert not list(self.widget.Error.active)
        self.send(themed(FRAME))
        self.widget.by_combo.choose("日期")
        assert self.shown() == ("Theme", "日期")

    def test_a_click_sends_the_documents_and_is_saved(self):
        self.send(themed(FRAME))
        self.widget.show()
        self.widget.by_combo.choose("rating")
        self.wait_until_finished()
        click_spot(self.widget.view, (0, self.widget.result_.trend.series.index("早餐")))
        ids = self.data.ids[(FRAME.rating == 1) & (FRAME.Theme == "早餐")]
        np.testing.assert_array_equal(self.get_output("Matching Documents").ids, ids)
        assert self.widget.reading.heading.text() == f"Documents: {len(ids)} · 早餐 · rating = 1"
        self.widget = self.create_widget(OWTrends, saved_settings(self.widget))
        self.send(self.data)
        np.testing.assert_array_equal(self.get_output("Matching Documents").ids, ids)
        self.widget.choose(None)
        assert self.get_output("Matching Documents") is None

    def test_a_row_of_the_table_sends_its_documents(self):
        self.send(themed(FRAME))
        self.widget.listing.selectRow(4)
        count = self.get_output("Trends").get_column("count")[4]
        assert len(self.get_output("Matching Documents")) == count

    def test_typed_words_are_followed_and_reported_as_text(self):
        self.send(themed(FRAME))
        self.widget.of_combo.choose(WORDS)
        assert self.widget.view.message == "Type the words to follow."
        self.widget.word_editor.edit.setPlainText("早餐 房间\n<b>")
        self.process_events(lambda: self.widget.result_ is not None)
        counted = self.get_output("Trends").get_column("count").sum()
        assert counted == FRAME.Theme.isin(["早餐", "房间"]).sum()
        self.widget.create_report_html()
        assert "&lt;b&gt;" in self.widget.report_html and "image/png" in self.widget.report_html

    def test_says_what_is_missing(self):
        for data, message in (themed(FRAME)[:0], "no rows"), (text_table(["早餐"]), "no dates"):
            self.send(data)
            assert message in str(self.widget.Error.mendable)
            assert self.get_output("Trends") is None
        self.send(None)
        assert not self.widget.Error.active and not self.widget.sentence.text()
