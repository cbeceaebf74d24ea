import numpy as np
import pytest
import scipy.sparse as sp
from Orange.data import Table
from sklearn.decomposition import TruncatedSVD

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps import FirstComponents
from orangecontrib.zhtext.steps.reduction import Reduce
from orangecontrib.zhtext.steps.variance import explained_variance, variance_curve
from tests.support.contract import StepContract
from tests.support.reduction_data import numeric_table

IRIS = Table("iris")


def test_iris():
    curve = explained_variance(IRIS, "pca")
    np.testing.assert_allclose(curve.get_column("variance")[:2], [0.9246, 0.0531], atol=1e-4)
    assert curve.get_column("cumulative")[-1] == pytest.approx(1)


def test_svd_of_counts_may_rise_at_the_second_component():
    counts = np.random.default_rng(0).poisson(np.tile([[9, 1, 5], [1, 9, 5]], (30, 4)))
    shares = explained_variance(numeric_table(sp.csr_matrix(counts)), "svd", 5).X[:, 1]
    assert shares[0] < shares[1]
    expected = TruncatedSVD(5, algorithm="arpack").fit(counts.astype(float))
    np.testing.assert_allclose(shares, expected.explained_variance_ratio_)


@pytest.mark.parametrize(("method", "rank"), [("pca", 149), ("svd", 150)])
def test_the_curve_runs_to_the_rank(method, rank):
    curve = explained_variance(
        numeric_table(sp.random(150, 600, 0.05, "csr", random_state=0)), method
    )
    assert len(curve) == rank
    assert curve.get_column("cumulative")[-1] == pytest.approx(1)


def test_factors_account_for_the_variance_that_is_not_noise():
    result = Reduce("fa", 1).run(IRIS)
    noise = result.loadings.weights.get_column("noise variance").sum()
    share = explained_variance(IRIS, "fa", 1).get_column("cumulative")[0]
    assert share == pytest.approx(1 - noise / 4, abs=1e-3)


def test_a_reduction_gives_its_own_curve_not_that_of_its_components():
    curve = explained_variance(Reduce("pca")(IRIS), "svd")
    np.testing.assert_allclose(curve.get_column("cumulative"), [0.9246, 0.9776], atol=1e-4)


@pytest.mark.parametrize("method", ["ica", "isomap", "tsne", "umap"])
def test_other_methods_have_no_curve(method):
    for data, asked in (IRIS, method), (Reduce(method)(IRIS), "pca"):
        with pytest.raises(ZhTextError, match="has no explained variance"):
            explained_variance(data, asked)


def test_targets_and_cuts():
    curve = variance_curve(IRIS, "pca", 3)
    assert [curve.cut_at(target).count for target in (0.5, 0.95, 0.99, 1)] == [1, 2, 3, 3]
    assert "out of reach" in curve.cut_at(1).remarks.warnings[0]
    assert not curve.cut_at(0.99).remarks.warnings
    cut = curve.cut(2).table
    np.testing.assert_allclose(cut.X, Reduce("pca")(IRIS).X)
    np.testing.assert_allclose(IRIS[:5].transform(cut.domain).X, cut.X[:5])


class TestFirstComponents(StepContract):
    @pytest.fixture
    def step(self):
        return FirstComponents(2)

    @pytest.fixture
    def data(self):
        return Table("iris")
