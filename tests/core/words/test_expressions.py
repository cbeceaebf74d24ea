from collections import Counter
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import Domain

from orangecontrib.zhtext.core.words import alignment
from orangecontrib.zhtext.core.words.passages import Texts
from orangecontrib.zhtext.core.words.tokens import read_tokens
from orangecontrib.zhtext.steps import FilterFeatures, TfIdf, Tokenize
from orangecontrib.zhtext.tables.documents import Documents
from tests.support.tables import text_table


def counted(data, phrases=True):
    said = Documents(data).expressions(phrases=phrases)
    return +Counter(dict(zip(said.words, said.counts.sum(axis=0).tolist()[0], strict=True)))


def said(*texts, **options):
    return counted(Tokenize(**options)(text_table(list(texts))))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("不好吃", ["不好吃"]),
        ("房间不太干净", ["房间", "不干净"]),
        ("房间不是很干净", ["房间", "不干净"]),
        ("房間不怎麼乾淨", ["房间", "不干净"]),
        ("不是很甜", ["不甜"]),
        ("没有太阳", ["没有太阳"]),
        ("从来不迟到", ["不迟到"]),
        ("很不舒服", ["不舒服"]),
        ("并不便宜", ["不便宜"]),
        ("没有窗户", ["没有窗户"]),
        ("不是正品", ["不是正品"]),
        ("不是不干净", ["不是不干净"]),
        ("不，干净", ["不", "干净"]),
        ("不错", ["不错"]),
        ("不过干净", ["干净"]),
        ("有没有窗户", ["窗户"]),
        ("是不是正品", ["正品"]),
        ("不得不退货", ["不得不", "退货"]),
        ("淹没村庄", ["淹没", "村庄"]),
        ("Not very clean, isn't cheap", ["not clean", "not cheap"]),
    ],
)
def test_a_negation_joins_the_word_that_it_denies(text, words):
    assert said(text) == Counter(words)


def test_a_negation_stays_in_its_own_document():
    assert said("就是不", "干净") == Counter(["不", "干净"])


@pytest.mark.parametrize("options", [{"min_length": 2}, {"stop_words": ()}, {"engine": "jieba"}])
def test_negation_is_kept_whatever_the_tokenizer_removed(options):
    assert said("房间不太干净", **options) == Counter(["房间", "不干净"])


def test_negation_is_kept_with_a_synonym_or_without_the_text():
    text = "不太清洁，房间不舒服，早餐还行，位置方便，大堂干净"
    found = said(text, synonyms={"清洁": "干净"})
    assert [found[word] for word in ("不干净", "不舒服", "干净")] == [1, 1, 1]
    data = Tokenize()(text_table(["房间不太干净"]))
    assert "不干净" in counted(data.transform(Domain([], metas=[data.domain["tokens"]])))


def test_a_dropped_word_takes_its_negation_and_phrases_with_it():
    matrix = TfIdf()(Tokenize()(text_table(["隔音差，不干净，不舒服"] * 5 + ["早餐"] * 5)))
    assert {"隔音差", "不干净"} < set(counted(matrix))
    kept = counted(FilterFeatures(drop=["隔音", "干净", "不"])(matrix))
    assert set(kept) == {"差", "不舒服", "早餐"}


def test_a_verdict_is_one_phrase_whatever_its_degree():
    found = said("隔音差", "隔音很差", "隔音太差了", "隔音也比较差", "隔音非常差", "隔音，差")
    assert (found["隔音差"], found["隔音"]) == (5, 6)


def test_nouns_that_mostly_stand_together_are_a_phrase():
    assert said(*["钢化玻璃杯垫，neural network"] * 5)["neural network"] == 5
    assert "酒店前台" in said(*["酒店前台"] * 5)
    assert "酒店前台" not in said(*["酒店前台"] * 5, *["酒店，前台"] * 6)
    assert "酒店前台" not in said(*["酒店的前台"] * 5)


PIECES = st.sampled_from(
    [*"不没有太很，是 \n差", "隔音", "干净", "北大", "ＡＩ", "not ", "<b>", "經濟"]
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(PIECES, max_size=12).map("".join), min_size=1, max_size=4), st.booleans())
def test_uses_lie_in_their_documents_and_order_changes_nothing(texts, search):
    options = {"synonyms": {"北大": "北京大学"}, "mode": "search" if search else "precise"}
    data = Tokenize("text", **options)(text_table([*texts * 5, "隔音"]))
    documents = Documents(data)
    uses, offsets = documents.expressions().uses, documents.texts().offsets
    assert ((offsets[uses.row] <= uses.start) & (uses.start <= uses.end)).all()
    assert (uses.end < offsets[uses.row + 1]).all()
    assert counted(data) == counted(data[::-1])
    assert counted(data, phrases=False) == Counter(" ".join(data.get_column("tokens")).split())


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.text("甲乙丙，_", max_size=14), st.text("甲乙丙 ", max_size=9))))
def test_rows_read_in_step_give_the_places_of_rows_read_alone(rows):
    texts, tokens = Texts([text for text, _ in rows]), read_tokens([cell for _, cell in rows])
    found = []
    for fewest in 1, len(rows) + 1:
        with mock.patch.object(alignment, "_FEWEST_IN_STEP", fewest):
            uses = alignment.align(tokens, texts, {"乙丙": "甲"})
        found.append((uses.start.tolist(), uses.end.tolist()))
    assert found[0] == found[1]
