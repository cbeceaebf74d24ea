import datetime
import json

import docx
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.steps.load_texts import read_texts
from tests.support.sample_files import ROWS, TEXTS, cells, write, write_csv, write_workbook


def assert_is_the_table(table):
    assert cells(table, "text") == TEXTS
    assert table.domain.class_var.name == "label"
    assert cells(table, "label") == ["体育", "财经", "体育", "财经"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", ",\t;")
def test_every_encoding_and_separator_gives_the_same_table(tmp_path, encoding, separator):
    path = write_csv(tmp_path / "a.csv", ROWS, encoding, delimiter=separator)
    assert_is_the_table(read_texts(path))


def test_big5(tmp_path):
    texts = ["經濟發展與環境保護", "圖書館週末開放"]
    path = write_csv(tmp_path / "a.csv", [["內容"], *zip(texts)], "big5")
    assert cells(read_texts(path), "內容") == texts


def test_excels_unicode_text_is_a_table(tmp_path):
    assert_is_the_table(read_texts(write_csv(tmp_path / "a.txt", ROWS, "utf-16", delimiter="\t")))


@pytest.mark.parametrize(
    "rows",
    [
        [["新闻分类"], [], *ROWS],
        [["导出结果", ""], *ROWS],
        [["sep=", ""], *ROWS],
        [["```csv"], *ROWS, ["```"]],
        [*ROWS[:3], ["", ""], *ROWS[3:], [], ["", ""]],
        [*ROWS[:3], ROWS[0], *ROWS[3:]],
        [[*row, ""] for row in ROWS],
        [ROWS[0], ["string", "体育 财经"], ["meta", "class"], *ROWS[1:]],
        ROWS[1:],
    ],
    ids=["title", "padded", "sep", "fence", "gaps", "joined", "commas", "orange", "no header"],
)
def test_clutter_around_a_table(tmp_path, rows):
    assert_is_the_table(read_texts(write_csv(tmp_path / "a.csv", rows)))


@pytest.mark.parametrize(
    "header", [["customer_review_text", "shop"], ["您对本课程的教学有什么意见和建议", "班级"]]
)
def test_long_names_are_still_a_header(tmp_path, header):
    assert cells(read_texts(write_csv(tmp_path / "a.csv", [header, *ROWS[1:]])), header[0]) == TEXTS


def test_repeated_and_missing_names(tmp_path):
    table = read_texts(write(tmp_path / "a.csv", ",text,text\n甲,天气很好,心情不错\n"))
    assert [column.name for column in table.domain.metas] == ["column 1", "text", "text (2)"]


def test_stray_quotation_marks_between_tabs_swallow_no_row(tmp_path):
    texts = ['"好东西', "很一般", '屏幕有15"']
    content = "text\tlabel\n" + "".join(f"{text}\ta\n" for text in texts)
    assert cells(read_texts(write(tmp_path / "a.tsv", content)), "text") == texts


def test_a_single_column_keeps_its_commas(tmp_path):
    path = write(tmp_path / "a.csv", 'text\n好,很好\n"差,很差"\n行,还行\n')
    assert cells(read_texts(path), "text") == ["好,很好", "差,很差", "行,还行"]


def test_a_short_last_row_is_kept_and_named(tmp_path):
    with pytest.warns(UserWarning, match="too few cells"):
        assert len(read_texts(write(tmp_path / "a.csv", "text,n\n天气很好,4\n半行\n"))) == 2


def test_options_override_what_is_found(tmp_path):
    path = write(tmp_path / "a.txt", "x\nnom prix\ncafé 2\n", "cp1252")
    table = read_texts(path, encoding="cp1252", separator=" ", header_row=2)
    assert (cells(table, "nom"), cells(table, "prix")) == (["café"], [2])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_line_is_a_document(tmp_path, ending):
    lines = ["第一行,有逗号", '"第二行,也有', "\t第三行,\x0c还有\u2028一半"]
    path = write(tmp_path / "a.txt", ending.join([*lines, "", ""]), "gb18030")
    assert cells(read_texts(path), "text") == lines


def test_workbook_with_a_title_and_several_sheets(tmp_path):
    path = write_workbook(
        tmp_path / "a.xlsx",
        cover=[["说明"]],
        news=[["2024年新闻"], [], *ROWS],
        more=[["text", "day", "n"], ["另一张表", datetime.date(2024, 1, 5), 666]],
    )
    assert_is_the_table(read_texts(path))
    assert_is_the_table(read_texts(path, header_row=3))
    more = read_texts(path, sheet="more")
    assert (cells(more, "day"), cells(more, "n")) == (["2024-01-05"], [666])


def test_a_merged_label_belongs_to_all_its_rows_wherever_the_table_starts(tmp_path):
    rows = [[], [], [None, "text", "label"], [None, "进球了", "体育"], [None, "又进球了"]]
    path = write_workbook(tmp_path / "a.xlsx", merged=["C4:C5"], news=rows)
    assert cells(read_texts(path, header_row=3), "label") == ["体育", "体育"]


def test_formatting_far_from_the_data_is_harmless(tmp_path):
    workbook = openpyxl.load_workbook(path := write_workbook(tmp_path / "a.xlsx", news=ROWS))
    workbook.active["ZZ50000"].number_format = "0.00"
    workbook.save(path)
    assert_is_the_table(read_texts(path))


@pytest.mark.parametrize("as_list", [False, True])
def test_json(tmp_path, as_list):
    records = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
    records[1]["user"] = {"id": 110101199003071234, "tags": ["甲", "乙"]}
    content = json.dumps(records, indent=1) if as_list else "\n".join(map(json.dumps, records))
    table = read_texts(write(tmp_path / "a.jsonl", content))
    assert_is_the_table(table)
    assert cells(table, "user.id") == ["", "110101199003071234", "", ""]
    assert cells(table, "user.tags")[1] == "甲 乙"


def test_folders_are_classes(tmp_path):
    write(tmp_path / "语料/体育/10.txt", TEXTS[2], "utf-16")
    write(tmp_path / "语料/体育/2.txt", TEXTS[0], "gbk")
    write(tmp_path / "语料/财经/1.TXT", TEXTS[1].replace("\n", "\r\n"), "utf-8-sig")
    write(tmp_path / "语料/财经/~$2.docx", b"\0lock")
    write(tmp_path / "__MACOSX/语料/._1.txt", b"\0")
    document = docx.Document()
    document.add_paragraph("企业利润")
    document.add_table(1, 1).cell(0, 0).text = "增长"
    document.save(tmp_path / "语料/财经/2.docx")
    table = read_texts(tmp_path)
    assert cells(table, "text") == [TEXTS[0], TEXTS[2], TEXTS[1], "企业利润\n增长"]
    assert cells(table, table.domain.class_var) == ["体育", "体育", "财经", "财经"]
    assert cells(table, "file")[0] == "语料/体育/2.txt"


def test_a_folder_names_the_files_that_it_could_not_read(tmp_path):
    write(tmp_path / "a.txt", TEXTS[0])
    write(tmp_path / "b.docx", b"PK\x03\x04cut")
    write(tmp_path / "c.doc", b"old")
    with pytest.warns(UserWarning) as caught:
        assert cells(read_texts(tmp_path), "text") == [TEXTS[0], ""]
    messages = " ".join(str(warning.message) for warning in caught)
    assert "b.docx: The file is damaged" in messages
    assert "c.doc" in messages


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text('好,;|\t"\n a1', max_size=8), min_size=1), st.sampled_from(",;"))
def test_what_a_program_wrote_is_read_back(tmp_path, texts, separator):
    rows = [["text", "label"], *([text, "甲"] for text in texts)]
    path = write_csv(tmp_path / "a.csv", rows, delimiter=separator)
    assert cells(read_texts(path), "text") == texts
