from collections import Counter
from pathlib import Path

import pytest

from orangecontrib.zhtext.core.sentiment import lexicon
from orangecontrib.zhtext.core.sentiment.opinions import find_opinions
from orangecontrib.zhtext.core.words.passages import Texts

LEXICON = lexicon.lexicon_with({})


def worth(text):
    return find_opinions(LEXICON, Texts([text])).value.sum()


@pytest.mark.parametrize(
    "text",
    [
        "很满意",
        "環境優美",
        "送货快",
        "不难吃",
        "没有不满意的",
        "性价比很高",
        "价格不高",
        "风险小",
        "虽然有点贵，但是好用",
        "没有让人失望",
        "不得不说真不错",
    ],
)
def test_praise(text):
    assert worth(text) > 0


@pytest.mark.parametrize(
    "text",
    [
        "不是很满意",
        "一点都不好吃",
        "谈不上有多好",
        "没有热水",
        "价格很高",
        "效率太低",
        "好看，但是难用",
        "本以为很好，结果太差",
    ],
)
def test_blame(text):
    assert worth(text) < 0


@pytest.mark.parametrize(
    "text",
    [
        "好像要下雨",
        "快递到了",
        "他去检查心脏",
        "最重要的事",
        "有热水",
        "如果满意就留下",
        "价格表",
        "垃圾分类",
    ],
)
def test_no_opinion(text):
    assert worth(text) == 0


def test_degree_orders_opinions():
    texts = ["非常不舒服", "不舒服", "不太舒服", "比较舒服", "舒服", "非常舒服"]
    values = list(map(worth, texts))
    assert values == sorted(set(values))


def test_a_negation_stops_at_the_end_of_its_clause_and_its_text():
    assert worth("没什么，满意") == worth("满意")
    assert find_opinions(LEXICON, Texts(["谈不上", "满意"])).value.sum() == worth("满意")


def test_no_entry_is_listed_twice():
    lines = Path(lexicon.__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    entries = [line for line in lines if line[:1] != "#" and not lexicon._HEADING.match(line)]
    counts = Counter(" ".join(entries).split())
    assert [word for word, count in counts.items() if count > 1] == []
