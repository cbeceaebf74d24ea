import numpy as np
import pytest

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps.load_texts import SAMPLE, read_texts
from tests.support.sample_files import ROWS, cells, write_csv


@pytest.fixture
def read(tmp_path):
    def read(columns, **options):
        rows = [list(columns), *zip(*columns.values(), strict=True)]
        return read_texts(write_csv(tmp_path / "a.csv", rows), **options)

    return read


def test_sample():
    domain = read_texts(SAMPLE).domain
    assert domain.class_var.name == "类别"
    assert [column.name for column in domain.attributes] == ["点赞", "收藏", "评论"]
    assert all(domain[name].is_string for name in ("标题", "正文", "摘要", "阅读量"))
    assert domain["日期"].is_time


@pytest.mark.parametrize(
    "typed",
    [
        ["NA", "?", ".", "666", "这家店的味道很好"],
        ["110101199003071234", "110101199003071235"],
        ["007", "12", "007"],
        ["1.2万", "800", "1.2万", "暂无"],
        ["12"] * 3000 + ["十二"],
    ],
)
def test_cells_are_kept_as_typed(read, typed):
    table = read({"text": ["天气很好"] * len(typed), "x": typed})
    assert table.domain["x"].is_string
    assert cells(table, "x") == typed


@pytest.mark.parametrize("texts", [["好"], ["好评", "好评"], ["好评"] * 40 + ["差评"] * 20])
def test_few_or_repeated_documents_are_text(read, texts):
    table = read({"留言": texts, "类别": ["甲"] * len(texts)})
    assert table.domain["留言"].is_string
    assert table.domain["类别"].is_discrete


def test_a_second_label_is_neither_target_nor_feature(read):
    table = read({"text": list("甲乙丙丁"), "positive": "0101", "栏目": "东西东西", "n": "3528"})
    assert table.domain.class_var.name == "栏目"
    assert table.domain["positive"].is_discrete
    assert [column.name for column in table.domain.attributes] == ["n"]


def test_numbered_classes_are_in_numeric_order(read):
    table = read({"text": list("甲乙丙"), "label": ["10", "2", " 2"]})
    assert table.domain.class_var.values == ("2", "10")


@pytest.mark.parametrize(
    "labels",
    [
        "2月 9月 10月 12月",
        "Jan Feb Apr Dec",
        "第二章 第九章 第十一章",
        "差评 中评 好评",
        "A2 A10 B1 B2",
        "-2 0.5 2 1,000",
        "200-500元 500-1,000元 1,000-2,000元",
        "三亚 上海 北京",
    ],
)
def test_categories_are_in_their_natural_order(read, labels):
    backwards = labels.split()[::-1]
    table = read({"text": ["好吃"] * len(backwards), "组": backwards}, types={"组": "category"})
    column = table.domain["组"]
    assert column.values == tuple(labels.split())
    assert [column.values[int(code)] for code in table.get_column(column)] == backwards


def test_placeholders_among_numbers_are_missing(read):
    table = read({"text": list("甲乙丙"), "n": ["1.5", "N/A", ""]})
    np.testing.assert_array_equal(cells(table, "n"), [1.5, np.nan, np.nan])


@pytest.mark.parametrize(
    "spelling",
    ["2024-1-5", "2024/1/5", "2024年1月5日", "2024.01.05", "20240105", "5 Jan 2024", "45296"],
)
def test_dates(read, spelling):
    table = read({"text": ["天气很好"], "日期": [spelling]})
    assert cells(table, "日期") == ["2024-01-05"]


def test_times(read):
    typed = ["2024-01-05 14:30", "2024年1月5日 下午2:30", "2024-01-05T14:30:00+08:00"]
    assert cells(read({"text": list("甲乙丙"), "t": typed}), "t") == ["2024-01-05 14:30:00"] * 3


def test_day_and_month_are_never_guessed(read):
    columns = {"text": list("甲乙"), "t": ["01/02/2024", "03/02/2024"]}
    with pytest.warns(UserWarning, match="day and month"):
        assert cells(read(columns), "t") == columns["t"]
    assert cells(read(columns, date_order="month-first"), "t")[0] == "2024-01-02"
    columns["t"][1] = "25/02/2024"
    assert cells(read(columns), "t")[0] == "2024-02-01"


def test_chosen_types_and_roles(read):
    columns = {"text": list("甲乙"), "label": "ab", "who": "王李", "n": ["1万", "?"], "x": "12"}
    table = read(columns, types={"n": "number"}, roles={"who": "target", "x": "skip"})
    assert table.domain.class_var.values == ("李", "王")
    assert table.domain["label"] in table.domain.metas
    assert "x" not in table.domain
    assert table.X[0, 0] == 10_000


@pytest.mark.parametrize(
    "options",
    [{"types": {"txet": "text"}}, {"roles": {"text": "boss"}}, {"date_order": "dmy"}],
)
def test_misspelt_options_are_refused(read, options):
    with pytest.raises(ZhTextError, match="is not known"):
        read({"text": ["天气很好"]}, **options)


def test_rows_are_dropped_only_on_request(tmp_path):
    path = write_csv(tmp_path / "a.csv", [*ROWS, ROWS[1], [ROWS[1][0], "财经"], [" ", "体育"]])
    assert len(read_texts(path)) == 7
    assert cells(read_texts(path, drop_duplicates=True), "label")[4:] == ["财经", "体育"]
    assert cells(read_texts(path, drop_empty=True), "label")[4:] == ["体育", "财经"]
