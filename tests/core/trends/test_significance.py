import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from orangecontrib.zhtext.core.trends import shuffling, significance
from orangecontrib.zhtext.core.trends.intervals import intervals
from orangecontrib.zhtext.core.trends.tally import CATEGORY, PRESENCE, SCORE, USES, Tally


def tally(kind, values, groups, sizes=None, units=None):
    rows = len(groups)
    sizes = np.ones(rows) if sizes is None else sizes
    units = np.arange(rows) if units is None else units
    groups = np.unique(groups, return_inverse=True)[1]
    return Tally.of(kind, np.reshape(values, (rows, -1)), sizes, groups, units)


def from_counts(counts):
    counts = np.array(counts)
    groups, series = np.repeat(np.indices(counts.shape).reshape(2, -1), counts.ravel(), axis=1)
    return tally(CATEGORY, series[:, None] == np.arange(counts.shape[1]), groups)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(arrays(int, st.tuples(st.integers(2, 5), st.integers(2, 4)), elements=st.integers(12, 60)))
def test_counts_get_pearsons_test_and_wilsons_intervals(counts):
    found = significance.significance(from_counts(counts))
    expected = stats.chi2_contingency(counts, correction=False)
    assert found.statistics[0] == pytest.approx(expected.statistic, abs=1e-9)
    assert found.freedom == [expected.dof]
    assert found.shuffled[0] or found.p[0] == pytest.approx(expected.pvalue)
    assert found.effects[0] == pytest.approx(stats.contingency.association(counts), abs=1e-6)
    wilson = stats.binomtest(counts[0, 1], counts[0].sum()).proportion_ci(method="wilson")
    assert [end[0, 1] for end in intervals(from_counts(counts))] == pytest.approx(wilson)


def test_small_expected_counts_get_an_exact_p():
    counts = [[6, 1], [1, 6]]
    found = significance.significance(from_counts(counts))
    exact = stats.fisher_exact(counts).pvalue
    assert found.shuffled[0] and found.p[0] == pytest.approx(exact, abs=0.01)
    np.testing.assert_allclose(found.cell_p, exact)
    assert found.standing_out.tolist() == [[1, -1], [-1, 1]]


def test_cells_are_corrected_for_their_number():
    counts = np.array([[60, 20, 20], [30, 35, 35], [30, 35, 35]])
    alone = stats.fisher_exact([[60, 40], [60, 140]], alternative="greater").pvalue
    assert significance.significance(from_counts(counts)).cell_p[0, 0] == pytest.approx(18 * alone)


def test_holm():
    p, tested = np.array([0.04, 0.01, 0.001, 0.03]), np.array([True, True, False, True])
    assert significance.holm(p, tested) == pytest.approx([0.06, 0.03, 1, 0.06])


def test_means_get_welchs_test_and_students_intervals():
    random = np.random.default_rng(0)
    first, second = random.normal(0, 1, 200), random.normal(0.4, 2, 90)
    scores = tally(SCORE, np.append(first, second), [0] * 200 + [1] * 90)
    found, welch = (
        significance.significance(scores),
        stats.ttest_ind(first, second, equal_var=False),
    )
    assert (found.statistics[0], found.p[0]) == pytest.approx((welch.statistic**2, welch.pvalue))
    assert found.freedom == pytest.approx([1, welch.df])
    assert found.effects[0] == pytest.approx(
        stats.pearsonr(scores.groups, scores.values[:, 0])[0] ** 2
    )
    interval = stats.ttest_1samp(second, 0).confidence_interval()
    assert [end[1, 0] for end in intervals(scores)] == pytest.approx(interval)


def test_one_chapter_full_of_a_word_is_no_trend_but_ten_are():
    groups, sizes, uses = np.arange(60) // 10, np.full(60, 5000.0), np.ones(60)
    uses[0] = 300
    assert significance.significance(tally(USES, uses, groups, sizes)).p[0] > 0.5
    uses[:10] = 30
    found = significance.significance(tally(USES, uses, groups, sizes))
    assert found.standing_out[:, 0].tolist() == [1, 0, 0, 0, 0, 0]


def few_answers(random):
    return tally(PRESENCE, random.random((60, 6)) < 0.08, random.integers(5, size=60))


def bursty_words(random):
    groups = np.arange(60) % 6
    sizes = random.uniform(2000, 6000, 60) * np.where(groups, 1, 8)
    uses = random.poisson(sizes[:, None] * random.gamma(0.3, 0.01, (60, 4)))
    return tally(USES, uses, groups, sizes)


def parts(random, crossed=False):
    units = np.repeat(np.arange(30), random.integers(2, 40, 30))
    themes, groups = random.integers(3, size=(2, 30))[:, units]
    if crossed:
        groups = np.where(random.random(len(units)) < 0.9, groups, (groups + 1) % 3)
    return tally(CATEGORY, themes[:, None] == np.arange(3), groups, units=units)


def skewed_scores(random):
    return tally(SCORE, random.lognormal(0, 1.5, 200), random.geometric(0.5, 200))


@pytest.mark.parametrize(
    "draw", [few_answers, bursty_words, parts, lambda random: parts(random, True), skewed_scores]
)
def test_random_groups_seldom_differ(draw, monkeypatch):
    monkeypatch.setattr(shuffling, "_MOST_SHUFFLES", 25)
    found = [significance.significance(draw(np.random.default_rng(seed))) for seed in range(60)]
    assert sum(each.p.min() <= 0.05 for each in found) <= stats.binom.ppf(0.999, len(found), 0.05)


@pytest.mark.parametrize("draw", [parts, bursty_words])
def test_intervals_hold_the_true_value(draw):
    truth = 1 / 3 if draw is parts else 0.003
    ends = [intervals(draw(np.random.default_rng(seed))) for seed in range(40)]
    assert 0.88 < np.mean([((low <= truth) & (truth <= high)).mean() for low, high in ends]) < 0.999
