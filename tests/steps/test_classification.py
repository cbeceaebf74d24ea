import numpy as np
import pytest
from Orange.data import Domain, StringVariable

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.steps.class_words import class_words
from orangecontrib.zhtext.steps.classification import COPIES, Classification
from tests.support.figures import drawn
from tests.support.labelled_data import OWN_WORDS, noise, review_table, reviews, without_labels
from tests.support.tables import text_table

CHANCE = 0.66


def run(table, **options):
    return Classification(**options).run(table)


def test_rows_without_a_label_get_one_unless_they_have_no_text():
    texts, labels = reviews()
    texts[0] = texts[2] = " "
    labels[3] = "餐饮"
    whole = text_table(texts, labels)
    result = steps.classify(without_labels(whole, [0, 1, 40, 80]))
    filled, predicted = map(result.table.get_column, ["label (filled)", "predicted"])
    np.testing.assert_array_equal(filled, [np.nan, *whole.Y[1:]])
    np.testing.assert_array_equal(predicted[:4], [np.nan, 0, np.nan, 0])
    assert result.table.ids.tolist() == result.features.data.ids.tolist()
    assert result.scores.sizes.sum() == 85
    assert result.rows().tolist() == result.rows(2, 0).tolist() == [3]
    assert sorted(result.rows(-1)) == [1, 40, 80]
    assert result.score_table().X[0] == pytest.approx([84 / 85, 30 / 85])


@pytest.mark.parametrize("selects", [False, True])
def test_random_labels_get_chance_a_warning_no_confidence_and_no_words(selects):
    table = text_table(*noise())
    if selects:
        matrix = steps.TfIdf()(steps.Tokenize()(table))
        table = steps.FilterFeatures(method="chi2", k=60)(matrix)
    with pytest.warns(UserWarning, match="Guessing"):
        result = steps.classify(table)
    assert result.scores.accuracy < CHANCE
    assert result.confidence.mean() < CHANCE
    assert len(class_words(result).words) == 0


def test_the_order_of_the_rows_changes_nothing():
    table, order = text_table(*noise(60)), np.random.default_rng(0).permutation(60)
    assert run(table[order]).confidence == pytest.approx(run(table).confidence[order])


def test_copies_do_not_score_one_another():
    texts, labels = noise(60)
    copies = [*texts, *(f"<p>{text}</p>" for text in texts), *texts]
    assert run(text_table(copies, labels * 3)).scores.accuracy < CHANCE


def documents_with_own_words(count=40):
    """Paragraphs that resemble those of their document, and no others."""
    texts, labels = noise(count, 2000)
    random = np.random.default_rng(0)
    paragraphs = [["".join(random.choice(text.split(), 20)) for _ in range(5)] for text in texts]
    return text_table(list(map("\n".join, paragraphs)), labels)


def test_parts_of_a_document_do_not_score_one_another():
    parts = steps.SplitTexts()(documents_with_own_words())
    assert run(parts).scores.accuracy < CHANCE
    assert run(steps.SplitTexts("length", length=10)(parts)).scores.accuracy < CHANCE
    assert run(parts, together=COPIES).scores.accuracy > 0.9


def test_any_column_can_keep_rows_together():
    parts = steps.SplitTexts()(documents_with_own_words())
    table = text_table(parts.get_column("text"), ["ab"[int(y)] for y in parts.Y])
    authors = [f"author {row // 5}" for row in range(len(parts))]
    table = table.add_column(StringVariable("author"), authors, to_metas=True)
    assert run(table, together="author").scores.accuracy < CHANCE
    with pytest.raises(steps.ZhTextError, match="no column named writer"):
        run(table, together="writer")


def test_a_sentence_that_two_documents_share_is_not_learnt_from_the_other():
    texts, labels = noise(40, 2000)
    others = noise(160, 900)[0][40:]
    documents = [f"{texts[row // 3]}\n{others[row]}" for row in range(120)]
    result = run(steps.SplitTexts()(text_table(documents, np.repeat(labels, 3).tolist())))
    assert np.mean((result.predicted == result.given)[::2]) < CHANCE


def test_one_document_for_each_class_gives_a_model_but_no_scores():
    result = run(steps.SplitTexts()(documents_with_own_words(2)))
    assert result.scores is result.figure() is result.score_table() is None
    assert "There are no scores" in result.remarks.warnings[0]
    assert result.model(result.table).tolist() == result.given.tolist()


def test_the_labels_may_be_any_categorical_column():
    table = review_table()
    moved = table.transform(Domain([], None, [*table.domain.metas, table.domain.class_var]))
    result = steps.classify(moved, "label")
    assert result.confidence.tolist() == run(table).confidence.tolist()
    assert result.table.domain.class_var is None


@pytest.mark.parametrize("reduces", [False, True])
def test_the_words_behind_a_class_are_its_own(reduces):
    table = review_table()
    if reduces:
        table = steps.Reduce("pca", n_components=5)(steps.TfIdf()(steps.Tokenize()(table)))
    words = class_words(run(table))
    for number, own in enumerate(OWN_WORDS.values()):
        assert len(words.of(number)) >= 5
        assert set(words.of(number)) <= set(own.split())


def test_texts_with_no_words_are_classified_all_the_same():
    texts = [face * count + "！" for face in "😀😡" for count in range(1, 11)]
    result = run(text_table(texts, "a" * 10 + "b" * 10))
    assert result.scores.accuracy == 1
    assert len(class_words(result).table) == 0


@pytest.mark.parametrize("grey", [False, True])
def test_the_figure_has_a_spot_for_each_cell_with_documents(grey):
    texts, labels = reviews()
    labels[3] = "餐饮"
    places = drawn(run(text_table(texts, labels)).figure(), grey).places
    assert {place.key for place in places} == {(0, 0), (1, 1), (2, 2), (2, 0)}
