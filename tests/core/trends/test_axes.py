import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
