import pytest
from AnyQt.QtCore import QMimeData, QUrl
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.widgets.owloadtexts import LoadTextsDropHandler, OWLoadTexts
from orangecontrib.zhtext.widgets.panels.column_editor import ROLE_SECTION, TYPE_SECTION
from tests.support.sample_files import (
    ROWS,
    TEXTS,
    analysed,
    cells,
    write,
    write_csv,
    write_workbook,
)


class TestOWLoadTexts(WidgetTest):
    @pytest.fixture(autouse=True)
    def _folder(self, tmp_path):
        self.folder = tmp_path

    def setUp(self):
        self.widget = self.create_widget(OWLoadTexts)

    def output(self):
        self.wait_until_finished()
        return self.get_output(self.widget.Outputs.data)

    def open(self, path):
        self.widget.open_path(str(path))
        return self.output()

    def settings(self):
        return self.widget.settingsHandler.pack_data(self.widget)

    def reopen(self, settings, basedir):
        env = {"basedir": str(basedir)}
        self.widget = self.create_widget(OWLoadTexts, stored_settings=settings, env=env)
        return self.output()

    def pick(self, row, section, text):
        editor = self.widget.column_editor
        menu = editor.menu_for(editor.model().index(row, section))
        next(action for action in menu.actions() if action.text() == text).trigger()
        return self.output()

    def test_starts_with_the_sample(self):
        assert self.output().domain.class_var.name == "类别"

    def test_shows_what_it_found_and_recovers_from_a_wrong_override(self):
        self.open(write_csv(self.folder / "a.csv", encoding="gbk"))
        encoding = self.widget.format_box.combos["encoding"]
        assert "GBK" in encoding.currentText()
        encoding.choose("utf-8")
        assert self.output() is None
        assert "not valid UTF-8" in str(self.widget.Error.mendable)
        encoding.choose(None)
        assert cells(self.output(), "text") == TEXTS

    def test_choice_of_sheet_is_for_that_file_only(self):
        self.open(write_workbook(self.folder / "a.xlsx", news=ROWS, few=ROWS[:2]))
        self.widget.format_box.combos["sheet"].choose("few")
        assert len(self.output()) == 1
        assert len(self.open(write_workbook(self.folder / "b.xlsx", news=ROWS))) == 4

    def test_types_and_roles(self):
        self.open(write_csv(self.folder / "a.csv"))
        assert self.pick(1, TYPE_SECTION, "Text").domain["label"].is_string
        assert self.pick(1, ROLE_SECTION, "Label (target)").domain.class_var.name == "label"
        assert self.pick(0, ROLE_SECTION, "Label (target)").domain.class_var.name == "text"

    def test_counts_and_drops_rows(self):
        self.open(write_csv(self.folder / "a.csv", [*ROWS, ROWS[1], ROWS[1], ["", "体育"]]))
        assert self.widget.column_editor.model().columns[3] == ["14.3%", "0%"]
        controls = self.widget.controls
        assert "(2)" in controls.drop_duplicates.text()
        assert "(1)" in controls.drop_empty.text()
        controls.drop_duplicates.click()
        controls.drop_empty.click()
        assert cells(self.output(), "text") == TEXTS

    def test_the_text_is_shown_and_can_be_changed(self):
        rows = [["评价", "商家回复"], ["汤很鲜", "谢谢光临"], ["面太软", "我们会改进"]]
        assert analysed(self.open(write_csv(self.folder / "a.csv", rows))) == ["评价"]
        assert "“评价”" in self.widget.text_label.text()
        self.widget.text_list.tick("商家回复")
        assert analysed(self.output()) == ["评价", "商家回复"]
        self.widget.text_list.tick("评价", False)
        assert analysed(self.output()) == ["商家回复"]
        assert analysed(self.reopen(self.settings(), self.folder)) == ["商家回复"]
        assert analysed(self.pick(1, ROLE_SECTION, "Skip")) == ["评价"]

    def test_a_choice_of_text_that_the_file_lacks_gives_way(self):
        self.widget.text_columns = ["摘要"]
        assert analysed(self.open(write_csv(self.folder / "a.csv"))) == ["text"]

    def test_counts_and_drops_copies_and_non_answers(self):
        texts = ["转发这条就能领到一年会员"] * 2 + ["转发这条就能领到一年会员！！", "(空)", "好吃"]
        self.open(write_csv(self.folder / "a.csv", [["id", "text"], *enumerate(texts)]))
        controls = self.widget.controls
        assert "(1)" in controls.blank_non_answers.text()
        assert "(1)" in controls.drop_repeated_texts.text()
        assert "(2)" in controls.drop_near_copies.text()
        controls.drop_near_copies.click()
        assert cells(self.output(), "text") == [texts[0], "", "好吃"]
        controls.blank_non_answers.click()
        assert cells(self.output(), "text") == [texts[0], "(空)", "好吃"]

    def test_what_was_assumed_is_shown_on_the_control_that_changes_it(self):
        content = "社区的图书\n馆夜里也开\n门。\n\n读者比以前\n多了。\n"
        assert len(self.open(write(self.folder / "a.txt", content))) == 2
        separator = self.widget.format_box.combos["separator"]
        assert separator.currentText() == "Automatic: One document a paragraph"
        separator.choose("")
        assert len(self.output()) == 5

    def test_a_moved_workflow_with_a_new_column_keeps_its_choices(self):
        self.open(write_csv(self.folder / "old/data/a.csv"))
        self.pick(1, ROLE_SECTION, "Skip")
        self.widget.workflowEnvChanged("basedir", str(self.folder / "old"), None)
        settings = self.settings()
        assert (settings["path"], settings["fallback_path"]) == ("data/a.csv", "")
        (self.folder / "old").rename(self.folder / "new")
        write_csv(
            self.folder / "new/data/a.csv", [[n, *r] for n, r in zip("n3582", ROWS, strict=True)]
        )
        domain = self.reopen(settings, self.folder / "new").domain
        assert "n" in domain
        assert "label" not in domain

    def test_save_as_elsewhere_and_then_moving_only_the_workflow(self):
        write_csv(self.folder / "old/a.csv")
        self.reopen({"path": "a.csv"}, self.folder / "old")
        self.widget.workflowEnvChanged("basedir", str(self.folder), str(self.folder / "old"))
        assert self.widget.path == "old/a.csv"
        self.widget.workflowEnvChanged("basedir", str(self.folder / "new"), str(self.folder))
        assert self.widget.path == "../old/a.csv"
        assert len(self.reopen(self.settings(), self.folder / "far/away")) == 4

    def test_a_file_dropped_on_the_canvas(self):
        handler, dropped = LoadTextsDropHandler(), QMimeData()
        dropped.setUrls([QUrl.fromLocalFile(str(write_csv(self.folder / "a.csv")))])
        assert handler.canDropMimeData(None, dropped)
        assert not handler.canDropFile("picture.png")
        assert len(self.reopen(handler.parametersFromMimeData(None, dropped), self.folder)) == 4
        assert self.widget.path == "a.csv"

    def test_report_keeps_text_as_text(self):
        self.open(write(self.folder / "a.csv", "<b>x</b>,label\n天气很好,甲\n不好,乙\n还行,甲\n"))
        self.widget.send_report()
        assert "&lt;b&gt;x" in self.widget.report_html
