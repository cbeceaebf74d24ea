from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import ContinuousVariable, Domain, Table, Variable
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score, homogeneity_score

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.themes.ward import ward_clusters
from orangecontrib.zhtext.figures.label_layout import Label, anchor, place_labels
from orangecontrib.zhtext.steps.map_clusters import Clusters
from orangecontrib.zhtext.steps.reduction import Reduce
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.tables.building import rebuild
from tests.support.contract import StepContract
from tests.support.map_data import TOPICS, topic_map, topic_tokens


class TestClusters(StepContract):
    @pytest.fixture(params=[None, "label"])
    def step(self, request):
        return Clusters(group=request.param)

    @pytest.fixture
    def data(self):
        return topic_map()


def test_clusters_are_named_by_their_content_words():
    result = Clusters().run(topic_map())
    np.testing.assert_array_equal(result.table.get_column("Cluster"), result.table.Y)
    for name, label, words in zip(
        result.column.values, result.labels, TOPICS.values(), strict=True
    ):
        assert name.split()[0] == words[0]
        written = " ".join(label.forms[0]).split()
        assert len(written) == 5
        assert set(written) <= set(words)


def test_a_chosen_column_gives_the_groups():
    result = Clusters(group="label").run(topic_map())
    assert result.column.values[2].startswith("sport: 足球 ")
    assert result.labels[2].forms[0][0] == "sport"


def test_unplaced_rows_stay_with_no_cluster():
    result = Clusters(find="map").run(topic_map(unplaced=[3, 40]))
    assert result.unplaced().tolist() == [3, 40]
    assert np.flatnonzero(np.isnan(result.table.get_column("Cluster"))).tolist() == [3, 40]
    assert result.remarks.notes == ["Rows that are not on the map: 2"]


def test_raw_new_documents_get_a_cluster():
    tokens = topic_tokens()
    table = Clusters()(Reduce("pca")(TfIdf()(tokens)))
    raw = tokens.transform(Domain([], metas=[tokens.domain["text"]]))
    clusters = raw.transform(table.domain).get_column("Cluster")
    np.testing.assert_array_equal(clusters, table.get_column("Cluster"))


def test_one_axis_or_two_of_many():
    line = rebuild(topic_map(1), add_metas=[(ContinuousVariable("likes"), np.arange(60))])
    assert [axis.name for axis in Clusters().run(line).axes] == ["UMAP1"]
    data = topic_map(3)
    np.testing.assert_array_equal(Clusters(axes=["UMAP3", "UMAP1"]).run(data).xy, data.X[:, [2, 0]])


def test_without_text_clusters_are_numbered():
    result = Clusters().run(Reduce("pca", standardize=False)(Table("iris")))
    assert result.group_sizes() == {"Cluster 1": 100, "Cluster 2": 50}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: TfIdf()(topic_tokens()), "term matrix"),
        (topic_tokens, "no coordinates"),
        (lambda: topic_map(unplaced=range(60)), "No row has coordinates"),
    ],
)
def test_what_is_not_a_map_gets_a_message(make, message):
    with pytest.raises(ZhTextError, match=message):
        Clusters()(make())


@pytest.mark.parametrize("sizes", [[450, 50], [100] * 7, [900] * 3])
def test_clear_islands_are_found_as_they_are(sizes):
    centres = [(20 * i, 15 * (i % 2)) for i in range(len(sizes))]
    points, truth = make_blobs(sizes, centers=centres, random_state=0)
    assert adjusted_rand_score(truth, ward_clusters(points).assign(points)) == 1


def test_a_crowd_with_an_arm_is_not_left_as_one_cluster():
    random = np.random.default_rng(0)
    arm = np.column_stack([random.uniform(0, 25, 150), random.normal(size=150)])
    points = np.vstack([random.normal(size=(450, 2)), arm])
    assert np.bincount(ward_clusters(points).assign(points)).max() <= 400


def test_each_finer_step_only_splits_clusters():
    points = np.random.default_rng(0).uniform(size=(200, 2))
    coarse, usual, fine = (ward_clusters(points, detail).assign(points) for detail in (-1, 0, 1))
    assert coarse.max() < usual.max() < fine.max()
    assert homogeneity_score(coarse, usual) == homogeneity_score(usual, fine) == pytest.approx(1)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(*[st.integers(0, 2)] * 2), min_size=1, max_size=20), st.integers(-6, 6))
def test_no_cluster_is_empty_however_many_copies(points, detail):
    points = np.array(points, dtype=float)
    islands = ward_clusters(points, detail)
    np.testing.assert_array_equal(islands.assign(points), islands.clusters)
    assert np.bincount(islands.clusters).all()


def test_an_anchor_lies_in_the_larger_part_of_a_split_group():
    points = make_blobs([60, 40], centers=[(0, 0), (50, 50)], random_state=0)[0]
    assert np.hypot(*anchor(points)) < 1


def placed(anchors, sizes, frame=(400, 300)):
    labels = [Label(np.arange(1), np.array(at), np.array([at]), []) for at in anchors]
    return place_labels(labels, sizes, lambda xy: xy, frame)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.floats(0, 400), st.floats(0, 300)), min_size=1, max_size=30))
def test_labels_neither_overlap_nor_leave_the_frame(anchors):
    places = placed(anchors, [[(90, 36), (40, 18)]] * len(anchors))
    assert places[0].label == 0
    boxes = [np.array([(p.left, p.top), (p.left + p.width, p.top + p.height)]) for p in places]
    assert all((box >= 0).all() and (box <= (400, 300)).all() for box in boxes)
    assert all(((a[0] >= b[1]) | (b[0] >= a[1])).any() for a, b in combinations(boxes, 2))


def test_a_label_stands_beside_a_group_that_it_would_hide():
    (place,) = placed([(200, 150)], [[(90, 36)]])
    assert 0 < max(place.top - 150, 150 - place.top - place.height) < 20


def test_labels_are_shorter_in_a_small_frame():
    sizes = [[(90, 36), (40, 18)]]
    assert [placed([(50, 50)], sizes, (side, side))[0].form for side in (400, 100)] == [0, 1]


def test_the_work_on_columns_grows_in_step_with_their_number(monkeypatch):
    comparisons, equal = [], Variable.__eq__
    monkeypatch.setattr(Variable, "__eq__", lambda a, b: comparisons.append(1) or equal(a, b))
    columns = [ContinuousVariable(f"x{number}") for number in range(2000)]
    values = np.random.default_rng(0).random((30, 2000))
    domain = Domain(columns[:1000], metas=columns[1000:])
    Clusters()(Table.from_numpy(domain, values[:, :1000], metas=values[:, 1000:]))
    assert len(comparisons) < 20 * len(columns)
