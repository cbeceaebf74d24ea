"""Which column is the text, and what the others are."""

import random
from itertools import cycle, islice, pairwise

import pytest
from Orange.data import Domain, StringVariable, Table

from orangecontrib.zhtext.core.reading.cells.copies import near_copies
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import no_progress
from orangecontrib.zhtext.steps import Tokenize
from orangecontrib.zhtext.steps.load_texts import Choices, Source, load, read_texts
from orangecontrib.zhtext.tables.groups import categorical_columns
from orangecontrib.zhtext.tables.history import history
from tests.support.sample_files import analysed, cells, write_csv

ROWS = 40
_RANDOM = random.Random(0)
TEXTS = ["".join(_RANDOM.sample("山水风云花月松竹雨雪江湖春秋", 9)) for _ in range(ROWS)]


@pytest.fixture
def file(tmp_path):
    def file(columns):
        rows = zip(*(islice(cycle(column), ROWS) for column in columns.values()), strict=True)
        return write_csv(tmp_path / "a.csv", [list(columns), *rows])

    return file


REPLIES = [f"尊敬的客人，感谢您第{number}次入住，期待下次再为您服务" for number in range(ROWS)]
CHOICES = ["住宿条件不好（冬天没有暖气）┋食堂的菜太少", "食堂的菜太少┋校车很难等到（周末）"]
CITED = [f"{text}的研究[J].某学报;{text[::-1]}初探[D].某大学" for text in TEXTS]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"商品标题": ["海景大床房含双早"], "评价": TEXTS, "商家回复内容": REPLIES}, ["评价"]),
        ({"甲": REPLIES, "乙": TEXTS}, ["乙"]),
        ({"题目": TEXTS, "关键词": ["山;水"], "相似文献": CITED}, ["题目"]),
        ({"甲": CITED, "乙": TEXTS}, ["乙"]),
        (
            {"1、哪些困扰您？": CHOICES, "2、还想说什么？": [*TEXTS[:9], *["(空)"] * 31]},
            ["2、还想说什么？"],
        ),
        ({"title": ["同一个视频的很长的标题"], "content": TEXTS}, ["content"]),
        ({"正文": TEXTS, "源微博正文": [text * 3 for text in TEXTS]}, ["正文"]),
        (
            {"正文": TEXTS, "标题": [text[:4] for text in TEXTS], "评论": ["7", "12"]},
            ["标题", "正文"],
        ),
        ({"sign": [text * 3 for text in TEXTS], "message": TEXTS}, ["message"]),
        ({"blog.text": TEXTS, "blog.retweeted.text": [text * 3 for text in TEXTS]}, ["blog.text"]),
        ({"留言详情": TEXTS, "答复意见": [text * 4 for text in TEXTS]}, ["留言详情"]),
        (
            {"3、您的学校": TEXTS, "4、其他想说的话": [*TEXTS[:5], *["无"] * 35]},
            ["4、其他想说的话"],
        ),
        ({"短语": ["太好笑了", "前方高能"], "n": ["7", "12"]}, ["短语"]),
    ],
)
def test_the_text_is_the_same_with_and_without_the_mark(file, columns, expected):
    table = read_texts(file(columns))
    assert Tokenize().run(table).columns == expected
    unmarked = Domain([], metas=[StringVariable(name) for name in columns])
    rows = list(zip(*(list(map(str, cells(table, name))) for name in columns), strict=True))
    assert analysed(Table.from_list(unmarked, rows)) == expected


def test_later_steps_follow_the_chosen_text(file):
    table = read_texts(file({"正文": TEXTS, "回复": ["谢谢", "抱歉"]}), text="回复")
    assert cells(Tokenize()(table[:2]), "tokens") == ["谢谢", "抱歉"]
    with pytest.raises(ZhTextError, match="“回信” is not known"):
        read_texts(file({"正文": TEXTS}), text="回信")


def test_the_history_has_every_option_and_no_folder(file):
    (record,) = history(read_texts(file({"正文": TEXTS}), drop_near_copies=True))
    assert set(record.options) == {*Source.__annotations__, *Choices.__annotations__}
    assert (record.options["path"], record.options["text"]) == ("a.csv", ["正文"])


def test_ids_are_no_text(file):
    with pytest.warns(UserWarning, match="There is no text column"):
        table = read_texts(file({"user_id": "1223", "item_id": "4567", "rating": "12345"}))
    with pytest.raises(ZhTextError, match="no text column"):
        Tokenize()(table)


@pytest.mark.parametrize(
    "cell",
    [
        *("(空)", "（跳过）", "无", " 无。", "没有", "此用户未填写评价内容", "此用户没有填写评论!"),
        *("评价方未及时做出评价,系统默认好评!", "您没有填写内容，默认好评", "15天内买家未作出评价"),
    ],
)
def test_non_answers_are_empty_and_counted(file, cell):
    path = file({"text": [cell, "无法登录", "没有热水", "好"]})
    loaded = load(Source(path), Choices())
    assert cells(loaded.table, "text")[:4] == ["", "无法登录", "没有热水", "好"]
    assert loaded.counts["blank_non_answers"] == loaded.counts["drop_empty"] == 10
    assert len(read_texts(path, drop_empty=True)) == 30
    assert cells(read_texts(path, blank_non_answers=False), "text")[0] == cell


@pytest.mark.parametrize(
    "columns",
    [
        {"color": ["#ffffff", "#fe0302"]},
        {"性别": "男女"},
        {"类别": "甲"},
        {"类型": "甲" * 39 + "乙"},
        {"文献类型": "甲乙"},
    ],
)
def test_a_column_that_is_not_plainly_the_target_is_only_a_group(file, columns):
    domain = read_texts(file({"text": TEXTS, **columns})).domain
    assert domain.class_var is None
    assert [column.name for column in categorical_columns(domain)] == list(columns)


@pytest.mark.parametrize(
    "columns",
    [{"author": [f"作者{number}" for number in range(25)]}, {"评分": "5541"}, {"满意度": "12345"}],
)
def test_authors_and_ratings_are_groups(file, columns):
    domain = read_texts(file({"text": TEXTS, **columns})).domain
    assert [column.name for column in categorical_columns(domain)] == list(columns)


def test_a_questionnaires_scales_and_small_counts_stay_features(file):
    assert read_texts(file({"text": TEXTS, "q1": "12345", "q2": "5421"})).X.shape[1] == 2
    assert read_texts(file({"text": TEXTS, "点赞数": "12345"})).X.shape[1] == 1
    table = read_texts(file({"text": TEXTS, "评分": "12345"}), roles={"评分": "feature"})
    assert table.X[:2, 0].tolist() == [1, 2]


def test_codes_are_not_features(file):
    serials = [str(5_000_000_000 + 77 * row) for row in range(ROWS)]
    codes = {name: ["80311", "215000"] for name in ("工号", "邮编", "userId", "uid")}
    columns = {"text": TEXTS, **codes, "x": serials, "年份": ["2020", "2023"], "paid": ["7", "30"]}
    assert [column.name for column in read_texts(file(columns)).domain.attributes] == ["paid"]


@pytest.mark.parametrize(
    ("name", "typed", "shown"),
    [
        ("t", ["2024-01", "2024年11月"], ["2024-01-01", "2024-11-01"]),
        ("t", ["2024.1", "2024.10"], ["2024-01-01", "2024-10-01"]),
        ("t", ["Fri Jan 05 14:30:00 +0800 2024"], ["2024-01-05 14:30:00"]),
        ("t", ["Fri, 05 Jan 2024 14:30:00 GMT"], ["2024-01-05 14:30:00"]),
        ("t", ["2024-01-01T02:00+08:00"], ["2024-01-01 02:00:00"]),
        ("t", ["2024年1月5日 星期五 14时30分"], ["2024-01-05 14:30:00"]),
        ("t", ["Jan 5, 2024", "2024/1/6"], ["2024-01-05", "2024-01-06"]),
        ("send_time", ["1704436200", "1704436200000"], ["2024-01-05 14:30:00"] * 2),
    ],
)
def test_times_are_shown_as_written(file, name, typed, shown):
    table = read_texts(file({"text": TEXTS, name: typed}))
    assert table.domain[name].is_time
    assert cells(table, name)[: len(typed)] == shown


def test_an_impossible_date_keeps_its_column_as_text(file):
    typed = ["2024-02-28", "2024-02-30"]
    assert cells(read_texts(file({"text": TEXTS, "t": typed})), "t")[:2] == typed


def test_copies_are_dropped_though_their_ids_differ(file):
    spam = "关注并转发这条消息，就有机会得到一整年的免费会员资格"
    near = [f"@小王 {spam}！[心] http://a.example/1", spam + "啦", spam + "2024"]
    path = file({"id": map(str, range(ROWS)), "text": [spam, spam, *near, "", "", *TEXTS[7:]]})
    assert len(read_texts(path, drop_duplicates=True)) == ROWS
    assert cells(read_texts(path, drop_repeated_texts=True), "id")[:3] == ["0", "2", "3"]
    assert cells(read_texts(path, drop_near_copies=True), "text") == [spam, "", "", *TEXTS[7:]]


@pytest.mark.parametrize("seed", range(5))
def test_a_changed_character_in_a_long_text_makes_a_near_copy_and_half_a_text_does_not(seed):
    rng, alphabet = random.Random(seed), list(map(chr, range(0x4E00, 0x5000)))
    texts = ["".join(rng.choices(alphabet, k=rng.randint(60, 200))) for _ in range(200)]
    halves = [first[:30] + second[30:60] for first, second in pairwise(texts)]
    changed = [f"{text[:25]}改{text[26:]}" for text in texts]
    found = near_copies([*texts, *halves, *changed], no_progress)
    assert found.tolist() == [False] * 399 + [True] * 200
