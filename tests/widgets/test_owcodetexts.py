from pathlib import Path
from tempfile import TemporaryDirectory

from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest
from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps import CodeTexts
from orangecontrib.zhtext.widgets.owcodetexts import OWCodeTexts
from tests.steps.test_code_texts import ANSWERS, tokens
from tests.support.contract import assert_same_values
from tests.support.figures import click_spot
from tests.support.map_data import MARKUP
from tests.support.map_widgets import saved_settings, settle

BOOK = "早餐：早餐，早饭\n干净：干净\n网络：校园网"


def cells(view, column):
    model = view.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


class TestOWCodeTexts(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWCodeTexts, {"codebook": BOOK})
        self.send(tokens(ANSWERS))

    def send(self, data):
        self.data = data
        self.send_signal(self.widget.Inputs.data, data, widget=self.widget)
        settle(self)

    def wait_for_typing(self):
        self.process_events(lambda: not self.widget._typing.isActive())
        settle(self)

    def matching(self):
        settle(self)
        return self.get_output("Matching Documents").get_column("text").tolist()

    def test_gives_what_its_step_gives(self):
        self.widget.options.controls["negated"].choose("always")
        assert_same_values(self.get_output("Data"), CodeTexts(BOOK, "always")(self.data))
        assert self.get_output("Codes").get_column("documents").tolist() == [3, 2, 1, 4]

    def test_counts_follow_the_typing(self):
        assert cells(self.widget.listing, 2) == ["33.3", "11.1", "11.1", "44.4"]
        self.widget.editor.edit.appendPlainText("宿舍")
        self.wait_for_typing()
        assert cells(self.widget.listing, 1) == ["3", "1", "1", "3", "1"]

    def test_a_click_on_a_code_a_bar_or_a_word_shows_and_sends_its_documents(self):
        assert self.matching() == ANSWERS[5:9]
        self.widget.listing.sortByColumn(1, Qt.AscendingOrder)
        self.widget.listing.selectRow(2)
        assert self.matching() == ANSWERS[:3]
        assert self.widget.reader.browser.toHtml().count("background-color") == 3
        click_spot(self.widget.bars, "干净")
        assert self.matching() == [ANSWERS[3]]
        assert cells(self.widget.words.found, 0) == ["干净", "不太干净 (left out)"]
        self.widget.words.found.selectRow(1)
        assert self.matching() == [ANSWERS[2]]
        self.widget.listing.clicked.emit(self.widget.listing.currentIndex())
        assert self.matching() == [ANSWERS[3]]

    def test_a_suggestion_joins_its_code_and_a_frequent_word_starts_one(self):
        for code in "网络", "":
            self.widget.choose(code)
            settle(self)
            self.widget.words.suggested.selectRow(0)
            self.widget.words.add_button.click()
            self.wait_for_typing()
        assert self.widget.codebook == f"{BOOK}，网速\n宿舍：宿舍"
        assert cells(self.widget.listing, 1) == ["3", "1", "2", "3", "1"]
        QTest.keyClick(self.widget.editor.edit, Qt.Key_Z, Qt.ControlModifier)
        assert self.widget.codebook == f"{BOOK}，网速"

    def test_a_codebook_is_saved_and_loaded(self):
        with TemporaryDirectory() as folder:
            path = str(Path(folder, "码本.txt"))
            self.widget.editor.load(path)
            assert "cannot be opened" in str(self.widget.Error.not_saved)
            self.widget.editor.save_as(path)
            self.widget.editor.edit.setPlainText("宿舍")
            self.widget.editor.load(path)
        assert self.widget.codebook == BOOK
        assert not self.widget.Error.not_saved.is_shown()

    def test_saved_settings_are_literal_and_come_back(self):
        self.widget.choose("早餐")
        self.widget = self.create_widget(OWCodeTexts, saved_settings(self.widget))
        self.send(self.data)
        assert self.matching() == ANSWERS[:3]

    def test_no_match_no_text_and_no_input_are_told(self):
        self.widget.choose("早餐")
        self.send(tokens(["宿舍太吵"]))
        assert "早餐, 干净, 网络" in str(self.widget.Warning.remarks)
        assert self.get_output("Matching Documents") is None
        self.send(Table("iris"))
        assert "no text column" in str(self.widget.Error.mendable)
        self.send(None)
        assert "Chinese Tokenizer" in self.widget.reader.browser.toPlainText()
        assert not cells(self.widget.listing, 0)

    def test_markup_stays_text(self):
        self.widget.editor.edit.setPlainText(f"<b>甲</b>：早餐，“{MARKUP}”")
        self.widget.choose("<b>甲</b>")
        self.send(tokens([f"早餐{MARKUP}"]))
        shown = self.widget.reader.browser.toPlainText()
        assert "<b>甲</b>" in shown
        assert MARKUP in shown
        self.widget.create_report_html()
        assert "&lt;b&gt;甲" in self.widget.report_html
        assert MARKUP not in self.widget.report_html
