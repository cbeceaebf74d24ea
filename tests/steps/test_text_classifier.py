import copy
import pickle

import numpy as np
import pytest
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table
from Orange.evaluation import CA, CrossValidation
from Orange.projection import TruncatedSVD

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.classifying.linear import METHODS
from orangecontrib.zhtext.core.classifying.sealed_terms import _digest
from orangecontrib.zhtext.steps import TextClassifier, ZhTextError
from tests.support.labelled_data import noise, review_table, reviews, without_labels
from tests.support.pickles import named_in
from tests.support.tables import text_table

NEW = text_table(["房间的床单", "螢幕和電池", "火锅的味道"])
CUT = steps.Tokenize("text")
WAYS = {
    "raw": [],
    "tokens": [CUT],
    "fewer tokens": [steps.Tokenize("text", extra_stop_words=["今天"])],
    "terms": [CUT, steps.TfIdf(min_documents=1, word_ngrams=2)],
    "buckets": [CUT, steps.TfIdf(buckets=512)],
    "selected": [CUT, steps.TfIdf(), steps.FilterFeatures(method="chi2", k=60)],
    "components": [CUT, steps.TfIdf(), steps.Themes(3), steps.Reduce("pca", n_components=8)],
}
each_way = pytest.mark.parametrize("way", WAYS)


def through(way, table):
    for step in WAYS[way]:
        table = step.run(table).table
    return table


def accuracy(table, learner=None):
    learners = [learner or TextClassifier()]
    return CA(CrossValidation(k=3)(table, learners, suppresses_exceptions=False))[0]


@each_way
def test_it_learns_from_any_of_our_tables_and_labels_raw_text(way):
    table = through(way, review_table())
    assert accuracy(table) > 0.9
    assert TextClassifier()(table)(NEW).tolist() == [0, 1, 2]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rows", [slice(None), slice(30, None)])
def test_each_method_gives_probabilities_even_if_a_class_is_absent(method, rows):
    model = TextClassifier(method)(review_table()[rows])
    values, probabilities = model(NEW, model.ValueProbs)
    assert values[1:].tolist() == [1, 2]
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert probabilities[:, 0].any() == (rows.start is None)


@pytest.mark.parametrize("way", ["raw", "selected"])
def test_random_labels_score_at_chance(way):
    assert accuracy(through(way, text_table(*noise()))) < 0.62


def test_a_document_gets_the_same_answer_alone_and_in_any_type_of_column():
    model = TextClassifier()(review_table())
    together = model(NEW, model.Probs)
    assert model(NEW[1], model.Probs) == pytest.approx(together[1])
    categories = DiscreteVariable("text", NEW.get_column("text").tolist())
    typed = Table.from_numpy(Domain([categories]), np.arange(3.0)[:, None])
    assert model(typed, model.Probs) == pytest.approx(together)
    assert model(NEW[:0]).shape == (0,)
    with pytest.raises(ZhTextError, match="no column named text"):
        model(text_table(["房间"], column="正文"))


def test_a_word_that_was_removed_does_not_come_back_through_its_characters():
    texts, labels = noise(60)
    marked = [
        f"{text} {'记者' * (label == 'a')}" for text, label in zip(texts, labels, strict=True)
    ]
    table = text_table(marked, labels)
    assert accuracy(CUT(table)) > 0.8
    assert accuracy(steps.Tokenize("text", extra_stop_words=["记者"])(table)) < 0.7


def test_the_columns_are_used_once_they_are_shaped_or_asked_for():
    def source(table, **options):
        return TextClassifier(**options).read(table)[0].description

    matrix = steps.TfIdf()(CUT(review_table()))
    assert source(matrix) == "Characters and their pairs"
    assert source(matrix, learn_from="columns") == "TF-IDF Matrix"
    reduced = steps.Reduce("pca")(matrix)
    assert source(reduced) == "TF-IDF Matrix → PCA"
    assert source(reduced, learn_from="text") == "Characters and their pairs"


@pytest.mark.parametrize("learn_from", ["text", "columns"])
def test_tokens_are_enough_where_the_text_was_removed(learn_from):
    table = through("selected", review_table())
    domain = table.domain
    table = table.transform(Domain(domain.attributes, domain.class_var, [domain["tokens"]]))
    assert TextClassifier(learn_from=learn_from)(table)(CUT(NEW)).tolist() == [0, 1, 2]


def test_other_columns_count():
    texts, labels = noise(60)
    values = [label == "a" for label in labels]
    for column in ContinuousVariable("clue"), DiscreteVariable("clue", ["甲", "乙"]):
        table = text_table(texts, labels).add_column(column, np.array(values, dtype=float))
        assert accuracy(steps.TfIdf(other_columns=["clue"])(CUT(table))) > 0.9


def with_foreign_features():
    matrix = through("terms", review_table())
    return TruncatedSVD(n_components=3)(matrix)(matrix)


def with_theme_as_feature():
    return steps.TfIdf(other_columns=["Theme"])(steps.Themes(3)(through("terms", review_table())))


@pytest.mark.parametrize(
    ("make", "options", "message"),
    [
        (lambda: NEW, {}, "no labels"),
        (lambda: Table("iris"), {}, "no text column"),
        (lambda: without_labels(review_table(), slice(30, None)), {}, "at least two classes"),
        (lambda: text_table(["甲", "乙"], "ab"), {}, "nothing in common"),
        (lambda: text_table(["好"] * 201, list(map(str, range(201)))), {}, "limit is 200"),
        (lambda: steps.Tokenize(["text", "label"])(review_table()), {}, "answers away"),
        (review_table, {"learn_from": "columns"}, "Put TF-IDF Matrix"),
        (review_table, {"method": "tree"}, "svm"),
        (lambda: through("components", review_table()), {"method": "bayes"}, "can be negative"),
        (with_foreign_features, {}, "another widget.*The text itself"),
        (with_theme_as_feature, {}, "remember the documents"),
    ],
)
def test_what_cannot_be_learnt_gets_a_message(make, options, message):
    table = make()
    with pytest.raises(ZhTextError, match=message):
        TextClassifier(**options)(table)


def test_a_copy_of_the_learner_keeps_its_options_and_name():
    learner = copy.deepcopy(TextClassifier("bayes", name="mine"))
    assert (learner.method, learner(review_table()).name) == ("bayes", "mine")


NAMES, ONCE = ["欧阳修文", "司马青山", "zhangwei"], "诸葛孔方"
PHONES = [f"1390000{number:04}" for number in range(45)]


def personal_table():
    """Names and numbers in the texts, most of them more than once, and in columns beside them."""
    texts, labels = reviews()
    names, phones = NAMES * 30, PHONES * 2
    texts = ["，".join(parts) for parts in zip(texts, names, phones, strict=True)]
    texts[0] = texts[1] = f"{texts[0]}，{ONCE}，unicum"
    table = text_table(texts, labels).add_column(StringVariable("电话"), phones, to_metas=True)
    table = table.add_column(DiscreteVariable("姓名", NAMES), np.arange(90.0) % 3)
    return table.add_column(DiscreteVariable("号码", PHONES), np.arange(90.0) % 45, to_metas=True)


def assert_tells_nothing(model):
    content = pickle.dumps(model)
    secrets = [*NAMES, ONCE, "欧阳", "司马", "诸葛", *PHONES, "火锅"]
    # Of these, not even a digest may be there to be tried.
    secrets += map(_digest, [*PHONES, "unicum"])
    for encoding in "utf-8", "utf-16-le", "utf-32-le":
        assert [secret for secret in secrets if secret.encode(encoding) in content] == []
    modules = {module for module, _name in named_in(content) if not module.startswith("numpy")}
    assert modules == {"orangecontrib.zhtext.saved"}
    assert pickle.loads(content)(NEW, model.Probs) == pytest.approx(model(NEW, model.Probs))


@each_way
def test_a_saved_model_holds_no_name_number_or_word(way):
    assert_tells_nothing(TextClassifier()(through(way, personal_table())))


def test_nor_those_of_other_columns_a_dictionary_or_labels_that_were_found():
    table = personal_table()
    assert_tells_nothing(TextClassifier()(steps.TfIdf(other_columns=["姓名", "号码"])(CUT(table))))
    assert_tells_nothing(TextClassifier()(steps.Tokenize("text", user_words=NAMES)(table)))
    matrix = through("terms", table)
    label = DiscreteVariable("found", tuple("abc"), matrix.domain.attributes[0].compute_value)
    domain = Domain([], label, table.domain.metas)
    assert_tells_nothing(
        TextClassifier()(Table.from_numpy(domain, table.X[:, :0], table.Y, table.metas))
    )


def test_a_map_is_left_out_since_it_keeps_every_document():
    matrix = through("terms", personal_table())
    with pytest.warns(UserWarning, match="Isomap is left out"):
        model = TextClassifier()(steps.Reduce("isomap").run(matrix).table)
    assert pickle.dumps(model) == pickle.dumps(TextClassifier()(matrix))
