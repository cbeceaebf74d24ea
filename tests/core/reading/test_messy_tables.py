import json

import openpyxl
import pytest

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps.load_texts import Choices, Source, load, read_texts
from tests.support.sample_files import ROWS, TEXTS, cells, write, write_csv, write_workbook

REVIEWS = [f"第{number}次来，{'汤很鲜' if number % 2 else '等位太久'}" for number in range(12)]
LABELS = ["甲", "乙"] * 6


def lines(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def remarks(path):
    found = load(Source(path), Choices()).remarks
    return " ".join(found.notes + found.warnings)


@pytest.mark.parametrize("closing", [3, 4, 9, None])
@pytest.mark.parametrize("order", [1, -1])
def test_stray_quotation_marks_swallow_no_row(tmp_path, closing, order):
    texts = [*REVIEWS[:2], '"真不错', *REVIEWS[3:]]
    if closing:
        texts[closing] = '盘子有12"'
    rows = [row[::order] for row in [("评论", "类别"), *zip(texts, LABELS, strict=True)]]
    table = read_texts(path := write(tmp_path / "a.csv", lines(*rows)))
    assert (cells(table, "评论"), cells(table, "类别")) == (texts, LABELS)
    assert "line 4" in remarks(path)


def test_a_quoted_text_with_a_comma_in_each_line_stays_whole(tmp_path):
    texts = [*REVIEWS[1:], "先说优点,量大\n再说缺点,太咸\n服务还行,上菜快\n环境一般,有点吵\n就这些"]
    path = write_csv(tmp_path / "a.csv", [("评论", "类别"), *zip(texts, LABELS, strict=True)])
    assert cells(read_texts(path), "评论") == texts


def test_stray_quotation_marks_in_a_single_column(tmp_path):
    texts = [*REVIEWS[:6], '"真不错', *REVIEWS[6:], '盘子有12"']
    path = write(tmp_path / "a.csv", "\n".join(["评论", *texts]))
    with pytest.warns(UserWarning, match="choose the comma"):
        assert cells(read_texts(path), "评论") == texts
    assert len(read_texts(path, separator=",")) == 7


@pytest.mark.parametrize("first", ["很好吃", "没有意见", "好评", "为什么这么贵？", "666"])
def test_a_short_first_document_is_no_header(tmp_path, first):
    path = write(tmp_path / "a.csv", "\n".join([first, *REVIEWS]))
    assert len(read_texts(path)) == 13
    assert "first row is read as data" in remarks(path)


@pytest.mark.parametrize("name", ["评论", "微博正文", "weibo_body", "7、您还想说什么？"])
def test_a_single_column_with_a_name(tmp_path, name):
    assert (
        cells(read_texts(write(tmp_path / "a.csv", "\n".join([name, *REVIEWS]))), name) == REVIEWS
    )


def test_a_crawler_appends_its_header_and_mark(tmp_path):
    run = "\ufeff" + lines(("类别", "正文"), *zip(LABELS[:4], REVIEWS, strict=False))
    table = read_texts(write(tmp_path / "a.csv", run + run + "\ufeff甲,还行\n"))
    assert cells(table, "正文") == [*REVIEWS[:4], *REVIEWS[:4], "还行"]
    assert len(table.domain.class_var.values) == 2


def test_a_later_run_with_other_columns_goes_by_name(tmp_path):
    first = lines(("id", "正文", "点赞"), (1, REVIEWS[0], 7), (2, REVIEWS[1], 8))
    second = lines(("id", "城市", "正文", "点赞"), (3, "苏州", REVIEWS[2], 9))
    table = read_texts(write(tmp_path / "a.csv", f"\ufeff{first}\ufeff{second}"))
    assert (cells(table, "正文"), cells(table, "点赞")) == (REVIEWS[:3], [7, 8, 9])
    assert cells(table, "城市") == ["", "", "苏州"]


def test_units_totals_and_signatures_are_left_out_and_named(tmp_path):
    body = [(number, text, 2 * number) for number, text in enumerate(REVIEWS)]
    foot = [("", "合计", 132), ("数据来源：问卷",)]
    content = lines(("序号", "评论", "消费"), ("", "", "（元）"), *body, *foot)
    with pytest.warns(UserWarning, match="row 2 “（元）”, row 15 “合计 132”, row 16 “数据来源"):
        table = read_texts(write(tmp_path / "a.csv", content))
    assert cells(table, "评论") == REVIEWS
    assert table.domain["消费"].is_continuous


RECORDS = [{"content": text, "stars": 3} for text in REVIEWS]


@pytest.mark.parametrize(
    "value",
    [
        {"code": 0, "msg": "请求成功", "comments": RECORDS},
        {"data": {"total": 12, "tags": [{"name": "热门"}], "list": RECORDS}},
        [{"page": 1, "list": RECORDS[:5]}, {"page": 2, "list": RECORDS[5:]}],
        [RECORDS[:5], RECORDS[5:]],
        {"data": {f"c{number}": record for number, record in enumerate(RECORDS)}},
        {"东店": RECORDS[:5], "西店": RECORDS[5:]},
        {"content": REVIEWS, "stars": [3] * 12},
        {"content": dict(enumerate(REVIEWS)), "stars": dict.fromkeys(range(12), 3)},
        {"columns": ["content"], "index": list(range(12)), "data": list(zip(REVIEWS))},
        [["content", "stars"], *([text, 3] for text in REVIEWS)],
        [record | {"replies": [{"content": "谢谢，欢迎再来" * 9}]} for record in RECORDS],
    ],
    ids=range(11),
)
@pytest.mark.parametrize("indent", [None, 2])
def test_json_however_it_is_wrapped_or_keyed(tmp_path, value, indent):
    path = write(tmp_path / "a.json", json.dumps(value, indent=indent, ensure_ascii=False))
    assert cells(read_texts(path), "content") == REVIEWS


@pytest.mark.parametrize(
    "value",
    [REVIEWS, {"data": REVIEWS}, dict(enumerate(REVIEWS)), {"好": REVIEWS[:1], "差": REVIEWS[1:]}],
)
def test_json_of_bare_texts(tmp_path, value):
    assert cells(read_texts(write(tmp_path / "a.json", json.dumps(value))), "text") == REVIEWS


@pytest.mark.parametrize("form", ["{}\n", "{}", "{},\n", "fetchJSON_98({});\n"])
def test_pages_of_json_one_after_another(tmp_path, form):
    pages = [{"shop": "东店", "comments": RECORDS[:5]}, {"shop": "西店", "comments": RECORDS[5:]}]
    content = "".join(form.format(json.dumps(page)) for page in pages)
    table = read_texts(write(tmp_path / "a.json", content))
    assert cells(table, "content") == REVIEWS
    assert cells(table, "shop") == ["东店"] * 5 + ["西店"] * 7


def test_pages_of_json_whose_texts_have_an_unusual_name(tmp_path):
    pages = [{"page": n, "list": [{"原话": text} for text in REVIEWS[n : n + 6]]} for n in (0, 6)]
    assert cells(read_texts(write(tmp_path / "a.json", json.dumps(pages))), "原话") == REVIEWS


def test_one_record_with_tags_is_one_row(tmp_path):
    record = {"原话": TEXTS[0], "tags": ["体育", "比赛"]}
    assert cells(read_texts(write(tmp_path / "a.json", json.dumps(record))), "原话") == TEXTS[:1]


def test_a_second_list_of_texts_in_json_is_named(tmp_path):
    path = write(tmp_path / "a.json", json.dumps({"n": 1, "hot": RECORDS[:2], "all": RECORDS}))
    with pytest.warns(UserWarning, match="left out: hot"):
        assert len(read_texts(path)) == 12


def test_a_web_table_named_xls(tmp_path):
    content = (
        "<table><tr><th>text<th>label<th>n</tr>"
        "<tr><td>鱼&amp;虾<br>都新鲜<td rowspan=2>甲<td>7<tr><td><b>太</b>咸<td>8</table></html>"
        "<html><table><tr><th>text<th>label<th>n<tr><td colspan=2>一般<td>9</table>"
    )
    table = read_texts(write(tmp_path / "a.xls", content, "gbk"))
    assert cells(table, "text") == ["鱼&虾\n都新鲜", "太咸", "一般"]
    assert (cells(table, "label"), cells(table, "n")) == (["甲", "甲", "?"], [7, 8, 9])


def test_excels_xml_named_xls(tmp_path):
    content = (
        '<?xml version="1.0"?><Workbook><Worksheet><Table>'
        "<Row><Cell><Data>id</Data></Cell><Cell><Data>text</Data></Cell></Row>"
        '<Row><Cell ss:Index="2"><Data>汤很鲜</Data></Cell></Row></Table></Worksheet></Workbook>'
    )
    assert cells(read_texts(write(tmp_path / "a.xls", content)), "text") == ["汤很鲜"]


@pytest.mark.parametrize(
    ("encoding", "separator"), [("gbk", "\t"), ("utf-16", "\t"), ("utf-8", ",")]
)
def test_plain_text_named_xls(tmp_path, encoding, separator):
    path = write_csv(tmp_path / "a.xls", ROWS, encoding, delimiter=separator)
    assert cells(read_texts(path), "text") == TEXTS


def changed_workbook(path, change):
    sheets = {"旧": [["text"], *zip(REVIEWS * 2)], "新": [["text"], *zip(REVIEWS)]}
    workbook = openpyxl.load_workbook(write_workbook(path, **sheets))
    change(workbook)
    workbook.save(path)
    return path


def test_the_active_sheet_is_read(tmp_path):
    path = changed_workbook(tmp_path / "a.xlsx", lambda book: setattr(book, "active", 1))
    assert cells(read_texts(path), "text") == REVIEWS


def test_an_active_cover_gives_way_to_the_data(tmp_path):
    cover = [["项目", "问卷"], ["日期", "三月"], ["人数", "十二"]]
    path = write_workbook(tmp_path / "a.xlsx", 封面=cover, 数据=[["text"], *zip(REVIEWS)])
    assert cells(read_texts(path), "text") == REVIEWS


def test_a_hidden_sheet_is_read_only_on_request(tmp_path):
    def hide(book):
        book["旧"].sheet_state = "hidden"
        book["新"].delete_rows(1, 13)

    path = changed_workbook(tmp_path / "a.xlsx", hide)
    with pytest.raises(ZhTextError, match="sheet is empty"):
        read_texts(path)
    assert len(read_texts(path, sheet="旧")) == 24


def test_hidden_rows_are_read_and_mentioned(tmp_path):
    path = changed_workbook(
        tmp_path / "a.xlsx", lambda book: book["旧"].row_dimensions.group(3, 5, hidden=True)
    )
    with pytest.warns(UserWarning, match="hidden or filtered out in Excel are read too: 3"):
        assert len(read_texts(path)) == 24
