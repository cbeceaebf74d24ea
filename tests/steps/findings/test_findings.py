import io
import pickle
import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from docx import Document
from hypothesis import example, given, settings
from hypothesis import strategies as st
from Orange.data import Table
from PIL import Image

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.runtime import i18n
from orangecontrib.zhtext.core.runtime.progress import no_progress
from orangecontrib.zhtext.steps import ZhTextError, save_findings
from orangecontrib.zhtext.steps.findings import SECTIONS, SaveFindings
from orangecontrib.zhtext.steps.findings.paper import (
    COUNT,
    MOST_PRINTED_ROWS,
    Column,
    Grid,
    Heading,
    Paper,
    Picture,
    printable,
)
from orangecontrib.zhtext.steps.findings.word_file import write_word
from orangecontrib.zhtext.steps.findings.workbook_file import write_workbook
from tests.support.full_disk import full_disk
from tests.support.processes import printed_by
from tests.support.studies import (
    FOLDER,
    GUEST,
    all_text_in,
    all_wording,
    study,
    table_of,
    text_of,
    word_tables,
)
from tests.support.tables import text_table
from tests.support.theme_data import theme_names


def sheets_of(path):
    return pd.read_excel(path, None, engine="calamine", keep_default_na=False, dtype=object)


def printed_tables(tables, **options):
    grids = SaveFindings(**options).run(tables).paper.all_of(Grid)
    return {grid.caption: [tuple(c.header for c in grid.columns), *grid.rows()] for grid in grids}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    findings = SaveFindings(width=8, grey=True).run(list(study().values()))
    paths = [tmp_path_factory.mktemp(FOLDER) / name for name in ("a.docx", "a.XLSX")]
    for path in paths:
        findings.write_to(path)
    return *paths, findings


def test_a_whole_study_fills_every_section_once(saved):
    headings = [each.text.partition("  ")[2] for each in saved[2].paper.all_of(Heading)]
    assert [heading for heading in headings if heading in SECTIONS.values()] == [*SECTIONS.values()]
    captions = [grid.caption for grid in saved[2].paper.all_of(Grid)]
    assert len(set(captions)) == len(captions)


def test_the_tables_agree_with_the_data(saved):
    tables, themed = word_tables(saved[0]), study()["themed"]
    assert [row[1] for row in table_of(tables, "read, dropped")[1:]] == ["92", "1", "1", "90", "90"]
    sizes = Counter(name.replace("?", "No theme") for name in theme_names(themed))
    assert {row[0].removesuffix(" †"): row[1:3] for row in table_of(tables, "Themes and")[1:]} == {
        name: [str(size), f"{size / 90:.1%}"] for name, size in sizes.items()
    }
    theme_of = dict(zip(themed.get_column("评论"), theme_names(themed), strict=True))
    header, *quotes = table_of(tables, "each theme")
    assert header == ["Theme", "评论"]
    assert len(quotes) == 2 * len(themed.domain["Theme"].values)
    assert all(theme_of[text] == theme for theme, text in quotes)
    polarities = Counter(theme_names(themed, "polarity"))
    for name, count, *_shares in table_of(tables, "Sentiment of")[1:]:
        assert int(count) == polarities[name.lower()]
    breakfasts = sum("早餐" in text or "餐厅" in text for text in themed.get_column("评论"))
    assert table_of(tables, "Codes and")[1][:2] == ["餐饮", str(breakfasts)]
    assert all(
        re.search("早餐|餐厅|地铁|公交", row[1]) for row in table_of(tables, "each code")[1:]
    )
    months = [row[:2] for row in table_of(tables, "Polarity by")[1:]]
    assert months == [["2026-01", "23"], ["2026-02", "23"], ["2026-03", "22"], ["2026-04", "22"]]
    right = np.mean(study()["classified"].get_column("predicted") == themed.get_column("类别"))
    assert table_of(tables, "Cross-validated")[1][1] == f"{right:.3f}"
    uses = Counter(" ".join(themed.get_column("tokens")).split())
    assert table_of(tables, "frequent words")[1][1:3] == ["wifi", str(uses["wifi"])]


def test_it_is_set_as_a_chinese_journal_would(saved):
    document = Document(str(saved[0]))
    fonts = document.styles["Table Text"].element.xpath("w:rPr/w:rFonts")[0].values()
    assert set(fonts) == {"Times New Roman", "宋体"}
    for number, table in enumerate(document.tables, 1):
        assert text_of(table._tbl.getprevious()).startswith(f"Table {number}  ")
        rules = [rule.tag.rpartition("}")[2] for rule in table._tbl.xpath(".//w:*[@w:sz]")]
        assert rules == ["top", "bottom"] + ["bottom"] * len(table.columns)
    drawings = document.element.xpath("//w:p[.//w:drawing]")
    labels = [text_of(drawing.getnext()).partition("  ")[0] for drawing in drawings]
    assert labels == [f"Figure {at + 1}" for at in range(len(saved[2].paper.all_of(Picture)))]
    assert max(round(shape.width.cm, 1) for shape in document.inline_shapes) == 8


def test_grey_figures_have_no_colour(saved):
    for picture in saved[2].paper.all_of(Picture):
        pixels = np.array(Image.open(io.BytesIO(picture.png)).convert("RGB"))
        assert np.ptp(pixels, axis=2).max() == 0, picture.caption


def test_the_text_points_to_every_table_and_figure_but_the_appendix(saved):
    paper = saved[2].paper
    text = " ".join(getattr(block, "text", "") for block in paper.blocks)
    labels = {block.label for block in paper.all_of(Grid)[:-1] + paper.all_of(Picture)}
    assert set(re.findall(r"(?:Table|Figure) \d+", text)) == labels


def test_the_workbook_has_a_sheet_a_table_with_numbers_as_numbers(saved):
    sheets = sheets_of(saved[1])
    assert len(sheets) == 1 + len(word_tables(saved[0]))
    assert any("was segmented" in text for text in sheets["Text"].iloc[:, 0])
    keywords = table_of(sheets, "Keywords")
    assert keywords["Word"].tolist() == study()["keywords"].get_column("word").tolist()
    assert keywords["Score"].tolist() == pytest.approx(study()["keywords"].get_column("score"))


def test_nothing_personal_is_written_unasked(saved):
    for path in saved[:2]:
        text = all_text_in(path)
        assert [word for word in (GUEST, FOLDER, "住客", "python-docx") if word in text] == []
    assert Document(str(saved[0])).core_properties.author == ""


def test_only_ticked_columns_and_sections_are_written():
    points = study()["points"]
    quotes = table_of(printed_tables([points], columns=["住客", "日期"], quotes=1), "each theme")
    assert quotes[0] == ("Theme", "住客", "日期")
    assert re.fullmatch(GUEST + r"\d+ 2026-\d\d-\d\d", " ".join(quotes[1][1:]))
    assert list(printed_tables([points], columns=[], sections="themes")) == [
        "Themes and their shares (N = 90)"
    ]


def test_a_map_and_the_sentiment_show_another_column_only_if_it_is_ticked():
    points = steps.Reduce("pca")(steps.TfIdf()(study()["tokens"]))
    for columns, count in (None, 0), (["类别", "评分"], 2):
        pictures = SaveFindings(columns).run([points]).paper.all_of(Picture)
        assert sum(bool(re.search("类别|评分", each.caption)) for each in pictures) == count


def test_a_factor_analysis_of_numbers_has_the_reports_tables():
    tables = printed_tables(
        [steps.Reduce("pca", rotation="varimax")(Table("iris"))], sections="factors"
    )
    report = steps.factor_report(Table("iris"), "pca", rotation="varimax")
    assert tables["KMO and Bartlett's test"][1][0] == f"{report.kmo:.3f}"
    loadings = {row[0]: row[1:] for row in tables["Rotated component matrix"][1:]}
    assert loadings["petal width"] == (f"{report.loadings[3, 0]:.3f}", "")
    assert printed_tables([study()["points"]], sections="factors") == {}
    assert "communality" not in steps.methods_text(steps.Reduce("fa", 1)(Table("iris")))


def test_a_table_that_was_saved_and_read_again_is_not_written_twice():
    themed = study()["themed"]
    assert SaveFindings().run([themed, pickle.loads(pickle.dumps(themed))]).paper.next_table() == (
        SaveFindings().run([themed]).paper.next_table()
    )


def test_reordered_rows_give_the_same_tables():
    points = study()["points"]
    shuffled = points[np.random.default_rng(0).permutation(len(points))]
    assert printed_tables([shuffled]) == printed_tables([points])


@pytest.mark.filterwarnings("ignore")
def test_finding_nothing_is_said(tmp_path):
    themed = steps.Themes()(steps.TfIdf()(steps.Tokenize()(text_table(["早餐", "地铁", "前台"]))))
    save_findings([themed, steps.word_network(themed)], tmp_path / "a.docx")
    assert "No themes were found." in all_text_in(tmp_path / "a.docx")
    assert "No two words met" in all_text_in(tmp_path / "a.docx")


@settings(max_examples=4, deadline=None, derandomize=True)
@given(st.text(st.characters(exclude_characters="\t\n\r"), min_size=1).filter(str.strip))
@example("=HYPERLINK(A1)")
@example("<r><t>&</t></r>")
@example("007\x00\x0b\ud800 _x0041_ </w:t>😀 [1]")
def test_text_stays_text(tmp_path_factory, text):
    folder, paper = tmp_path_factory.mktemp("text"), Paper("zh", 14, False)
    paper.say(text, "methods")
    paper.table(text, [Column(text, [text])])
    write_word(paper, folder / "a.docx", no_progress)
    write_workbook(paper, folder / "a.xlsx", no_progress)
    expected = printable(text)
    assert Document(str(folder / "a.docx")).paragraphs[0].text == expected
    assert word_tables(folder / "a.docx") == {f"Table 1  {expected}": [[expected], [expected]]}
    assert list(sheets_of(folder / "a.xlsx").values())[1].iloc[0, 0] == expected


def test_word_says_when_a_table_is_cut_and_the_workbook_has_it_all():
    paper = Paper("en", 14, False)
    paper.table("Long", [Column("n", range(500), COUNT)])
    (grid,) = paper.blocks
    assert (len(grid.rows()), len(grid.in_full[0].cells)) == (MOST_PRINTED_ROWS, 500)
    assert "of 500 rows" in grid.note


def test_the_documents_language_owes_nothing_to_the_interfaces(tmp_path):
    script = "from tests.support.studies import all_wording; print(all_wording('en'))"
    assert printed_by(script, tmp_path, **{i18n.VARIABLE: "zh"}) == str(all_wording("en"))
    english = re.compile(r"\b(the|of|and|was|were|Table|Figure|Documents|Negative|Jaccard index)\b")
    *chinese, _stop_words = [text for text in all_wording("zh") if text and text[0] != "["]
    assert list(filter(english.search, chinese)) == []
    assert i18n.spoken() == "en"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.doc", {}, r"\.docx, \.xlsx"),
        ("a.docx", {"language": "fr"}, "language"),
        ("a.docx", {"columns": ["姓名"]}, "姓名"),
        ("a.docx", {"sections": ["topics"]}, "themes"),
        ("a.docx", {"width": 40}, "width"),
        ("absent/a.xlsx", {}, "Cannot write"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, name, options, message):
    with pytest.raises(ZhTextError, match=message):
        save_findings(study()["keywords"], tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_a_table_with_no_findings_is_not_passed_over_unseen(tmp_path):
    with pytest.raises(ZhTextError, match="Nothing is written for: “iris”"):
        save_findings(Table("iris"), tmp_path / "a.docx")
    with pytest.warns(UserWarning, match="Nothing is written for: “themes”"):
        tables = [study()["keywords"], steps.theme_table(study()["themed"])]
        save_findings(tables, tmp_path / "a.docx")


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_a_full_disk_leaves_the_old_file(tmp_path, name):
    (path := tmp_path / name).write_bytes(b"old")
    with full_disk(name[2:]), pytest.raises(ZhTextError, match="Cannot write"):
        save_findings(study()["keywords"], path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
