import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import DiscreteVariable, Domain, StringVariable, Table
from scipy.stats import chi2_contingency
from sklearn import ensemble
from sklearn import feature_selection as reference
from sklearn.linear_model import Ridge
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import KFold
from sklearn.preprocessing import scale

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import Cancelled
from orangecontrib.zhtext.core.selection import correlation, rules, scores
from orangecontrib.zhtext.core.selection.columns import Columns
from orangecontrib.zhtext.core.selection.problem import MOST_CATEGORIES, Target, pose
from orangecontrib.zhtext.core.selection.supervised import METHODS
from orangecontrib.zhtext.steps.filter_features import FilterFeatures
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.tables.building import rebuild
from tests.support.contract import StepContract
from tests.support.tables import dense, text_table
from tests.support.weights_data import names, number_table, topic_tokens

RANDOM = np.random.default_rng(0)
X = RANDOM.random((150, 8)) * [1, 10, 0.01, 1, 1, 100, 1, 1]
NUMBER = scale(X)[:, [1, 2, 6]] @ [3, 2, 1.5] + RANDOM.normal(size=150) / 2
CLASS = np.digitize(NUMBER, [-2, 2])
INFORMATIVE = ["x1", "x2", "x6"]
targets = pytest.mark.parametrize("y", [CLASS, NUMBER], ids=["categorical", "numeric"])


@pytest.fixture(autouse=True)
def small_forests(monkeypatch):
    monkeypatch.setattr(scores, "TREES", 12)


def scores_by(method, data):
    verdicts = FilterFeatures(method=method, k=1).run(data).verdicts
    return verdicts.score[: len(data.domain.attributes)]


def supported(selector):
    return [f"x{number}" for number in selector.get_support(indices=True)]


class TestOnTerms(StepContract):
    @pytest.fixture
    def step(self):
        return FilterFeatures(max_correlation=0.9, method="chi2", k=5)

    @pytest.fixture
    def data(self):
        return TfIdf()(topic_tokens(40))


class TestOnOrdinaryTable(StepContract):
    @pytest.fixture
    def step(self):
        return FilterFeatures(max_missing=0.3, min_variance=1e-4, max_correlation=0.9)

    @pytest.fixture
    def data(self):
        return Table("heart_disease")


class TestWithoutTarget:
    def test_defaults_keep_terms_and_small_units_but_no_constant(self):
        matrix = TfIdf()(topic_tokens(200))
        assert FilterFeatures()(matrix).domain == matrix.domain
        values = np.column_stack([X[:, 0] * 1e-9, np.full(150, 0.1), np.full(150, np.nan)])
        assert names(FilterFeatures()(number_table(values))) == ["x0"]

    @pytest.mark.parametrize("form", [np.asarray, sp.csr_matrix, sp.csc_matrix])
    def test_missing_and_variance_agree_with_pandas(self, form):
        values = np.where(np.median(X, axis=0) < X, X, 0)
        values[:45, 0] = values[:46, 1] = np.nan
        result = FilterFeatures(max_missing=0.3, min_variance=1e-4).run(number_table(form(values)))
        frame = pd.DataFrame(values)
        np.testing.assert_allclose(result.verdicts.missing, frame.isna().mean())
        np.testing.assert_allclose(result.verdicts.variance, frame.var(ddof=0))
        assert list(result.verdicts.rule[:3]) == [rules.PASSED, rules.MISSING, rules.LOW_VARIANCE]

    def test_variance_threshold_agrees_with_scikit_learn(self):
        expected = supported(reference.VarianceThreshold(0.08).fit(X))
        assert names(FilterFeatures(min_variance=0.08).run(number_table(X)).table) == expected

    def test_lowest_variance_with_and_without_units(self):
        data = number_table(np.array([[0, 0], [0, 1], [0, 0], [50, 1.0]]))
        assert names(FilterFeatures(lowest_variance=1)(data)) == ["x0"]
        assert names(FilterFeatures(lowest_variance=1, scale_variance=True)(data)) == ["x1"]

    def test_dropping_most_terms_gives_a_warning(self):
        result = FilterFeatures(min_variance=0.04).run(TfIdf()(topic_tokens(40)))
        assert "low variance" in result.remarks.warnings[0]

    @pytest.mark.parametrize("prepare", [lambda data: data, lambda data: TfIdf()(Tokenize()(data))])
    def test_empty_text_columns_go_but_not_the_documents(self, prepare):
        data = text_table(["图书馆周末开放", "食堂不开放", "", "", ""])
        data = prepare(rebuild(data, add_metas=[(StringVariable("摘要"), ["短", " ", "", "", ""])]))
        left = FilterFeatures(max_missing=0.3)(data).domain.metas
        assert left == tuple(column for column in data.domain.metas if column.name != "摘要")

    @settings(derandomize=True, deadline=None, max_examples=40)
    @given(st.integers(0, 1000), st.floats(0.21, 0.9), st.sampled_from(["dense", "sparse", "gaps"]))
    def test_correlation_agrees_with_pandas(self, seed, limit, form):
        random = np.random.default_rng(seed)
        values = random.normal(size=(40, 3)) @ random.normal(size=(3, 9))
        values[random.random(values.shape) < 0.15] = np.nan if form == "gaps" else 0
        # These two are opposites, yet share no row.
        values[:, 7], values[:, 8] = values[:, 0] > 0, ~(values[:, 0] > 0)
        expected, kept = pd.DataFrame(values).corr().to_numpy(), []
        for column in range(9):
            kept += [] if (abs(expected[column, kept]) > limit).any() else [column]
        data = number_table(sp.csr_matrix(values) if form == "sparse" else values)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(correlation, "_BLOCK_CELLS", 160)
            result = FilterFeatures(max_correlation=limit).run(data)
        assert names(result.table) == [f"x{column}" for column in kept]
        np.testing.assert_allclose(result.correlations(9)[1], expected, atol=1e-9)

    @targets
    def test_of_a_pair_the_one_closer_to_the_target_stays(self, y):
        pair = np.column_stack([NUMBER + scale(X[:, 0]), NUMBER])
        assert names(FilterFeatures(max_correlation=0.9)(number_table(pair))) == ["x0"]
        result = FilterFeatures(max_correlation=0.9).run(number_table(pair, y))
        assert (names(result.table), result.partners()) == (["x1"], ["x1", ""])
        pinned = FilterFeatures(max_correlation=0.9, keep=["x0"])(number_table(pair, y))
        assert names(pinned) == ["x0"]

    def test_pins_overrule_and_scores_tell_why(self):
        step = FilterFeatures(min_variance=1e-3, keep=["x2", "gone"], drop=["x0"])
        table = step.run(number_table(X[:, :3])).scores()
        assert table.get_column("rule").tolist() == ["pinned out", "passed", "pinned in"]
        assert table.get_column("kept").tolist() == [0, 1, 1]


class TestWithTarget:
    @pytest.mark.parametrize("form", [np.asarray, sp.csr_matrix])
    @pytest.mark.parametrize(
        ("method", "y", "function"),
        [
            ("chi2", CLASS, reference.chi2),
            ("f", CLASS, reference.f_classif),
            ("f", NUMBER, reference.f_regression),
        ],
    )
    def test_statistics_agree_with_scikit_learn(self, method, y, function, form):
        np.testing.assert_allclose(scores_by(method, number_table(form(X), y)), function(X, y)[0])

    @targets
    def test_mutual_information_agrees_with_scikit_learn(self, y):
        function = reference.mutual_info_classif if y is CLASS else reference.mutual_info_regression
        found = scores_by("mutual_information", number_table(X, y))
        np.testing.assert_allclose(found, function(X, y, random_state=0))

    def test_mutual_information_of_terms_is_that_of_their_presence(self):
        data = TfIdf()(topic_tokens(40))
        expected = [mutual_info_score(column > 0, data.Y) for column in dense(data.X).T]
        np.testing.assert_allclose(scores_by("mutual_information", data), expected, atol=1e-12)

    def test_categories_are_not_taken_for_numbers(self):
        codes = (CLASS + (X[:, 0] > 0.7)) % 3
        data = number_table(X[:, :1], CLASS)
        data = rebuild(data, [DiscreteVariable("kind", tuple("abc"))], codes[:, None] + 0.0)
        expected = chi2_contingency(pd.crosstab(codes, CLASS)).statistic
        assert scores_by("chi2", data) == pytest.approx([expected])
        expected = mutual_info_score(codes, CLASS)
        assert scores_by("mutual_information", data) == pytest.approx([expected])

    def test_a_column_of_ids_is_not_spread_over_an_input_a_row(self):
        ids = Columns(np.arange(2000.0)[:, None], np.array([2000]))
        problem = pose(ids, Target(np.arange(2000.0) % 2, categorical=True))
        assert problem.inputs.shape == (2000, MOST_CATEGORIES + 1)

    @targets
    def test_forest_agrees_with_scikit_learn(self, y):
        kind = ensemble.RandomForestClassifier if y is CLASS else ensemble.RandomForestRegressor
        expected = kind(scores.TREES, random_state=0).fit(X, y).feature_importances_
        np.testing.assert_allclose(scores_by("forest", number_table(X, y)), expected)

    @targets
    @pytest.mark.parametrize("k", [2, 4, 6])
    def test_searches_agree_with_scikit_learn(self, y, k):
        data, outputs = number_table(X, y), np.eye(3)[y] if y is CLASS else y
        backward = reference.RFE(Ridge(), n_features_to_select=k).fit(scale(X), outputs)
        assert names(FilterFeatures(method="backward", k=k)(data)) == supported(backward)
        forward = reference.SequentialFeatureSelector(
            Ridge(),
            n_features_to_select=k,
            scoring="neg_mean_squared_error",
            cv=KFold(5, shuffle=True, random_state=0),
        ).fit(scale(X), outputs)
        assert names(FilterFeatures(method="forward", k=k)(data)) == supported(forward)

    @pytest.mark.parametrize("method", ["f", "forest", "backward", "forward"])
    def test_ends_when_the_model_stops_improving(self, method):
        assert names(FilterFeatures(method=method)(number_table(X, NUMBER))) == INFORMATIVE

    def test_forward_selection_passes_over_a_copy(self):
        data = number_table(np.column_stack([X, X[:, 1]]), NUMBER)
        assert names(FilterFeatures(method="f", k=2)(data)) == ["x1", "x8"]
        assert "x2" in names(FilterFeatures(method="forward", k=2)(data))

    def test_ends_at_a_score(self):
        assert (
            names(FilterFeatures(method="f", min_score=12)(number_table(X, NUMBER))) == INFORMATIVE
        )

    @pytest.mark.parametrize("method", METHODS)
    def test_finds_topic_words_in_a_sparse_matrix(self, method):
        matrix = TfIdf(characters=False)(topic_tokens(100))
        result = FilterFeatures(method=method, k=4, shortlist=15).run(matrix)
        assert sp.issparse(result.table.X)
        assert [name[0] in "猫狗" for name in names(result.table)] == [True] * 4
        assert ("15 of 30" in result.remarks.notes[0]) == (method in ("backward", "forward"))

    @pytest.mark.parametrize("method", METHODS)
    @pytest.mark.parametrize("rows", [4, 60])
    def test_takes_categories_gaps_and_few_rows(self, method, rows):
        data = Table("heart_disease")[:rows].copy()
        with data.unlocked():
            data.X[0, :3] = data.Y[3] = np.nan
        result = FilterFeatures(method=method).run(data)
        assert len(result.table) == rows
        assert np.isfinite(result.verdicts.score[result.verdicts.kept]).all()
        assert names(result.table)

    @pytest.mark.parametrize("method", ["forest", "backward", "forward"])
    def test_can_be_cancelled_midway(self, method):
        def cancel(done, status=""):
            if 0.3 < done < 1:
                raise Cancelled

        with pytest.raises(Cancelled):
            FilterFeatures(method=method, k=4).run(number_table(X, CLASS), cancel)


@pytest.mark.parametrize(
    ("step", "data", "message"),
    [
        (FilterFeatures(method="f"), number_table(X), "needs exactly one target"),
        (FilterFeatures(method="f"), number_table(X, CLASS * 0), "not all the same"),
        (FilterFeatures(method="f"), number_table(np.eye(1001, 2), np.arange(1001)), "classes"),
        (FilterFeatures(k=3), number_table(X, CLASS), "chi2"),
        (FilterFeatures(max_missing=30), number_table(X), "from 0 to 1"),
    ],
)
def test_mistakes_are_explained(step, data, message):
    with pytest.raises(ZhTextError, match=message):
        step(data)


def test_a_text_that_is_a_third_filled_stays_unless_metas_are_judged():
    domain = Domain([], metas=[StringVariable("正文"), StringVariable("追评")])
    data = Table.from_list(domain, [["房间很干净", "还会再来" * (i % 3 == 0)] for i in range(30)])
    assert "追评" in FilterFeatures()(data).domain
    assert "追评" not in FilterFeatures(judge_metas=True)(data).domain
    assert "追评" not in FilterFeatures(max_missing=0.3)(data).domain
