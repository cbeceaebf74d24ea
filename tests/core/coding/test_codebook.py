import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

from orangecontrib.zhtext.core.coding.codebook import (
    MOST_CODES,
    parse_codebook,
    read_codebook,
    with_word,
    write_codebook,
)
from orangecontrib.zhtext.core.coding.rules import Rule, as_typed, parse_rules
from orangecontrib.zhtext.core.runtime.errors import ZhTextError

seeded = settings(derandomize=True, deadline=None, max_examples=150)
BOOK = "早餐：早餐，早饭\n空间小：房间+小/窄"


def either(*words, barred=()):
    return [Rule([[word]], list(barred)) for word in words]


@pytest.mark.parametrize(
    ("spellings", "rules"),
    [
        (
            ["甲，乙", "甲,乙", "甲 乙", "甲、乙；", "甲|乙", "甲 OR 乙", "甲　或　乙"],
            either(*"甲乙"),
        ),
        (
            ["甲+乙/丙", "甲 ＋ 乙／丙", "甲&（乙，丙）", "甲 且 (乙 丙)", "甲+(乙，丙"],
            [Rule([["甲"], ["乙", "丙"]], [])],
        ),
        (["(甲，乙)+丙", "甲/乙 AND 丙"], [Rule([["甲", "乙"], ["丙"]], [])]),
        (["甲-丙，乙", "甲 - 丙 乙", "甲——丙，乙"], either("甲", barred="丙") + either("乙")),
        (["甲，乙，-丙", "甲 乙 -丙", "－丙，甲，乙"], either(*"甲乙", barred="丙")),
        (["front desk, wi-fi, c++, 5-10"], either("front desk", "wi-fi", "c++", "5-10")),
        (["cheap AND room", "cheap + room"], [Rule([["cheap"], ["room"]], [])]),
        (["“好，但是” T恤", '"好，但是"，T恤'], either("好，但是", "T恤")),
        (["甲+", "甲-", "甲/", "甲，“"], either("甲")),
        (["", "-甲", "+，"], []),
    ],
)
def test_rules_may_be_typed_in_several_ways(spellings, rules):
    assert [parse_rules(typed) for typed in spellings] == [rules] * len(spellings)


@pytest.mark.parametrize(("typed", "message"), [("(甲+乙，丙)", "Brackets"), ("甲" * 61, "60")])
def test_what_cannot_be_read_is_refused(typed, message):
    with pytest.raises(ZhTextError, match=message):
        parse_rules(typed)


@seeded
@given(st.text('甲乙a1 ，+-/()"“：#\t', max_size=14))
def test_whatever_is_half_typed_gives_rules_or_a_message(line):
    with contextlib.suppress(ZhTextError):
        for words in parse_codebook(line).values():
            for rule in parse_rules(words):
                assert rule.needed
                assert all(word and word in line for own in rule.needed for word in own)


@seeded
@given(st.text("甲a1 ，+-/(:#", min_size=1, max_size=6).map(str.strip).filter(bool))
def test_an_added_word_is_read_as_itself(word):
    assert parse_rules(as_typed(word)) == either(word)
    for line in "码：乙", "乙", "码：乙，":
        (words,) = parse_codebook(with_word(line, word)).values()
        assert parse_rules(words) == either("乙", word)
    assert list(map(parse_rules, parse_codebook(with_word("", word)).values())) == [either(word)]


def test_lines_make_codes():
    typed = "# 说明：不算\n\n早餐: 早饭\n网络 网速\n价格\t贵\t便宜\n早餐＝早点\n空的："
    assert parse_codebook(typed) == {
        "早餐": "早饭，早点",
        "网络": "网络 网速",
        "价格": "贵\t便宜",
        "空的": "",
    }


def test_a_saved_codebook_comes_back(tmp_path):
    typed = f"# 第一版\n{BOOK}\n主题：歌词"
    write_codebook(typed, tmp_path / "码本.txt")
    assert read_codebook(tmp_path / "码本.txt") == typed


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.txt", BOOK.replace("\n", "\r\n"), "gbk"),
        ("a.txt", BOOK, "utf-16"),
        ("a.csv", "早餐,早餐,早饭\n空间小,房间+小/窄,\n", "utf-8"),
        ("a.csv", "早餐,早餐,早饭\n空间小,房间+小/窄\n", "utf-8"),
        ("a.csv", '我的码本;\n类别;关键词\n早餐;"早餐\n早饭"\n空间小;房间+小/窄\n', "gbk"),
        ("a.csv", "早餐：早餐,早饭\n空间小：房间+小/窄\n", "utf-8"),
        ("a.tsv", "Code\tWords\n早餐\t早餐，早饭\n空间小\t房间+小/窄\n", "utf-8-sig"),
    ],
)
def test_files_of_other_kinds_give_the_same_codes(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    assert parse_codebook(read_codebook(tmp_path / name)) == parse_codebook(BOOK)


def test_a_workbook_with_numbered_rows_and_merged_names(tmp_path):
    rows = [
        ["序号", "编码", "关键词", "说明"],
        [1, "早餐", "早餐", "提到早上的饭"],
        [2, "", "早饭"],
    ]
    with Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([*rows, [3, "空间小", "房间+小/窄"]]):
            sheet.write_row(number, 0, row)
    assert read_codebook(tmp_path / "a.xlsx") == BOOK


@pytest.mark.parametrize(
    ("content", "message"),
    [("\n".join(map(str, range(MOST_CODES + 1))), "200 codes"), ("编码,关键词", "no codes")],
    ids=["documents", "header"],
)
def test_a_file_that_is_no_codebook_is_refused(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content, encoding="utf-8")
    with pytest.raises(ZhTextError, match=message):
        read_codebook(tmp_path / "a.csv")
