import gzip
import random
import zipfile

import docx
import openpyxl
import pytest

from orangecontrib.zhtext.core.reading import limits
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps.load_texts import read_texts
from tests.support.sample_files import ROWS, cells, write, write_csv, write_workbook

NOISE = random.Random(0).randbytes(3000)
ENCRYPTED = b"\xd0\xcf\x11\xe0" + NOISE + "EncryptedPackage".encode("utf-16-le")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.txt", "\ufeff \n\n", "empty"),
        ("a.xlsx", "", "empty"),
        ("a.csv", ",,\n,,\n", "empty"),
        ("a.json", "[]", "empty"),
        ("a.csv", "text,label\n", "empty below its header"),
        ("a.csv", NOISE, "binary"),
        ("a.txt", "天气很好\n心情不错".encode().replace(b"\xa4", b""), "damaged"),
        ("a.xlsx", NOISE, "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + NOISE, "damaged"),
        ("a.docx", b"PK\x03\x04" + NOISE, "damaged"),
        ("a.csv", gzip.compress(b"text"), "archive"),
        ("a.txt", b"%PDF-1.7", "PDF"),
        ("a.xlsx", "text,label\n好,甲\n", r"end in \.csv"),
        ("a.xls", "<html><table>", "web page"),
        ("a.csv", '{"text": "好", "n": 1}\n', r"end in \.jsonl"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + NOISE, r"save it as \.docx"),
        ("a.doc", "<html>", r"save it as \.docx"),
        ("a.xlsx", ENCRYPTED, "has a password"),
        ("a.docx", ENCRYPTED, "has a password"),
        ("a.caj", "CAJ", "as a PDF"),
        ("a.pdf", b"%PDF-1.7" + NOISE, "damaged"),
        ("a.pdf", "", "empty"),
        ("a.html", "<html><script>var a</script>", "empty"),
        ("a.html", "<div>" * 3000, "nested too deeply"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.jsonl", '{"text": "好"}\n{"text": \n{"text": "差"}\n', "Line 2"),
        ("a.csv", "id,正文\n1,好吃,北京\n2,难吃,上海\n", "header is too short"),
        ("a.sav", "text", "cannot be read"),
        ("a.jsonl", '{"text": "好"}\n{"text": \n', "Line 2"),
        ("a.csv", 'text,label\n"好",甲\n"很好,乙\n差,甲\n', "Row 3 has a quotation mark"),
        ("a.csv", "text,label\n好,甲\n好,很好,乙\n", "Row 3 has 3 cells"),
    ],
    ids=lambda value: "long" if len(value) > 60 else None,
)
def test_the_message_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(ZhTextError, match=cause):
        read_texts(write(tmp_path / name, content))


def test_missing_file_folder_sheet_and_row(tmp_path):
    with pytest.raises(ZhTextError, match="no file or folder"):
        read_texts(tmp_path / "a.csv")
    with pytest.raises(ZhTextError, match="folder has no"):
        read_texts(tmp_path)
    path = write_workbook(tmp_path / "a.xlsx", news=ROWS)
    with pytest.raises(ZhTextError, match="these: news"):
        read_texts(path, sheet="old")
    with pytest.raises(ZhTextError, match="no row 9"):
        read_texts(path, header_row=9)


def test_wrong_encoding(tmp_path):
    with pytest.raises(ZhTextError, match="Line 2 is not valid UTF-8"):
        read_texts(write_csv(tmp_path / "a.csv", encoding="gbk"), encoding="utf-8")


def test_workbook_named_csv(tmp_path):
    with pytest.raises(ZhTextError, match="Excel workbook"):
        read_texts(write_workbook(tmp_path / "a.csv", news=ROWS))


@pytest.mark.parametrize("suffix", [".xlsx", ".docx"])
def test_damage_anywhere_gives_a_table_or_a_message(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    if suffix == ".xlsx":
        write_workbook(path, news=ROWS)
    else:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
            package.writestr("word/document.xml", "<d><p><t>天气很好</t></p></d>")
    whole, refused = path.read_bytes(), 0
    for position in range(0, len(whole), len(whole) // 100):
        try:
            read_texts(write(path, whole[:position] + b"\xff\xff" + whole[position + 2 :]))
        except ZhTextError:
            refused += 1
    assert refused > 10


def test_file_size_limit(tmp_path):
    with (path := tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    for source in (path, tmp_path):
        with pytest.raises(ZhTextError, match="limit is 500 MB"):
            read_texts(source)


def test_unpacked_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(ZhTextError, match="unpacks"):
        read_texts(write_workbook(tmp_path / "a.xlsx", news=ROWS))


@pytest.mark.parametrize("corner", ["XFD1048576", "Z900000"])
def test_a_stray_cell_is_refused_before_memory_is_allotted(tmp_path, corner):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active[corner] = "text"
    workbook.save(tmp_path / "a.xlsx")
    with pytest.raises(ZhTextError, match="stray cells"):
        read_texts(tmp_path / "a.xlsx")


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".docx"])
def test_document_length_limit(tmp_path, monkeypatch, suffix):
    text, path = "图书馆开放" * 1_000_000, tmp_path / f"a{suffix}"
    if suffix == ".docx":
        document = docx.Document()
        document.add_paragraph().add_run()._r.add_t(text)
        document.save(path)
    else:
        write(path, text if suffix == ".txt" else f"text,label\n{text},甲\n")
    assert cells(read_texts(path), "text") == [text]
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", len(text) - 1)
    with pytest.raises(ZhTextError, match="longer than the limit"):
        read_texts(path)
