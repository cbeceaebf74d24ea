import pytest

from orangecontrib.zhtext.steps.load_texts import read_texts
from tests.support.exports import EXPORTS, export
from tests.support.sample_files import analysed, cells, write

PAPERS = [
    ("城市公园的晨练人群", "访谈了四十位晨练者。", "公园;健康", "2019"),
    ("方言播客的听众", "分析了三档播客的留言。", "方言;播客", "2022"),
]


@pytest.mark.parametrize("style", EXPORTS)
@pytest.mark.parametrize("between", ["\n", ""])
def test_a_row_for_each_paper(tmp_path, style, between):
    content = export(style, PAPERS, between).replace("\n", "\r\n")
    table = read_texts(write(tmp_path / "a.txt", content, "utf-8-sig"))
    assert cells(table, "title") == [paper[0] for paper in PAPERS]
    assert cells(table, "abstract") == [paper[1] for paper in PAPERS]
    assert cells(table, "keywords") == ["公园; 健康", "方言; 播客"]
    assert cells(table, "year") == [2019, 2022]
    assert analysed(table) == ["title", "abstract"]
    assert not table.domain.variables


def test_fields_that_run_over_several_lines(tmp_path):
    content = (
        "FN Some Export\nVR 1.0\nPT J\nAU Li, A\n   Wu, B\nTI Morning exercise in\n   city parks\n"
        "DE parks; public\n   health\nAB We asked.\nTC 4\nER\n\nPT J\nTI No abstract\nER\n\nEF\n"
    )
    table = read_texts(write(tmp_path / "savedrecs.ciw", content))
    assert cells(table, "title") == ["Morning exercise in city parks", "No abstract"]
    assert cells(table, "author") == ["Li, A; Wu, B", ""]
    assert cells(table, "keywords")[0] == "parks; public health"
    assert cells(table, "TC")[0] == 4


def test_web_of_science_with_tabs(tmp_path):
    content = 'PT\tAU\tTI\tAB\tCR\nJ\tLi, A\t"Green" parks\tWe asked them.\t' + "Wu B, J ENV; " * 9
    table = read_texts(
        write(tmp_path / "a.txt", f"{content}\t\nJ\tWu, B\tDialects\tWe read.\t\t\n")
    )
    assert analysed(table) == ["TI", "AB"]
    assert cells(table, "TI") == ['"Green" parks', "Dialects"]


def test_a_folder_of_exports_is_one_list(tmp_path):
    write(tmp_path / "download_1.txt", export("RefWorks", PAPERS))
    write(tmp_path / "download_2.net", export("NoteExpress", PAPERS[:1]), "gbk")
    table = read_texts(tmp_path)
    assert cells(table, "year") == [2019, 2022, 2019]
    assert cells(table, "file")[2] == "download_2.net"


def test_lines_that_only_begin_like_tags_are_documents(tmp_path):
    lines = ["RT @小王: 今天下雨", "AI 会写诗了", "OK 明天见"]
    assert cells(read_texts(write(tmp_path / "a.txt", "\n".join(lines))), "text") == lines
