from unittest.mock import patch

import numpy as np
from AnyQt.QtTest import QTest
from Orange.data import StringVariable, Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.core.runtime.workers import WORKERS
from orangecontrib.zhtext.steps.reduction import Reduce
from orangecontrib.zhtext.tables.building import rebuild
from orangecontrib.zhtext.widgets.owreduce import OWReduce
from tests.support.reduction_data import numeric_table, term_table, topic_documents


class TestOWReduce(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWReduce, stored_settings={"method": "pca"})
        self.data = term_table(topic_documents(60)[0])
        self.send_signal(self.widget.Inputs.data, self.data)

    def output(self, name="data"):
        return self.get_output(getattr(self.widget.Outputs, name), wait=120_000)

    def test_gives_what_its_step_gives(self):
        self.widget.method_combo.choose("tsne")
        self.widget.controls.perplexity.setValue(5)
        self.widget.controls.n_components.setValue(3)
        step = Reduce("tsne", 3, perplexity=5)
        np.testing.assert_array_equal(self.output().X, step(self.data).X)
        assert self.output("preprocessor").preprocessors == [step]

    def test_a_change_beside_the_features_draws_no_new_map(self):
        self.widget.method_combo.choose("isomap")
        first = self.output()
        renamed = rebuild(self.data, add_metas=[(StringVariable("name"), ["甲"] * 60)])
        with patch.object(WORKERS, "run", wraps=WORKERS.run) as run:
            self.send_signal(self.widget.Inputs.data, renamed)
            assert "name" in self.output().domain
            np.testing.assert_array_equal(self.output().X, first.X)
            assert not run.called
            self.send_signal(self.widget.Inputs.data, renamed[1:])
            assert len(self.output()) == 59
            assert run.call_count == 2

    def test_only_linear_methods_have_components(self):
        assert len(self.output("components")) == len(self.data.domain.attributes)
        assert self.widget.words.model().rowCount() == 4
        self.widget.method_combo.choose("isomap")
        assert self.output("components") is None
        assert self.output("top_words") is None

    def test_shows_only_the_methods_own_settings(self):
        self.widget.method_combo.choose("tsne")
        assert not self.widget.controls.perplexity.isHidden()
        assert self.widget.controls.min_dist.isHidden()

    def test_makes_room_for_the_wider_settings_of_another_method(self):
        controls = self.widget.controlArea
        self.widget.method_combo.choose("tsne")
        self.widget.show()
        QTest.qWait(20)
        self.widget.controls.limit_communality.setMinimumWidth(controls.width() + 30)
        self.widget.method_combo.choose("fa")
        QTest.qWait(20)
        assert controls.parent().width() >= controls.minimumSizeHint().width()
        self.widget.hide()

    def test_an_error_clears_the_output_until_it_is_mended(self):
        self.widget.method_combo.choose("tsne")
        self.widget.controls.n_components.setValue(4)
        assert self.output() is None
        assert "at most 3" in str(self.widget.Error.mendable)
        self.widget.controls.n_components.setValue(1)
        assert self.output().X.shape == (60, 1)
        assert not self.widget.Error.active

    def test_cancel_sends_nothing_and_apply_runs_again(self):
        self.widget.cancel_button.click()
        assert self.output() is None
        self.widget.apply_box.button.click()
        assert len(self.output()) == 60

    def test_report_keeps_names_as_text(self):
        iris = Table("iris")
        self.send_signal(self.widget.Inputs.data, numeric_table(iris.X, ["<b>x</b>", *"abc"]))
        self.output()
        self.widget.create_report_html()
        assert "&lt;b&gt;x&lt;/b&gt;" in self.widget.report_html
