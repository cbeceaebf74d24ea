import numpy as np
import pytest
from AnyQt.QtCore import Qt
from Orange.classification import LogisticRegressionLearner
from Orange.data import ContinuousVariable, Table
from Orange.evaluation import CA
from Orange.widgets.evaluate.owtestandscore import OWTestAndScore
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps.filter_features import FilterFeatures
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.tables.building import rebuild
from orangecontrib.zhtext.tables.history import options_of
from orangecontrib.zhtext.widgets.owfeaturefilter import OWFeatureFilter
from tests.support.figures import drag_cut, written
from tests.support.weights_data import names, random_labels, topic_tokens


class TestOWFeatureFilter(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWFeatureFilter)
        self.iris = Table("iris")
        self.send_signal(self.widget.Inputs.data, self.iris, wait=5000)

    def kept(self):
        return names(self.get_output(self.widget.Outputs.data))

    def drag_to(self, place):
        self.wait_until_finished()
        drag_cut(self.widget.plot, place)

    def test_defaults_are_the_steps(self):
        recipe = self.get_output(self.widget.Outputs.preprocessor)
        assert recipe.preprocessors == [FilterFeatures(judge_metas=False)]
        assert self.kept() == names(self.iris)
        assert len(self.get_output(self.widget.Outputs.scores)) == 4

    def test_version_1_judges_metas_only_with_a_threshold_of_its_own(self):
        for percent, expected in (50, False), (30, True):
            settings = {"max_missing_percent": percent, "__version__": 1}
            assert self.create_widget(OWFeatureFilter, settings).judge_metas is expected

    def test_correlation_rule_and_heat_map(self):
        self.widget.controls.by_correlation.click()
        assert "petal width" not in self.kept()
        model = self.widget.listing.model()
        assert model.index(3, 1).data() == "Dropped: high correlation"
        assert written(self.widget.heat_map.figure).count(".96") == 2

    def test_dragging_sets_the_threshold(self):
        self.drag_to(0.6)
        assert self.widget.min_variance == pytest.approx(0.6, abs=0.02)
        assert self.kept() == ["sepal length", "petal length"]
        self.widget.rule_controls.method.choose("f")
        self.widget.measure_combo.choose("score")
        self.drag_to(500)
        assert self.kept() == ["petal length"]

    def test_ranks_and_bars_name_the_rule_that_ranked(self):
        assert self.widget.bars.figure is None
        for method, rule, score in (
            ("chi2", "Chi-square", "Chi-square"),
            ("backward", "Backward elimination", "F test (for the shortlist)"),
        ):
            self.widget.rule_controls.method.choose(method)
            scores = self.get_output(self.widget.Outputs.scores)
            assert self.widget.listing.model().headers[4:] == [f"Rank: {rule}", score]
            ranked = scores.get_column("column")[np.argsort(scores.get_column("rank"))]
            assert self.widget.figure().names == list(ranked)
            assert {*ranked} < {*written(self.widget.figure())}
            assert rule in self.widget.figure().caption()
        self.widget.tabs.setCurrentIndex(2)
        assert self.widget.figure() is self.widget.figures()["correlations"]

    def test_pins_follow_the_sorted_rows(self):
        self.send_signal(self.widget.Inputs.data, TfIdf()(topic_tokens(40)), wait=5000)
        _keep, drop, unpin = self.widget.pin_buttons
        self.widget.listing.sortByColumn(0, Qt.AscendingOrder)
        for button, expected in (drop, False), (unpin, True):
            self.widget.listing.selectRow(1)  # after "tokens"
            button.click()
            assert ("w0" in self.kept()) is expected

    def test_a_search_shows_its_cost_before_it_starts(self):
        self.widget.apply_box.checkbox.click()
        self.widget.k = 2
        self.widget.rule_controls.method.choose("forward")
        self.widget.rule_controls.ending.choose("k")
        assert self.widget.task is None
        assert "35 models on 150 rows and 4 columns" in self.widget.rule_controls.cost.text()

    def test_selection_says_how_to_evaluate_and_sends_the_whole_recipe(self):
        self.widget.rule_controls.method.choose("chi2")
        self.wait_until_finished()
        assert "honest only with a Preprocessor" in str(self.widget.Information.remarks)
        self.send_signal(self.widget.Inputs.data, TfIdf()(topic_tokens(40)))
        recipe = self.get_output(self.widget.Outputs.preprocessor)
        assert list(map(options_of, recipe.preprocessors)) == list(
            map(options_of, [TfIdf(), FilterFeatures(method="chi2", judge_metas=False)])
        )

    def test_test_and_score_refits_from_this_widgets_outputs(self):
        self.widget.ending, self.widget.k = "k", 30
        self.widget.rule_controls.method.choose("f")
        self.send_signal(self.widget.Inputs.data, TfIdf()(random_labels()))
        scorer = self.create_widget(OWTestAndScore, {"n_folds": 1, "__version__": 3})
        for name in "preprocessor", "data":
            value = self.get_output(getattr(self.widget.Outputs, name), self.widget)
            signal = scorer.Inputs.train_data if name == "data" else scorer.Inputs.preprocessor
            self.send_signal(signal, value, widget=scorer)
        self.send_signal(scorer.Inputs.learner, LogisticRegressionLearner(C=100), 0, widget=scorer)
        results = self.get_output(scorer.Outputs.evaluations_results, scorer, wait=60_000)
        assert 0.3 < CA(results)[0] < 0.62

    def test_views_stay_when_no_feature_is_left(self):
        self.widget.min_variance = 10.0
        self.widget.commit.now()
        assert self.kept() == []
        assert self.widget.listing.model().rowCount() == 4
        assert "No feature is left" in str(self.widget.Warning.remarks)

    def test_markup_stays_text(self):
        data = rebuild(self.iris, [ContinuousVariable("<b>x</b>")], np.arange(150.0)[:, None])
        self.send_signal(self.widget.Inputs.data, data, wait=5000)
        self.widget.create_report_html()
        assert "&lt;b&gt;x" in self.widget.report_html
        assert "<b>x" not in self.widget.report_html
        assert "<b>x</b>" in written(self.widget.heat_map.figure)
