"""A small corpus on three topics, and a map of it whose islands are known."""

import numpy as np
from Orange.data import ContinuousVariable

from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.building import rebuild
from tests.support.tables import text_table

MARKUP = "<img src=x onerror=alert(1)>"
TOPICS = {
    "food": ["米饭", "面条", "饺子", "酱油", "厨房", "火锅"],
    "money": ["股票", "基金", "银行", "利率", "经济", "贷款"],
    "sport": ["足球", "球员", "比赛", "教练", "冠军", "球迷"],
}
# Each topic also has a function word and a number of its own, which must not name it.
FILLERS = {"food": "我们，2021", "money": "但是，三十", "sport": "非常，5年"}
SIZES = {"food": 30, "money": 20, "sport": 10}


def topic_tokens(extra=""):
    """Rows 0-29 are on food, 30-49 on money, 50-59 on sport. Each has its topic's first word."""
    random = np.random.default_rng(0)
    labels = [topic for topic, size in SIZES.items() for _row in range(size)]
    texts = [
        "，".join([TOPICS[t][0], *random.choice(TOPICS[t][1:], 3, False), "新闻", FILLERS[t]])
        + extra
        for t in labels
    ]
    return Tokenize(stop_words=())(text_table(texts, [label + extra for label in labels]))


def topic_map(components=2, unplaced=(), extra=""):
    tokens = topic_tokens(extra)
    centres = 10 * np.array([[0, 0, 2], [1, 2, 0], [2, 0, 1]])[tokens.Y.astype(int), :components]
    points = centres + np.random.default_rng(0).normal(size=centres.shape)
    points[list(unplaced)] = np.nan
    columns = [ContinuousVariable(f"UMAP{number + 1}") for number in range(components)]
    for column in columns:
        column.attributes[marks.METHOD] = "umap"
    return rebuild(tokens, columns, points)
