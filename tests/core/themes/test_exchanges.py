import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

from orangecontrib.zhtext.core.runtime.progress import no_progress
from orangecontrib.zhtext.core.themes.exchanges import after_exchanges


def subjects(seed, count=4, size=40):
    """Rows that draw on their subject's own twelve terms, their axes, and the subjects."""
    random, truth = np.random.default_rng(seed), np.repeat(np.arange(count), size)
    rows = np.zeros((len(truth), 12 * count), np.float32)
    for row, subject in zip(rows, truth, strict=True):
        row[12 * subject + random.choice(12, 6, replace=False)] = 1
    rows = normalize(rows)
    left, values, _right = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
    return sp.csr_matrix(rows), left * values, truth


@pytest.mark.parametrize("seed", range(5))
def test_a_halved_subject_is_joined_and_a_double_one_is_split(seed):
    rows, vectors, truth = subjects(seed)
    stuck = np.array([0, 2, 2, 3])[truth]
    stuck[(truth == 0) & (rows[:, 0].toarray().ravel() > 0)] = 1
    found = after_exchanges(stuck, rows, vectors, np.random.default_rng(seed), no_progress)
    assert adjusted_rand_score(truth, stuck) < 0.7
    assert adjusted_rand_score(truth, found) == 1


@pytest.mark.parametrize("count", [2, 3, 4])
def test_right_clusters_stay(count):
    rows, vectors, truth = subjects(0, count)
    found = after_exchanges(truth, rows, vectors, np.random.default_rng(0), no_progress)
    np.testing.assert_array_equal(found, truth)
