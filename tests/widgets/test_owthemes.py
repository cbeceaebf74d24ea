import ast

from AnyQt.QtCore import QItemSelectionModel, Qt
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps.themes import Themes
from orangecontrib.zhtext.widgets.owthemes import OWThemes
from tests.support.figures import drag_cut
from tests.support.map_data import MARKUP
from tests.support.theme_data import matrix_of, review_matrix, review_texts, shuffled, theme_names


class TestOWThemes(WidgetTest):
    def setUp(self):
        self.data = review_matrix((30, 24, 18, 12))
        self.open()

    def open(self, settings=None, data=None):
        self.widget = self.create_widget(OWThemes, stored_settings=settings)
        self.table = self.widget.editor.table
        self.send_signal(self.widget.Inputs.data, data or self.data, widget=self.widget)
        self.output()

    def output(self, name="data"):
        return self.get_output(getattr(self.widget.Outputs, name), self.widget, wait=60_000)

    def values(self):
        return self.output().domain["Theme"].values

    def page(self):
        self.process_events(lambda: self.widget.editor.documents.turning.task is None)
        return self.widget.editor.documents.browser.toPlainText()

    def test_gives_what_its_step_gives(self):
        assert theme_names(self.output()) == theme_names(Themes()(self.data))
        assert self.table.rowCount() == len(self.output("themes")) == 4
        assert self.output("word_weights") is None
        assert self.output("themes").get_column("typical 1")[0] in self.page()

    def test_dragging_the_line_sets_the_count_and_the_proposal_stays(self):
        assert self.widget.plot.figure.cut == 4
        drag_cut(self.widget.plot, 5.8)
        assert len(self.values()) == self.widget.count == 6
        assert "Proposed: 4" in self.widget.advice.text()

    def test_lda_adds_weights_and_perplexity(self):
        self.widget.options.controls["method"].choose("lda")
        assert len(self.output("word_weights")) > 0
        assert len(self.widget.plot.figure.curves) == 3

    def test_renaming_merging_and_hiding_are_saved_and_can_be_undone(self):
        found = self.values()
        self.table.item(2, 0).setText("服务")
        assert self.values()[2] == "服务"
        self.table.selectRow(1)
        flags = QItemSelectionModel.Select | QItemSelectionModel.Rows
        self.table.selectionModel().select(self.table.model().index(2, 0), flags)
        self.widget.editor.merge.click()
        assert self.values() == ("服务", found[0], found[3])
        self.table.item(1, 0).setCheckState(Qt.Unchecked)
        assert self.values() == ("服务", found[3])
        assert self.table.item(2, 0).checkState() == Qt.Unchecked

        settings = ast.literal_eval(repr(self.widget.settingsHandler.pack_data(self.widget)))
        self.open(settings, review_matrix((20, 30, 30, 12), seed=1))
        assert [name[:2] for name in self.values()] == ["服务", "地铁"]
        self.widget.editor.restore.click()
        assert len(self.values()) == 3
        self.widget.editor.restore_all.click()
        assert len(self.values()) == 4

    def test_noise_gets_the_reason_and_a_typed_count_gets_weak_themes(self):
        self.open(data=matrix_of(shuffled(review_texts()[0])))
        assert "No themes were found" in self.page()
        self.widget.create_report_html()
        self.widget.options.controls["count"].setValue(3)
        assert len(self.values()) == 3
        assert "weak" in self.table.item(0, 3).text()

    def test_names_stay_text(self):
        self.table.item(0, 0).setText(MARKUP)
        assert self.values()[0] == MARKUP
        assert MARKUP in self.widget.editor.documents.heading.text()
        self.widget.create_report_html()
        assert "&lt;img src=x" in self.widget.report_html
        assert "<img src=x" not in self.widget.report_html

    def test_no_data_clears_everything(self):
        self.send_signal(self.widget.Inputs.data, None, widget=self.widget)
        assert self.output("themes") is None
        assert (self.table.rowCount(), self.widget.plot.figure, self.page()) == (0, None, "")
