import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.splitting.chapters import chapters_in
from orangecontrib.zhtext.core.splitting.headings import heading_in

PROSE = "船到渡口，天色已晚，众人各自歇下。"
STYLES = [
    ["第一回 渡口夜话 客店灯明", "第二回\u3000山路遇雨", "第三回：归乡"],
    ["\u3000\u3000第001章 渡口", "\u3000\u3000第002章 你好，世界！", "\u3000\u3000第003章"],
    ["第九十九回 渡口", "第一百回 山路", "第一百一回 归乡"],
    ["第一章渡口", "第二章山路，遇雨", "第三章归乡"],
    ["第一回 渡口夜话，客店灯明。", "第二回 山路遇雨，古庙藏身。", "第三回 归乡。"],
    ["正文 第１章 渡口", "正文 第２章 山路", "正文 第３章 归乡"],
    ["第一卷 风起 第一章 渡口", "第一卷 风起 第二章 山路", "第二卷 云涌 第一章 归乡"],
    ["【第壹章】渡口", "【第贰章】山路", "【第叁章】归乡"],
    ["楔子", "第一章 渡口", "尾声"],
    ["Chapter 1", "CHAPTER II. The Road", "Chapter Three: Home"],
    ["第一部分 概况", "第二部分 收支", "第三部分 名词解释"],
    ["第一節 渡口", "第二節 山路", "第三節 歸鄉"],
    ["卷一", "卷二 山路", "卷之三"],
    ["渡口第一", "山路篇第二", "归乡第三"],
    ["一、2031年工作回顾", "二、总体要求", "三、主要任务"],
    ["1 引言", "2 方法", "3 结果"],
    ["1、渡口", "2.山路", "3．归乡"],
    ["（一）渡口", "（二）山路", "（三）归乡"],
    ["一", "二", "三"],
]


def headings(lines):
    return [chapter.heading for chapter in chapters_in(lines)]


def book(titles, body=(PROSE,)):
    return [line for title in titles for line in (title, *body)]


def tidy(titles):
    return [" ".join(title.split()) for title in titles]


@pytest.mark.parametrize("titles", STYLES)
def test_styles(titles):
    assert headings(book(titles)) == tidy(titles)


@pytest.mark.parametrize(
    "line",
    [
        "第四回中已将此事说明，这里不再提。",
        "第二回中的事",
        "第三章主要介绍方法",
        "第二章，文献综述。",
        "第一节课下了",
        "第一回合",
        "第二天",
        "前言不搭后语",
        "他考了全班第一",
    ],
)
def test_prose_that_begins_like_a_heading(line):
    lines = ["第一回 渡口", line, PROSE, "第二回 山路", PROSE, line, "第三回 归乡", PROSE]
    assert headings(lines) == ["第一回 渡口", "第二回 山路", "第三回 归乡"]


def test_markdown_is_split_at_the_highest_level_that_repeats():
    assert headings(["# 报告", *book(["## 背景", "### 细节", "## 结论"])]) == ["背景", "结论"]


def test_lower_levels_and_lists_stay_within_a_chapter():
    body = ["（一）经济", PROSE, "1.产值", "2.就业", "3.物价", PROSE, "（二）民生", PROSE]
    lines = book(["一、回顾", "二、任务"], body)
    assert [len(chapter.lines) for chapter in chapters_in(lines)] == [9, 9]


def test_no_headings():
    assert chapters_in([PROSE, "3.5亿人", "2024", "2. 单独的一点", PROSE]) == []


def test_a_title_joins_the_first_chapter_and_a_preface_stands_alone():
    chapters = book(["第一章", "第二章"])
    assert [c.lines for c in chapters_in(["书名", "作者", *chapters])] == [[0, 1, 2, 3], [4, 5]]
    assert headings([PROSE * 20, *chapters]) == ["", "第一章", "第二章"]


def test_a_volume_title_goes_with_the_next_chapter():
    lines = ["第一卷", "第一章", "第一节", PROSE, "第二卷 云涌", "", "第一章", "第一节", PROSE]
    assert [chapter.lines for chapter in chapters_in(lines)] == [[0, 1, 2, 3], [4, 5, 6, 7, 8]]


@pytest.mark.parametrize("titles", [STYLES[0], STYLES[8], STYLES[14], STYLES[15]])
@pytest.mark.parametrize("between", [[], ["某某出版社"]])
def test_a_table_of_contents_is_left_out(titles, between):
    lines = ["目录", *(f"{title} …… {page}" for page, title in enumerate(titles)), *between]
    found = chapters_in(lines + book(titles))
    assert [chapter.heading for chapter in found] == tidy(titles)
    assert sum(len(chapter.lines) for chapter in found) == 1 + len(between) + 6


def test_a_thesis_with_sections_in_its_contents():
    outline = ["第1章 绪论", "1.1 背景", "1.2 意义", "第2章 方法", "2.1 数据", "参考文献"]
    lines = [*outline, *outline[:2], PROSE, *book(outline[2:3]), *outline[3:5], PROSE]
    found = chapters_in([*lines, "参考文献", PROSE])
    assert [chapter.heading for chapter in found] == ["第1章 绪论", "第2章 方法", "参考文献"]
    assert found[0].lines[0] == len(outline)


def test_a_heading_printed_twice_and_a_chapter_with_no_text():
    lines = ["第1章 甲", "第一章 甲", PROSE, "第2章 乙", "第3章 丙", PROSE]
    assert headings(lines) == ["第一章 甲", "第2章 乙", "第3章 丙"]


@pytest.mark.parametrize(
    ("numeral", "number"),
    [("十", 10), ("廿三", 23), ("一〇五", 105), ("一百零五", 105), ("两千三百一十", 2310)],
)
def test_numerals(numeral, number):
    assert heading_in(f"第{numeral}章").number == number


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*(t for s in STYLES for t in s), *[PROSE, ""] * 15, "## 题"])))
def test_only_headings_are_ever_left_out_and_nothing_is_repeated(lines):
    if chapters := chapters_in(lines):
        kept = [at for chapter in chapters for at in chapter.lines]
        assert kept == sorted(set(kept))
        assert all(heading_in(line) for at, line in enumerate(lines) if at not in kept)
        assert all(chapter.lines for chapter in chapters)
