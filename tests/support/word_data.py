"""Small corpora for the tests of keywords and names."""

import numpy as np
from Orange.data import DiscreteVariable, StringVariable

from orangecontrib.zhtext.steps.tokenizer import Tokenize
from tests.support.tables import text_table


def hotel_reviews():
    """Four good and four bad reviews that differ only by negation, and four others."""
    ends = ["靠近地铁", "待了三天", "陪着父母", "开会经过"]
    texts = [f"客房{no}整洁，枕头{no}舒服，{no}值得，{end}" for no in ("不", "") for end in ends]
    texts += [f"晚餐有{food}，交通便利" for food in "鱼肉汤菜"]
    return Tokenize()(text_table(texts, ["差评"] * 4 + ["好评"] * 4 + ["中评"] * 4))


def reports(count, length=2000):
    """Texts of uneven length from one vocabulary. As real authors do, each favours some words."""
    random = np.random.default_rng(0)
    words, usual = np.array([f"w{number}" for number in range(500)]), 1 / np.arange(5, 505)
    texts = []
    for _text in range(count):
        own = usual * random.gamma(1, size=len(words))
        size = random.integers(length // 2, 2 * length)
        texts.append("，".join(random.choice(words, size, p=own / own.sum())) + "。")
    return texts


def named(texts, names):
    return text_table(texts).add_column(StringVariable("file"), names, to_metas=True)


def with_groups(data, name, values, groups, marks=()):
    column = DiscreteVariable(name, values)
    column.attributes.update(marks)
    return data.add_column(column, np.asarray(groups, dtype=float), to_metas=True)
