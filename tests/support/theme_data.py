"""Corpora whose themes are known, and corpora that have none."""

import numpy as np

from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.steps.tokenizer import Tokenize
from tests.support.tables import text_table

SUBJECTS = {
    "food": "早餐 餐厅 水果 面包 咖啡 鸡蛋 牛奶 点心 蔬菜 豆浆 包子 稀饭 香肠 果汁 馒头 面条",
    "noise": "隔音 噪音 马路 施工 半夜 邻居 汽车 喇叭 走廊 墙壁 失眠 耳塞 音乐 歌厅 动静 工地",
    "staff": "前台 经理 押金 退房 发票 登记 态度 电话 订单 保安 行李 钥匙 投诉 解释 道歉 手续",
    "travel": "地铁 机场 公交 车站 步行 景点 商场 码头 班车 司机 路口 超市 广场 公园 距离 高速",
}
_ANYWHERE = "酒店 房间 今天 朋友 感觉 价格 城市 周末 照片 网站 孩子 时间"


def review_texts(sizes=(70, 50, 40, 30), length=4, seed=0):
    """Texts and their subjects. Each has its subject's first word four times out of five."""
    random, texts, labels = np.random.default_rng(seed), [], []
    for (subject, words), size in zip(SUBJECTS.items(), sizes, strict=True):
        first, *others = words.split()
        for _text in range(size):
            chosen = [*random.choice(others, length), *random.choice(_ANYWHERE.split(), 2)]
            texts.append("，".join([first] * (random.random() < 0.8) + chosen))
            labels.append(subject)
    return texts, labels


def matrix_of(texts, labels=None, **tokenizing):
    return TfIdf()(Tokenize(**tokenizing)(text_table(texts, labels)))


def review_matrix(*args, **options):
    return matrix_of(*review_texts(*args, **options))


def shuffled(texts, seed=0):
    """The same words, dealt out at random to texts of very uneven lengths."""
    random = np.random.default_rng(seed)
    words = random.permutation("，".join(texts).split("，"))
    cuts = np.sort(random.choice(np.arange(1, len(words)), len(texts) - 1, replace=False))
    return ["，".join(part) for part in np.split(words, cuts)]


def theme_names(table, column="Theme"):
    """Each row's theme; "?" for none."""
    return list(map(table.domain[column].str_val, table.get_column(column)))
