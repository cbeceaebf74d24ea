"""A small study that runs every step, and readers for the files that it is saved in."""

import csv
import warnings
import zipfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from docx import Document
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.runtime.i18n import speaking
from orangecontrib.zhtext.figures.figure import Style
from orangecontrib.zhtext.steps.findings import SaveFindings
from tests.support.sentiment_data import BLAME, PRAISE
from tests.support.theme_data import review_texts

FOLDER = "张三的私人文件夹"
GUEST = "李某某"


def write_reviews(path):
    """Ninety reviews, then a repeated one and an empty one. Guests' names must never be written."""
    texts, subjects = review_texts((30, 25, 20, 15))
    rows = [
        [
            f"{text}，{(PRAISE, BLAME)[row % 2][row % 5]}，WiFi {row % 3} 的",
            subject,
            f"{GUEST}{row}",
            5 - 4 * (row % 2),
            f"2026-{1 + row % 4:02}-{1 + row % 28:02}",
            f"1.{row}万",
        ]
        for row, (text, subject) in enumerate(zip(texts, subjects, strict=True))
    ]
    rows += [rows[0][:2] + rows[1][2:], ["", *rows[2][1:]]]
    with path.open("w", encoding="gb18030", newline="") as file:
        csv.writer(file).writerows([["评论", "类别", "住客", "评分", "日期", "阅读量"], *rows])
    return path


@cache
def reviews():
    with TemporaryDirectory(suffix=FOLDER) as folder:
        path = write_reviews(Path(folder, "reviews.csv"))
        return steps.read_texts(path, drop_empty=True, drop_repeated_texts=True)


@cache
def study():
    """Its tables by name."""
    tokens = steps.Sentiment()(steps.Tokenize()(reviews()))
    tokens = steps.CodeTexts({"餐饮": ["早餐", "餐厅"], "交通": "地铁，公交"})(tokens)
    themed = steps.Themes()(steps.TfIdf()(tokens))
    return {
        "tokens": tokens,
        "themed": themed,
        "points": steps.Clusters()(steps.Reduce("pca")(themed)),
        "factors": steps.Reduce("fa", rotation="varimax")(
            steps.FilterFeatures(method="chi2", k=8, shortlist=20)(themed)
        ),
        "keywords": steps.keywords(themed),
        "trend": steps.trends(themed, "polarity", "日期", unit="month"),
        "mentions": steps.trends(themed, ["早餐", "地铁"], "类别"),
        "classified": steps.classify(tokens, "类别").table,
        "links": steps.word_network(tokens, top=12),
    }


def all_wording(language):
    """Every text of the study's document, those in its figures included."""
    said, options = [], SaveFindings(["评论", "评分"], language=language)
    for block in options.run([*study().values()]).paper.blocks:
        said += [getattr(block, name, "") for name in ("text", "label", "caption", "note")]
        for column in getattr(block, "columns", ()):
            said += [column.header, *column.shown()]
        if hasattr(block, "figure"):
            sheet = FigureCanvasAgg(Figure(layout="constrained")).figure
            with speaking(language), warnings.catch_warnings(action="ignore"):  # of glyphs
                block.figure.draw(sheet, Style())
            said += [text.get_text() for text in sheet.findobj(Text)]
    return said


def all_text_in(path):
    """Every part of the package that is text, properties included."""
    with zipfile.ZipFile(path) as package:
        names = [name for name in package.namelist() if name.endswith((".xml", ".rels"))]
        return "".join(package.read(name).decode() for name in names)


def text_of(element):
    """With the numbers in fields, which python-docx passes over."""
    return "".join(element.xpath(".//w:t/text()"))


def word_tables(path):
    """Each table's rows, by its caption."""
    return {
        text_of(table._tbl.getprevious()): [[c.text for c in row.cells] for row in table.rows]
        for table in Document(str(path)).tables
    }


def table_of(tables, words):
    (rows,) = (rows for caption, rows in tables.items() if words in caption)
    return rows
