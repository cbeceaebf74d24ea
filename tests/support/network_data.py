"""Corpora for the tests of Word Network."""

import numpy as np
from Orange.data import StringVariable

from orangecontrib.zhtext.steps import Tokenize
from tests.support.tables import text_table

TOPICS = [
    ["rice", "soup", "fish", "tea"],
    ["bus", "train", "taxi", "road"],
    ["bed", "lamp", "desk"],
]
STORY = [
    "贾宝玉看见林妹妹。宝钗不在。\n凤姐问平儿。",
    "宝二爷睡了。黛玉醒着。\n平儿忙回凤姐。",
    "寶玉和黛玉读书，宝钗来了。",
    "甄宝玉做梦。",
]
CAST = ["宝玉 宝二爷", "黛玉，林妹妹", "宝钗", "凤姐", "平儿", "甄宝玉"]


def ready_cut(texts):
    """The tokens are the texts' words, whatever the tokenizer would make of them."""
    cells = [" ".join(text.replace("。", " ").split()) for text in texts]
    return text_table(texts).add_column(StringVariable("tokens"), cells, to_metas=True)


def topic_texts(count=600, seed=0):
    """Of very uneven length, in sentences of one topic's words and of words that go with any."""
    random, anywhere = np.random.default_rng(seed), [f"w{letter}" for letter in "abcdefghijkl"]
    texts = []
    for number in range(count):
        words = TOPICS[number % len(TOPICS)] * 2 + anywhere
        sizes = random.integers(1, 6, size=1 + int(random.exponential(1.5)))
        texts.append("".join(" ".join(random.choice(words, size)) + "。" for size in sizes))
    return texts


def story():
    return Tokenize()(text_table(STORY))
