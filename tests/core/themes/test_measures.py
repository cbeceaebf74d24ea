from itertools import permutations

import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.preprocessing import normalize

from orangecontrib.zhtext.core.runtime.progress import no_progress
from orangecontrib.zhtext.core.themes import structure
from orangecontrib.zhtext.core.themes.choices import Naming
from orangecontrib.zhtext.core.themes.finder import Curve
from orangecontrib.zhtext.core.themes.kmeans import kmeans
from orangecontrib.zhtext.core.themes.profiles import Coherence, typical_first
from orangecontrib.zhtext.core.themes.stability import Trial, stabilities

seeded = settings(derandomize=True, deadline=None, max_examples=40)
seeds = st.integers(0, 1000)


@seeded
@given(st.integers(1, 12), st.integers(0, 10), seeds)
def test_no_cluster_is_empty_however_many_rows_are_equal(count, spare, seed):
    random = np.random.default_rng(seed)
    vectors = random.integers(-1, 2, (count + spare, 2)).astype(np.float32)
    assert set(kmeans(vectors, count, 2, random)) == set(range(count))


def test_stability_is_the_overlap_with_the_closest_theme():
    themes = np.array([0, 0, 0, 0, 1, 1, -1])
    trials = [Trial(np.array([1, 1, 1, 0, 0, 0, 1])), Trial(np.array([1, 1, 1, 1, 0, 0, 0]))]
    np.testing.assert_allclose(stabilities(themes, 2, trials), [(3 / 4 + 1) / 2, (2 / 3 + 1) / 2])


@pytest.mark.parametrize(
    ("stability", "proposed"),
    [([0.7, 0.8, 0.99, 0.9], 4), ([0.88, 0.8, 0.7, 0.55], 4), ([0.4, 0.5, 0.45, 0.4], 3)],
    ids=["a clear peak", "a flat curve", "all weak"],
)
def test_the_proposed_count(stability, proposed):
    coherent = np.full(4, 0.2)
    assert Curve(np.arange(2, 6), np.array(stability), coherent, coherent).proposed() == proposed


def test_coherence_is_high_only_for_words_that_meet():
    groups = np.repeat([0, 1], 200)
    together = sp.csc_matrix(np.kron(np.eye(2), np.ones((200, 2))))
    apart = sp.csc_matrix(np.kron(np.eye(4), np.ones((100, 1))))
    assert Coherence(together)(groups, 2) == pytest.approx(1, abs=0.02)
    assert Coherence(apart)(groups, 2) < -0.5


@settings(seeded, max_examples=10)
@given(seeds)
def test_agreement_is_the_sum_over_all_pairs_of_columns(seed):
    matrix, rows = np.random.default_rng(seed).normal(size=(9, 4)), 9
    kernels = [np.outer(c, c) * (1 - np.eye(rows)) for c in normalize(matrix - matrix.mean(0)).T]
    expected = sum(
        np.sum(a * b) + a.sum() * b.sum() / (8 * 7) - 2 * np.sum(a @ b) / 7
        for a, b in permutations(kernels, 2)
    )
    assert structure._agreement(matrix) == pytest.approx(expected)


@seeded
@given(seeds, st.integers(20, 300))
def test_words_drawn_at_random_have_no_structure(seed, rows):
    random = np.random.default_rng(seed)
    rates = np.outer(random.lognormal(0, 1, rows), 2 / np.arange(1, 201))
    assert structure.structure(sp.csr_matrix(random.poisson(rates)), no_progress) < structure.CLEAR


@seeded
@given(seeds)
def test_the_order_of_typical_rows_is_not_that_of_the_table(seed):
    random = np.random.default_rng(seed)
    matrix, groups = random.integers(0, 3, (30, 3)).astype(float), random.integers(-1, 3, 30)
    order = random.permutation(30)
    again = typical_first(matrix[order], groups[order], 4)
    for group, rows in enumerate(typical_first(matrix, groups, 4)):
        assert sorted(rows) == np.flatnonzero(groups == group).tolist()
        np.testing.assert_array_equal(matrix[rows], matrix[order][again[group]])


@seeded
@given(st.permutations(range(5)), st.integers(0, 4), seeds)
def test_a_name_follows_its_theme_through_any_order_and_some_noise(order, theme, seed):
    profiles, words = np.kron(np.eye(5), np.ones(8)), list(map(str, range(40)))
    stored = Naming.of((), list("abcde"), profiles, words).changed([theme], name="mine")
    profiles = profiles[order] + np.random.default_rng(seed).normal(0, 0.2, profiles.shape)
    assert Naming.of(stored, list("vwxyz"), profiles, words).names()[order.index(theme)] == "mine"
