import re
from itertools import pairwise
from os.path import normpath
from pathlib import Path
from urllib.parse import unquote, urlsplit

import polib
import pytest
from markdown_it import MarkdownIt

from orangecontrib.zhtext import names, steps
from orangecontrib.zhtext.core.runtime import i18n
from orangecontrib.zhtext.core.runtime.options import declared
from orangecontrib.zhtext.core.terms.scheme import Scheme
from orangecontrib.zhtext.manual import anchor
from orangecontrib.zhtext.steps.findings import SaveFindings
from orangecontrib.zhtext.steps.keyword_lists import Keywords
from orangecontrib.zhtext.steps.trend_study import Trends
from orangecontrib.zhtext.steps.word_links import WordNetwork

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("doc/**/*.md")])
CHINESE = sorted(ROOT.glob("doc/**/*.zh.md"))
FOR_DEVELOPERS = {ROOT / "doc" / "architecture.md", ROOT / "doc" / "benchmarks.md"}
ENGLISH = sorted(set(ROOT.glob("doc/**/*.md")) - set(CHINESE) - FOR_DEVELOPERS)


def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    return [token.content for token in parsed(page) if token.info == "python"]


def inline(page):
    return [child for token in parsed(page) for child in token.children or ()]


def links(page):
    addresses = (token.attrGet("href") or token.attrGet("src") for token in inline(page))
    split = map(urlsplit, map(unquote, filter(None, addresses)))
    return [link for link in split if not link.scheme]


def linked_files(page):
    return {Path(normpath(page.parent / link.path)) for link in links(page) if link.path}


def in_bold(page):
    return [text.content for mark, text in pairwise(inline(page)) if mark.type == "strong_open"]


def twin_of(page):
    return page.with_suffix(".zh.md")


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


@pytest.mark.parametrize(
    ("start", "pages"),
    {
        "README.md": [*ENGLISH, *FOR_DEVELOPERS, ROOT / "README.zh-CN.md"],
        "README.zh-CN.md": [*CHINESE, ROOT / "README.md"],
        "doc/guide.md": ENGLISH,
        "doc/guide.zh.md": CHINESE,
    }.items(),
    ids=["readme", "chinese readme", "guide", "chinese guide"],
)
def test_the_readme_and_the_guide_lead_to_every_page_of_their_language(start, pages):
    assert set(pages) - linked_files(ROOT / start) - {ROOT / start} == set()


def test_every_page_for_users_has_a_chinese_twin():
    assert set(map(twin_of, ENGLISH)) == set(CHINESE)


@pytest.mark.parametrize("page", CHINESE, ids=name_of)
def test_a_chinese_page_links_to_no_english_one_but_its_twin(page):
    assert [each for each in linked_files(page) & set(ENGLISH) if twin_of(each) != page] == []


@pytest.mark.parametrize(("english", "chinese"), names.WIDGETS.items(), ids=list(names.WIDGETS))
def test_a_chinese_page_is_headed_by_its_widgets_name(english, chinese):
    page = ROOT / "doc" / "widgets" / f"{english.lower().replace(' ', '-')}.zh.md"
    assert page.read_text(encoding="utf-8").startswith(f"# {chinese}\n")


@pytest.fixture(scope="module")
def chinese_labels():
    catalogues = (polib.pofile(str(file)) for file in i18n.CATALOGUE.parent.glob("*.po"))
    texts = (entry.msgstr for catalogue in catalogues for entry in catalogue.translated_entries())
    labels = {re.sub(r"\(&\w\)|：$", "", text) for text in texts}
    return labels | {*names.WIDGETS.values(), *names.SIGNALS.values()}


@pytest.mark.parametrize("page", CHINESE, ids=name_of)
def test_what_a_chinese_page_puts_in_bold_is_a_label_of_the_interface(page, chinese_labels):
    assert [label for label in in_bold(page) if label not in chinese_labels] == []
    # Between Chinese punctuation and a character, Markdown leaves the stars as they are.
    assert [each.content for each in inline(page) if "**" in each.content] == []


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
