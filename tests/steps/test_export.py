import csv

import numpy as np
import openpyxl
import pytest
import scipy.sparse as sp
from Orange.data import Table

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import Cancelled
from orangecontrib.zhtext.steps import export
from orangecontrib.zhtext.steps.export import nonzero_cells, write_table
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.tables.building import rebuild
from tests.support.weights_data import number_table, tokens_table


@pytest.fixture
def matrix():
    return TfIdf("counts")(tokens_table(["=1+1 猫 猫", "-5"], ["甲", "@乙"]))


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_csv_has_a_byte_order_mark_and_no_formula(matrix, tmp_path):
    write_table(matrix, path := tmp_path / "矩阵.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert csv_rows(path) == [
        ["tokens", "label", "-5", "'=1+1", "猫"],
        ["'=1+1 猫 猫", "甲", "0", "1", "2"],
        ["-5", "'@乙", "1", "0", "0"],
    ]


def test_excel_has_texts_as_text_and_numbers_as_numbers(matrix, tmp_path):
    write_table(matrix, path := tmp_path / "matrix.XLSX")
    header, first, _second = openpyxl.load_workbook(path).active.rows
    assert [cell.value for cell in first] == ["=1+1 猫 猫", "甲", 0, 1, 2]
    assert (header[3].value, header[3].data_type, first[0].data_type) == ("=1+1", "s", "s")


def test_a_large_matrix_goes_to_excel_without_zeros(matrix, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MOST_ZEROS", 5)
    assert "Zeros" in write_table(matrix, path := tmp_path / "matrix.xlsx").notes[0]
    assert list(openpyxl.load_workbook(path).active.values)[1][2:] == (None, 1, 2)


def test_sparse_and_dense_give_the_same_labels_and_gaps(tmp_path):
    data = Table("heart_disease")
    write_table(data, tmp_path / "dense.csv")
    write_table(rebuild(data, data.domain.attributes, sp.csr_matrix(data.X)), tmp_path / "s.csv")
    rows = csv_rows(tmp_path / "dense.csv")
    assert rows == csv_rows(tmp_path / "s.csv")
    assert rows[1][1:4] == ["63", "male", "typical ang"]
    assert sum(row.count("") for row in rows) == np.isnan(data.X).sum()


def test_list_of_nonzero_cells(matrix):
    cells = nonzero_cells(matrix)
    assert cells.metas[:, 0].tolist() == ["=1+1", "猫", "-5"]
    assert cells.X.tolist() == [[1, 1], [1, 2], [2, 1]]


@pytest.mark.parametrize("name", ["old.csv", "old.xlsx"])
def test_cancelling_leaves_the_old_file(matrix, tmp_path, name):
    def cancel(done, status=""):
        raise Cancelled

    (path := tmp_path / name).write_text("old")
    with pytest.raises(Cancelled):
        write_table(matrix, path, cancel)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize(
    ("name", "message"), [("a.doc", ".xlsx"), ("no/a.csv", "another folder"), ("a.xlsx", "as CSV")]
)
def test_refusals(tmp_path, name, message):
    with pytest.raises(ZhTextError, match=message):
        write_table(number_table(sp.csr_matrix((1, 16_385))), tmp_path / name)
