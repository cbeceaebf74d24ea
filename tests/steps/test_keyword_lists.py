import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import Domain
from scipy.stats import chi2_contingency

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.words.content_words import are_content_words
from orangecontrib.zhtext.core.words.passages import Texts, pattern_for
from orangecontrib.zhtext.steps import SAMPLE, FilterFeatures, Reduce, read_texts
from orangecontrib.zhtext.steps.keyword_lists import Keywords, co_occurrence, keywords
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.tables.documents import Documents
from tests.support.map_data import TOPICS, topic_tokens
from tests.support.tables import text_table
from tests.support.word_data import hotel_reviews, named, reports, with_groups


def segmented(texts, labels=None):
    return Tokenize(mode="segmented", stop_words=())(text_table(texts, labels))


def rows(table, *names):
    return list(zip(*[table.get_column(name).tolist() for name in names], strict=True))


def lists(table):
    found = {}
    for group, word in rows(table, "group", "word"):
        found.setdefault(group, []).append(word)
    return found


def test_lists_score_count_and_documents():
    data = segmented(["猫 猫 鱼 的", "猫 的", "狗 肉 的", "狗 鱼 的"], "aabb")
    table = keywords(data, group="label", beyond_chance=False)
    assert rows(table, "group", "word", "rank", "count", "documents") == [
        ("a", "猫", 1, 3, 2),
        ("b", "狗", 1, 2, 2),
        ("b", "肉", 2, 1, 1),
    ]
    test = chi2_contingency([[3, 3], [0, 6]], correction=False, lambda_="log-likelihood")
    assert table.get_column("score")[0] == pytest.approx(test.statistic)
    assert table.domain["score"].attributes["measure"] == "keyness"


def test_good_and_bad_reviews_get_opposite_words():
    found = lists(keywords(hotel_reviews()))
    assert set(found["差评"]) == {"不整洁", "不舒服", "不值得"}
    assert set(found["好评"]) == {"整洁", "舒服", "值得"}


def test_a_word_that_every_report_has_is_the_keyword_of_those_that_use_it_most():
    texts = [text + "创新，" * (1 if row < 6 else 100) for row, text in enumerate(reports(12))]
    table = keywords(Tokenize()(text_table(texts, "aaaaaabbbbbb")))
    assert rows(table, "group", "word", "count", "documents") == [("b", "创新", 600, 6)]


def test_three_reports_against_three():
    texts = [text + "创新，" * (20 + row) * (row > 2) for row, text in enumerate(reports(6))]
    assert lists(keywords(Tokenize()(text_table(texts, "aaabbb"))))["b"][0] == "创新"


def test_one_reports_favourite_word_is_not_its_groups():
    texts = [text + "创新，" * (1 if row else 500) for row, text in enumerate(reports(12))]
    assert not len(keywords(Tokenize()(text_table(texts, "aaaaaabbbbbb"))))


@pytest.mark.parametrize(("documents", "length"), [(12, 2000), (600, 10)])
def test_groups_drawn_at_random_get_few_or_no_words(documents, length):
    texts, listed, unchecked = reports(documents, length), 0, 0
    for seed in range(5):
        labels = np.random.default_rng(seed).permutation(list("abc" * (documents // 3))).tolist()
        data = Tokenize()(text_table(texts, labels))
        listed += len(keywords(data))
        unchecked += len(keywords(data, beyond_chance=False))
    assert (listed <= 2, unchecked) == (True, 150)


def test_no_keywords_come_with_the_reason():
    result = Keywords().run(Documents(segmented(["猫 鱼", "猫", "狗 鱼", "狗"], "aabb")))
    assert not len(result.table)
    assert "no more than chance explains: 2" in result.remarks.warnings[0]


def test_a_word_that_stands_only_in_its_phrase_is_listed_as_the_phrase():
    texts = ["隔音很差", "隔音太差", "隔音差"] * 4 + ["位置方便"] * 12
    found = lists(keywords(Tokenize()(text_table(texts, "a" * 12 + "b" * 12))))
    assert found["a"] == ["隔音差"]


@pytest.mark.parametrize("options", [{}, {"rank_by": "frequent"}, {"beyond_chance": False}])
def test_row_order_changes_nothing(options):
    data = Tokenize()(read_texts(SAMPLE))
    shuffled = data[np.random.default_rng(0).permutation(len(data))]
    first, second = (keywords(table, top=30, **options) for table in (data, shuffled))
    np.testing.assert_array_equal(first.metas, second.metas)
    np.testing.assert_array_equal(first.X, second.X)


def test_groups_are_what_was_found_last_before_the_target():
    data = topic_tokens()
    assert set(lists(keywords(data))) == set(TOPICS)
    themed = with_groups(data, "主题", ["吃", "其他"], data.Y > 0, {"zhtext-theme": True})
    assert set(lists(keywords(themed))) == {"吃", "其他"}
    clustered = with_groups(themed, "Cluster", ["C1", "C2"], data.Y > 1)
    assert set(lists(keywords(clustered))) == {"C1", "C2"}
    assert set(lists(keywords(clustered, "label"))) == set(TOPICS)


def test_every_use_is_in_context_under_its_documents_name():
    data = Tokenize("text")(
        named(["房間不太乾淨，床也不干净", "很干净", "不干净"], ["甲", "乙", ""])
    )
    result = Keywords(rank_by="frequent").run(Documents(data))
    lines = result.in_context(result.uses(result.position("all", "不干净"), False))
    assert rows(lines, "document", "before", "word", "after") == [
        ("甲", "房間", "不太乾淨", "，床也不干净"),
        ("甲", "房間不太乾淨，床也", "不干净", ""),
        ("#3", "", "不干净", ""),
    ]


def test_each_document_gets_its_highest_tf_idf():
    table = keywords(segmented(["猫 猫 猫 鱼", "狗 肉", "猫 狗"]), per="document", top=1)
    assert rows(table, "group", "word")[:2] == [("1", "猫"), ("2", "肉")]
    assert table.get_column("score")[0] == pytest.approx(3 * np.log(3 / 2))


def test_one_group_gets_its_frequent_words_with_a_note():
    result = Keywords(top=1).run(Documents(segmented(["猫 鱼", "猫 狗"])))
    assert rows(result.table, "group", "word", "count") == [("all", "猫", 2)]
    assert "most frequent" in result.remarks.notes[0]


def test_rows_with_no_group_are_left_out_and_counted():
    data = segmented(["猫", "狗", "猫"], "aba")
    with data.unlocked():
        data.Y[2] = np.nan
    result = Keywords(beyond_chance=False).run(Documents(data))
    assert rows(result.table, "word", "count") == [("猫", 1), ("狗", 1)]
    assert result.remarks.notes == ["Rows left out for having no group: 1"]


def test_a_matrix_gives_whole_words_and_only_those_it_kept():
    matrix = TfIdf()(topic_tokens())
    domain = matrix.domain
    kept = [column for column in domain.attributes if column.name != "足球"]
    filtered = matrix.transform(Domain(kept, domain.class_vars, domain.metas))
    words = set(keywords(filtered, "label", 20, content_only=True).get_column("word"))
    assert words == {word for topic in TOPICS.values() for word in topic} - {"足球"}


def test_a_word_named_like_a_column_is_listed_as_itself():
    matrix = TfIdf()(segmented(["label word", "tokens"], "ab"))
    result = Keywords(beyond_chance=False).run(Documents(matrix))
    assert set(result.table.get_column("word")) == {"label", "word", "tokens"}
    assert result.co_occurrence.X.shape == (3, 3)


def test_co_occurrence_counts_documents():
    table = co_occurrence(segmented(["猫 猫 鱼", "猫 鱼", "猫 狗"]))
    assert list(table.get_column("word")) == ["猫", "鱼", "狗"]
    assert table.X.tolist() == [[3, 2, 1], [2, 2, 0], [1, 0, 1]]


@pytest.mark.parametrize(
    ("make", "options", "message"),
    [
        (lambda: text_table(["猫"]), {}, "Chinese Tokenizer"),
        (lambda: segmented(["猫"], "a"), {"group": "kind"}, "columns: label"),
        (lambda: segmented(["猫"], "a")[:0], {}, "no words"),
        (lambda: segmented(["猫"]), {"top": 0}, "top"),
    ],
)
def test_mistakes_get_a_message(make, options, message):
    with pytest.raises(ZhTextError, match=message):
        keywords(make(), **options)


def test_content_words():
    content = ["高考", "猫", "5g", "iphone", "三星", "一带一路", "不错"]
    empty = ["的", "没有", "我们", "非常", "2010", "3.5", "三十", "2011年", "第一", "The", "x", "%"]
    assert are_content_words(content).all()
    assert not are_content_words(empty).any()


def test_words_are_found_whatever_their_script_width_or_case():
    texts = Texts(["經濟發展", "用ＡＩ写", "EMAIL", "学 Deep Learning", "c++(1)"])
    assert texts.holding("经济").tolist() == [True, False, False, False, False]
    assert texts.holding("Ai").tolist() == [False, True, False, False, False]
    assert texts.holding("++(").tolist() == [False, False, False, False, True]
    assert texts.spans(3, pattern_for(["deep_learning"])) == [(2, 15)]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text("經ａİﬁ\u200b\ud800\x1e\n😀 ", max_size=8))
def test_folding_moves_no_position(before):
    found = Texts([before + "足球"]).spans(0, pattern_for(["足球"]))
    assert found == [(len(before), len(before) + 2)]


def test_search_needs_all_words_and_knows_synonyms():
    data = Tokenize(synonyms={"北大": "北京大学"})(text_table(["北大开学", "北京大学放假", "开学"]))
    assert Documents(data).search("北京大学").tolist() == [True, True, False]
    assert Documents(data).search("北京大学 开学").tolist() == [True, False, False]


def test_a_dropped_word_stays_out_after_a_reduction():
    matrix = TfIdf()(topic_tokens())
    assert "足球" in keywords(Reduce("pca")(matrix)).get_column("word")
    points = Reduce("svd")(Reduce("pca", 5)(FilterFeatures(drop=["足球"])(matrix)))
    assert "足球" not in keywords(points).get_column("word")


def test_top_words_and_their_shares_agree_with_pandas():
    data = Tokenize()(read_texts(SAMPLE))
    result = Keywords(rank_by="frequent", phrases=False).run(data)
    groups = np.array(data.domain.class_var.values)[data.Y.astype(int)]
    frame = pd.DataFrame({"group": groups, "word": map(str.split, data.get_column("tokens"))})
    uses = frame.explode("word").reset_index()
    counts, holding = uses.groupby(["group", "word"])["index"].agg(["size", "nunique"]).items()
    listed = rows(result.top_words, "group", "word")
    for name, expected in {
        "count": counts[1],
        "documents": holding[1],
        "share of words": counts[1] / uses.groupby("group").size(),
        "share of documents": holding[1] / frame.groupby("group").size(),
    }.items():
        np.testing.assert_allclose(result.top_words.get_column(name), expected[listed])
    for group, words in lists(result.top_words).items():
        assert counts[1][group][words].tolist() == counts[1][group].nlargest(50).tolist()
        assert words[:10] == lists(result.table)[group]


def test_a_cloud_has_the_top_words_without_scraps_whatever_the_order_of_rows():
    data = segmented(["猫 猫 猫 1 2010", "狗 狗 鱼 的"])
    cloud, backwards = (Keywords(per="corpus").run(table).cloud() for table in (data, data[::-1]))
    sizes = {entry.text: entry.amount for entry in cloud.panels[0].entries}
    assert sizes == {"猫": 3, "狗": 2, "鱼": 1, "2010": 1}
    assert "left out" in cloud.caption()
    assert cloud == backwards


def test_charts_that_are_cut_short_say_so():
    words = " ".join(f"w{number}" for number in range(150))
    figure = Keywords(top=1000, per="corpus").run(segmented([words])).figure()
    assert len(figure.panels[0].entries) == 100
    assert "first 100 words" in figure.caption()
