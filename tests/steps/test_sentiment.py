import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import DiscreteVariable, Domain
from scipy.stats import spearmanr

from orangecontrib.zhtext.figures.printing import printed
from orangecontrib.zhtext.steps import (
    Sentiment,
    Tokenize,
    ZhTextError,
    fitted_flow,
    rating_agreement,
    recipe,
    sentiment_summary,
)
from orangecontrib.zhtext.tables.excerpts import GREEN, RED
from tests.support.contract import StepContract
from tests.support.sentiment_data import rated, reviews
from tests.support.tables import text_table

TEXTS, SIDES = reviews()


@pytest.fixture(scope="module")
def judged():
    return Sentiment().run(text_table(TEXTS))


def polarities(texts, **options):
    table = Sentiment(**options).run(text_table(texts)).table
    return [str(row["polarity"]) for row in table]


class TestSentiment(StepContract):
    @pytest.fixture
    def step(self):
        return Sentiment(lexicon={"阳台": 1})

    @pytest.fixture(scope="class")
    def data(self):
        return Tokenize()(text_table(TEXTS, [str(side) for side in SIDES]))


def test_a_few_answers_are_judged_by_the_lexicon_and_a_blank_one_is_not():
    texts = ["老师讲得很清楚", "作业太多", "一般", "周三开会", " "]
    assert polarities(texts) == ["positive", "negative", "neutral", "neutral", "?"]
    assert polarities(texts[:2], neutral=0.9) == ["neutral", "neutral"]


def test_one_word_does_not_decide_an_article():
    assert polarities(["本文比较了三种方法的计算过程，" * 30 + "结果令人满意"]) == ["neutral"]


def test_it_learns_the_words_that_go_with_each_side(judged):
    assert ((judged.scores > 0) == SIDES).all()
    new = text_table(["下水道，墙皮", "有阳台，送了水果", "周末入住"]).transform(
        judged.table.domain
    )
    assert np.sign(new.get_column("sentiment")[:2]).tolist() == [-1, 1]
    # Naming a thing is no verdict on it, whatever others have said of it.
    assert new.get_column("polarity").tolist() == [1, 2, 1]


def test_it_learns_nothing_from_chance_copies_one_side_or_texts_without_opinion():
    facts = [f"第{number}天周末入住" for number in range(400)]
    for texts in reviews(linked=False)[0], TEXTS[:50] * 9, reviews(praising=1)[0], TEXTS + facts:
        result = Sentiment().run(text_table(texts))
        assert result.model.words == []
        assert "Only the lexicon" in result.remarks.notes[0]


def test_praise_alone_stays_positive():
    assert set(polarities(reviews(praising=1)[0])) == {"positive"}


def test_neither_order_nor_labels_change_a_score(judged):
    backwards = Sentiment().run(text_table(TEXTS[::-1], [str(side) for side in SIDES]))
    np.testing.assert_array_equal(backwards.scores[::-1], judged.scores)


PIECES = [
    "不",
    "很",
    "好",
    "但是",
    "如果",
    "墙皮",
    "价格",
    "高",
    "没什么",
    "，",
    "\n",
    "\ud800",
    "a",
]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), min_size=1, max_size=4))
def test_a_text_scores_the_same_alone_and_in_a_batch(judged, texts):
    together = judged.model({"text": texts}, None)
    alone = [judged.model({"text": [text]}, None)[0] for text in texts]
    np.testing.assert_array_equal(together, alone)
    assert not (abs(together[:, 0]) > 1).any()


def test_a_fold_learns_from_its_own_rows_and_the_flow_runs_without_orange(judged):
    fold = recipe(judged.table, last=Sentiment())(judged.table[:50])
    assert [column.name for column in fold.domain.metas] == ["text", "sentiment", "polarity"]
    np.testing.assert_array_equal(
        fold.get_column("sentiment"), Sentiment().run(text_table(TEXTS[:50])).scores
    )
    others = fitted_flow(judged.table)({"text": TEXTS[:5]})[1]
    np.testing.assert_array_equal(others["sentiment"], judged.scores[:5])


def test_own_words_are_negated_like_ours_and_overrule_them():
    texts = ["很出片", "不出片", "被背刺", "强烈推荐", "太卷了", "试卷"]
    own = {"positive": ["出片"], "negative": "背刺\n卷", "lexicon": {"推薦": 0}}
    expected = ["positive", "negative", "negative", "neutral", "negative", "neutral"]
    assert polarities(texts, **own) == expected
    assert polarities(["满意", "不太出片"], positive=["出片"], built_in=False) == [
        "neutral",
        "negative",
    ]


def test_a_word_made_neutral_is_not_learnt():
    assert "下水道" not in Sentiment(lexicon={"下水道": 0}).run(text_table(TEXTS)).model.words


def test_the_deciding_words_are_marked_as_they_were_typed():
    text = "位置非常方便，房間不太乾淨"
    marks = Sentiment().run(text_table(["好", text])).marks(1)
    assert [(text[start:end], colour) for start, end, colour in marks] == [
        ("非常方便", GREEN),
        ("不太乾淨", RED),
    ]


def test_each_listed_word_leads_to_its_documents(judged):
    table = judged.word_table()
    counts = dict(zip(map(tuple, table.metas), table.get_column("documents"), strict=True))
    for word, source in ("不干净", "built-in"), ("下水道", "learnt"):
        rows = [row for row, text in enumerate(TEXTS) if word in text]
        assert judged.rows_with(word, source).tolist() == rows
        assert counts[word, source] == len(rows)
    assert word in [TEXTS[rows[0]][mark.start : mark.end] for mark in judged.marks(rows[0])]


def test_plain_messages():
    with pytest.raises(ZhTextError, match="no text to judge"):
        Sentiment()(text_table(["", " "]))
    with pytest.raises(ZhTextError, match="no words to judge by"):
        Sentiment(built_in=False)(text_table(["好"]))
    with pytest.raises(ZhTextError, match="Put Sentiment before"):
        sentiment_summary(text_table(["好"]))
    with pytest.warns(UserWarning, match="No word of opinion"):
        Sentiment()(text_table(["周三开会"]))
    with pytest.warns(UserWarning, match="both positive and negative"):
        Sentiment(positive=["出片"], negative=["出片"])(text_table(["好"]))


def test_the_summary_needs_only_the_table_or_some_of_its_rows():
    table = Sentiment()(text_table(["很好", "满意", "很好", "太差", "", "开会"]))
    summary = sentiment_summary(table[:5])
    assert summary.table().get_column("documents").tolist() == [1, 0, 3]
    np.testing.assert_allclose(summary.table().X[2, 1:], [0.75, 0.3006, 0.9544], atol=1e-4)
    assert "75.0% are positive" in summary.sentence()
    assert printed(summary.figure(), "svg")


def test_agreement_with_stars():
    texts = ["很好", "满意", "开会", "太差", "还行", "不错", "失望"]
    stars = [5, 4, 5, 2, 3, 2, np.nan]
    table = Sentiment()(rated(texts, stars))
    agreement = rating_agreement(table, "stars")
    assert agreement.table().X.tolist() == [[1, 0, 1], [0, 0, 1], [0, 0, 1], [0, 1, 1]]
    assert (agreement.share(1), agreement.share(-1)) == (2 / 3, 1 / 2)
    assert agreement.correlation == spearmanr(stars[:6], table.get_column("sentiment")[:6])[0]
    assert printed(agreement.figure(), "svg", grey=True)


@pytest.mark.parametrize(
    "names", [("好評", "差评", "中评", "未评"), ("5星", "1星", "3星", "无"), ("10", "2", "6", "-")]
)
def test_categories_are_put_in_the_order_of_their_meaning(names):
    data = rated(["很好", "太差", "一般", "很好"], [0, 1, 2, 3], DiscreteVariable("评价", names))
    agreement = rating_agreement(Sentiment()(data), "评价")
    assert agreement.names == [names[1], names[2], names[0]]
    assert agreement.counts.tolist() == np.eye(3).tolist()


def test_many_values_are_binned_and_other_columns_refused(judged):
    table = Sentiment()(rated(TEXTS, np.array(SIDES) * 80 + np.arange(len(SIDES)) % 20))
    agreement = rating_agreement(table, "stars")
    assert (len(agreement.names), agreement.share(1), agreement.share(-1)) == (5, 1, 1)
    with pytest.raises(ZhTextError, match="not a rating"):
        rating_agreement(Sentiment()(text_table(["好", "差"], ["书", "酒店"])), "label")
    with pytest.raises(ZhTextError, match="no text column"):
        Sentiment()(table.transform(Domain([table.domain["stars"]])))


def test_a_reply_that_the_tokenizer_cuts_off_is_not_the_customers_opinion():
    data = text_table(["房间很脏。商家回复：感谢好评，非常高兴，祝您愉快，万事如意！"])
    assert Sentiment()(Tokenize()(data)).get_column("sentiment")[0] > 0
    judged = Sentiment()(Tokenize(cut_off_at=["商家回复"])(data))
    assert judged.get_column("sentiment")[0] < 0
    assert data.transform(judged.domain).get_column("sentiment")[0] < 0
