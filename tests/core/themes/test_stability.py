import pytest

from orangecontrib.zhtext.core.themes.stability import is_weak


@pytest.mark.parametrize(
    ("stability", "size", "shares", "weak"),
    [
        (0.8, 50, [0.1, 0.08], True),  # half of a hundred answers, named by five of them
        (0.8, 50, [0.1, 0.4], False),
        (0.8, 1000, [0.1], False),  # headlines on one subject share few words, but many do
        (0.8, 6, [1.0], False),
        (0.5, 1000, [0.9], True),
        (0.8, 50, [], False),  # a table of numbers has no words
    ],
)
def test_a_theme_is_weak_if_it_is_unstable_or_few_documents_bear_its_name(
    stability, size, shares, weak
):
    assert is_weak(stability, size, shares) is weak
