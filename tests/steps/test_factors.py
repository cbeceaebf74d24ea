"""`wine_factors.json` holds figures for Forina's wine data, as scikit-learn ships it.

They are from R 4.5.3: `KMO`, `cortest.bartlett` and `principal` of William Revelle's psych 2.6.1,
`factanal` and `varimax` of stats, and `quartimax` of GPArotation. Promax is R's `lm.fit` by the
formula of SPSS, as Steiner and Grieder's EFAtools gives it. "chance" is of 5,000 normal tables.
"""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import Table
from scipy.optimize import linear_sum_assignment
from sklearn.datasets import load_wine

from orangecontrib.zhtext.core.reduction import adequacy, rotation
from orangecontrib.zhtext.saved import restore
from orangecontrib.zhtext.steps import FirstComponents, Reduce, ZhTextError, factor_report
from orangecontrib.zhtext.steps.factor_tables import Layout, factor_tables, tables_of
from orangecontrib.zhtext.steps.factors import report_of
from orangecontrib.zhtext.steps.shown_tables import shown
from tests.support.figures import written
from tests.support.reduction_data import numeric_table, term_table, topic_documents

R = json.loads((Path(__file__).parent / "wine_factors.json").read_text(encoding="utf-8"))
IRIS, WINE = Table("iris"), numeric_table(load_wine().data)
ROTATIONS = [None, "varimax", "quartimax", "promax"]


def assert_near(actual, expected, tolerance=2e-4):
    np.testing.assert_allclose(actual, expected, atol=tolerance, rtol=0)


def matching(actual, expected):
    """What reorders and reflects the columns of `expected` to be like those of `actual`."""
    products, turn = np.transpose(expected) @ actual, np.zeros((actual.shape[1],) * 2)
    pairs = linear_sum_assignment(-np.abs(products))
    turn[pairs] = np.sign(products[pairs])
    return turn


def by_title(tables):
    return {table.title: table for table in tables}


def test_tests_and_eigenvalues_are_those_of_r():
    report = factor_report(WINE, "pca", n_components=3)
    assert_near([report.kmo], R["kmo"])
    assert_near(report.kmo_by_feature, R["kmo each"])
    assert_near(report.bartlett[:2], R["bartlett"])
    assert_near(report.eigenvalues, R["eigenvalues"])
    assert_near(report.chance_eigenvalues(), R["chance"], 0.015)
    assert report.suggested_counts() == (3, 3)
    assert not report.untested and not report.cautions()


@pytest.mark.parametrize("method", ["pca", "fa"])
@pytest.mark.parametrize("name", ["none", "varimax", "quartimax", "raw varimax", "promax"])
def test_loadings_are_those_of_r(method, name):
    turning = None if name == "none" else name.removeprefix("raw ")
    report = factor_report(WINE, method, 3, turning, kaiser=name != "raw varimax")
    expected = R[f"{method} {name}"]
    turn = matching(report.loadings, expected)
    assert_near(report.loadings, expected @ turn)
    assert_near(report.communalities, np.square(R[f"{method} none"]).sum(axis=1), 4e-4)
    between = turn.T @ R[f"{method} phi"] @ turn if name == "promax" else np.eye(3)
    assert_near(report.factor_correlations, between)


@pytest.mark.parametrize("method", ["pca", "fa"])
@pytest.mark.parametrize("standardize", [None, False])
@pytest.mark.parametrize("turning", ROTATIONS[:3])
def test_no_loading_of_iris_is_above_one(method, standardize, turning):
    table = Reduce(method, 2, standardize, turning).run(IRIS).loadings.table
    assert 0.8 < np.abs(table.X[:, :2]).max() <= 1 + 1e-12


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(1, 4), st.sampled_from(ROTATIONS), st.booleans(), st.integers(0, 99))
def test_the_report_of_pca_describes_the_components_that_are_sent(count, turning, scaled, seed):
    random = np.random.default_rng(seed)
    matrix = random.normal(size=(60, 6)) @ random.normal(size=(6, 6)) * random.uniform(1, 9, 6) + 5
    data, step = numeric_table(matrix), Reduce("pca", count, scaled, turning)
    result = step.run(data)
    report, together = report_of(result.table), np.corrcoef(matrix.T, result.table.X.T)
    assert_near(report.structure, together[:6, 6:], 1e-8)
    assert_near(report.factor_correlations, together[6:, 6:], 1e-8)
    assert_near(data[:5].transform(result.table.domain).X, result.table.X[:5], 1e-8)
    spectrum = np.linalg.eigvalsh(together[:6, :6] if scaled else np.cov(matrix.T))[::-1]
    assert_near(report.eigenvalues, spectrum, 1e-8)
    assert result.fitted.variance.sum() == pytest.approx(spectrum[:count].sum() / spectrum.sum())
    assert_near(report_of(step(data[::-1])).loadings, report.loadings, 1e-5)


@pytest.mark.parametrize("turning", ROTATIONS)
def test_factor_scores_are_by_regression(turning):
    scores = Reduce("fa", 3, rotation=turning)(WINE)
    standard = (WINE.X - WINE.X.mean(axis=0)) / WINE.X.std(axis=0)
    weights = np.linalg.solve(np.corrcoef(WINE.X.T), report_of(scores).structure)
    assert_near(scores.X, standard @ weights)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(2, 12), st.floats(0, 0.5), st.integers(0, 99))
def test_varimax_finds_the_best_angle_for_two_factors(columns, blur, seed):
    random = np.random.default_rng(seed)
    clear = np.eye(2)[np.arange(columns) % 2] + random.normal(0, blur, (columns, 2))
    loadings = clear @ [[1, 1], [1, -1]]
    planes = (loadings @ [1, 1j])[:, None] * np.exp(1j * np.linspace(0, np.pi / 2, 200))
    best = ((planes.real**2).var(axis=0) + (planes.imag**2).var(axis=0)).max()
    assert ((loadings @ rotation.orthomax(loadings, 1)) ** 2).var(axis=0).sum() >= best - 1e-9


@pytest.mark.parametrize("rows", [6, 40])
def test_noise_passes_the_tests_about_once_in_twenty(rows):
    tables = np.random.default_rng(1).normal(size=(1000, rows, 8))
    squares = np.array([np.corrcoef(table.T) for table in tables])
    limit = adequacy.chance_eigenvalues(rows, np.ones(8))[0]
    assert 0.03 < np.mean(np.linalg.eigvalsh(squares)[:, -1] > limit) < 0.075
    if rows > 8:
        assert 0.03 < np.mean([adequacy.bartlett(each, rows).p < 0.05 for each in squares]) < 0.075


def test_noise_is_not_called_suitable():
    report = factor_report(numeric_table(np.random.default_rng(0).normal(size=(200, 10))))
    assert "may be unrelated" in tables_of(report)[0].note
    assert report.suggested_counts()[1] == 0 < report.suggested_counts()[0]


@pytest.mark.parametrize("method", ["pca", "fa"])
@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (numeric_table(np.c_[WINE.X, WINE.X[:, 1:3].sum(axis=1)]), "among: x1, x2, x13."),
        (WINE[:9], "9 rows for 13 columns"),
        (Table("heart_disease"), "categorical"),
        (numeric_table(np.random.default_rng(0).normal(size=(20, 301))), "up to 300 columns"),
    ],
)
def test_a_test_that_means_nothing_is_not_given(method, data, reason):
    report = factor_report(data, method, rotation="promax")
    assert report.kmo is report.kmo_by_feature is report.bartlett is None
    assert np.abs(report.structure).max() <= 1 + 1e-9
    tests = tables_of(report)[0]
    assert reason in tests.note and not tests.columns


@pytest.mark.parametrize("method", ["pca", "fa"])
def test_a_wide_term_matrix_stays_sparse_and_lists_its_strongest_terms(method, monkeypatch):
    documents = [f"{text} 词{i} 词{i + 1}" for i, text in enumerate(topic_documents(320)[0])]
    data = term_table(documents)
    monkeypatch.delattr(sp._compressed._cs_matrix, "toarray")
    monkeypatch.delattr(sp._base._spbase, "toarray")
    result = Reduce(method, rotation="varimax").run(data)
    tests, *_others, rotated = factor_tables(result.table)
    assert "Feature Filter" in tests.note
    assert result.loadings.ends[result.table.domain[0].name][0][0] in rotated.columns["Variable"]
    assert len(rotated.columns["Variable"]) <= 30
    assert "Kaiser" not in rotated.note
    assert result.derivation.fitted.encoding.scale is None


@pytest.mark.parametrize(
    ("data", "method", "caution"),
    [
        (WINE[::3], "pca", "60 rows for 13 columns"),
        (numeric_table(np.where(np.eye(178, 13), np.nan, WINE.X)), "pca", "mean: 13."),
        (term_table(topic_documents(300)[0]), "pca", "Go by KMO"),
        (IRIS, "fa", "Too many factors for 4"),
        (IRIS, "fa", "Heywood"),
    ],
)
def test_cautions(data, method, caution):
    report = factor_report(data, method)
    assert caution in " ".join(report.cautions())
    assert caution in " ".join(table.note for table in tables_of(report))


@pytest.mark.parametrize("method", ["pca", "fa"])
def test_a_constant_column_changes_nothing(method):
    report = factor_report(numeric_table(np.c_[np.full(178, 0.1), WINE.X]), method, 3, "promax")
    assert_near(report.loadings[1:], factor_report(WINE, method, 3, "promax").loadings)
    assert_near(report.kmo_by_feature, [np.nan, *R["kmo each"]])
    assert report.cautions() == ["Left out, as they never vary: x0."]


def test_one_column_has_no_tests_and_no_rotation():
    tables = tables_of(factor_report(numeric_table(IRIS.X[:, :1]), rotation="promax"))
    assert "two columns" in tables[0].note
    assert tables[-1].columns == {"Variable": ["x0"], "PC1": [pytest.approx(1)]}


def test_the_tables_come_from_a_saved_part_of_the_reduced_table():
    reduced = pickle.loads(pickle.dumps(Reduce("pca", rotation="varimax")(IRIS)[:3]))
    tables = by_title(factor_tables(reduced))
    cells = {
        title: [list(map(shown, row)) for row in zip(*table.columns.values(), strict=True)]
        for title, table in tables.items()
    }
    assert cells["KMO and Bartlett's test"] == [["0.536", "706.361", "6", "< 0.001", "150"]]
    first, second = cells["Total variance explained"]
    assert first[:4] == ["PC1", "2.911", "72.8%", "72.8%"]
    assert float(first[4]) < 2.911
    assert second[3] == second[6] == "95.8%"
    assert cells["Rotated component matrix"][-1][:2] == ["sepal width", ""]
    whole = factor_tables(reduced, Layout(blank_below=0, by_size=False))[-1].columns
    assert whole["Variable"] == [column.name for column in IRIS.domain.attributes]
    assert_near(np.transpose([whole["PC1"], whole["PC2"]]), report_of(reduced).loadings)
    assert {"Rule of 1", "Random data (95th percentile)"} <= {*written(report_of(reduced).figure())}


def test_promax_has_three_tables_and_no_rotated_total():
    tables = by_title(tables_of(factor_report(WINE, "fa", 3, "promax")))
    assert list(tables)[-3:] == ["Pattern matrix", "Structure matrix", "Factor correlations"]
    assert list(tables["Total variance explained"].columns)[-1] == "Rotated"


def test_promax_refuses_factors_that_fall_together():
    data = numeric_table(IRIS.X * [1e5, 1, 1, 1])
    with pytest.raises(ZhTextError, match="use Varimax"):
        factor_report(data, "pca", 4, "promax", standardize=False)


def test_a_cut_of_pca_is_reported_as_the_smaller_solution():
    cut = FirstComponents(2)(Reduce("pca", 9, True)(WINE))
    assert_near(report_of(cut).communalities, factor_report(WINE).communalities)


def test_other_tables_have_no_report():
    assert factor_tables(IRIS) == factor_tables(Reduce("svd")(IRIS)) == []
    with pytest.raises(ZhTextError, match="pca, fa"):
        factor_report(IRIS, "svd")


def test_fa_standardises_unless_it_was_saved_by_the_first_release():
    assert "standardised" in Reduce("fa").run(IRIS).remarks.notes[0]
    old = restore("Reduce", 1, {"method": "fa", "rotation": "varimax", "standardize": None})
    assert_near(old(IRIS).X[0], [-1.34327, 0.50807])  # as the code before gave it
    assert restore("Reduce", 1, {"method": "pca", "rotation": "varimax"}).rotation is None


def test_svd_says_when_its_first_component_explains_less():
    counts = np.random.default_rng(0).poisson(np.tile([[9, 1, 5], [1, 9, 5]], (30, 4)))
    notes = Reduce("svd").run(numeric_table(counts.astype(float))).remarks.notes
    assert "less than the second" in notes[0]
    assert not Reduce("svd").run(numeric_table(IRIS.X - IRIS.X.mean(axis=0))).remarks.notes
