import json
import re
from pathlib import Path
from string import Formatter

import polib
import pytest
from babel.messages.extract import extract_from_dir
from orangecanvas.registry.utils import search_filter_query_helper

from orangecontrib.zhtext.core.runtime import i18n
from tests.support.processes import run_python
from tests.test_architecture import PACKAGE, WIDGETS, discover

ENTRIES = polib.pofile(str(i18n.CATALOGUE))
QUERIES = [
    "导入",
    "拆分",
    "数值",
    "分词",
    "词袋",
    "句向量",
    "特征选择",
    "主题模型",
    "降维",
    "解释方差",
    "比较",
    "分类",
    "关键词",
    "共现网络",
    "情感",
    "编码",
    "趋势",
    "地图",
    "论文",
]
ENGLISH_WORD = re.compile(r"[A-Za-z][A-Za-z-]{2,}")
# Names of methods, formats, signals, columns, files and widgets are the same in both languages.
NAMES = re.compile(
    r"Cross validation by feature|“fold”|"
    "PCA|SVD|ICA|Isomap|t-SNE|UMAP|Varimax|Quartimax|Promax|Kaiser|KMO|SPSS|TF-IDF|IDF|HashingTF|Spark|scikit-learn|"
    r"English|Word(?! Network)|"
    r"Jaccard|PageRank|Louvain|Gephi|"
    r".*[/\\]模型|Hugging Face|https://hf-mirror\.com|"
    r"LDA|Ctrl|r?jieba|CSV|Excel|JSON Lines|HTML|UTF-\d+|GBK|Big5|Windows(-1252)?|、the|"
    r"Preprocessor|Test and Score|Data|Cluster|\(char\)|.*articles\.csv|" + "|".join(WIDGETS)
)


def placeholders(text):
    """Each field with its argument, so that `{1} {0}` can translate `{} {}`."""
    fields = [part[1:] for part in Formatter().parse(text) if part[1] is not None]
    return {(name or str(place), *rest) for place, (name, *rest) in enumerate(fields)}


def test_the_catalogue_has_exactly_the_texts_of_the_source():
    in_source = {message for _file, _line, message, *_rest in extract_from_dir(PACKAGE)}
    assert {entry.msgid for entry in ENTRIES} == in_source, "run: make catalogue"
    assert ENTRIES.obsolete_entries() == []


def test_every_text_is_translated():
    assert [
        entry.msgid
        for entry in ENTRIES
        if not (entry.translated() and re.search("[一-鿿（]", entry.msgstr))
    ] == []


def test_translations_keep_their_placeholders():
    assert [
        entry.msgid
        for entry in ENTRIES.translated_entries()
        if placeholders(entry.msgid) != placeholders(entry.msgstr)
    ] == []


def test_no_widget_shows_english(monkeypatch, tmp_path):
    monkeypatch.setenv(i18n.VARIABLE, "zh")
    finished = run_python(Path(__file__).parent / "support" / "visible_texts.py", home=tmp_path)
    assert finished.returncode == 0, finished.stderr
    shown = json.loads(finished.stdout)
    assert list(shown) == WIDGETS
    assert all("取消" in texts for texts in shown.values())
    assert [
        (widget, text)
        for widget, texts in shown.items()
        for text in texts
        if ENGLISH_WORD.search(NAMES.sub("", text))
    ] == []


@pytest.mark.parametrize(("query", "widget"), list(zip(QUERIES, WIDGETS, strict=True)))
def test_the_canvas_finds_a_widget_by_a_chinese_word(query, widget):
    found = [each.name for each in discover()[0] if search_filter_query_helper(each, query)]
    assert found[0] == widget
