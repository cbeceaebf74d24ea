import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import Table
from scipy.stats import multivariate_normal
from sklearn import datasets, decomposition

from orangecontrib.zhtext.core.reduction import ica, linear
from orangecontrib.zhtext.steps.reduction import Reduce
from orangecontrib.zhtext.tables import marks
from tests.support.reduction_data import (
    assert_same_components,
    numeric_table,
    term_table,
    topic_documents,
)

LINEAR = ["pca", "svd", "fa", "ica"]


def factor_data(rows=300, columns=8, factors=2, seed=0):
    random = np.random.default_rng(seed)
    sources = random.laplace(size=(rows, factors)) * np.linspace(2, 1, factors)
    noise = random.normal(size=(rows, columns)) * random.uniform(0.3, 1, columns)
    return sources @ random.normal(size=(factors, columns)) + noise + 3


def log_likelihood(matrix, result):
    loadings, noise = result.fitted.weights, result.fitted.column_figures["noise variance"]
    model = multivariate_normal(matrix.mean(axis=0), loadings @ loadings.T + np.diag(noise), True)
    return model.logpdf(matrix).mean()


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(4, 40), st.integers(4, 40), st.integers(1, 3), st.booleans(), st.integers(0, 99))
def test_pca_is_scikit_learns_on_any_shape(rows, columns, count, sparse, seed):
    matrix = sp.random(rows, columns, 0.6, "csr", random_state=seed)
    data = numeric_table(matrix if sparse else matrix.toarray())
    result = Reduce("pca", count, standardize=False).run(data)
    expected = decomposition.PCA(count, svd_solver="full").fit(matrix.toarray())
    np.testing.assert_allclose(result.table.X, expected.transform(matrix.toarray()), atol=1e-7)
    np.testing.assert_allclose(result.fitted.variance, expected.explained_variance_ratio_)


@pytest.mark.parametrize(
    ("method", "reference"),
    [
        ("svd", decomposition.TruncatedSVD(2, algorithm="arpack")),
        ("fa", decomposition.FactorAnalysis(2, svd_method="lapack", tol=1e-4)),
        ("ica", decomposition.FastICA(2, random_state=0)),
    ],
)
def test_agrees_with_scikit_learn(method, reference):
    matrix = factor_data()
    actual = Reduce(method)(numeric_table(matrix)).X
    assert_same_components(actual, reference.fit_transform(matrix), 0.999)


@pytest.mark.parametrize("method", LINEAR)
def test_sparse_agrees_with_dense_without_being_made_dense(method, monkeypatch):
    matrix = sp.csr_matrix(np.maximum(factor_data(350, 320) - 3, 0))
    expected = Reduce(method)(numeric_table(matrix.toarray())).X
    monkeypatch.delattr(sp._compressed._cs_matrix, "toarray")
    monkeypatch.delattr(sp._base._spbase, "toarray")
    np.testing.assert_allclose(Reduce(method)(numeric_table(matrix)).X, expected, atol=1e-4)


@pytest.mark.parametrize("approximate", [True, False])
def test_many_components_of_large_data(approximate, monkeypatch):
    monkeypatch.setattr(linear, "LARGEST_SQUARE_SIDE", 300)
    matrix = sp.random(400, 350, 0.05, "csr", random_state=0)
    result = Reduce("pca", 40, approximate=approximate).run(numeric_table(matrix))
    best = decomposition.PCA(40, svd_solver="full").fit(matrix.toarray()).explained_variance_ratio_
    assert result.fitted.variance.sum() == pytest.approx(best.sum(), 0.03 if approximate else 1e-9)
    assert bool(result.remarks.notes) == approximate


@pytest.mark.parametrize(
    ("matrix", "factors"),
    [
        (datasets.load_iris().data, 1),
        (datasets.load_iris().data, 2),
        (datasets.load_wine().data, 3),
        (datasets.load_diabetes().data, 2),
        (factor_data(200, 30, 4), 4),
        (factor_data(400, 310, 3), 3),
    ],
)
def test_fa_is_as_likely_as_scikit_learns(matrix, factors):
    result = Reduce("fa", factors, standardize=False).run(numeric_table(matrix))
    reference = decomposition.FactorAnalysis(factors, random_state=0).fit(matrix).score(matrix)
    assert log_likelihood(matrix, result) >= reference - 1e-4


@pytest.mark.parametrize("rotation", ["varimax", "quartimax"])
def test_rotation_gives_each_block_its_own_factor(rotation):
    random = np.random.default_rng(0)
    matrix = np.repeat(random.normal(size=(500, 2)), 3, axis=1) + random.normal(0, 0.4, (500, 6))
    table = Reduce("fa", 2, False, rotation).run(numeric_table(matrix)).loadings.weights
    loadings = np.abs(table.X[:, :2])
    assert list(loadings.argmax(axis=1)) in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])
    assert loadings.min(axis=1).max() < 0.1
    np.testing.assert_allclose(table.get_column("communality"), 1 / 1.16, atol=0.05)
    np.testing.assert_allclose(table.get_column("noise variance"), 0.16, atol=0.05)


def test_twin_terms_do_not_take_over_a_factor():
    documents, _labels = topic_documents(150)
    documents[:2] = [text + " 蝴蝶 蝴 蝶" for text in documents[:2]]
    data = term_table(documents)
    limited, free = (Reduce("fa", 3, limit_communality=on).run(data) for on in (True, False))
    assert np.nanmax(free.fitted.column_figures["communality"]) > 0.99
    assert np.nanmax(limited.fitted.column_figures["communality"]) < 0.9
    assert "communality" in limited.remarks.notes[0]


def test_fa_leaves_a_constant_column_out():
    matrix = factor_data()
    with_constant = np.column_stack([matrix, np.full(len(matrix), 0.1)])
    actual, expected = (Reduce("fa")(numeric_table(m)).X for m in (with_constant, matrix))
    np.testing.assert_allclose(actual, expected, atol=1e-6)


def test_ica_recovers_mixed_sources():
    random = np.random.default_rng(0)
    sources = np.column_stack([random.uniform(size=2000), random.laplace(size=2000) / 4])
    mixed = sources @ np.array([[1, 0.5, 0.2], [0.6, 1, 0.9]])
    assert_same_components(Reduce("ica")(numeric_table(mixed)).X, sources, 0.99)


def test_ica_warns_when_it_does_not_converge(monkeypatch):
    monkeypatch.setattr(ica, "MOST_ITERATIONS", 2)
    with pytest.warns(UserWarning, match="did not converge"):
        Reduce("ica", 5)(numeric_table(factor_data()))


def test_more_components_than_the_rank_gives_a_note():
    result = Reduce("pca", 10).run(Table("iris"))
    assert result.table.X.shape == (150, 4)
    assert "only 4 of the 10" in result.remarks.notes[0]


def test_top_words_are_the_ends_of_a_component_and_no_characters():
    data = term_table(["猫 鱼 喵"] * 3 + ["狗 骨 汪"] * 3)
    names = dict(zip(sorted("猫鱼喵狗骨汪"), data.domain.attributes, strict=True))
    for character in "喵汪":
        names[character].attributes[marks.TERM] = marks.CHARACTER
    loadings = Reduce("pca", 1).run(data).loadings
    expected = {frozenset(names[word].name for word in end) for end in ("猫鱼", "狗骨")}
    assert {frozenset(end) for end in loadings.ends["PC1"]} == expected
    assert len(loadings.top_words) == 4
    assert len(loadings.table) == 6
