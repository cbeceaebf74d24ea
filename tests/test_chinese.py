import json
import re
from string import Formatter

import polib
import pytest
from babel.messages.extract import extract_from_dir
from orangecanvas.registry.utils import search_filter_query_helper

from orangecontrib.zhtext.core.runtime import i18n
from orangecontrib.zhtext.steps import SAMPLE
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
IN_THE_SAMPLE = set(ENGLISH_WORD.findall(SAMPLE.read_text(encoding="utf-8-sig").lower()))
# Names of methods, formats, files and Orange's own widgets are the same in both languages.
NAMES = re.compile(
    r"Cross validation by feature|“fold”|"
    "PCA|SVD|ICA|Isomap|t-SNE|UMAP|Varimax|Quartimax|Promax|Kaiser|KMO|SPSS|TF-IDF|IDF|HashingTF|Spark|scikit-learn|"
    r"English|Word|"
    r"Jaccard|PageRank|Louvain|Gephi|"
    r".*[/\\]模型|CTranslate2|校验码[\da-f]+|Hugging Face|https://hf-mirror\.com|"
    r"LDA|Ctrl|r?jieba|CSV|Excel|JSON Lines|HTML|UTF-\d+|GBK|Big5|Windows(-1252)?|"
    r"SVM|NPMI|Pearson|Welch|Wilson|Holm|Cochran–Mantel–Haenszel|perplexity|n-gram|"
    r"Test and Score|.*articles\.csv"
)
# References, the software that was used, and the stop words, some of which are English.
QUOTES_ENGLISH = re.compile(r"^\[\d+\] .*|分析使用Orange.*|.*、himself、.*", re.M)
# Words that readers did not understand, or that had a rival, with what is said instead.
RETIRED = {
    "词项": "特征词",
    "元属性": "附加信息",
    "目标变量": "标签列",
    "定位": "未画在图上",
    "按主题查找": "让同一话题的文本靠近",
    "成分数": "保留维数",
    "高载荷词|高权重词": "代表词",
    "更粗|更细": "少分几组, 多分几组",
    "去除虚词": "去除内置停用词",
    "簇": "组",
    "分类列": "类别列",
    "句向量|嵌入": "文本向量",
    "弱主题": "不可靠的主题",
    "中心性": "中心度",
    "单击": "点击",
    "您": "你",
}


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


@pytest.mark.parametrize(("retired", "instead"), RETIRED.items())
def test_a_retired_word_stays_out(retired, instead):
    assert [e.msgstr for e in ENTRIES if re.search(retired, e.msgstr)] == [], f"say {instead}"


def test_only_lda_has_a_perplexity():
    said = [entry.msgid for entry in ENTRIES if "困惑度" in entry.msgstr]
    assert [text for text in said if not re.search("^Perplexity$|LDA|theme", text)] == []


def test_messages_call_our_widgets_by_their_chinese_names():
    english = re.compile("|".join([*WIDGETS, "Chinese Text"]))
    assert [entry.msgstr for entry in ENTRIES if english.search(entry.msgstr)] == []


def test_no_widget_shows_english(monkeypatch, tmp_path):
    monkeypatch.setenv(i18n.VARIABLE, "zh")
    finished = run_python("-m", "tests.support.visible_texts", home=tmp_path)
    assert finished.returncode == 0, finished.stderr
    shown = json.loads(finished.stdout)
    assert list(shown) == WIDGETS
    assert all("取消" in texts for texts in shown.values())
    assert {"主题", "情感倾向", "正面", "序号", "是"} <= set(shown["Trends"]) | set(
        shown["Document Map"]
    )
    assert any(text.endswith("（单字）") for text in shown["Feature Filter"])
    assert [
        (widget, text)
        for widget, texts in shown.items()
        for text in texts
        if set(ENGLISH_WORD.findall(NAMES.sub("", QUOTES_ENGLISH.sub("", text)).lower()))
        - IN_THE_SAMPLE
    ] == []


@pytest.mark.parametrize(("query", "widget"), list(zip(QUERIES, WIDGETS, strict=True)))
def test_the_canvas_finds_a_widget_by_a_chinese_word(query, widget):
    found = [each.name for each in discover()[0] if search_filter_query_helper(each, query)]
    assert found[0] == widget
