import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import DiscreteVariable, Domain, Table

from orangecontrib.zhtext.core.reading.cells.amounts import amount
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.saved import restore
from orangecontrib.zhtext.steps.load_texts import read_texts
from orangecontrib.zhtext.steps.text_to_numbers import TextToNumbers
from tests.support.contract import StepContract
from tests.support.sample_files import cells, write_csv
from tests.support.tables import dense, text_table

AMOUNTS = {
    "1.2万": 12_000,
    "3亿": 300_000_000,
    "1.5w": 15_000,
    "2.5M": 2_500_000,
    "800": 800,
    "1,024": 1024,
    "１２": 12,
    "10万+": 100_000,
    "3萬": 30_000,
    "35%": 0.35,
    "1.1万": 11_000,
    "2千万": 20_000_000,
    "1亿2000万": 120_000_000,
    "1万2": 12_000,
    "-3.2 k": -3200,
    "¥1，200元": 1200,
}


class TestTextToNumbers(StepContract):
    @pytest.fixture
    def step(self):
        return TextToNumbers(lengths=["阅读量"])

    @pytest.fixture
    def data(self):
        return text_table([*AMOUNTS, "暂无", ""], ["甲", "乙"] * 9, column="阅读量")

    def test_values(self, step, data):
        result = step.run(data)
        expected = [*AMOUNTS.values(), np.nan, np.nan]
        np.testing.assert_array_equal(result.table.X[:, 0], expected)
        assert cells(result.table, "阅读量 length")[:2] == [4, 2]
        assert result.unread == [("阅读量", "暂无", 1)]
        assert "暂无" in result.remarks.notes[0]

    @pytest.mark.parametrize(
        ("typed", "expected"), [(["2万", "5"], [20_000, 5]), (["800", "0.5"], [800, 0.5])]
    )
    def test_a_new_file_may_type_the_column_otherwise(self, step, data, tmp_path, typed, expected):
        rows = [["text", "阅读量"], *(["天气很好", cell] for cell in typed)]
        new = read_texts(write_csv(tmp_path / "new.csv", rows))
        assert cells(new.transform(step(data).domain), "阅读量") == expected

    def test_a_new_file_may_lack_the_column(self, data, tmp_path):
        new = read_texts(write_csv(tmp_path / "new.csv", [["正文"], ["天气很好"]]))
        converted = new.transform(TextToNumbers(lengths=["阅读量"])(data).domain)
        assert np.isnan([converted.get_column(name) for name in ("阅读量", "阅读量 length")]).all()


@pytest.mark.parametrize("cell", ["5G", "3,5", "1-2万", "1万2万", "万", "inf", "1.2.3", "12 3"])
def test_what_is_no_amount(cell):
    assert math.isnan(amount(cell))


@settings(derandomize=True)
@given(st.integers(0, 10**12))
def test_spellings_of_a_number_agree(number):
    assert amount(f"{number:,}") == amount(f"{number // 10**4}.{number % 10**4:04}万") == number


@pytest.mark.parametrize(
    "typed", [["007", "12"], ["110101199003071234"], ["666", "666", "666", "好吃", "太贵了"]]
)
def test_codes_and_comments_are_left_alone(typed):
    assert cells(TextToNumbers()(text_table(typed, column="x")), "x") == typed


@pytest.mark.parametrize("sparse", [False, True])
def test_categories_convert_by_label_unless_they_are_class_numbers(sparse):
    domain = Domain([DiscreteVariable("a", ["1万", "5"]), DiscreteVariable("b", ["0", "1"])])
    data = Table.from_numpy(domain, np.array([[1.0, 1], [0, 0]]))
    result = TextToNumbers()(data.to_sparse() if sparse else data)
    assert result.domain["b"].is_discrete
    assert dense(result.X).tolist() == [[1, 5], [0, 10_000]]


def test_a_lost_cell_is_a_warning():
    with pytest.warns(UserWarning, match="很多"):
        TextToNumbers()(text_table(["1万", "2万", "很多"], column="x"))


def test_a_small_m_is_a_million_only_on_request():
    data = text_table(["100m", "2.5m"], column="x")
    assert cells(TextToNumbers()(data), "x") == ["100m", "2.5m"]
    converted = TextToNumbers(m_is_million=True)(data)
    assert cells(converted, "x") == [1e8, 2.5e6]
    assert cells(text_table(["3m"], column="x").transform(converted.domain), "x") == [3e6]


def test_what_was_saved_earlier_still_reads_a_small_m_as_a_million():
    source = text_table(["100m"], column="x")
    assert restore("_Amounts", 1, {"source": source.domain})(source).tolist() == [[1e8]]
    assert restore("TextToNumbers", 1, {"columns": None, "lengths": ()}).m_is_million


def test_unknown_column():
    with pytest.raises(ZhTextError, match="no column"):
        TextToNumbers(["views"])(text_table(["1万"]))
