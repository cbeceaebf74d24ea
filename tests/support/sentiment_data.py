"""Model-written reviews whose verdicts are known."""

import random

from Orange.data import ContinuousVariable

from tests.support.tables import text_table

PRAISE = ["很满意", "非常舒服", "不错", "很周到", "没有失望", "干净"]
BLAME = ["很失望", "太差了", "不干净", "冷漠", "不太满意", "吵死"]
WITH_PRAISE, WITH_BLAME = ["送了水果", "有阳台"], ["墙皮", "下水道"]
ANYWHERE = ["周末入住", "带着孩子", "住了两晚", "在三楼", "出差", "网上预订", "靠着车站"]


def reviews(count=300, praising=0.5, linked=True):
    """Texts and whether each praises. If `linked`, some neutral words go with each side."""
    chance, texts, sides = random.Random(0), [], []
    for number in range(count):
        praises = chance.random() < praising
        company = (WITH_BLAME, WITH_PRAISE)[praises if linked else chance.random() < 0.5]
        parts = chance.sample(ANYWHERE, 2) + chance.sample((BLAME, PRAISE)[praises], 2)
        texts.append("，".join([f"{number}号", chance.choice(company), *parts]))
        sides.append(praises)
    return texts, sides


def rated(texts, ratings, column=None):
    return text_table(texts).add_column(column or ContinuousVariable("stars"), ratings, True)
