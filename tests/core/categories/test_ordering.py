import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.categories.ordering import natural_order
from orangecontrib.zhtext.core.categories.verdicts import VERDICTS
from orangecontrib.zhtext.core.sentiment.ratings import ratings_of


@pytest.mark.parametrize(
    "labels",
    [
        "2月 9月 10月",
        "一月 二月 十月 十一月",
        "Jan Feb April Dec",
        "周一 周三 周日",
        "一星 二星 三星 五星 未评分",
        "差评 中评 好评",
        "很差 较差 还行 推荐 力荐",
        "非常不满意 不满意 一般 满意 非常满意",
        "18岁以下 18-25岁 100岁以上",
        "Q4/2023 Q1/2024 Q2/2024",
        "不到1年 1-3年 3-5年 超过5年",
        "A1 A2 B1 B2 B3 其他",
        "★ ★★☆ ★★★",
        "-2 -1 3.5 10",
    ],
)
def test_labels_come_in_their_natural_order(labels):
    backwards = labels.split()[::-1]
    assert [backwards[place] for place in natural_order(backwards)[0]] == labels.split()


def test_other_labels_keep_their_order():
    assert natural_order(["三亚", "一般", "二手"]) == ([0, 1, 2], False)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("零一二两十百千万〇第章月aq 019.-★好差", max_size=6), unique=True))
def test_no_label_is_lost(labels):
    assert sorted(natural_order(labels)[0]) == list(range(len(labels)))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(list(VERDICTS)), min_size=1, unique=True))
def test_ratings_are_ordered_as_sentiment_values_them(labels):
    assert (np.diff(ratings_of(labels)[natural_order(labels)[0]]) >= 0).all()
