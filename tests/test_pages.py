import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.runtime.options import declared
from orangecontrib.zhtext.core.terms.scheme import Scheme
from orangecontrib.zhtext.manual import anchor
from orangecontrib.zhtext.steps.findings import SaveFindings
from orangecontrib.zhtext.steps.keyword_lists import Keywords
from orangecontrib.zhtext.steps.trend_study import Trends
from orangecontrib.zhtext.steps.word_links import WordNetwork

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("doc/**/*.md")])


def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    return [token.content for token in parsed(page) if token.info == "python"]


def links(page):
    inline = [child for token in parsed(page) for child in token.children or ()]
    addresses = filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline))
    return [link for link in map(urlsplit, map(unquote, addresses)) if not link.scheme]


def resolves(page, link):
    target = page.parent / (link.path or page.name)
    if not (link.fragment and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
    return link.fragment in map(anchor, headings)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for example in examples(page):
        exec(compile(example, f"<{name_of(page)}>", "exec"), namespace)


@pytest.mark.parametrize("page", PAGES + sorted(ROOT.glob("tutorials/**/*.md")), ids=name_of)
def test_links_and_pictures_resolve(page):
    assert [link.geturl() for link in links(page) if not resolves(page, link)] == []


@pytest.mark.parametrize("readme", ["README.md", "README.zh-CN.md"])
def test_the_readme_leads_to_every_page(readme):
    linked = {ROOT / link.path for link in links(ROOT / readme)}
    assert set(PAGES) - linked == {ROOT / readme}


@pytest.mark.parametrize(
    ("page", "options"),
    {
        "split-texts": steps.SplitTexts,
        "text-to-numbers": steps.TextToNumbers,
        "chinese-tokenizer": steps.Tokenize,
        "tf-idf-matrix": Scheme,
        "feature-filter": steps.FilterFeatures,
        "sentiment": steps.Sentiment,
        "themes": steps.Themes,
        "dimensionality-reduction": steps.Reduce,
        "text-classifier": steps.TextClassifier,
        "keywords": Keywords,
        "word-network": WordNetwork,
        "code-texts": steps.CodeTexts,
        "trends": Trends,
        "save-findings": SaveFindings,
        "document-map": steps.Clusters,
    }.items(),
)
def test_a_widgets_page_names_every_declared_option(page, options):
    text = " ".join((ROOT / "doc" / "widgets" / f"{page}.md").read_text("utf-8").split())
    assert [
        name
        for name, option in declared(options).items()
        if option.label.rstrip(":") not in text and not re.search(f"[`(, ]{name}[`=]", text)
    ] == []
