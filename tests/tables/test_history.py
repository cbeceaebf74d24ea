import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import Table

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.tables.history import options_of
from tests.support.weights_data import topic_tokens


def names(table):
    return [record.step for record in steps.history(table)]


def test_a_table_knows_every_step_and_setting():
    data = steps.TextToNumbers()(steps.read_texts(steps.SAMPLE, drop_duplicates=True))
    matrix = steps.TfIdf(max_terms=np.int64(500))(steps.Tokenize(user_words={"游民"})(data))
    table = steps.Clusters()(steps.Reduce("pca")(steps.FilterFeatures()(matrix)))[:20]
    read, _numbers, cut, weigh, *_rest = steps.history(table)
    assert names(table) == [
        *("read_texts", "TextToNumbers", "Tokenize", "TfIdf"),
        *("FilterFeatures", "Reduce", "Clusters"),
    ]
    assert (read.options["path"], read.options["drop_duplicates"]) == ("articles.csv", True)
    assert (cut.options["user_words"], weigh.options["max_terms"]) == (["游民"], 500)
    assert weigh.rows == len(data)


def test_changing_a_step_after_its_fit_changes_no_history():
    weigh, select = steps.TfIdf(), steps.FilterFeatures(method="f", k=5, drop=["a"])
    table = select(weigh(topic_tokens(40)))
    weigh.norm, select.k = "l1", 9
    select.drop.append("b")
    steps.history(table)[-1].options["k"] = 7
    steps.recipe(table).preprocessors[1].k = 8
    first, second = steps.recipe(table).preprocessors
    assert (first.norm, second.k, second.drop) == (None, 5, ["a"])


def test_columns_carry_their_history_to_another_table():
    kept = steps.FilterFeatures(method="f", k=2)(Table("iris"))
    assert names(Table("iris").transform(kept.domain)) == ["FilterFeatures"]


def test_saving_a_table_keeps_its_history_and_needs_no_pickle(tmp_path):
    steps.Reduce("pca")(Table("housing")).save(str(tmp_path / "points.csv"))
    assert "Reduce" in (tmp_path / "points.csv.metadata").read_text(encoding="utf-8")
    assert names(Table(str(tmp_path / "points.csv"))) == ["Reduce"]


NARROWING = [
    steps.FilterFeatures(lowest_variance=1),
    steps.FilterFeatures(method="f", k=9),
    steps.Reduce("pca", n_components=11),
    steps.Reduce("svd", n_components=12),
    steps.FirstComponents(10),
]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.sampled_from(range(len(NARROWING))), max_size=4, unique=True))
def test_the_recipe_of_any_chain_gives_what_the_chain_gives_on_a_fold(order):
    tokens = topic_tokens(40)
    table, fold = steps.TfIdf()(tokens), steps.TfIdf()(tokens[:30])
    for step in map(NARROWING.__getitem__, order):
        table, fold = step(table), step(fold)
    recipe = steps.recipe(table)
    assert list(map(options_of, recipe.preprocessors[1:])) == [
        options_of(NARROWING[position]) for position in order
    ]
    assert recipe(table[:30]).domain == fold.domain
