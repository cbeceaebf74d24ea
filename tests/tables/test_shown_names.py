import pytest
from hypothesis import given
from hypothesis import strategies as st
from Orange.data import ContinuousVariable, DiscreteVariable

from orangecontrib.zhtext.core.runtime.i18n import speaking
from orangecontrib.zhtext.steps import (
    CodeTexts,
    Sentiment,
    SplitTexts,
    TfIdf,
    Tokenize,
    read_texts,
    trend_of,
    trends,
    write_table,
)
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.shown_names import (
    as_shown,
    shown_name,
    shown_names,
    shown_term,
    shown_values,
)

REVIEWS = (
    "正文,position,polarity\n"
    + "房间很好。早餐很差。,前台,negative\n早餐很好。房间很差。,大堂,positive\n" * 6
)


@pytest.fixture(autouse=True)
def chinese():
    with speaking("zh"):
        yield


@pytest.fixture
def analysed(tmp_path):
    (tmp_path / "reviews.csv").write_text(REVIEWS, encoding="utf-8")
    table = read_texts(tmp_path / "reviews.csv")
    for step in SplitTexts("sentence"), Tokenize(), TfIdf(), Sentiment(), CodeTexts("早餐：早餐"):
        table = step(table)
    return table


def test_ours_are_translated_and_the_users_of_the_same_name_are_not(analysed):
    names = shown_names(analysed.domain.class_vars + analysed.domain.metas)
    assert (names["position"], names["position (1)"]) == ("position", "序号 (1)")
    assert (names["polarity"], names["polarity (1)"]) == ("polarity", "情感倾向 (1)")
    assert (names["tokens"], names["早餐 (code)"]) == ("分词结果", "早餐")
    assert shown_values(analysed.domain["polarity"]) == ["negative", "positive"]
    assert shown_values(analysed.domain["polarity (1)"]) == ["负面", "中性", "正面"]


def test_a_column_of_ours_that_the_user_renamed_keeps_that_name(analysed):
    assert shown_name(analysed.domain["sentiment"].copy(name="mood")) == "mood"


def test_the_columns_of_a_list_of_papers_are_ours_but_those_of_a_table_are_not(tmp_path):
    (tmp_path / "a.ris").write_text("TY  - JOUR\nTI  - 乡村教育\nPY  - 2020\nER  -\n", "utf-8")
    (tmp_path / "a.csv").write_text(
        "title,year\n乡村教育的现状,2020\n城市交通的未来,2021\n", "utf-8"
    )
    assert shown_name(read_texts(tmp_path / "a.ris").domain["year"]) == "年份"
    assert shown_name(read_texts(tmp_path / "a.csv").domain["year"]) == "year"


def test_terms_and_numbered_groups():
    assert shown_term("bucket 7: 房间, 差 (char)") == "哈希桶 7: 房间, 差（单字）"
    assert shown_term("bucket list") == "bucket list"
    clusters = DiscreteVariable("Cluster", ["Cluster 1", "房间 早餐"])
    assert shown_values(clusters) == ["Cluster 1", "房间 早餐"]
    assert shown_values(marks.named(clusters)) == ["分组 1", "房间 早餐"]


def test_a_trend_keeps_its_stable_names_and_speaks_either_language(analysed):
    table = trends(analysed, of="polarity (1)", by="早餐 (code)")
    assert set(table.get_column("group")) == {"no", "yes"}
    assert "“情感倾向 (1)”随“早餐”" in trend_of(table).figure().caption()
    assert trend_of(table).cell_name(1, 0) == "负面 · 早餐 = 是"
    with speaking("en"):
        assert trend_of(table).cell_name(1, 0) == "Negative · 早餐 = yes"


def test_a_script_writes_stable_names_unless_it_asks_for_the_shown(analysed, tmp_path):
    write_table(analysed, tmp_path / "stable.csv")
    write_table(as_shown(analysed), tmp_path / "shown.csv")
    stable, shown = ((tmp_path / f"{name}.csv").read_text("utf-8") for name in ("stable", "shown"))
    assert all(word in stable for word in ("tokens", "(char)", "sentiment", ",yes"))
    assert not any(word in shown for word in ("tokens", "(char)", "sentiment", ",yes"))
    assert stable.count(",") == shown.count(",")


@given(
    st.dictionaries(st.sampled_from(["Theme", "主题", "主题 (2)", "Theme (2)", "x"]), st.booleans())
)
def test_no_two_columns_are_shown_alike_and_the_users_never_give_way(is_ours):
    columns = [ContinuousVariable(name) for name in is_ours]
    with speaking("zh"):
        names = shown_names(marks.named(c) if is_ours[c.name] else c for c in columns)
    assert len(set(names.values())) == len(columns)
    assert all(names[name] == name for name, ours in is_ours.items() if not ours)
