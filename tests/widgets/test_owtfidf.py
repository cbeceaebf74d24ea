import ast
import tempfile
from pathlib import Path
from unittest.mock import patch

from AnyQt.QtWidgets import QFileDialog
from Orange.data import ContinuousVariable
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.tables.building import rebuild
from orangecontrib.zhtext.widgets.owtfidf import OWTfIdf
from tests.support.map_widgets import settle
from tests.support.tables import text_table
from tests.support.weights_data import PETS, names, tokens_table


class TestOWTfIdf(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWTfIdf)
        self.data = tokens_table(PETS)
        self.send_signal(self.widget.Inputs.data, self.data, wait=5000)

    def output(self, name="data"):
        return self.get_output(getattr(self.widget.Outputs, name))

    def test_defaults_are_the_steps(self):
        assert self.output().domain == TfIdf()(self.data).domain
        assert self.output("preprocessor").preprocessors == [TfIdf()]
        assert self.output("terms").get_column("term").tolist() == names(self.output())
        assert self.widget.summary.text() == "Terms found: 8. In the matrix: 8."

    def test_a_scheme_undoes_changes_and_shows_its_working(self):
        self.widget.options.weights.controls["norm"].choose("l1")
        assert self.widget.changes == {"norm": "l1"}
        self.widget.scheme_combo.choose("textbook")
        assert self.output("preprocessor").preprocessors == [TfIdf("textbook")]
        assert "IDF = ln(N ÷ df)" in self.widget.formula.text()
        settle(self)
        model = self.widget.example.listing.model()
        shown = [model.index(0, column).data() for column in range(model.columnCount())]
        assert shown == ["猫", "2", "2", "0.6667", "0.4055", "0.2703", "0.2703"]
        self.widget.example.number.setValue(2)
        settle(self)
        assert model.index(0, 0).data() == "狗"

    def test_spark_starts_with_few_buckets(self):
        self.widget.scheme_combo.choose("spark")
        assert len(names(self.output())) == 1024
        settle(self)
        assert "猫" in " ".join(self.widget.example.listing.model().columns[0])

    def test_bounds_keep_their_units_in_a_saved_workflow(self):
        bounds = self.widget.options.bounds
        bounds["min_documents"].units.choose("share")
        bounds["max_documents"].units.choose("count")
        bounds["max_documents"].amount.setValue(1)
        assert names(self.output()) == ["肉", "鱼", "肉 (char)", "鱼 (char)"]
        saved = ast.literal_eval(repr(self.widget.settingsHandler.pack_data(self.widget)))
        restored = self.create_widget(OWTfIdf, stored_settings=saved).options.bounds
        assert [repr(bound.bound()) for bound in restored.values()] == ["0.01", "1"]

    def test_vocabulary_input(self):
        self.send_signal(self.widget.Inputs.vocabulary, text_table(["鱼", "猫"]))
        assert names(self.output()) == ["鱼", "猫"]

    def test_a_ticked_column_is_back_when_its_data_is(self):
        mixed = rebuild(self.data, add_metas=[(ContinuousVariable("views"), [1.0, 2.0, 4.0])])
        self.send_signal(self.widget.Inputs.data, mixed)
        self.widget.column_list.tick("views")
        for data, last in (self.data, "鱼 (char)"), (mixed, "views (scaled)"):
            self.send_signal(self.widget.Inputs.data, data)
            assert names(self.output())[-1] == last

    def test_without_tokens_says_what_to_add_and_clears(self):
        self.send_signal(self.widget.Inputs.data, text_table(PETS))
        assert self.output() is self.output("terms") is None
        assert "Chinese Tokenizer" in str(self.widget.Error.mendable)
        assert not self.widget.save_button.isEnabled()

    def save_as(self, path):
        answer = (str(path), "Matrix as CSV (*.csv)")
        with patch.object(QFileDialog, "getSaveFileName", return_value=answer):
            self.widget.save_button.click()
        self.process_events(lambda: self.widget.export.job.task is None)

    def test_save_matrix(self):
        with tempfile.TemporaryDirectory() as folder:
            self.save_as(Path(folder, "missing", "matrix"))
            assert self.widget.Error.not_saved.is_shown()
            self.save_as(Path(folder, "matrix"))
            assert Path(folder, "matrix.csv").read_text("utf-8-sig").startswith("tokens,狗,猫")
        assert not self.widget.Error.not_saved.is_shown()
        assert not self.widget.export.isVisible()

    def test_markup_stays_text(self):
        data = rebuild(
            tokens_table(["<b>x</b>"]), add_metas=[(ContinuousVariable("<b>y</b>"), [1.0])]
        )
        self.send_signal(self.widget.Inputs.data, data)
        self.widget.column_list.tick("<b>y</b>")
        self.wait_until_finished()
        self.widget.create_report_html()
        assert "&lt;b&gt;y" in self.widget.report_html
        settle(self)
        assert "&lt;b&gt;x" in self.widget.example.tokens.toolTip()
