import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import Domain, Table

from orangecontrib.zhtext.steps import (
    SAMPLE,
    CodeTexts,
    TfIdf,
    Tokenize,
    ZhTextError,
    fitted_flow,
    keywords,
    read_texts,
)
from orangecontrib.zhtext.steps.code_review import code_lead, review
from orangecontrib.zhtext.steps.code_texts import NO_CODE
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.excerpts import RED, YELLOW
from tests.support.contract import StepContract
from tests.support.figures import drawn
from tests.support.tables import text_table

ANSWERS = [
    "早餐种类太少",
    "早饭很好吃，就是贵",
    "没有早餐，食堂不太干净",
    "食堂很干净",
    "校园网太慢",
    "网速不行，宿舍小",
    "宿舍太吵",
    "宿舍没有空调",
    "图书馆很安静",
    "",
]
CODES = {"早餐": ["早餐", "早饭"], "干净": ["干净"], "网络": ["校园网"]}


def tokens(texts, **options):
    return Tokenize("text", **options)(text_table(list(texts)))


def caught(words, *texts, **options):
    rows = CodeTexts({"code": words}, **options).run(tokens(texts)).rows("code")
    return [texts[row] for row in rows]


def leads(found):
    return {lead.text: lead.rows.tolist() for lead in found}


class TestContract(StepContract):
    @pytest.fixture
    def step(self):
        return CodeTexts(CODES)

    @pytest.fixture
    def data(self):
        return tokens([*ANSWERS[:-1], "早饭"])


def test_each_code_is_a_marked_column_and_a_blank_answer_has_no_value():
    result = CodeTexts(CODES).run(tokens(ANSWERS))
    column = result.table.domain["早餐"]
    assert (column.values, marks.named_by(column, marks.CODE)) == (("no", "yes"), "早餐")
    np.testing.assert_array_equal(result.table.get_column(column), [1] * 3 + [0] * 6 + [np.nan])
    table = result.code_table()
    assert table.get_column("code").tolist() == [*CODES, "(no code)"]
    np.testing.assert_allclose(
        table.X, [[3, 3 / 9, 0], [1, 1 / 9, 1], [1, 1 / 9, 0], [4, 4 / 9, 0]]
    )
    assert "left out of the shares: 1" in result.remarks.notes[0]
    assert result.figure().panels[0].entries[0].label == "3 (33.3%)"
    assert [place.key for place in drawn(result.figure()).places] == list(CODES)


@pytest.mark.parametrize(
    ("words", "counted", "left_out"),
    [
        ("干净", ["很干净", "不是不干净", "干淨"], ["不干净", "不是很干净", "没有那么干净"]),
        ("新鲜，热情", ["很新鲜"], ["不新鲜", "不够热情"]),
        ("早餐，wifi", ["没有早餐", "无早餐", "没有WiFi", "no wifi"], []),
        ("停车", ["不能停车"], []),
        ("解决", ["解决了"], ["没有解决", "未解决"]),
        ("clean", ["Clean room"], ["not very clean", "isn't clean", "cleaner"]),
        ("不干净", ["不太干净", "并不干净", "不是很干净"], ["干净", "不是不干净"]),
        ("没有早餐", ["没早餐", "无早餐"], ["有早餐"]),
        ("隔音差", ["隔音也很差", "隔音太差了"], ["隔音不差", "隔音好，服务差"]),
        ("房间不干净", ["房间也不太干净"], ["房间干净"]),
        ("不错，未来，无线", ["不错"], ["没错", "不太错", "没来", "没有线"]),
        ("贵", ["太贵了", "贵"], ["宝贵的经验", "不贵"]),
        ("异味-没有异味", ["有异味", "床没有异味，厕所有异味"], ["无异味"]),
        ("早餐-早餐机", ["早餐机做的早餐"], ["早餐机"]),
        ("价格，贵，-贵阳", ["贵阳的酒店很贵", "贵阳的价格"], ["贵阳"]),
        ("苹果-手机", ["苹果很甜"], ["苹果手机", "手机，苹果"]),
        ("房间+小/窄", ["房间太窄", "小，这房间"], ["房间不小", "太窄", "房间"]),
    ],
)
def test_what_a_rule_catches(words, counted, left_out):
    assert caught(words, *counted, *left_out) == counted


def test_negation_can_be_ignored_or_always_heeded():
    texts = "没有早餐", "不干净", "干净"
    assert caught("早餐 干净", *texts, negated="always") == list(texts)
    assert caught("早餐 干净", *texts, negated="never") == ["干净"]


def test_words_can_be_asked_to_stand_near_each_other():
    texts = "房间小", "房间好，床小", "房间好。床小"
    found = [caught("房间+小", *texts, within=unit) for unit in ("clause", "sentence", "document")]
    assert found == [list(texts[:count]) for count in (1, 2, 3)]
    assert caught("房间-床", *texts, within="sentence") == [texts[0], texts[2]]


def test_counts_agree_with_pandas_in_any_order_of_rows():
    data = Tokenize()(read_texts(SAMPLE))
    step = CodeTexts("甲：学生，老师\n乙：学生+老师/考试\n丙：老师-学生", negated="always")
    result = step.run(data)
    has = pd.Series(result.documents.texts().folded).str.contains
    expected = has("学生|老师"), has("学生") & has("老师|考试"), has("老师") & ~has("学生")
    backwards = step(data[::-1])
    for name, column in zip("甲乙丙", expected, strict=True):
        assert column.any()
        np.testing.assert_array_equal(result.table.get_column(name), column)
        np.testing.assert_array_equal(backwards.get_column(name), column[::-1])


def test_a_word_from_keywords_has_the_same_documents_as_a_code():
    texts = ["隔音很差，不太干净", "隔音差", "隔音也太差", "干净", "不是很干净"] * 2
    data = tokens(texts)
    listed = keywords(data, per="corpus")
    counts = dict(zip(listed.get_column("word"), listed.get_column("documents"), strict=True))
    result = CodeTexts({word: [word] for word in counts}).run(data)
    assert {"隔音差", "不干净", "干净"} <= set(counts)
    assert {word: len(result.rows(word)) for word in counts} == counts


WORDS = ["早餐", "空调", "宿舍", "食堂"]
SOME = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4), min_size=1, max_size=6),
    st.lists(st.tuples(st.lists(SOME, min_size=1, max_size=2), SOME), min_size=1, max_size=2),
)
def test_rules_mean_what_sets_say(rows, rules):
    typed = [f"{'+'.join(map('/'.join, needed))}-{'/'.join(barred)}" for needed, barred in rules]
    expected = [
        any(
            all(set(words) & set(row) for words in needed) and not set(barred) & set(row)
            for needed, barred in rules
        )
        for row in rows
    ]
    coded = CodeTexts({"code": typed}).run(text_table(list(map("，".join, rows))))
    assert coded.table.get_column("code").tolist() == expected


def test_new_documents_are_coded_from_their_raw_text_with_the_tokenizers_synonyms():
    coded = CodeTexts({"早餐": ["早餐"], "贵": ["贵"]})(tokens(ANSWERS, synonyms={"早饭": "早餐"}))
    new = ["早飯不错", "宝贵的经验"]
    assert text_table(new).transform(coded.domain).metas[:, -2:].tolist() == [[1, 0], [0, 0]]
    assert fitted_flow(coded)({"text": new})[1]["早餐"].tolist() == [1, 0]


def test_a_code_named_like_a_term_keeps_both_and_coding_again_replaces_it():
    matrix = TfIdf()(tokens(ANSWERS))
    result = CodeTexts(CODES).run(matrix)
    assert marks.named_by(result.table.domain["早餐 (code)"], marks.CODE) == "早餐"
    assert result.table.domain.attributes == matrix.domain.attributes
    assert "(code)" in result.remarks.notes[0]
    again = CodeTexts({"早餐": "早饭"})(result.table)
    assert len(again.domain.metas) == len(result.table.domain.metas)
    assert np.nansum(again.get_column("早餐 (code)")) == 1


def test_tokens_alone_can_be_coded():
    data = tokens(ANSWERS)
    bare = data.transform(Domain([], metas=[data.domain["tokens"]]))
    coded = CodeTexts(CODES)(bare)
    assert np.nansum(bare.transform(coded.domain).get_column("早餐")) == 3


def test_a_code_with_no_match_is_named():
    with pytest.warns(UserWarning, match="No document has these codes: 停车, 空的"):
        CodeTexts("停车：停车\n空的：\n早餐")(tokens(ANSWERS))


@pytest.mark.parametrize(
    ("step", "make", "message"),
    [
        (CodeTexts(CODES), lambda: Table("iris"), "no text column"),
        (CodeTexts(CODES), lambda: tokens(ANSWERS)[:0], "no text to code"),
        (CodeTexts({"甲": [1]}), lambda: tokens(ANSWERS), "list of words"),
        (CodeTexts(["早餐"]), lambda: tokens(ANSWERS), "list of words"),
        (CodeTexts({"甲": "(乙+丙，丁)"}), lambda: tokens(ANSWERS), "“甲”: Brackets"),
        (CodeTexts(CODES, within="page"), lambda: tokens(ANSWERS), "within"),
    ],
)
def test_mistakes_get_a_message(step, make, message):
    with pytest.raises(ZhTextError, match=message):
        step(make())


class TestReview:
    @pytest.fixture
    def coded(self):
        return CodeTexts(CODES).run(tokens(ANSWERS))

    def test_lists_the_words_as_they_stand_and_what_negation_left_out(self, coded):
        assert leads(review(coded, "早餐").counted) == {"早餐": [0], "早饭": [1], "没有早餐": [2]}
        (left_out,) = review(coded, "干净").left_out
        assert (left_out.text, left_out.rows.tolist()) == ("不太干净", [2])
        texts = coded.documents.texts()
        assert left_out.marks(texts, 2) == [(7, 11, RED)]
        assert code_lead(coded, "干净").marks(texts, 3) == [(3, 5, YELLOW)]

    def test_in_few_texts_words_spelt_alike_are_suggested(self, coded):
        assert leads(review(coded, "网络").suggested) == {"网速": [5]}

    def test_in_many_texts_words_used_alike_come_first(self):
        texts = [
            f"{thing}{verdict}"
            for things, verdicts in (
                (["快递", "物流"], ["送货及时", "速度惊人", "派送迅速"]),
                (["屏幕", "画面"], ["显示清晰", "色彩鲜艳", "亮度合适"]),
            )
            for thing in things
            for verdict in verdicts
        ]
        best = review(CodeTexts("快递").run(tokens(texts * 9)), "快递").suggested[0]
        assert (best.text, len(best.rows)) == ("物流", 27)

    def test_shuffled_words_are_not_related(self):
        data, step = Tokenize()(read_texts(SAMPLE)), CodeTexts("医疗：医生，医院，患者")
        assert "检查" in leads(review(step.run(data), "医疗").suggested)
        words = np.random.default_rng(0).permutation(" ".join(data.get_column("tokens")).split())
        shuffled = tokens(map("，".join, np.array_split(words, len(data))))
        assert len(review(step.run(shuffled), "医疗").suggested) <= 1

    def test_documents_with_no_code_give_their_frequent_words(self, coded):
        assert code_lead(coded, NO_CODE).rows.tolist() == [5, 6, 7, 8]
        first = review(coded, NO_CODE).suggested[0]
        assert (first.text, first.rows.tolist()) == ("宿舍", [5, 6, 7])

    @pytest.mark.parametrize("make", [text_table, tokens])
    @pytest.mark.parametrize("code", ["的", "停车", NO_CODE])
    def test_with_no_words_there_are_no_suggestions(self, make, code):
        assert review(CodeTexts("的\n停车").run(make(["的", "了"])), code).suggested == []
