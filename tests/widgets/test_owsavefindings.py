import tempfile
from pathlib import Path
from unittest.mock import patch

from AnyQt.QtWidgets import QFileDialog
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.command.main import main
from orangecontrib.zhtext.widgets.owsavefindings import OWSaveFindings
from orangecontrib.zhtext.widgets.owthemes import OWThemes
from tests.support.flows import write_workflow
from tests.support.map_widgets import saved_settings, settle
from tests.support.studies import GUEST, all_text_in, study, word_tables, write_reviews
from tests.support.tables import text_table

WITH_FIGURES = ["words", "map", "codes", "sentiment", "network"]


class TestOWSaveFindings(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWSaveFindings, {"left_out": WITH_FIGURES})
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.themed = steps.Themes(3)(steps.TfIdf()(study()["tokens"]))

    def link(self, table, key=1):
        self.send_signal(self.widget.Inputs.data, table, key, widget=self.widget)
        settle(self)

    def shown(self):
        settle(self)
        return self.widget.preview.toPlainText()

    def click_save(self, name):
        path = self.folder / name
        with patch.multiple(QFileDialog, exec=lambda _: True, selectedFiles=lambda _: [str(path)]):
            self.widget.save_buttons[path.suffix].click()
        self.process_events(lambda: self.widget.saving.task is None, timeout=60_000)
        return path

    def test_saves_what_the_script_saves_and_only_on_a_click(self):
        assert not self.widget.save_buttons[".docx"].isEnabled()
        self.link(self.themed)
        self.link(study()["keywords"], 2)
        path = self.click_save("widget.docx")
        assert self.widget.Information.saved.is_shown()
        tables, sections = [self.themed, study()["keywords"]], self.widget.sections.ticked()
        steps.save_findings(tables, self.folder / "script.docx", sections=sections)
        assert word_tables(path) == word_tables(self.folder / "script.docx")

        path.write_bytes(b"edited since")
        stored = saved_settings(self.widget)
        self.widget.columns.tick("住客")
        settle(self)
        self.widget = self.create_widget(OWSaveFindings, stored)
        self.link(self.themed)
        assert path.read_bytes() == b"edited since"
        assert self.folder.name not in str(stored)

    def test_the_preview_follows_links_ticks_and_language(self):
        self.link(self.themed)
        assert self.widget.columns.ticked() == ["评论"]
        assert GUEST not in self.shown()
        self.widget.columns.tick("住客")
        assert GUEST in self.shown()
        self.link(study()["keywords"], 2)
        assert "Keywords of each group" in self.shown()
        self.send_signal(self.widget.Inputs.data, self.widget.Inputs.data.closing_sentinel, 2)
        self.widget.sections.tick("methods", False)
        assert "Keywords of each group" not in self.shown()
        assert "was segmented" not in self.shown()
        self.widget.options.controls["language"].choose("zh")
        assert "表1" in self.shown()

        self.widget = self.create_widget(OWSaveFindings, saved_settings(self.widget))
        self.link(self.themed)
        assert self.widget.columns.ticked() == ["评论", "住客"]
        assert "methods" not in self.widget.result_.written

    def test_a_column_that_was_unticked_cannot_be_saved_before_apply(self):
        self.link(self.themed)
        self.widget.controls.auto_apply.setChecked(False)
        self.widget.columns.tick("评论", False)
        assert not any(button.isEnabled() for button in self.widget.save_buttons.values())

    def test_markup_stays_text(self):
        tokens = steps.Tokenize()(text_table(["很满意<b>早餐</b>", "太差了<img src=a>"]))
        self.widget.sections.tick("sentiment")
        self.link(steps.Sentiment()(tokens))
        assert "很满意<b>早餐</b>" in self.shown()
        assert len(self.widget.result_.page.images) == 1

    def test_says_why_a_link_is_empty_or_a_file_not_saved(self):
        self.link(study()["keywords"])
        self.link(None, 2)
        assert self.widget.Information.empty_link.is_shown()
        self.click_save("absent/a.xlsx")
        assert self.widget.Error.not_saved.is_shown()

    def test_a_steps_report_has_its_resolved_settings(self):
        self.widget = self.create_widget(OWThemes)
        self.send_signal(self.widget.Inputs.data, steps.TfIdf()(study()["tokens"]))
        settle(self)
        self.widget.create_report_html()
        assert f"themes was set to {self.widget.result_.themed.count}." in self.widget.report_html
        assert "was segmented" not in self.widget.report_html

    def test_its_own_report_has_all_the_methods(self):
        self.link(self.themed)
        self.widget.create_report_html()
        assert "was segmented" in self.widget.report_html


def test_the_command_writes_both_files_into_its_folder(tmp_path):
    package = "orangecontrib.zhtext.widgets"
    nodes = [
        (f"{package}.owloadtexts.OWLoadTexts", "Load", {"path": "reviews.csv"}),
        (f"{package}.owtokenizer.OWTokenizer", "Cut", {}),
        (f"{package}.owsavefindings.OWSaveFindings", "Findings", {"language": "zh"}),
    ]
    write_reviews(tmp_path / "reviews.csv")
    links = [(0, "Data", 1, "Data"), (1, "Data", 2, "Data")]
    flow = write_workflow(tmp_path / "flow.ows", nodes, links)
    assert main(["run", str(flow), "--out", str(tmp_path / "out")]) == 0
    for ending in "docx", "xlsx":
        text = all_text_in(tmp_path / "out" / f"03-findings.{ending}")
        assert "精确模式" in text
        assert tmp_path.name not in text
