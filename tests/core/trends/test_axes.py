import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.categories.ordering import natural_order
from orangecontrib.zhtext.core.trends import bins

PANDAS = {"hour": "h", "day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}


def seconds(dates):
    return (pd.to_datetime(dates) - pd.Timestamp(0)).total_seconds().to_numpy()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.integers(-(10**9), 2 * 10**9),
    st.lists(st.integers(0, 10**8), min_size=1, max_size=30),
    st.sampled_from(list(PANDAS)),
)
def test_periods_are_those_of_pandas(start, offsets, unit):
    times = start + np.array(offsets)
    slots = bins.periods(times.astype(float), unit).slots
    theirs = pd.to_datetime(times, unit="s").to_period(PANDAS[unit])
    assert pd.factorize(slots, sort=True)[0].tolist() == pd.factorize(theirs, sort=True)[0].tolist()


def test_gaps_are_kept_and_a_stray_date_takes_one_slot():
    axis = bins.periods(seconds(["2024-04-09", "2024-01-31", "1970-01-01", None]), "month")
    assert axis.labels == ["1970-01", "…", "2024-01", "2024-02", "2024-03", "2024-04"]
    assert axis.slots.tolist() == [5, 2, 0, -1]


@pytest.mark.parametrize(
    ("spacing", "rows", "unit", "first"),
    [
        ("min", 600, "hour", "2024-01-03 00:00"),
        ("15min", 2000, "day", "2024-01-03"),
        ("3h", 1000, "week", "2024-01-01"),
        ("12h", 1400, "month", "2024-01"),
        ("7D", 100, "quarter", "2024 Q1"),
        ("YS", 12, "year", "2025"),
        ("YS", 90, "decade", "2020–2029"),
    ],
)
def test_the_unit_suits_the_dates(spacing, rows, unit, first):
    axis = bins.periods(seconds(pd.date_range("2024-01-03", periods=rows, freq=spacing)))
    assert (axis.unit, axis.labels[0]) == (unit, first)


def test_many_numbers_fall_into_five_like_groups():
    axis = bins.ranges(np.arange(100.0) ** 3, 12)
    assert np.bincount(axis.slots).tolist() == [20] * 5
    assert axis.labels[0] == "0–6859"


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
        "★ ★★☆ ★★★",
        "-2 -1 3.5 10",
    ],
)
def test_labels_come_in_their_natural_order(labels):
    backwards = labels.split()[::-1]
    assert [backwards[place] for place in natural_order(backwards)[0]] == labels.split()


def test_other_labels_keep_their_order():
    assert natural_order(["三亚", "一般", "二手"]) == ([0, 1, 2], False)
