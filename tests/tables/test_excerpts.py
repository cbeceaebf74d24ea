from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.tables.excerpts import RED, YELLOW, Mark, excerpt

PLACES = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)))


@settings(derandomize=True)
@given(st.text(min_size=30, max_size=60), PLACES)
def test_a_text_that_fits_is_whole_whatever_its_marks(text, places):
    parts = excerpt(text, [Mark(*place) for place in places], 60)
    assert "".join(part for part, _colour in parts) == text


def test_of_overlapping_marks_the_first_and_longest_is_kept():
    marks = [Mark(4, 6), Mark(2, 4), Mark(2, 6, RED)]
    assert excerpt("房间不太干净。", marks, 99) == [("房间", ""), ("不太干净", RED), ("。", "")]


def test_a_long_text_is_shown_around_its_marks_or_from_its_start():
    text = "甲" * 500 + "黛玉" + "乙" * 500 + "黛玉" + "丙" * 500
    marks = [Mark(500, 502), Mark(1002, 1004)]
    parts = excerpt(text, marks, 200)
    assert parts.count(("黛玉", YELLOW)) == 2
    assert parts.count(("…", "")) == 3
    assert excerpt(text, marks, 50).count(("黛玉", YELLOW)) == 1
    assert excerpt(text, marks, 5, from_start=True) == [("甲" * 5, ""), ("…", "")]
