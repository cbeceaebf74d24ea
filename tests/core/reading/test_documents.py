import textwrap

import pytest

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import Cancelled
from orangecontrib.zhtext.steps.load_texts import Choices, Source, load, read_texts
from tests.support.sample_files import cells, write, write_pdf, write_word

PARAGRAPHS = [
    "镇上的图书馆从去年秋天起延长了开放时间，晚饭以后来看书的居民渐渐多了起来，连周末也坐满了人。",
    "管理员说，最难的不是电费，而是排班，因为全馆只有三名正式的工作人员，其余都是附近学校的志愿者。",
]
WRAPPED = [line for paragraph in PARAGRAPHS for line in textwrap.wrap(paragraph, 17)]


def text_of(path, **options):
    return cells(read_texts(path, **options), "text")


@pytest.mark.parametrize("width", [6, 17, 30])
def test_wrapped_lines_between_empty_ones_are_paragraphs(tmp_path, width):
    content = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert text_of(write(tmp_path / "a.txt", content)) == PARAGRAPHS
    assert text_of(tmp_path) == ["\n".join(PARAGRAPHS)]


def test_a_page_of_wrapped_lines_keeps_its_headings(tmp_path):
    path = write(tmp_path / "a.txt", "\n".join(["第一章 夜读", *WRAPPED]))
    assert text_of(path) == ["第一章 夜读", *PARAGRAPHS]
    assert text_of(path, separator="") == ["第一章 夜读", *WRAPPED]


@pytest.mark.parametrize(
    "lines",
    [
        ["球队周末在主场迎战去年的冠军对手", "企业利润连续三个季度保持快速增长"] * 9,
        ["第一回 夜读", *PARAGRAPHS, "", "第二回 排班", *PARAGRAPHS],
        ["夜读", PARAGRAPHS[0], "", "排班", PARAGRAPHS[1]],
        ["汤很鲜", "面太软", "", "上菜快", "有点吵"],
    ],
)
def test_lines_that_are_not_wrapped_stay_apart(tmp_path, lines):
    assert text_of(write(tmp_path / "a.txt", "\n".join(lines))) == list(filter(None, lines))


def test_word_has_its_notes_and_not_its_hidden_text(tmp_path):
    def run(text, hidden=""):
        return f"<w:r><w:rPr>{hidden}</w:rPr><w:t>{text}</w:t></w:r>"

    runs = run("正文") + run("答案", "<w:vanish/>") + run("在此", '<w:vanish w:val="0"/>')
    body = f"<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{runs}</w:p>"
    notes = {name: f"<w:p/><w:p>{run(name)}</w:p>" for name in ("footnotes", "endnotes")}
    assert text_of(write_word(tmp_path / "a.docx", body, **notes)) == [
        "正文在此\nfootnotes\nendnotes"
    ]


def test_a_web_page_gives_what_a_reader_sees(tmp_path):
    page = (
        "<!doctype html><meta charset=gbk><title>某站</title>"
        "<style>p{}</style><nav><a>首页</a></nav>"
        "<h1>夜读</h1><p>图书\n  馆<b>延长</b>开放 &lt;试行&gt;<p>open\nlate<script>var a</script>"
        '<div style="display: none">广告</div><footer>版权</footer>'
    )
    assert text_of(write(tmp_path / "a.html", page, "gbk")) == [
        "夜读\n图书馆延长开放 <试行>\nopen late"
    ]


def test_markdown_loses_its_marks(tmp_path):
    text = "---\ntitle: x\n---\n# 夜读\n\n"
    text += "**图书馆**见[通知](http://a.example) ![](a.png)\n\n- 甲\n- 乙\n"
    assert text_of(write(tmp_path / "a.md", text)) == ["夜读\n图书馆见通知\n甲\n乙"]


def test_a_pdf_runs_on_over_lines_and_pages_without_its_margins(tmp_path):
    lines = WRAPPED * 2
    pages = [["示例学报", *lines[4 * page : 4 * page + 4], f"- {page + 1} -"] for page in range(3)]
    assert text_of(write_pdf(tmp_path / "a.pdf", pages)) == [
        "\n".join(["示例学报", *PARAGRAPHS * 2])
    ]


def test_scans_are_named(tmp_path):
    with pytest.raises(ZhTextError, match=r"scan.*OCR"):
        read_texts(write_pdf(tmp_path / "a.pdf", [[], []]))
    with pytest.warns(UserWarning, match="1 of 2, the first being page 2"):
        assert text_of(write_pdf(tmp_path / "a.pdf", [["封面"], []])) == ["封面"]


def test_a_pdf_with_a_password(tmp_path):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    with pytest.raises(ZhTextError, match="has a password"):
        read_texts(write_pdf(tmp_path / "a.pdf", [WRAPPED], lock))


def test_a_thousand_pages_report_progress_and_can_be_cancelled(tmp_path):
    source = Source(write_pdf(tmp_path / "a.pdf", [[f"第{n}份记录。"] for n in range(1000)]))
    reports = []
    table = load(source, Choices(), lambda done, status="": reports.append(done)).table
    assert table.metas[0, 0].split("\n") == [f"第{n}份记录。" for n in range(1000)]
    assert reports == sorted(reports)
    assert len({done for done in reports if 0.1 < done < 0.6}) > 700

    def cancel(done, status=""):
        if done > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        load(source, Choices(), cancel)
    assert len(read_texts(source.path)) == 1


def test_a_folder_of_all_formats_with_a_readme(tmp_path):
    write(tmp_path / "README.txt", "这是课程用的语料。")
    write(tmp_path / "语料/报告/2021年3月5日 夜读.md", "# 夜读")
    write_pdf(tmp_path / "语料/报告/20220105-排班.pdf", [["排班"]])
    write(tmp_path / "语料/通知/2023/开馆.html", "<p>开馆")
    write(tmp_path / "语料/通知/2023/开馆_files/frame.html", "<p>广告")
    table = read_texts(tmp_path)
    assert cells(table, "text") == ["夜读", "排班", "开馆"]
    assert cells(table, table.domain.class_var) == ["报告", "报告", "通知"]
    assert cells(table, "name")[1:] == ["20220105-排班", "开馆"]
    assert cells(table, "year") == [2021, 2022, 2023]
    assert cells(table, "date") == ["2021-03-05", "2022-01-05", "?"]
    assert not table.domain.attributes


def test_a_numbered_file_has_no_year(tmp_path):
    for number in 7, 2001, 31999:
        write(tmp_path / f"{number}.txt", "夜读")
    assert "year" not in read_texts(tmp_path).domain
