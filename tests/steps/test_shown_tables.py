import csv
import io

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from orangecontrib.zhtext.steps import ZhTextError
from orangecontrib.zhtext.steps.export import Share
from orangecontrib.zhtext.steps.shown_tables import copied, save_columns
from tests.support.full_disk import full_disk

COLUMNS = {
    "=词": ["=1+1", "007", "<b>早\t餐</b>\n好"],
    "次数": np.array([12345, 2, 3]),
    "占比": [Share(0.125), Share(1), Share("nan")],
    "F": np.array([1 / 3, np.nan, np.inf]),
}


def test_a_workbook_has_one_header_row_and_cells_of_the_right_kind(tmp_path):
    save_columns(COLUMNS, [1, 0, 2], tmp_path / "表.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "表.xlsx").active
    assert list(sheet.values) == [
        tuple(COLUMNS),
        ("007", 2, 1, None),
        ("=1+1", 12345, 0.125, 1 / 3),
        ("<b>早\t餐</b>\n好", 3, None, "inf"),
    ]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert sheet["C3"].number_format == "0.0%"


def test_a_full_disk_spares_the_old_workbook(tmp_path):
    (old := tmp_path / "old.xlsx").write_text("good")
    with full_disk("xlsx"), pytest.raises(ZhTextError, match="No space left"):
        save_columns(COLUMNS, [0], old)
    assert old.read_text() == "good"


def test_copied_numbers_are_plain_and_copied_text_is_no_formula():
    plain, marked = copied(COLUMNS, [0])
    assert plain == "'=词\t次数\t占比\tF\r\n'=1+1\t12345\t12.5%\t0.3333\r\n"
    cells = html.fromstring(marked).findall(".//td")
    assert [cell.text for cell in cells] == ["=1+1", "12345", "12.5%", "0.3333"]
    assert ["\\@" in cell.get("style", "") for cell in cells] == [True, False, False, False]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("早a1=+-@\"'<>&\t\n\r ", max_size=8), min_size=1, max_size=4))
def test_no_text_breaks_out_of_its_cell(texts):
    plain, marked = copied({"text": texts, "n": range(len(texts))}, range(len(texts)))
    rows = list(csv.reader(io.StringIO(plain, newline=""), delimiter="\t"))[1:]
    assert [number for _text, number in rows] == list(map(str, range(len(texts))))
    for (text, _number), original in zip(rows, texts, strict=True):
        assert text in (original, "'" + original)
        assert not text.lstrip().startswith(("=", "@"))
    assert len(html.fromstring(marked).findall(".//td")) == 2 * len(texts)


def test_a_huge_table_is_not_copied():
    with pytest.raises(ZhTextError, match="save it"):
        copied({"n": range(10**6)}, range(10**6))
