import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn import metrics

from orangecontrib.zhtext.core.classifying.linear import calibration
from orangecontrib.zhtext.core.classifying.scores import Scores, accuracy_interval


@pytest.mark.filterwarnings("ignore::UserWarning:sklearn")
@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=30))
def test_the_scores_are_scikit_learns(pairs):
    true, predicted = np.array(pairs).T
    assume(len(set(true)) > 1)
    scores = Scores.of(true, predicted, 5)
    f1 = metrics.f1_score(true, predicted, labels=np.unique(true), average="macro")
    assert scores.macro_f1 == pytest.approx(f1)
    assert scores.kappa == pytest.approx(metrics.cohen_kappa_score(true, predicted))
    balanced = metrics.balanced_accuracy_score(true, predicted)
    assert scores.balanced_accuracy == pytest.approx(balanced)
    assert scores.of_majority().accuracy == np.bincount(true).max() / len(true)
    assert not scores.of_majority().beats_chance(len(true))


def test_parts_that_fare_alike_are_worth_only_their_documents():
    is_right, documents = np.arange(200) < 160, np.arange(200) // 20
    assert accuracy_interval(is_right, np.arange(200)) == pytest.approx((0.739, 0.850), abs=1e-3)
    assert accuracy_interval(is_right, documents) == pytest.approx((0.490, 0.943), abs=1e-3)
    scores = Scores(np.array([[80, 20], [20, 80]]))
    assert scores.beats_chance(200)
    assert not scores.beats_chance(10)


def test_calibration_undoes_overconfidence():
    random = np.random.default_rng(0)
    scores = random.normal(size=(2000, 3))
    classes = np.array([random.choice(3, p=row) for row in softmax(scores, axis=1)])
    assert calibration(4 * scores, classes) == pytest.approx(0.25, abs=0.03)
