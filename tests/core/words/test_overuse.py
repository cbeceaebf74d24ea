import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import chi2_contingency, false_discovery_control, hypergeom

from orangecontrib.zhtext.core.words import keyness, overuse


def residuals(uses, lengths):
    expected = lengths * uses.sum() / max(lengths.sum(), 1)
    return (
        min(((uses - expected) ** 2).sum(), uses.var() * len(uses))
        * len(uses)
        / max(len(uses) - 1, 1)
    )


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    arrays(int, (12, 5), elements=st.integers(0, 9)), arrays(int, 12, elements=st.integers(-1, 2))
)
def test_the_score_is_the_g_test_over_the_burstiness(counts, groups):
    lengths, matrix = counts.sum(axis=1) + 1, sp.csr_matrix(counts)
    every = keyness.tally(matrix, groups)
    scores, _beyond_chance = overuse.overuse(every, matrix, lengths, groups)
    for group, word, count, score in zip(every.group, every.word, every.count, scores, strict=True):
        uses, sides = counts[:, word], (groups == group, (groups != group) & (groups >= 0))
        table = [[uses[side].sum(), (lengths - uses)[side].sum()] for side in sides]
        assert count == table[0][0]
        if table[0][0] * table[1][1] <= table[1][0] * table[0][1]:
            assert score == 0
            continue
        spread = {g: residuals(uses[groups == g], lengths[groups == g]) for g in set(groups) - {-1}}
        burstiness = max(1, spread.pop(group) / count, sum(spread.values()) / max(table[1][0], 1))
        g2 = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
        assert score == pytest.approx(g2 / burstiness, abs=1e-6)


def test_the_bound_is_above_fishers_exact_test_and_close_where_it_matters():
    random = np.random.default_rng(0)
    size, holding = random.integers(1, 100, (2, 2000))
    inside = random.integers(1, np.minimum(size, holding) + 1)
    exact = hypergeom.sf(inside - 1, 200, holding, size)
    ratio = overuse._fisher_bound(inside, size, holding, 200) / exact
    assert (ratio > 1 - 1e-9).all()
    assert (ratio[exact < 0.01] < 1.1).all()


def test_discoveries_are_benjamini_and_hochbergs_in_each_group():
    chance = np.random.default_rng(0).uniform(size=(3, 50)) ** np.array([[1], [3], [6]])
    found = overuse._discoveries(chance.ravel(), np.repeat(range(3), 50), 50).reshape(3, 50)
    np.testing.assert_array_equal(found, false_discovery_control(chance, axis=1) <= 0.05)
