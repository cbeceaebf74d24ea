import ast
import tempfile
from pathlib import Path

from AnyQt.QtGui import QTextCursor
from AnyQt.QtWidgets import QMenu
from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.tables.building import listing
from orangecontrib.zhtext.widgets.owtokenizer import OWTokenizer
from tests.support.tables import text_table


class TestTokenizer(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWTokenizer)

    def send(self, data):
        self.send_signal(self.widget.Inputs.data, data, widget=self.widget)
        self.settle()

    def settle(self):
        w = self.widget
        jobs = w, w.previewing, w.counting, w.suggesting, w.offering
        self.process_events(lambda: all(job.task is None for job in jobs), timeout=20_000)

    def tokens(self):
        self.widget.commit.now()
        self.settle()
        return list(self.get_output(self.widget.Outputs.data).get_column("tokens"))

    def test_sends_data_words_and_preprocessor_then_clears(self):
        outputs = self.widget.Outputs
        self.send(text_table(["我的猫", "猫和狗"]))
        assert self.tokens() == ["猫", "猫 狗"]
        assert self.get_output(outputs.words).X.tolist() == [[2, 2], [1, 1]]
        assert self.get_output(outputs.preprocessor)(text_table(["鱼的"])).metas[0, 1] == "鱼"
        self.send(None)
        assert self.get_output(outputs.data) is None
        assert self.get_output(outputs.words) is None
        assert not self.widget.preview.toPlainText()

    def test_data_without_text_gives_a_message(self):
        self.send(Table("iris"))
        assert "no text column" in str(self.widget.Error.mendable)

    def test_typing_reaches_the_preview_and_then_the_output(self):
        self.send(text_table(["数字游民"]))
        self.widget.options.user_words.edit.setPlainText("数字游民")
        self.settle()
        assert [token.word for token in self.widget.preview.tokens] == ["数字游民"]
        output = self.widget.Outputs.data
        self.process_events(lambda: self.get_output(output).metas[0, 1] == "数字游民")

    def test_right_click_makes_and_unmakes_stop_words(self):
        self.send(text_table(["我的猫和狗"]))
        self.widget.show()
        view = self.widget.preview
        cursor = view.textCursor()
        cursor.setPosition(view.toPlainText().rindex("猫"), QTextCursor.MoveAnchor)
        point = view.cursorRect(cursor).center()
        point.setX(point.x() + 3)
        view.customContextMenuRequested.emit(point)
        (menu,) = [m for m in self.widget.findChildren(QMenu) if m.isVisible()]
        menu.actions()[0].trigger()
        menu.close()
        self.widget.word_menu("我", "stop word").actions()[0].trigger()
        assert self.tokens() == ["我 狗"]

    def test_a_tick_adds_a_suggestion(self):
        self.send(text_table(["成为数字游民很难", "数字游民喜欢大理", "采访数字游民", "数字游民"]))
        self.widget.views.setCurrentIndex(2)
        self.settle()
        self.widget.suggestions.tick("数字游民")
        assert self.tokens()[-1] == "数字游民"

    def test_imported_words_and_chosen_columns_live_in_the_settings(self):
        data = listing("", {"a": ["图书馆在周末也开放"], "b": ["数字游民"]}, {})
        self.send(data)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "words.txt")
            path.write_text("数字游民 5 n\n乡村振兴\n", "gbk")
            self.widget.options.user_words.import_file(str(path))
        self.widget.options.columns.tick("b")
        self.widget.options.columns.tick("a", False)
        stored = ast.literal_eval(repr(self.widget.settingsHandler.pack_data(self.widget)))
        self.widget = self.create_widget(OWTokenizer, stored_settings=stored)
        self.send(data)
        assert self.tokens() == ["数字游民"]
        self.send(text_table(["猫"]))
        assert self.tokens() == ["猫"]

    def test_repeated_phrases_are_offered_to_remove_or_to_cut_off_at(self):
        self.send(text_table([f"口味：{dish}[赞]。商家回复：谢谢" for dish in "甜咸辣"]))
        offers = self.widget.phrases
        assert self.widget.views.tabText(3) == "Repeated Phrases (2)"
        offers.remove.tick("口味：")
        offers.cut_off.tick("商家回复：")
        assert self.tokens() == ["甜", "咸", "辣"]
        shown = self.widget.preview.toPlainText()
        assert all(why in shown for why in ("Phrase to remove", "Emoticon code", "Cut off"))
        self.widget.options.cut_off_at.edit.clear()
        assert offers.cut_off.ticked() == []

    def test_a_listed_negation_stays_until_it_is_asked_to_go(self):
        self.widget.options.stop_words.add(["不", "没有", "的"])
        self.send(text_table(["不干净，没有热水"]))
        assert self.tokens() == ["不 干净 没有 热水"]
        assert "不 没有" in str(self.widget.Information.remarks)
        self.widget.word_menu("不", None).actions()[0].trigger()
        assert self.tokens() == ["干净 没有 热水"]

    def test_bad_lines_are_named(self):
        self.send(text_table(["猫"]))
        self.widget.options.synonyms.edit.setPlainText("猫 = 小猫\n狗")
        assert self.tokens() == ["小猫"]
        assert "line 2" in str(self.widget.Warning.remarks)

    def test_markup_stays_text(self):
        self.widget.options.stop_words.add(["<b>x</b>"])
        self.send(text_table(["<b>x</b>"]))
        assert "<b>x</b>" in self.widget.preview.toPlainText()
        self.widget.create_report_html()
        assert "&lt;b&gt;x" in self.widget.report_html
