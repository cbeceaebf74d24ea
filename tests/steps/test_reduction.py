"""What holds for every method."""

from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from Orange.data import ContinuousVariable, Domain, StringVariable, Table

from orangecontrib.zhtext.core.reduction import METHODS
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps.reduction import Reduce
from orangecontrib.zhtext.tables.building import rebuild
from tests.support.contract import StepContract
from tests.support.reduction_data import numeric_table, term_table, topic_documents
from tests.support.tables import text_table

each_method = pytest.mark.parametrize("method", METHODS)


class TestContract(StepContract):
    @pytest.fixture(params=METHODS)
    def step(self, request):
        return Reduce(request.param)

    @pytest.fixture(params=["terms", "categories and gaps"])
    def data(self, request):
        if request.param == "terms":
            return term_table(topic_documents(110)[0])
        return Table("heart_disease")[80:180]


@each_method
@pytest.mark.parametrize("rows", [1, 2, 3, 4, 5])
def test_very_few_rows_give_a_result_or_name_the_way_out(method, rows):
    data = term_table(["猫 猫 鱼", "狗 肉 鱼", "猫 狗", "鱼 肉", "猫 肉"][:rows])
    try:
        result = Reduce(method).run(data)
    except ZhTextError as error:
        assert rows < 4
        assert "Add more rows" in str(error) or "Method to PCA" in str(error)
    else:
        assert np.isfinite(result.table.X).all()
        assert result.table.X.shape[1] == 2 or result.remarks.notes


@each_method
@pytest.mark.parametrize(
    "data", [term_table(["好 评 啊"] * 7), numeric_table(np.full((9, 3), 1e9 / 7))]
)
def test_rows_all_alike(method, data):
    with pytest.raises(ZhTextError, match="All rows are alike"):
        Reduce(method)(data)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (Reduce("lda"), "Choose one of: pca"),
        (Reduce("tsne", 4), "at most 3"),
        (Reduce("pca", 0), "1 or more"),
        (Reduce("umap", n_neighbors=1), "n_neighbors is 1"),
        (Reduce("fa", rotation="oblimin"), "varimax"),
    ],
)
def test_wrong_options_are_named(step, message):
    with pytest.raises(ZhTextError, match=message):
        step(Table("iris"))


def test_texts_without_weights_point_to_tf_idf():
    with pytest.raises(ZhTextError, match="TF-IDF Matrix"):
        Reduce("pca")(text_table(["a", "b"]))


def test_a_job_too_large_for_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=9, total=9))
    with pytest.raises(ZhTextError, match="Lower Components"):
        Reduce("pca")(Table("iris"))


def test_a_large_unit_does_not_decide_the_result():
    matrix = Table("iris").X * [1000, 1, 1, 1]
    automatic = Reduce("pca").run(numeric_table(matrix))
    np.testing.assert_allclose(automatic.table.X, Reduce("pca", standardize=True)(Table("iris")).X)
    assert "standardised" in automatic.remarks.notes[0]


def test_missing_values_count_as_the_training_mean():
    matrix = Table("iris").X.copy()
    matrix[0, 1] = matrix[1:, 1].mean()
    expected = Reduce("pca")(numeric_table(matrix)).X
    matrix[0, 1] = np.nan
    np.testing.assert_allclose(Reduce("pca")(numeric_table(matrix)).X, expected)


def test_categories_become_one_column_for_each_value():
    names = Reduce("pca").run(Table("titanic")).loadings.table.get_column("feature")
    assert list(names[-2:]) == ["sex=female", "sex=male"]


def test_a_component_named_like_a_meta_is_renamed():
    iris = Table("iris")
    data = rebuild(iris, add_metas=[(StringVariable("PC1"), ["a"] * 150)])
    assert [column.name for column in Reduce("pca")(data).domain.attributes] == ["PC1 (1)", "PC2"]


def test_refitting_on_its_own_output_is_refused():
    with pytest.raises(ZhTextError, match="table from before"):
        Reduce("pca")(Reduce("pca")(Table("iris")))


def test_two_fits_have_different_columns():
    iris = Table("iris")
    assert Reduce("pca")(iris).domain != Reduce("pca")(iris[:100]).domain
    other = Table.from_numpy(Domain([ContinuousVariable(name) for name in "abcd"]), iris.X)
    assert Reduce("pca")(iris).domain[0] != Reduce("pca")(other).domain[0]
