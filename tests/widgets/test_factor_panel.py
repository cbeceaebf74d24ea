import numpy as np
from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.figures.scree import ScreeFigure
from orangecontrib.zhtext.steps import factor_report
from orangecontrib.zhtext.widgets.owexplainedvariance import OWExplainedVariance
from orangecontrib.zhtext.widgets.owreduce import OWReduce
from tests.support.reduction_data import numeric_table

IRIS = Table("iris")


class TestFactorPanel(WidgetTest):
    def open(self, data=IRIS, version=2, **settings):
        self.widget = self.create_widget(OWReduce, settings | {"__version__": version})
        self.panel = self.widget.factors
        self.send_signal(self.widget.Inputs.data, data, widget=self.widget)
        return self.output("data")

    def output(self, name):
        return self.get_output(getattr(self.widget.Outputs, name), self.widget, wait=120_000)

    def look_at(self, row):
        self.output("data")
        self.widget.show()
        self.widget.tabs.setCurrentWidget(self.panel)
        self.process_events(lambda: self.panel.preparing.task is None, timeout=60_000)
        self.panel.parts.setCurrentRow(row)
        return self.panel.table.model().content()[0]

    def test_nothing_is_worked_out_until_it_is_seen(self):
        self.open(method="pca")
        assert self.panel.report.cache_info().misses == 0
        assert round(self.look_at(0)["KMO"][0], 3) == 0.536

    def test_one_click_goes_from_covariances_to_correlations(self):
        self.open(method="pca")
        assert round(self.look_at(2)["Eigenvalue"][0], 3) == 4.225
        assert "covariances" in self.panel.note.text()
        self.panel.standardise.click()
        self.output("data")
        self.process_events(lambda: self.panel.tables, timeout=60_000)
        assert self.panel.parts.currentRow() == 2
        assert round(self.look_at(2)["Eigenvalue"][0], 3) == 2.911
        assert self.panel.standardise.isHidden()

    def test_loadings_are_sent_whole_and_shown_with_blanks(self):
        self.open(method="pca", rotation="varimax")
        expected = factor_report(IRIS, rotation="varimax").loadings
        np.testing.assert_allclose(self.output("loadings").X[:, :2], expected)
        assert np.isnan(self.look_at(6)["PC1"]).sum() == 1
        self.widget.controls.blank_below.setValue(0)
        assert not np.isnan(self.look_at(6)["PC1"]).any()

    def test_the_scree_plot_is_saved_while_it_is_shown(self):
        self.open(method="fa")
        assert not isinstance(self.widget.figure(), ScreeFigure)
        assert isinstance(self.widget.figures()["scree"], ScreeFigure)
        self.look_at(3)
        assert isinstance(self.widget.figure(), ScreeFigure)

    def test_another_method_clears_it(self):
        self.open(method="pca")
        self.look_at(5)
        self.widget.method_combo.choose("svd")
        assert self.look_at(0) == {}
        assert "for PCA and FA" in self.panel.note.text()
        assert self.output("loadings") is None

    def test_the_report_has_every_table_and_keeps_names_as_text(self):
        matrix = np.c_[IRIS.X, np.ones(150)]
        self.open(numeric_table(matrix, [*"abcd", "<b>x</b>"]), method="pca", rotation="promax")
        self.widget.create_report_html()
        page = self.widget.report_html
        assert all(text in page for text in ("0.536", "2.911", "Pattern matrix", "Scree plot"))
        assert "never vary: &lt;b&gt;x" in page and "<b>x" not in page

    def test_older_workflows_keep_their_results(self):
        scores = self.open(version=1, method="fa", rotation="varimax", standardize=None)
        np.testing.assert_allclose(scores.X[0], [-1.34327, 0.50807], atol=1e-4)
        self.open(version=1, method="pca", rotation="varimax")
        np.testing.assert_allclose(np.linalg.norm(self.output("components").X, axis=0), 1)
        curve = self.create_widget(OWExplainedVariance, {"method": "fa", "__version__": 1})
        assert curve.standardize == "uneven"
