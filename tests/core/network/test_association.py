import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import fisher_exact, hypergeom

from orangecontrib.zhtext.core.network.association import NPMI, p_values, strengths


def two_words(both, first, second, neither):
    return np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [both, first, second, neither], axis=0)


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 8), st.integers(3, 30), st.integers(3, 30), st.integers(200, 2000))
def test_with_even_lengths_p_is_near_fishers(both, first, second, neither):
    held = two_words(both, first, second, neither)
    exact = fisher_exact([[both, first], [second, neither]], alternative="greater").pvalue
    found = p_values(sp.csr_matrix(held), np.full(len(held), 9))[0, 1]
    # Far below any threshold, its size no longer matters.
    found, exact = np.log(np.maximum([found, exact], 1e-5))
    assert found == pytest.approx(exact, rel=0.1, abs=0.01)


def test_with_two_lengths_p_is_near_the_exact_sum_of_hypergeometrics():
    short, long = two_words(3, 17, 22, 358), two_words(45, 25, 15, 15)
    lengths = np.repeat([3, 40], [400, 100])
    spread = np.convolve(
        hypergeom(400, 20, 25).pmf(range(21)), hypergeom(100, 70, 60).pmf(range(61))
    )
    found = p_values(sp.csr_matrix(np.vstack([short, long])), lengths)[0, 1]
    assert found == pytest.approx(spread[48:].sum(), rel=0.05)
    assert fisher_exact([[48, 42], [37, 373]]).pvalue < 1e-9 < 0.02 < found


def test_a_word_that_is_everywhere_is_no_evidence():
    assert p_values(sp.csr_matrix(two_words(5, 20, 0, 0)), np.ones(25))[0, 1] == 1


@pytest.mark.parametrize(("both", "each", "npmi"), [(0, 4, -1), (4, 4, 1), (16, 16, 1), (1, 4, 0)])
def test_npmi_at_its_ends(both, each, npmi):
    assert strengths(np.array([[each, both], [both, each]]), 16, NPMI)[0, 1] == pytest.approx(npmi)
