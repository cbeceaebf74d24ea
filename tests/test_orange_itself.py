"""Orange's own widgets, with the versions of their libraries that installing the add-on leaves."""

import pkgutil
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pytest
from Orange.data import Table
from Orange.distance import Euclidean
from Orange.evaluation import RMSE, CrossValidation
from Orange.regression import ElasticNetCVLearner
from Orange.widgets.data.owfile import OWFile
from Orange.widgets.tests.base import WidgetTest
from Orange.widgets.utils.filedialogs import RecentPath

from tests.support.processes import run_python

WAIT = 120_000
CLASSIFIERS = (
    "owadaboost.OWAdaBoost",
    "owgradientboosting.OWGradientBoosting",
    "owknn.OWKNNLearner",
    "owlogisticregression.OWLogisticRegression",
    "ownaivebayes.OWNaiveBayes",
    "owneuralnetwork.OWNNLearner",
    "owrandomforest.OWRandomForest",
    "owsgd.OWSGD",
    "owsvm.OWSVM",
    "owtree.OWTreeLearner",
)
REGRESSORS = ("owlinearregression.OWLinearRegression", "owpls.OWPLS", "owadaboost.OWAdaBoost")


@pytest.fixture(autouse=True)
def tables_are_unlocked(monkeypatch):
    """As in the canvas; some of Orange's widgets edit their own tables in place."""
    monkeypatch.setattr(Table, "LOCKING", False)


class TestOrangesWidgets(WidgetTest):
    def setUp(self):
        self.iris = Table("iris")[::2]

    def output(self, name, data, output, **settings):
        self.widget = self.create_widget(
            pkgutil.resolve_name(f"Orange.widgets.{name}"), stored_settings=settings or None
        )
        inputs = self.widget.Inputs
        signal = inputs.data if isinstance(data, Table) else inputs.distances
        self.send_signal(signal, data, widget=self.widget, wait=WAIT)
        self.wait_until_finished(self.widget, timeout=WAIT)
        widget, self.widget = self.widget, None
        assert [str(error) for error in widget.Error.active] == []
        return self.get_output(getattr(widget.Outputs, output), widget=widget, wait=WAIT)

    def check_map(self, points):
        points = points.astype(float)
        assert points.shape == (len(self.iris), 2)
        assert np.isfinite(points).all() and points.std(axis=0).all()

    def test_pca(self):
        self.check_map(self.output("unsupervised.owpca.OWPCA", self.iris, "transformed_data").X)

    def test_mds(self):
        mapped = self.output("unsupervised.owmds.OWMDS", self.iris, "annotated_data", max_iter=20)
        self.check_map(mapped.metas[:, :2])

    def test_tsne(self):
        mapped = self.output("unsupervised.owtsne.OWtSNE", self.iris, "annotated_data")
        self.check_map(mapped.metas[:, :2])

    def test_manifold_learning(self):
        name = "unsupervised.owmanifoldlearning.OWManifoldLearning"
        for method in range(5):
            with self.subTest(method=method):
                mapped = self.output(
                    name, self.iris, "transformed_data", manifold_method_index=method
                )
                self.check_map(mapped.metas)

    def test_clustering(self):
        for name, data, settings in (
            ("owkmeans.OWKMeans", self.iris, {}),
            ("owdbscan.OWDBSCAN", self.iris, {}),
            ("owlouvainclustering.OWLouvainClustering", self.iris, {"auto_commit": True}),
            (
                "owhierarchicalclustering.OWHierarchicalClustering",
                Euclidean(self.iris),
                {"selection_method": 2},
            ),
        ):
            with self.subTest(name):
                clustered = self.output(f"unsupervised.{name}", data, "annotated_data", **settings)
                clusters = clustered.get_column("Cluster")
                assert len(set(clusters[~np.isnan(clusters)])) > 1

    def test_classifiers(self):
        lasso = ("owlogisticregression.OWLogisticRegression", {"penalty_type": 0})
        for name, settings in [(name, {}) for name in CLASSIFIERS] + [lasso]:
            with self.subTest(name, **settings):
                model = self.output(f"model.{name}", self.iris, "model", **settings)
                assert np.mean(model(self.iris) == self.iris.Y) > 0.75

    def test_regressors(self):
        housing = Table("housing")[::4]
        for name in REGRESSORS:
            with self.subTest(name):
                model = self.output(f"model.{name}", housing, "model")
                assert np.var(model(housing).ravel() - housing.Y) < np.var(housing.Y) / 2

    def test_regression_gives_what_it_gave_before_the_add_on_came(self):
        """With scikit-learn 1.9, both of these go wrong without a word."""
        housing = Table("housing")
        errors = RMSE(CrossValidation(k=2)(housing, [ElasticNetCVLearner()]))
        np.testing.assert_allclose(errors, 5.465, rtol=0.01)

        views_and_rating = np.random.default_rng(0).normal(size=(200, 2)) * [1e7, 1]
        data = Table.from_numpy(None, views_and_rating, 3 * views_and_rating[:, 1])
        model = self.output("model.owlinearregression.OWLinearRegression", data, "model")
        np.testing.assert_allclose(model.coefficients, [0, 3], atol=1e-6)

    def test_file_reads_chinese(self):
        """As on Chinese Windows, which lacks the `file` command, so that chardet is asked."""
        self.enterContext(patch("Orange.data.io_util.subprocess.Popen", side_effect=OSError))
        self.enterContext(patch("locale.getpreferredencoding", return_value="cp936"))
        folder = Path(self.enterContext(TemporaryDirectory()))
        texts = [f"第{number}天，图书馆周末照常开放，食堂今天提前关门。" for number in range(40)]
        for encoding in "utf-8", "utf-8-sig", "utf-16", "gbk":
            with self.subTest(encoding):
                path = folder / f"{encoding}.tab"
                path.write_text("\n".join(["正文", "string", "meta", *texts]), encoding=encoding)
                recent = [RecentPath(str(path), None, None)]
                widget = self.create_widget(OWFile, stored_settings={"recent_paths": recent})
                table = self.get_output(widget.Outputs.data, widget=widget, wait=WAIT)
                assert list(table.get_column("正文")) == texts


def test_requests_does_not_warn_of_our_chardet(tmp_path):
    finished = run_python("-c", "import requests", home=tmp_path)
    assert (finished.returncode, finished.stderr) == (0, "")
