import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.sentiment.own_words import parse_lexicon


@pytest.mark.parametrize(
    "line",
    [
        "踩雷 -1.5",
        "踩雷\t-1.5",
        "踩雷,-1.5,,",
        "踩雷，－１.５",
        "踩雷：−1.5",
        "踩雷 = -1.5",
        "踩雷;-1,5",
        '"踩雷","-1,5"',
    ],
)
def test_a_score_is_read_however_it_is_written(line):
    assert parse_lexicon(["词语,分值", line], None) == ({"踩雷": -1.5}, [])


def test_sides_and_phrases():
    lines = ["出片 正面", "背刺、踩雷 貶義", "well done 3", "so so Neutral", "#注", "666,1"]
    expected = {"出片": 2, "背刺": -2, "踩雷": -2, "well done": 3, "so so": 0, "666": 1}
    assert parse_lexicon(lines, None) == (expected, [])


def test_in_a_list_of_one_side_a_number_is_the_strength():
    weights = parse_lexicon(["背刺 踩雷", "拉胯 3", "摆烂 -1", "let down"], -2)[0]
    assert weights == {"背刺": -2, "踩雷": -2, "拉胯": -3, "摆烂": -1, "let down": -2}


@pytest.mark.parametrize(
    "line", ["踩雷", "踩雷 很坏", "踩雷,adj,5,2", "踩雷 nan", "长" * 61 + " 1"]
)
def test_a_line_that_says_no_clear_score_is_named(line):
    weights, (problem,) = parse_lexicon(["出片 2", line], None)
    assert weights == {"出片": 2}
    assert "line 2" in problem


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.dictionaries(st.text("甲乙ab", min_size=1, max_size=3), st.floats(-9, 9)),
    st.sampled_from(" \t,;，"),
)
def test_what_is_written_is_read_back(weights, separator):
    lines = [f"{word}{separator}{weight}" for word, weight in weights.items()]
    assert parse_lexicon(lines, None) == (weights, [])


def test_a_phrase_stays_whole_before_a_comma():
    assert parse_lexicon(["well done,1.5E+00"], None) == ({"well done": 1.5}, [])
