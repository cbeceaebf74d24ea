import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.words import passages
from orangecontrib.zhtext.core.words.matching import PhraseMatcher
from orangecontrib.zhtext.core.words.passages import Texts


def found(phrases, text, **options):
    matches = PhraseMatcher(phrases).find(Texts([text]), **options)
    return [text[start:end] for start, end in zip(matches.start, matches.end, strict=True)]


def test_script_width_and_case_do_not_count():
    assert found(["经济", "ai", "Deep_Learning"], "經濟用ＡＩ和deep learning") == [
        "經濟",
        "ＡＩ",
        "deep learning",
    ]


def test_a_latin_word_or_number_is_not_found_in_a_longer_one():
    assert found(["ai", "5g", "iphone"], "email 15g iphone12") == ["iphone"]
    assert found(["wi", "wi fi"], "wi fine") == ["wi"]


def test_the_longest_phrase_wins_unless_all_are_asked_for():
    phrases = ["服务", "服务员", "员工"]
    assert found(phrases, "服务员工作") == ["服务员"]
    assert found(phrases, "服务员工作", overlapping=True) == ["服务员", "服务", "员工"]


def test_phrases_keep_their_numbers_beside_empty_and_repeated_ones():
    matcher, texts = PhraseMatcher(["", "经济", " ", "經濟"]), Texts(["", "\ud800😀经济"])
    assert matcher.find(texts).word.tolist() == [1]
    both = matcher.find(texts, overlapping=True)
    assert (both.word.tolist(), both.row.tolist(), both.start.tolist()) == ([1, 3], [1, 1], [3, 3])


def test_nothing_to_find_or_to_search():
    assert not len(PhraseMatcher([]).find(Texts(["早餐"])).word)
    assert not len(PhraseMatcher(["早餐"]).find(Texts([])).word)


@pytest.mark.parametrize(
    ("text", "phrase", "negated", "stretch"),
    [
        ("房间不太干净", "干净", True, "不太干净"),
        ("也不是很干净", "干净", True, "不是很干净"),
        ("沒有早餐", "早餐", True, "沒有早餐"),
        ("做事不用心", "用心", True, "不用心"),
        ("it isn't very clean", "clean", True, "isn't very clean"),
        ("a piano lesson", "lesson", False, "lesson"),
        ("不是不干净", "干净", False, "不是不干净"),
        ("不是不干净", "不干净", True, "不是不干净"),
        ("很不干净", "不干净", False, "不干净"),
        ("不错", "错", False, "错"),
        ("有没有早餐", "早餐", False, "早餐"),
        ("干不干净", "干净", False, "干净"),
        ("不得不表扬", "表扬", False, "表扬"),
        ("淹没农田", "农田", False, "农田"),
        ("不，干净", "干净", False, "干净"),
    ],
)
def test_negation(text, phrase, negated, stretch):
    matches = PhraseMatcher([phrase]).find(Texts(["不", text]))
    assert matches.negated.tolist() == [negated]
    assert text[matches.negation_start[0] - 2 : matches.end[0] - 2] == stretch


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(st.text("甲乙丙", min_size=1, max_size=3), max_size=5),
    st.lists(st.text("甲乙丙不\n", max_size=9), max_size=5),
)
def test_all_matches_are_those_of_a_plain_search_in_blocks_of_any_size(phrases, rows):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "_BLOCK_CHARACTERS", 7)
        texts = Texts(rows)
        matches = PhraseMatcher(phrases).find(texts, overlapping=True)
    expected = [
        (row, at, -len(phrase), number)
        for row, text in enumerate(rows)
        for at in range(len(text))
        for number, phrase in enumerate(phrases)
        if text.startswith(phrase, at)
    ]
    at = matches.start - texts.offsets[matches.row]
    got = zip(matches.row, at, matches.start - matches.end, matches.word, strict=True)
    assert list(got) == sorted(expected)
