import numpy as np
import pytest
from Orange.data import Domain, Table
from sklearn.manifold import trustworthiness
from sklearn.metrics import silhouette_score
from sklearn.neighbors import NearestNeighbors

from orangecontrib.zhtext.core.reduction import map_quality
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps.comparison import Comparison, compare_reductions
from orangecontrib.zhtext.steps.reduction import Reduce, model_input
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from tests.support.map_data import topic_tokens


@pytest.fixture
def data():
    iris = Table("iris")
    noise = np.random.default_rng(0).normal(scale=0.01, size=iris.X.shape)  # so nothing ties
    return Table.from_numpy(iris.domain, iris.X + noise, iris.Y)


def test_scores_are_scikit_learns(data):
    scores = compare_reductions(data, ["pca"])[0]
    original, points = model_input(data)[0], Reduce("pca")(data).X
    nearest = NearestNeighbors(n_neighbors=10).fit(points).kneighbors()[1]
    expected = {
        "trustworthiness": trustworthiness(original, points, n_neighbors=10),
        "continuity": trustworthiness(points, original, n_neighbors=10),
        "label agreement": (data.Y[nearest] == data.Y[:, None]).mean(),
        "silhouette": silhouette_score(points, data.Y),
    }
    assert {name: float(scores[name]) for name in expected} == pytest.approx(expected)


def test_texts_are_compared_by_their_angle():
    matrix = TfIdf("counts")(topic_tokens())
    expected = trustworthiness(matrix.X, Reduce("svd")(matrix).X, n_neighbors=10, metric="cosine")
    assert compare_reductions(matrix, ["svd"])[0]["trustworthiness"] == pytest.approx(expected)


def test_a_map_that_keeps_all_angles_is_perfect_whatever_the_lengths():
    random = np.random.default_rng(0)
    angles = random.uniform(0, 1.5, 80)
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    original = points * random.uniform(1, 50, (80, 1))
    assert map_quality.neighbourhood_scores(original, "cosine", points) == (1, 1)


def test_a_collapsed_map_agrees_no_better_than_chance():
    assert map_quality.label_agreement(np.zeros((400, 2)), np.repeat([0, 1, 2, 3], 100)) < 0.3


def test_three_components_give_their_correlations(data):
    scores = compare_reductions(data, ["svd"], n_components=3)[0]
    expected = np.corrcoef(Reduce("svd", n_components=3)(data).X.T)[[0, 1, 2], [1, 2, 0]]
    assert [float(scores[r]) for r in ("r(1,2)", "r(2,3)", "r(3,1)")] == pytest.approx(expected)


def test_without_labels_the_silhouette_is_of_clusters(data):
    scores = compare_reductions(data.transform(Domain(data.domain.attributes)), ["pca"])
    assert "label agreement" not in scores.domain
    assert scores[0]["silhouette"] > 0.3


def test_large_data_is_sampled_and_says_so(data, monkeypatch):
    whole = Comparison(data).run(["pca"])
    monkeypatch.setattr(map_quality, "SAMPLE", 50)
    sampled = Comparison(data).run(["pca"])
    assert "sample of 50 rows" in sampled.remarks.notes[0]
    assert sampled.remarks.notes[1:] == whole.remarks.notes
    assert sampled.table[0]["trustworthiness"] != whole.table[0]["trustworthiness"]


def test_a_failure_stops_no_other_method_and_nothing_is_fitted_twice(data, monkeypatch):
    fitted, run = [], Reduce.run

    def failing(step, *args, **kwargs):
        fitted.append(step.method)
        if step.method == "svd":
            raise RuntimeError("broken")
        return run(step, *args, **kwargs)

    monkeypatch.setattr(Reduce, "run", failing)
    comparison, so_far = Comparison(data), []
    result = comparison.run(["svd", "pca"], on_trial=lambda part: so_far.append(len(part.table)))
    assert so_far == [1, 2]
    assert result.best().method == "pca"
    assert "broken" in result.table[0]["failure"].value
    assert "broken" in result.remarks.warnings[0]
    comparison.run(["pca", "ica"])
    assert fitted == ["svd", "pca", "ica"]


def test_two_rows_have_a_map_but_no_scores(data):
    result = Comparison(data[:2]).run(["svd"])
    assert np.isnan(result.best().scores["trustworthiness"])


def test_an_unknown_method_is_refused(data):
    with pytest.raises(ZhTextError, match="umap"):
        compare_reductions(data, ["mds"])
