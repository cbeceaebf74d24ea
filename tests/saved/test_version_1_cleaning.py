"""The expected tokens are what the first release, commit 9f126ac, made of these texts."""

import pickle

import pytest

from orangecontrib.zhtext import saved
from orangecontrib.zhtext.core.tokenizing.tokenization import Tokenization
from orangecontrib.zhtext.core.tokenizing.tokenizer import Tokenizer

RELEASED = {
    "回复@小明:好吃[doge]O网页链接": "回复 小明 好吃 doge o 网页 链接",
    '汤很鲜\\n面&amp;hellip;<?xml version="1.0"?>': "汤 很鲜 n 面 hellip xml version 1.0",
    "李承乾和曹雪芹著": "李承干 和 曹雪芹 着",
    "見微知著": "见微知着",
    "1989年12月31日花了23,876元": "1989 年 12 月 31 日花 了 23 876 元",
    "平儿忙道：向平儿": "平儿忙 道 向平儿",
    "佢哋飲咗奶茶": "佢 哋 饮 咗 奶茶",
    "不干净，没有热水": "干净 热水",
    "夜跑路线": "夜跑 路线",
}
STATE = {"user_words": ("平儿", "夜跑路线 77002 N,"), "stop_words": ("不", "没有", "的")}


@pytest.mark.parametrize(("text", "tokens"), RELEASED.items())
def test_a_model_keeps_its_own_cleaning_also_when_saved_again(text, tokens):
    fitted = Tokenization(saved.restore("Options", 1, STATE))
    again = saved.restored(pickle.loads(pickle.dumps(saved.stored(fitted))))
    assert [each({"text": [text]}, None)[0, 0] for each in (fitted, again)] == [tokens, tokens]
    assert Tokenizer(saved.class_of("Tokenize")(**STATE).snapshot()).tokenize([text]) != [tokens]


def test_a_learner_keeps_its_own_cleaning():
    step = saved.restore("Tokenize", 1, {"stop_words": ()})
    assert Tokenizer(step.snapshot()).tokenize(["李承乾[doge]"]) == ["李承干 doge"]
