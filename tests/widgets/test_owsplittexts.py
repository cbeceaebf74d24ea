import ast

from Orange.data import Table
from Orange.widgets.evaluate.owtestandscore import OWTestAndScore
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.widgets.owsplittexts import OWSplitTexts
from tests.support.tables import text_table

REVIEWS = text_table(["<b>早餐</b>很丰盛，晚上太吵", "位置很方便"], "ab")


class TestSplitTexts(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWSplitTexts, stored_settings={"by": "clause"})

    def send(self, data):
        self.send_signal(self.widget.Inputs.data, data, widget=self.widget)
        self.wait_until_finished(self.widget)
        return self.get_output(self.widget.Outputs.data, widget=self.widget)

    def test_sends_and_shows_the_parts_then_clears(self):
        assert len(self.send(REVIEWS)) == self.widget.parts.model().rowCount() == 3
        assert "Documents: 2. Parts: 3." in self.widget.summary.text()
        self.widget.parts.selectRow(0)
        assert self.widget.reader.toPlainText() == "<b>早餐</b>很丰盛，"
        self.widget.create_report_html()
        assert "Clause" in self.widget.report_html
        assert self.send(None) is None
        assert not self.widget.parts.model().rowCount()
        assert not self.widget.reader.toPlainText()

    def test_controls_reach_the_output_and_the_settings(self):
        controls = self.widget.form.controls
        assert controls["length"].isHidden()
        controls["by"].setCurrentIndex(4)
        controls["by"].activated.emit(4)
        assert not controls["length"].isHidden()
        controls["length"].setValue(3)
        stored = ast.literal_eval(repr(self.widget.settingsHandler.pack_data(self.widget)))
        self.widget = self.create_widget(OWSplitTexts, stored_settings=stored)
        assert list(self.send(REVIEWS[1:]).get_column("text")) == ["位置很", "方便"]

    def test_test_and_score_offers_the_folds(self):
        parts = self.send(REVIEWS)
        scorer = self.create_widget(OWTestAndScore)
        scorer.feature_model.set_domain(parts.domain)
        assert parts.domain["fold"] in list(scorer.feature_model)

    def test_data_without_text_gives_a_message(self):
        assert self.send(Table("iris")) is None
        assert "no text column" in str(self.widget.Error.mendable)
