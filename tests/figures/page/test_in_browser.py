"""The saved page, driven in Chromium."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import ContinuousVariable, DiscreteVariable

from benchmarks.browser import CHROMIUM, LAPTOP, PHONE, chromium
from orangecontrib.zhtext.core.words.passages import Texts
from orangecontrib.zhtext.figures.colouring import shape_by
from orangecontrib.zhtext.figures.figure import COLOURS
from orangecontrib.zhtext.steps import Clusters, Tokenize
from orangecontrib.zhtext.steps.web_page import map_page
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.building import rebuild
from tests.support.map_data import MARKUP
from tests.support.page_reader import Reader
from tests.support.tables import text_table

if CHROMIUM is None:
    pytest.skip("Chromium is not installed", allow_module_level=True)
pytest.importorskip("playwright")

BLUE, RED = COLOURS[:2]
ODD = f"👨‍👩‍👧😀𠮷 {MARKUP}</script><!-- $title $& 泳池"
LONG = "走廊很长。" * 200 + "半夜有蚊子。" + "电梯很慢。" * 200
NAMES = ["早餐", "隔音", MARKUP + "😀"]
# Each has a place of its own, far from the three groups. The first two nearly touch.
LONERS = {
    "中国队看NBA": (0, 10),
    "窗外有鸟": (0.04, 10),
    "中國的ＮＢＡ球迷": (3, 10),
    "WNBA不算": (6, 10),
    ODD: (8, 10),
    LONG: (10, 10),
    "没有位置的中国": (np.nan, np.nan),
}
SIZES = [90, 60, 43]
FIRST_LONER = sum(SIZES)


@pytest.fixture(scope="module")
def result():
    """200 reviews, of which every fourth is of class 1."""
    groups = np.repeat(range(3), SIZES)
    words = ["早餐丰富", "隔音很差", "停车方便"]
    texts = [f"{words[group]}，第{row}条" for row, group in enumerate(groups)] + list(LONERS)
    labels = [str(int(row % 4 == 3)) for row in range(len(texts))]
    centres = np.array([(2, 2), (8, 2), (5, 6)])[groups]
    xy = [*(centres + np.random.default_rng(0).normal(0, 0.5, centres.shape)), *LONERS.values()]
    axes = [ContinuousVariable(f"UMAP{number}") for number in (1, 2)]
    for axis in axes:
        axis.attributes[marks.METHOD] = "umap"
    given_groups = DiscreteVariable("topic", ["a", "b", "c"]), [*groups, *[np.nan] * len(LONERS)]
    tokens = Tokenize()(text_table(texts, labels))
    table = rebuild(tokens, axes, np.array(xy), add_metas=[given_groups])
    table.name = "酒店评论"
    found = Clusters(group="topic").run(table).column.values
    return Clusters(group="topic", names=dict(zip(found, NAMES, strict=True))).run(table)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def tabs(browser):
    """A new tab takes several times as long as a new page in an old one."""
    return {"laptop": browser.new_page(**LAPTOP), "phone": browser.new_page(**PHONE)}


@pytest.fixture
def read(tabs, result, tmp_path):
    readers = []

    def read(screen="laptop", **look):
        html = map_page(result, replace(result.figure(), **look)).html()
        readers.append(Reader(tabs[screen], tmp_path / "map.html", html))
        readers[-1].settle()
        return readers[-1]

    yield read
    assert [problem for reader in readers for problem in reader.problems] == []


on_both_screens = pytest.mark.parametrize("screen", ["laptop", "phone"])


def middle(box):
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def spread(reader):
    """How far apart two labels are, which grows with the zoom."""
    labels = reader.labels()
    return middle(labels["隔音"])[0] - middle(labels["早餐"])[0]


def test_search_ignores_script_width_and_case(read):
    reader = read()
    assert [reader.search(word) for word in ("中国", "中國")] == ["Documents: 3"] * 2
    assert [reader.search(word) for word in ("NBA", "ＮＢＡ", "nba")] == ["Documents: 2"] * 3
    assert reader.page.locator("mark").all_inner_texts() == ["NBA", "ＮＢＡ"]
    # No text has 豐 or 條, so the page must know more characters than its own.
    assert reader.search("豐富　第７條") == "Documents: 1"
    assert reader.search("(.*") == "Documents: 0"


def test_search_finds_what_the_widgets_rules_find(read, result):
    reader, texts = read(), Texts(result.documents.texts().originals)
    pieces = st.sampled_from([*"国國中nNｎbBaAＡwW1１条條😀<$.，, ", "nba", "早餐", "img"])

    @settings(max_examples=20, derandomize=True, deadline=None, database=None)
    @given(st.lists(pieces, min_size=1, max_size=3).map("".join).filter(str.strip))
    def check(query):
        holding = np.all([texts.holding(word) for word in query.split()], axis=0)
        assert reader.search(query) == f"Documents: {holding.sum()}"

    check()


def test_on_a_phone_the_map_is_full_width_and_pinches_and_taps(read):
    reader = read("phone")
    assert reader.box()[2] == reader.page.evaluate("document.documentElement.scrollWidth") == 390
    labels = reader.labels()
    assert len(labels) == 3 and min(box[3] for box in labels.values()) >= 16
    (x, y), before = middle(reader.box()), spread(reader)
    reader.slide(((x - 50, y), (x - 60, y)), ((x + 50, y), (x + 60, y)))
    assert spread(reader) == pytest.approx(1.2 * before, abs=2)
    before = reader.labels()["隔音"][0]
    reader.slide(((x, y), (x - 20, y)))
    assert reader.labels()["隔音"][0] == pytest.approx(before - 20, abs=1)
    assert reader.listed() == []
    reader.page.tap("#reset")
    x, y = reader.dot(FIRST_LONER + 2)
    reader.page.touchscreen.tap(x + 8, y + 8)
    assert reader.listed() == ["中國的ＮＢＡ球迷"]
    reader.page.touchscreen.tap(*middle(reader.labels()["隔音"]))
    assert reader.text("#heading") == "隔音"


@on_both_screens
def test_it_explains_itself(read, screen):
    reader = read(screen)
    assert reader.page.title() == "酒店评论"
    assert reader.text("header").startswith(
        "酒店评论 Documents: 200 Each dot is one document. Documents that are alike lie close"
    )
    assert reader.text("#legend") == (
        "Colour shows the column “label”: 0 (150) 1 (50) Not on the map (1)"
    )
    assert "早餐 45.0% (90)" in reader.text("#groups")
    assert "In none of these 3.5% (7)" in reader.text("#groups")
    assert not reader.page.is_visible("#no-scripts")


def test_a_class_in_the_legend_shows_that_class_alone(read):
    reader = read()
    assert len(reader.pixels_in(BLUE)) > len(reader.pixels_in(RED)) > 0
    reader.page.click("#groups button")
    reader.page.click("#legend button >> nth=1")
    assert len(reader.pixels_in(RED)) > len(reader.pixels_in(BLUE)) == 0
    assert (reader.text("#heading"), reader.text("#count")) == ("label = 1", "Documents: 50")
    assert reader.listed()[:2] == ["早餐丰富，第3条", "早餐丰富，第7条"]
    reader.page.click("#legend [aria-pressed=true]")
    assert len(reader.pixels_in(BLUE)) > 0


def test_during_a_search_the_lit_dot_is_pointed_at_and_the_search_stays(read):
    reader = read()
    dimmed = reader.dot(FIRST_LONER + 1)
    reader.page.mouse.move(*dimmed)
    assert "窗外有鸟" in reader.text("#tip")
    reader.search("中国")
    reader.page.mouse.move(dimmed[0] + 1, dimmed[1])
    assert "中国队看NBA" in reader.text("#tip")
    reader.page.mouse.click(*dimmed)
    assert (reader.listed(), reader.page.input_value("#search")) == (["中国队看NBA"], "中国")
    reader.page.click("#back")
    assert len(reader.listed()) == 3


def test_a_label_does_not_hide_a_dot_that_was_found(read):
    reader = read()
    centre = middle(reader.labels()["早餐"])
    reader.search("早餐")
    reader.page.mouse.click(*min(reader.pixels_in(BLUE), key=lambda at: np.hypot(*(at - centre))))
    assert reader.text("#heading") == "At this point"


@on_both_screens
def test_each_theme_opens_at_the_top_of_its_named_list_with_a_way_back(read, result, screen):
    reader = read(screen)
    page, texts = reader.page, result.documents.texts().originals
    for go_back in lambda: page.click("#reset"), lambda: page.keyboard.press("Escape"):
        page.click("#groups button >> nth=0")
        page.click("text=Show more")
        assert len(reader.listed()) == 60 and page.evaluate("list.scrollTop") > 0
        page.click("#groups button >> nth=1")
        assert (reader.text("#heading"), page.evaluate("list.scrollTop")) == ("隔音", 0)
        assert reader.listed() == [texts[row] for row in result.labels[1].rows[:30]]
        for part in "#reset", "#heading", "#list article >> nth=0":
            assert 0 <= reader.box(part)[1] < page.viewport_size["height"] - 20
        assert reader.search("第9").startswith("Documents: 10 ")
        go_back()
        assert (reader.listed(), page.input_value("#search")) == ([], "")


def test_a_trackpad_zooms_smoothly(read):
    reader = read()
    before = spread(reader)
    reader.page.mouse.move(*middle(reader.box()))
    for _step in range(20):
        reader.page.mouse.wheel(0, -4)
    assert 1.1 < spread(reader) / before < 1.3


@pytest.mark.parametrize(("row", "name"), [(5, "早餐"), (100, "隔音"), (FIRST_LONER, NAMES[2])])
def test_far_in_a_label_stays_in_view(read, row, name):
    reader = read()
    reader.page.mouse.move(*reader.dot(row))
    for _step in range(18):
        reader.page.mouse.wheel(0, -120)
    ((heading, box),), frame = reader.labels().items(), reader.box()
    assert heading == name
    assert (frame[:2] <= box[:2]).all()
    assert (np.add(box[:2], box[2:]) <= frame[:2] + frame[2:]).all()


def test_crowded_labels_do_not_cover_each_other(read, result):
    anchor = result.labels[2].anchor
    boxes = read("phone", labels=[replace(each, anchor=anchor) for each in result.labels]).labels()
    assert len(boxes) == 3
    for a, b in combinations(boxes.values(), 2):
        assert any(a[i] + a[i + 2] <= b[i] or b[i] + b[i + 2] <= a[i] for i in (0, 1))


def test_it_works_by_keyboard(read):
    reader = read()
    keys, before = reader.page.keyboard, spread(reader)

    def tab_to(selector):
        for _step in range(20):
            keys.press("Tab")
            if reader.page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("#search")
    keys.type("nba")
    assert len(reader.listed()) == 2
    keys.press("Escape")
    tab_to("#map")
    for key in ["+", "+", *["ArrowLeft", "ArrowDown"] * 10, "Enter"]:
        keys.press(key)
    assert reader.text("#heading") == "In view"
    assert {text[:2] for text in reader.listed()} == {"早餐"}
    keys.press("Escape")
    assert spread(reader) == before
    tab_to("#groups button")
    keys.press("Enter")
    assert reader.text("#heading") == "早餐"


@on_both_screens
def test_markup_and_emoji_stay_text(read, screen):
    reader = read(screen)
    assert NAMES[2] in reader.labels() and NAMES[2] in reader.text("#groups")
    reader.search("泳池 😀 $&")
    assert reader.listed() == [ODD]
    assert reader.text("#heading") == "With “泳池 😀 $&”"
    assert reader.page.locator("mark").all_inner_texts() == ["😀", "$&", "泳池"]
    assert reader.page.locator("img").count() == 0


def test_a_long_text_opens_where_the_word_is(read):
    reader = read()
    reader.search("蚊子")
    (excerpt,) = reader.listed()
    assert "蚊子" in excerpt[:100] and len(excerpt) < 300
    reader.page.click("text=Read all")
    assert reader.listed() == [LONG]


def test_shapes_are_drawn_and_explained(read, result):
    shaping = shape_by(result.table, result.table.domain["label"])
    reader = read(shaping=shaping, scale=2.0, opacity=1)
    assert reader.text("#legend").startswith("Colour and shape show the column “label”:")

    def upper_share(row, colour):
        shifts = reader.pixels_in(colour) - reader.dot(row)
        return np.mean(shifts[np.hypot(*shifts.T) < 25][:, 1] < 0)

    assert upper_share(FIRST_LONER + 3, BLUE) == pytest.approx(0.5, abs=0.08)  # a circle
    assert upper_share(FIRST_LONER + 2, RED) == pytest.approx(0.25, abs=0.08)  # a triangle


def test_a_map_with_no_labels_or_legend_works(read):
    reader = read(labels=[], has_legend=False)
    assert reader.labels() == {}
    reader.page.click("text=Not on the map")
    assert reader.listed() == ["没有位置的中国"]


def test_with_no_scripts_it_says_what_to_do_and_shows_the_themes(browser, result, tmp_path):
    page = browser.new_page(**PHONE, java_script_enabled=False)
    reader = Reader(page, tmp_path / "map.html", map_page(result, result.figure()).html())
    shown = reader.text("body")
    assert "open it in a browser" in shown and "早餐 45.0% (90)" in shown
    assert page.is_visible("#no-scripts") and not page.is_visible("#search")
