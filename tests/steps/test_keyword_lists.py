import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from Orange.data import Domain
from scipy.stats import chi2_contingency

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.words import keyness
from orangecontrib.zhtext.core.words.content_words import are_content_words
from orangecontrib.zhtext.core.words.passages import Texts, pattern_for
from orangecontrib.zhtext.steps import FilterFeatures, Reduce
from orangecontrib.zhtext.steps.keyword_lists import Keywords, co_occurrence, keywords
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.tables.documents import Documents
from tests.support.map_data import TOPICS, topic_tokens
from tests.support.tables import text_table


def segmented(texts, labels=None):
    return Tokenize(mode="segmented", stop_words=())(text_table(texts, labels))


def rows(table, *names):
    return list(zip(*[table.get_column(name).tolist() for name in names], strict=True))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    arrays(int, (12, 5), elements=st.integers(0, 3)), arrays(int, 12, elements=st.integers(-1, 2))
)
def test_ranking_is_the_g_test_of_each_overused_word(counts, groups):
    expected = {}
    for group in set(groups) - {-1}:
        inside, outside = counts[groups == group] > 0, counts[(groups != group) & (groups >= 0)] > 0
        for word in range(5):
            table = [[part[:, word].sum(), (~part[:, word]).sum()] for part in (inside, outside)]
            if table[0][0] * len(outside) > table[1][0] * len(inside):
                test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
                expected[group, word] = test.statistic
    found = keyness.rank_in_groups(sp.csr_matrix(counts), groups, 5, contrast=True)
    pairs = list(zip(found.group, found.word, strict=True))
    assert dict(zip(pairs, found.score, strict=True)) == pytest.approx(expected)
    assert found.count.tolist() == [counts[groups == group, word].sum() for group, word in pairs]
    assert all((np.diff(found.score[found.span(group)]) <= 0).all() for group in range(3))


def test_lists_score_count_and_documents():
    data = segmented(["猫 猫 鱼 的", "猫 的", "狗 肉 的", "狗 鱼 的"], "aabb")
    table = keywords(data, group="label")
    assert rows(table, "group", "word", "rank", "count", "documents") == [
        ("a", "猫", 1, 3, 2),
        ("b", "狗", 1, 2, 2),
        ("b", "肉", 2, 1, 1),
    ]
    assert table.get_column("score")[0] == pytest.approx(8 * np.log(2))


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
    result = Keywords().run(Documents(data))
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
    assert set(keywords(matrix).get_column("word")) == {"label", "word", "tokens"}
    assert co_occurrence(matrix).X.shape == (3, 3)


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
    assert texts.context(3, pattern_for(["deep_learning"])) == ("学 ", "Deep Learning", "")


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
