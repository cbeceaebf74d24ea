import numpy as np

from orangecontrib.zhtext.steps import SAMPLE, Tokenize, read_texts
from orangecontrib.zhtext.tables.documents import Documents
from orangecontrib.zhtext.tables.naming import GroupWord, group_words
from tests.support.tables import text_table
from tests.support.word_data import hotel_reviews, reports


def names(texts, groups, top=3, count=2):
    return group_words(Documents(Tokenize()(text_table(texts))), np.array(groups), count, top)


def test_bad_reviews_are_not_named_like_good_ones():
    bad, good, _others = group_words(Documents(hotel_reviews()), np.repeat(range(3), 4), 3, 3)
    assert {word.text for word in bad} == {"不整洁", "不舒服", "不值得"}
    assert {word.text for word in good} == {"整洁", "舒服", "值得"}


def test_a_name_is_words_that_are_common_in_the_group_each_with_its_share():
    """停车 is the group's alone, but in a tenth of it. Every document has 酒店."""
    ours = ["酒店，停车"] * 10 + ["酒店，早餐"] * 70 + ["酒店"] * 20
    others = ["酒店，早餐"] * 200 + ["酒店，前台"] * 800
    found = names(ours + others, [0] * 100 + [1] * 1000, top=2)
    assert found[0] == [GroupWord("早餐", 0.7), GroupWord("停车", 0.1)]


def test_a_phrase_takes_the_place_of_its_words():
    texts = ["隔音很差，失眠"] * 6 + ["隔音，失眠"] * 2 + ["包子不好吃"] * 8
    noisy, food = names(texts, [0] * 8 + [1] * 8)
    assert set(noisy) == {GroupWord("隔音差", 0.75), GroupWord("失眠", 1)}
    assert {word.text for word in food} == {"包子", "不好吃"}


def test_long_documents_are_named_by_what_they_say_most():
    texts = [text + "创新，" * (1 if row < 6 else 100) for row, text in enumerate(reports(12))]
    assert names(texts, [0] * 6 + [1] * 6)[1][0] == GroupWord("创新", 1)


def test_empty_groups_one_group_and_no_tokens():
    assert names(["苹果", "苹果，香蕉"], [0, 0], top=1) == [[GroupWord("苹果", 1)], []]
    assert names(["苹果"], [-1]) == [[], []]
    assert group_words(Documents(text_table(["苹果"])), np.array([0]), 1, 3) == [[]]


def test_row_order_changes_nothing():
    data = Tokenize()(read_texts(SAMPLE))
    groups, order = np.arange(len(data)) % 20, np.random.default_rng(0).permutation(len(data))
    expected = group_words(Documents(data), groups, 20, 10)
    assert group_words(Documents(data[order]), groups[order], 20, 10) == expected
