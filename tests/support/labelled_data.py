"""Small labelled corpora for the tests of Text Classifier."""

import numpy as np

from tests.support.tables import text_table

OWN_WORDS = {
    "住宿": "房间 床单 前台 隔音 空调 浴室 枕头 电梯",
    "数码": "屏幕 电池 像素 充电 内存 键盘 信号 耳机",
    "餐饮": "火锅 面条 味道 米饭 辣椒 饺子 汤底 甜品",
}
COMMON = "今天 朋友 感觉 价格 时间 推荐 周末 第一次 附近 总体 家人 下午"


def reviews(each=30):
    """Texts and their labels. A text has three words of its class and four common ones."""
    random, texts, labels = np.random.default_rng(0), [], []
    for label, own in OWN_WORDS.items():
        for _text in range(each):
            words = [*random.choice(own.split(), 3), *random.choice(COMMON.split(), 4)]
            texts.append("，".join(random.permutation(words)))
            labels.append(label)
    return texts, labels


def review_table(each=30):
    return text_table(*reviews(each))


def noise(rows=160, words=600):
    """Texts that say nothing of their labels, which are a and b."""
    random = np.random.default_rng(0)
    characters = np.array([chr(0x4E00 + 7 * number) for number in range(words)])
    texts = [" ".join(random.choice(characters, 25)) for _row in range(rows)]
    return texts, random.permutation(list("ab") * (rows // 2)).tolist()


def without_labels(table, rows):
    table = table.copy()
    with table.unlocked():
        table.Y[rows] = np.nan
    return table
