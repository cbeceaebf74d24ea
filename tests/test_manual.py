import re
from importlib.metadata import distribution
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

from Orange.canvas.config import Config
from orangecanvas.application import examples
from orangecanvas.help.manager import create_html_inventory_provider

from orangecontrib.zhtext.bundled import DEFAULT_FLOW, DISTRIBUTION
from orangecontrib.zhtext.core.runtime import i18n, user_folders
from orangecontrib.zhtext.manual import render
from orangecontrib.zhtext.names import widget_name
from tests.test_architecture import WIDGETS

PAGE = """# A & B

![](../images/a.png) [Limits](../guide.md#known-limits) [Site](https://example.org/a.md) <b>x</b>

| 词 | Weight |
|---|---|
| 猫 | 1 |
"""


def test_pages_keep_their_tables_pictures_and_links(tmp_path):
    source, target = tmp_path / "doc", tmp_path / "html"
    files = {"widgets/a.md": PAGE, "guide.md": "# Guide\n## Known limits", "images/a.png": "png"}
    for name, text in files.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, encoding="utf-8")

    index = render(source, target).read_text(encoding="utf-8")

    assert index.index("<h1>Guide</h1>") < index.index('<ul id="widgets">')
    assert '<ul id="widgets"><li><a href="widgets/a.html">A &amp; B</a></li></ul>' in index
    page = (target / "widgets/a.html").read_text(encoding="utf-8")
    assert "<td>猫</td>" in page
    assert "&lt;b&gt;x" in page
    assert 'href="https://example.org/a.md"' in page
    assert 'href="../guide.html#known-limits"' in page
    assert 'id="known-limits"' in (target / "guide.html").read_text(encoding="utf-8")
    assert (target / "images/a.png").read_text(encoding="utf-8") == "png"


def test_f1_finds_the_page_of_each_widget(monkeypatch, tmp_path):
    cache = tmp_path / "王 {cache}"
    monkeypatch.setenv(user_folders.VARIABLE, str(cache))
    (entry_point,) = distribution(DISTRIBUTION).entry_points.select(group="orange.canvas.help")
    provider = create_html_inventory_provider(entry_point)
    for name in WIDGETS:
        page = Path(provider.search(SimpleNamespace(name=name)).toLocalFile())
        assert f"<h1>{name}</h1>" in page.read_text(encoding="utf-8")


def test_f1_finds_a_page_by_each_chinese_name(monkeypatch, tmp_path):
    monkeypatch.setattr(i18n, "LANGUAGE", "zh")
    monkeypatch.setenv(user_folders.VARIABLE, str(tmp_path))
    (entry_point,) = distribution(DISTRIBUTION).entry_points.select(group="orange.canvas.help")
    provider = create_html_inventory_provider(entry_point)
    for name in WIDGETS:
        page = Path(provider.search(SimpleNamespace(name=widget_name(name))).toLocalFile())
        assert page.name.split(".")[0] == name.lower().replace(" ", "-")


def test_chinese_readers_stay_among_the_chinese_pages_that_there_are(monkeypatch, tmp_path):
    source, target = tmp_path / "doc", tmp_path / "html"
    links = ["../guide.md", "../guide.zh.md#限制", "../guide.md#limits", "trends.md", "themes.md"]
    files = {
        "widgets/themes.md": "# Themes\n[a](../guide.md)",
        "widgets/themes.zh.md": "# 主题分析 (Themes)\n" + " ".join(f"[a]({to})" for to in links),
        "widgets/trends.md": "# Trends",
        "guide.md": "# Guide",
        "guide.zh.md": "# 指南\n## 限制",
    }
    for name, text in files.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, encoding="utf-8")

    def links_in(page):
        return dict(re.findall(r'href="(.*?)">(.*?)<', unquote(page.read_text("utf-8"))))

    assert list(links_in(render(source, target)).values())[2:] == ["Themes", "Trends", "Guide"]
    monkeypatch.setattr(i18n, "LANGUAGE", "zh")
    assert links_in(render(source, target)) == {
        "contents.html": "中文文本",
        "guide.html": "English",
        "widgets/themes.zh.html": "主题分析",
        "widgets/trends.html": "趋势与对比",
        "guide.zh.html": "指南",
    }
    assert "<h1>指南</h1>" in (target / "contents.html").read_text("utf-8")
    assert list(links_in(target / "widgets/themes.zh.html"))[1:] == [
        "themes.html",
        "../guide.zh.html",
        "../guide.zh.html#限制",
        "../guide.html#limits",
        "trends.html",
    ]
    assert list(links_in(target / "widgets/themes.html"))[1:] == ["themes.zh.html", "../guide.html"]
    assert 'id="限制"' in (target / "guide.zh.html").read_text("utf-8")


def test_the_examples_dialog_lists_the_first_lab():
    assert str(DEFAULT_FLOW) in [example.abspath() for example in examples.workflows(Config())]
