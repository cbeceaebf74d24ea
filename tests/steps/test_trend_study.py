import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.figures.printing import printed
from orangecontrib.zhtext.steps import ZhTextError, trend_of, trends
from orangecontrib.zhtext.steps.trend_study import Trends
from orangecontrib.zhtext.tables.documents import Documents
from tests.support.figures import drawn
from tests.support.tables import text_table
from tests.support.trend_data import review_table, reviews, table_of

FRAME, DATA = reviews(), review_table()


def pivot(table, value="count"):
    cells = pd.DataFrame({name: table.get_column(name) for name in ("group", "series", value)})
    return cells.pivot(index="group", columns="series", values=value)


def run(data, *arguments, **options):
    return Trends(*arguments, **options).run(Documents(data))


def test_counts_and_the_test_are_those_of_pandas_and_scipy():
    table = trends(DATA, of="Theme", by="日期", unit="month")
    counts = pd.crosstab(FRAME["日期"].dt.strftime("%Y-%m"), FRAME.Theme)
    assert pivot(table).index.tolist() == counts.index.tolist()
    np.testing.assert_array_equal(pivot(table), counts)
    np.testing.assert_allclose(pivot(table, "share"), counts.div(counts.sum(axis=1), axis=0))
    expected, tests = stats.chi2_contingency(counts), trend_of(table).tests()
    np.testing.assert_allclose(pivot(table, "expected"), expected.expected_freq)
    found = [tests.get_column(name)[0] for name in ("statistic", "p", "df")]
    assert found == pytest.approx(expected[:3])
    assert (
        f"no significant difference by “日期” in “Theme” (χ²(22, N = 600) = {expected[0]:.2f}"
        in (table.attributes["sentence"])
    )


def test_a_true_difference_is_marked_and_named():
    table = trends(DATA, "Theme", "rating")
    assert pivot(table, "stands out").loc["1"].to_dict() == {
        "早餐": "high",
        "房间": "low",
        "位置": "low",
    }
    share = (FRAME.Theme[FRAME.rating == 1] == "早餐").mean()
    assert f"“早餐” was high in “rating = 1” ({share:.1%}," in table.attributes["sentence"]


def test_each_code_has_its_own_test():
    table, codes = trends(DATA, "codes", "rating"), ["价格", "服务"]
    np.testing.assert_array_equal(pivot(table)[codes], FRAME.groupby("rating")[codes].sum())
    alone = [stats.chi2_contingency(pd.crosstab(FRAME.rating, FRAME[code])) for code in codes]
    test = trend_of(table).test
    assert test.statistics == pytest.approx([each.statistic for each in alone])
    assert test.p.min() == pytest.approx(min(1, 2 * min(each.pvalue for each in alone)))
    assert trend_of(trends(DATA, ["服务"], "rating")).series == ["服务"]


def test_a_score_gives_means():
    means = pivot(trends(DATA, "score", "Theme"), "mean").score
    np.testing.assert_allclose(means, FRAME.groupby("Theme").score.mean())


def test_words_count_with_or_without_their_negated_uses():
    with pytest.warns(UserWarning, match="often follow a negation"):
        assert trends(DATA, ["乾淨"], "rating").get_column("count").sum() == (
            FRAME.text.str.contains("干净").sum()
        )
    kept = trends(DATA, ["干净"], "rating", skip_negated=True)
    assert kept.get_column("count").sum() == FRAME.text.str.contains("很干净").sum()
    assert (
        "Not found in the documents: 火星" in run(DATA, ["早餐", "火星"], "rating").remarks.warnings
    )


def book(chapters=24):
    """小林 is in the first six chapters only."""
    body = ["林姑娘看见小林的书。" * 9 if n < 6 else "" for n in range(chapters)]
    text = "\n".join(f"第{n + 1}章\n{each}{'老王走了过来。' * 300}" for n, each in enumerate(body))
    return steps.SplitTexts("chapter")(text_table([text]))


def test_a_books_names_are_counted_by_chapter_with_their_spellings():
    chapters = steps.Tokenize()(book())
    result = run(chapters, {"小林": ["林姑娘"], "老王": []})
    assert pivot(result.table).loc["3"].to_dict() == {"小林": 18, "老王": 300}
    length = len(chapters.get_column("text")[2])
    assert pivot(result.table, "rate").loc["3", "小林"] == pytest.approx(18e4 / length)
    assert result.trend.test is None and "wider step" in result.remarks.notes[0]
    text = chapters.get_column("text")[2]
    assert {text[mark.start : mark.end] for mark in result.marks(2, 0)} == {"小林", "林姑娘"}
    stretches = trends(chapters, ["小林 林姑娘"], step=6)
    assert list(stretches.get_column("group")) == ["1–6", "7–12", "13–18", "19–24"]
    assert stretches.get_column("stands out")[0] == "high"
    recorded = steps.history(stretches)
    assert [record.step for record in recorded] == ["SplitTexts", "Tokenize", "Trends"]
    assert recorded[-1].settings["by"] == "position"


def test_parts_of_a_document_are_no_separate_evidence():
    frame = pd.DataFrame(
        {"text": "一句话。" * 50, "kind": list("aaabbbab"), "side": list("xxxyyyyx")}
    )
    parts = steps.SplitTexts("sentence")(table_of(frame))
    trend = trend_of(trends(parts, "kind", "side"))
    assert stats.chi2_contingency(trend.counts).pvalue < 1e-9 < 0.2 < trend.test.p[0]
    assert "400 parts were tested as 8 whole documents" in trend.sentence()
    assert (trend.highs - trend.lows).min() > 0.5


def test_the_sentences_of_one_book_are_tested_in_stretches():
    sentences = steps.SplitTexts("sentence")(text_table(["\n".join(book().get_column("text"))]))
    trend = trend_of(trends(sentences, ["小林"], "position", step=2000))
    assert 35 < trend.units < 45


def test_documents_of_unlike_length_are_compared_by_tenths():
    texts = ["开头。" * count + "后来。" * 9 * count for count in (2, 3, 5, 8)]
    table = trends(steps.SplitTexts("sentence")(text_table(texts)), ["开头"], "position")
    assert table.get_column("group")[0] == "0–10%"
    assert table.get_column("share").tolist() == [1] + [0] * 9


@pytest.mark.parametrize(
    ("cells", "slots"),
    [
        ([2021, 2019, 2022], ["2019", "2020", "2021", "2022"]),
        (["2021年", "2019年", "未知"], ["2019", "2020", "2021"]),
        (["2024年10月", "2024年8月", "2024年11月"], ["2024-08", "2024-09", "2024-10", "2024-11"]),
        (["11月", "9月", "12月"], ["9月", "10月", "11月", "12月"]),
        (["10分", "2分", "1分"], ["1分", "2分", "10分"]),
    ],
)
@pytest.mark.parametrize("strings", [(), ("when",)])
def test_times_and_ratings_are_in_order_however_they_are_held(cells, slots, strings):
    data = table_of({"when": cells, "kind": list("aba")}, strings=strings)
    assert trend_of(trends(data, "kind", "when")).slots == slots


@pytest.mark.parametrize("of", ["Theme", "score", "codes"])
def test_the_order_of_the_rows_changes_nothing(of):
    first, second = (trends(data, of, "日期") for data in (DATA[:50], DATA[:50][::-1]))
    assert trend_of(first).test.shuffled.any()
    np.testing.assert_allclose(first.X, second.X)
    assert first.attributes["sentence"] == second.attributes["sentence"]


def test_rows_with_a_missing_value_are_counted_out():
    data = review_table(FRAME.assign(Theme=FRAME.Theme.mask(FRAME.index < 7)))
    result = run(data, "Theme", "rating")
    assert result.remarks.notes == ["Rows left out for having no “Theme”: 7"]
    assert result.table.get_column("count").sum() == 593


@pytest.mark.parametrize(
    ("data", "of", "by", "message"),
    [
        (DATA[:0], "Theme", "日期", "no rows"),
        (table_of({"kind": list("ab")}), "kind", None, "no dates or groups"),
        (table_of({"kind": list("ab"), "日期": pd.NaT}), "kind", "日期", "“日期” is empty"),
        (table_of({"kind": ["a", None], "n": [np.nan, 1]}), "kind", "n", "No row has both"),
        (table_of({"kind": list("ab"), "d": ["01/02/2024"] * 2}), "kind", "d", "Day and month"),
        (table_of({"kind": list("ab")}), "codes", "kind", "no codes"),
        (table_of({"kind": "a", "id": list(map(str, range(401)))}), "kind", "id", "401 groups"),
        (DATA, ["火星"], "日期", "None of your words"),
        (DATA, ["早餐 早饭", "饭 早饭"], "日期", "a name of both"),
        (DATA, "主题", "日期", "no column named “主题”"),
        (DATA, "Theme", "Theme", "chosen twice"),
    ],
)
def test_what_cannot_be_done_gets_a_plain_message(data, of, by, message):
    with pytest.raises(ZhTextError, match=message):
        trends(data, of, by)


def test_one_group_or_one_value_gets_no_test():
    one_group = run(review_table(FRAME[FRAME.rating == 1]), "Theme", "rating")
    assert "in one group" in one_group.remarks.notes[0] and one_group.trend.tests() is None
    one_value = run(review_table(FRAME.assign(Theme="早餐")), "Theme", "rating")
    assert "all alike" in one_value.remarks.notes[0] and one_value.trend.sentence() == ""


def test_the_table_carries_the_whole_finding():
    result = run(DATA, "Theme", "rating")
    again = trend_of(pickle.loads(pickle.dumps(result.table[:2])))
    assert again.sentence() == result.trend.sentence()
    np.testing.assert_array_equal(again.table().X, result.table.X)
    assert printed(again.figure(), width=6) == printed(result.figure(), width=6)
    with pytest.raises(ZhTextError, match="not made by Trends"):
        trend_of(DATA)


@pytest.mark.parametrize("chart", ["lines", "bars", "heat map"])
@pytest.mark.parametrize("of", ["Theme", "score"])
def test_each_chart_is_grey_on_request_and_has_a_spot_for_each_cell(chart, of):
    data = review_table(FRAME[FRAME["日期"].dt.quarter != 2])
    trend = trend_of(trends(data, of, "日期", unit="quarter", chart=chart))
    picture = drawn(trend.figure(), grey=True)
    assert np.ptp(picture.pixels[..., :3], axis=2).max() == 0
    cells = {(slot, series) for slot in (0, 2, 3) for series in range(len(trend.series))}
    assert {place.key for place in picture.places} == cells
    assert all("95% confidence interval" in place.tip for place in picture.places)
