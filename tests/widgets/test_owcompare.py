import threading
from unittest.mock import patch

import numpy as np
from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps.comparison import compare_reductions
from orangecontrib.zhtext.steps.reduction import Reduce
from orangecontrib.zhtext.widgets.owcompare import OWCompare
from tests.support.figures import written
from tests.support.map_widgets import click, saved_settings


class TestOWCompare(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWCompare, {"methods": ["pca", "svd"]})
        self.data = Table("iris")
        self.send()

    def send(self):
        self.send_signal(self.widget.Inputs.data, self.data)
        self.wait_until_finished(timeout=30_000)

    def in_place_of(self, method, action):
        run = Reduce.run

        def replaced(step, data, progress, memo):
            return action(progress) if step.method == method else run(step, data, progress, memo)

        return patch.object(Reduce, "run", replaced)

    def test_gives_what_its_step_gives_and_sends_the_most_trustworthy_map(self):
        expected = compare_reductions(self.data, ["pca", "svd"])
        np.testing.assert_array_equal(self.get_output("Scores").X[:, :4], expected.X[:, :4])
        best = ["pca", "svd"][expected.get_column("trustworthiness").argmax()]
        np.testing.assert_array_equal(self.get_output("Embedding").X, Reduce(best)(self.data).X)

    def test_clicking_a_map_sends_it(self):
        self.widget.show()
        for method, panel in self.widget.grid.panels.items():
            click(self.widget.view, panel.sceneBoundingRect().center())
            assert panel.chosen
            np.testing.assert_array_equal(
                self.get_output("Embedding").X, Reduce(method)(self.data).X
            )

    def test_selection_is_linked_and_saved(self):
        self.widget.grid.panels["svd"].plot.select([3, 9])
        self.widget.choose("svd")
        assert np.flatnonzero(self.widget.grid.panels["pca"].plot.selected).tolist() == [3, 9]
        self.widget = self.create_widget(OWCompare, saved_settings(self.widget))
        self.send()
        np.testing.assert_array_equal(self.get_output("Selected Data").ids, self.data.ids[[3, 9]])
        assert self.widget.grid.panels["svd"].chosen

    def test_three_components_are_overlaid_in_pairs(self):
        self.widget.view_combo.choose(3)
        points = self.get_output("Embedding").X
        panel = next(panel for panel in self.widget.grid.panels.values() if panel.chosen)
        np.testing.assert_array_equal(panel.plot.xy[300:], points[:, [2, 0]])
        assert "r(3,1)" in panel.caption
        assert {"PCA", "SVD"} < set(written(self.widget.figure()))
        panel.plot.select([155])
        assert self.get_output("Selected Data").ids.tolist() == [self.data.ids[5]]

    def test_a_failure_is_shown_in_place_of_its_map(self):
        def fail(progress):
            raise ZhTextError("Too few rows.")

        with self.in_place_of("pca", fail):
            self.send()
        assert self.widget.grid.panels["pca"].message == "Too few rows."
        np.testing.assert_array_equal(self.get_output("Embedding").X, Reduce("svd")(self.data).X)

    def test_maps_fill_in_as_they_end_and_cancel_keeps_them(self):
        def never_end(progress):
            while True:
                threading.Event().wait(0.01)
                progress(0)

        with self.in_place_of("svd", never_end):
            self.send_signal(self.widget.Inputs.data, self.data)
            self.process_events(lambda: self.widget.grid.panels["pca"].rows)
            assert not self.widget.grid.panels["svd"].rows
            self.widget.cancel_button.click()
        assert list(self.get_output("Scores").get_column("method")) == ["pca"]
        assert len(self.get_output("Embedding")) == 150

    def test_no_method_gets_a_message(self):
        for method in ("pca", "svd"):
            self.widget.method_boxes[method].click()
        assert self.get_output("Embedding") is None
        assert "Tick" in str(self.widget.Error.mendable)

    def test_the_report_has_the_scores_and_what_they_mean(self):
        self.widget.create_report_html()
        score = self.get_output("Scores").get_column("continuity")[0]
        assert f"<td>{round(score, 3)}</td>" in self.widget.report_html
        assert "stay close on the map" in self.widget.report_html
