import json
import re
from pathlib import Path

import polib
import pytest
from AnyQt.QtCore import QLibraryInfo
from hypothesis import given, settings
from hypothesis import strategies as st
from orangecanvas.registry.utils import search_filter_query_helper

from orangecontrib.zhtext import names
from orangecontrib.zhtext.bundled import DEFAULT_FLOW, is_bundled
from orangecontrib.zhtext.command import orange_in_chinese
from orangecontrib.zhtext.command.loading import load_scheme
from orangecontrib.zhtext.core.runtime import i18n
from tests.support.processes import ZHTEXT, run_python
from tests.test_architecture import discover

CHINESE = re.compile("[一-鿿]")


def test_every_widget_and_signal_has_a_chinese_name_of_its_own():
    widgets = discover()[0]
    assert {widget.name for widget in widgets} <= set(names.WIDGETS)
    assert {each.name for w in widgets for each in w.inputs + w.outputs} <= set(names.SIGNALS)
    for table in names.WIDGETS, names.SIGNALS:
        assert len(set(table.values())) == len(table)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_widget_is_found_by_either_name_or_a_part_of_it(language, monkeypatch):
    english = [widget.name for widget in discover()[0]]
    monkeypatch.setattr(i18n, "LANGUAGE", language)
    for name, widget in zip(english, discover()[0], strict=True):
        chinese = names.WIDGETS[name]
        assert widget.name == {"en": name, "zh": chinese}[language]
        for query in name, name.split()[-1], chinese, chinese[-2:]:
            assert search_filter_query_helper(widget, query), query


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(list(names.WIDGETS)), st.sampled_from(["", " (1)", " (12)", " 2", "的结果"]))
def test_only_titles_that_the_canvas_gave_follow_the_language(widget, ending):
    chinese = names.WIDGETS[widget] + ending
    expected = widget + ending if ending[-1:] in ")" else chinese
    assert names.shown_title(chinese, widget) == names.english_title(chinese) == expected


def test_oranges_texts_keep_their_placeholders_and_tags():
    fields = re.compile(r"%\w|\{[\w:]*\}|<[^>]*>")
    assert [
        entry.msgid
        for entry in polib.pofile(str(orange_in_chinese.CATALOGUE))
        if fields.findall(entry.msgid) != fields.findall(entry.msgstr)
    ] == []


def links(scheme):
    place = scheme.nodes.index
    return [
        (
            place(link.source_node),
            link.source_channel.id,
            place(link.sink_node),
            link.sink_channel.id,
        )
        for link in scheme.links
    ]


def test_a_lab_goes_through_the_chinese_canvas_and_back(tmp_path):
    session = ("-m", "tests.support.chinese_session", tmp_path)
    finished = run_python(*session, home=tmp_path, ZHTEXT_LANGUAGE="zh")
    assert finished.returncode == 0, finished.stderr
    shown = json.loads(finished.stdout)
    assert len(shown["menus"]) > 60
    entries = set(shown["menus"]) - set(shown["windows"])
    assert [
        text for text in entries if re.search("[a-z]{3}|^[A-Z]", text) and not CHINESE.search(text)
    ] == []
    if Path(QLibraryInfo.location(QLibraryInfo.TranslationsPath), "qtbase_zh_CN.qm").exists():
        assert "取消" in shown["button"]
    assert "中文文本" in shown["categories"]
    assert shown["windows"][:3] == ["载入文本", "我的数值", "中文分词"]
    assert not is_bundled(Path(shown["basedir"]))
    assert not shown["modified"]

    scheme = load_scheme(tmp_path / "saved.ows")
    assert links(scheme) == links(load_scheme(DEFAULT_FLOW))
    nodes = [*scheme.nodes[:2], scheme.nodes[-1]]
    assert [node.title for node in nodes] == ["载入文本", "我的数值", "载入文本 (1)"]
    for node in nodes:
        scheme.widget_for_node(node).onDeleteWidget()
    assert [node.title for node in nodes] == ["Load Texts", "我的数值", "Load Texts (1)"]


def test_a_run_in_chinese_writes_files_with_english_names(tmp_path):
    scheme = load_scheme(DEFAULT_FLOW)
    for node in scheme.nodes[2:]:
        scheme.remove_node(node)
    with open(tmp_path / "flow.ows", "wb") as file:
        scheme.save_to(file)
    run = (*ZHTEXT, "run", tmp_path / "flow.ows", "--out", tmp_path / "out")
    finished = run_python(*run, home=tmp_path, ZHTEXT_LANGUAGE="zh")
    assert finished.returncode == 0, finished.stderr
    assert "载入文本: " in finished.stderr
    written = {file.name for file in (tmp_path / "out").iterdir()}
    assert written == {"01-load-texts-data.csv", "02-text-to-numbers-data.csv"}
