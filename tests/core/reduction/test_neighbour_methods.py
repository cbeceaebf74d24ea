import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from sklearn import datasets, manifold
from sklearn.preprocessing import normalize

from orangecontrib.zhtext.core.neighbours import memo as sharing
from orangecontrib.zhtext.core.neighbours import search
from orangecontrib.zhtext.core.neighbours.neighbourhood import fingerprints
from orangecontrib.zhtext.core.reduction import isomap
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps.reduction import NeighbourMemo, Reduce
from tests.support.reduction_data import (
    assert_same_components,
    neighbour_agreement,
    numeric_table,
    term_table,
    topic_documents,
)

each_method = pytest.mark.parametrize("method", ["isomap", "tsne", "umap"])
each_size = pytest.mark.parametrize("count", [20, 150], ids=["by terms", "by topic"])


@each_method
@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_topics_come_apart(method, dimensions):
    documents, labels = topic_documents(150, topics=2)
    points = Reduce(method, dimensions)(term_table(documents)).X
    assert points.shape == (150, dimensions)
    assert neighbour_agreement(points, labels) > 0.95


@pytest.mark.parametrize("method", ["tsne", "umap"])
def test_digits_fall_into_ten_groups(method):
    digits, labels = datasets.load_digits(return_X_y=True)
    result = Reduce(method).run(numeric_table(digits))
    assert neighbour_agreement(result.table.X, labels) > 0.95
    assert not result.remarks.notes


@pytest.mark.parametrize("exact_rows", [2500, 100], ids=["exact", "landmarks"])
def test_isomap_unrolls_the_swiss_roll(exact_rows, monkeypatch):
    monkeypatch.setitem(isomap.EXACT_ROWS, "euclidean", exact_rows)
    roll, along = datasets.make_swiss_roll(1000, random_state=0)
    result = Reduce("isomap").run(numeric_table(roll))
    assert abs(np.corrcoef(result.table.X[:, 0], along)[0, 1]) > 0.98
    assert ("landmark" in " ".join(result.remarks.notes)) == (exact_rows == 100)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "matrix",
    [datasets.make_s_curve(400, random_state=0)[0], datasets.make_blobs(90, 3, random_state=1)[0]],
    ids=["connected", "in parts"],
)
def test_isomap_is_scikit_learns(matrix):
    actual = Reduce("isomap", n_neighbors=8)(numeric_table(matrix)).X
    expected = manifold.Isomap(n_neighbors=8).fit_transform(matrix)
    np.testing.assert_allclose(np.abs(actual), np.abs(expected), atol=1e-6)


def test_isomap_sparse_agrees_with_dense():
    matrix = sp.random(200, 12, 0.7, "csr", random_state=0)
    for metric in ("cosine", "euclidean"):
        step = Reduce("isomap", metric=metric)
        assert_same_components(
            step(numeric_table(matrix)).X, step(numeric_table(matrix.toarray())).X
        )


@each_method
@each_size
def test_strangers_and_empty_rows_are_flagged_not_dropped(method, count):
    documents = [*topic_documents(count)[0], "量子 纠缠", ""]
    result = Reduce(method).run(term_table(documents))
    assert list(result.table.get_column("unplaced")) == [0] * count + [1, 1]
    assert np.isfinite(result.table.X[:count]).all()
    assert np.isnan(result.table.X[count:]).all()
    assert "another: 2." in result.remarks.notes[-1]


@each_method
@each_size
@pytest.mark.parametrize("copied", ["好评", "好评 common1"])
def test_copies_share_a_point_and_the_map_keeps_its_scale(method, count, copied):
    points = Reduce(method)(term_table([copied] * 40 + topic_documents(count)[0])).X
    assert (points[:40] == points[0]).all()
    assert pdist(points).max() < 2 * pdist(points[40:]).max()


@each_method
@pytest.mark.parametrize("count", [12, 40, 200])
def test_groups_that_share_no_term_lie_apart(method, count):
    documents, labels = topic_documents(count, topics=2, shared=0)
    points = Reduce(method)(term_table(documents)).X
    first, second = points[labels == 0], points[labels == 1]
    assert np.isfinite(points).all()
    assert cdist(first, second).mean() > max(pdist(first).mean(), pdist(second).mean())


@each_method
def test_a_pair_apart_from_the_rest_is_not_put_among_them(method):
    points = Reduce(method)(term_table(["量子 纠缠", "量子 计算", *topic_documents(150)[0]])).X
    assert cdist(points[:2], points[2:]).min() > 2 * pdist(points[:2])[0] > 0


@each_method
def test_new_rows_join_their_topic_whatever_their_batch(method):
    documents, labels = topic_documents(180)
    data = term_table([*documents, "量子"])
    trained = Reduce(method)(data[:150])
    new = data[150:].transform(trained.domain)
    nearest = cdist(new.X[:30], trained.X).argmin(axis=1)
    assert (labels[nearest] == labels[150:]).all()
    np.testing.assert_array_equal(data[152:153].transform(trained.domain).X, new.X[2:3])
    assert np.isnan(new.X[30]).all()
    assert list(new.get_column("unplaced")) == [0] * 30 + [1]


def test_a_row_with_every_value_missing_has_no_place():
    matrix = datasets.load_iris().data
    matrix[0] = np.nan
    assert list(Reduce("isomap")(numeric_table(matrix)).get_column("unplaced")) == [1] + [0] * 149


def test_the_search_is_reused_until_the_data_or_its_options_change(monkeypatch):
    searches, find = [], sharing.find_neighbours
    monkeypatch.setattr(
        sharing, "find_neighbours", lambda *args, **kw: searches.append(1) or find(*args, **kw)
    )
    data, memo = term_table(topic_documents(120)[0]), NeighbourMemo()
    for step in Reduce("isomap"), Reduce("umap", min_dist=0.5), Reduce("tsne", 3, perplexity=5):
        reused = step.run(data, memo=memo)
    assert len(searches) == 1
    Reduce("isomap", by_topic=False).run(data, memo=memo)
    np.testing.assert_array_equal(reused.table.X, step(data).X)
    Reduce("isomap", by_topic=False).run(data[1:], memo=memo)
    assert len(searches) == 4


def test_two_umaps_at_once_do_not_disturb_each_other():
    data = term_table(topic_documents(150)[0])
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(Reduce("umap"), [data, data])
    np.testing.assert_array_equal(first.X, second.X)


def test_umap_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "umap", None)
    with pytest.raises(ZhTextError, match="pip install --upgrade numba"):
        Reduce("umap")(term_table(topic_documents(20)[0]))


def test_cell_search_finds_most_true_neighbours():
    rows = datasets.make_blobs(4000, 20, centers=12, cluster_std=3, random_state=0)[0]
    found = search.CellSearch.of(rows, 10, seed=0).query(rows[:300], 10).indices
    true = search.ExactSearch(rows).query(rows[:300], 10).indices
    assert np.mean([len(set(a) & set(b)) for a, b in zip(found, true, strict=True)]) > 9.5


def test_anchored_search_still_finds_rows_that_share_a_rare_term(monkeypatch):
    monkeypatch.setattr(search, "EXACT_SPARSE_PRODUCTS", 1)
    monkeypatch.setattr(search, "FEWEST_ANCHORS", 300)
    documents, labels = topic_documents(1500)
    rows = normalize(term_table([f"{text} pair{i % 750}" for i, text in enumerate(documents)]).X)
    index = search.SharedTermSearch.of(rows, approximate=True, seed=0)
    assert not index.exact
    assert (labels[index.query(rows, 5).indices] == labels[:, None]).all()
    pair = normalize(sp.csr_matrix(([1.0], ([0], [20])), shape=(1, rows.shape[1])))
    assert set(index.query(pair, 2).indices[0]) == set(rows[:, 20].nonzero()[0])


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from([0, 1, -1, 2, 0.1]), min_size=3, max_size=3), min_size=1))
def test_fingerprints_are_equal_just_where_rows_are(rows):
    matrix = np.array(rows, dtype=float)
    keys = fingerprints(matrix)
    np.testing.assert_array_equal(keys, fingerprints(sp.csr_matrix(matrix)))
    np.testing.assert_array_equal(keys[:, None] == keys, (matrix[:, None] == matrix).all(axis=2))
