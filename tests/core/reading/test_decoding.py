import pytest

from orangecontrib.zhtext.core.reading.decoding import decode
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps.load_texts import read_texts
from tests.support.sample_files import TEXTS, cells, write

LINES = [TEXTS[0], TEXTS[2], TEXTS[3]] * 10


def test_windows_big5_has_a_euro_sign_and_more_characters():
    text = "名稱,說明\n車站,車站裏的便當很有名，一份三€\n公園,湖邊的恒溫泳池全年開放\n"
    assert decode(text.encode("cp950")).text == text


def test_windows_gbk_has_a_euro_sign():
    decoded = decode("\n".join(LINES).encode("gbk") + b"\x80\n")
    assert decoded.text == "\n".join(LINES) + "€\n"
    assert not decoded.remarks.warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk"])
@pytest.mark.parametrize("chosen", [False, True])
def test_a_cut_character_costs_itself_and_its_line_is_named(tmp_path, encoding, chosen):
    content = "\n".join(LINES[:7]).encode(encoding)[:-1]
    content += "\n".join(["", *LINES[7:]]).encode(encoding.removesuffix("-sig"))
    with pytest.warns(UserWarning, match="1, the first in line 7"):
        table = read_texts(
            write(tmp_path / "a.txt", content), encoding=encoding if chosen else None
        )
    assert cells(table, "text") == [*LINES[:6], LINES[6][:-1] + "\ufffd", *LINES[7:]]


@pytest.mark.parametrize("text", ["牛油化开后放入葱", "好好好好好好好好"])
def test_a_few_characters_are_gbk(tmp_path, text):
    write(tmp_path / "1.txt", TEXTS[0], "gbk")
    write(tmp_path / "2.txt", text, "gbk")
    assert cells(read_texts(tmp_path), "text") == [TEXTS[0], text]


def test_western_text_from_windows():
    text = "title\nThe café’s crème was good, and so was the bread\n"
    assert decode(text.encode("cp1252")).text == text


def test_a_file_in_two_encodings_is_refused():
    text = "\n".join(LINES)
    with pytest.raises(ZhTextError, match="another encoding"):
        decode(text.encode() + text.encode("gbk"))
