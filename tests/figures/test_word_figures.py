from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Sheet

from orangecontrib.zhtext.figures.figure import Style
from orangecontrib.zhtext.figures.word_bars import WordBars
from orangecontrib.zhtext.figures.word_cloud import WordCloud, lay_out
from orangecontrib.zhtext.figures.word_panels import Entry, Panel
from tests.support.figures import drawn

WORDS = ["酒店", "mmmmmm", "WWW", "$1$", "不干净", "illicit", "好", "@@@@", "😀\ud800", "长" * 90]


def panel(words=WORDS):
    entries = [Entry(word, word, 100 / rank, str(rank)) for rank, word in enumerate(words, 1)]
    return Panel("$组$", "#3b8ede", entries, "none")


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.floats(0.2, 9), st.floats(0.2, 1)), min_size=1, max_size=25))
def test_no_boxes_overlap(sizes):
    sizes = np.array(sizes)
    low = lay_out(*sizes.T)
    high = low + sizes
    for one, other in combinations(range(len(sizes)), 2):
        assert (np.minimum(high[one], high[other]) - np.maximum(low[one], low[other])).min() < 1e-6


def test_a_cloud_is_compact():
    sizes = np.maximum(np.arange(1, 101) ** -0.5, 0.28)[:, None] * [2.3, 1.1]
    extent = (lay_out(*sizes.T) + sizes).max(axis=0)
    assert sizes.prod(axis=1).sum() > 0.6 * extent.prod()


def test_wide_letters_stay_in_their_boxes_and_larger_amounts_are_larger():
    sheet = Sheet((8, 5), 100)
    FigureCanvasAgg(sheet)
    spots = WordCloud([panel(["mmmmmm", "WWW", "@@@@", "illicit"])], "").draw(sheet, Style())
    boxes = [spot.artist.get_window_extent() for spot in spots]
    (words,) = sheet.artists
    for shape, box in zip(words.get_paths(), boxes, strict=True):
        ink = shape.get_extents(words.get_transform())
        assert box.xmin <= ink.xmin < ink.xmax <= box.xmax
        assert ink.width > box.width / 3
    assert boxes[0].height == pytest.approx(2 * boxes[3].height)


@pytest.mark.parametrize("kind", [WordBars, WordCloud])
def test_every_word_can_be_clicked_and_the_picture_repeats(kind):
    first, second, grey = (drawn(kind([panel(), panel([])], ""), grey) for grey in (0, 0, 1))
    np.testing.assert_array_equal(first.pixels, second.pixels)
    assert [first.place_at(*place.points.mean(axis=0)).key for place in first.places] == WORDS
    corners = np.vstack([place.points for place in first.places])
    assert ((corners >= 0) & (corners <= first.pixels.shape[1::-1])).all()
    assert np.ptp(first.pixels[..., :3], axis=2).any()
    assert not np.ptp(grey.pixels[..., :3], axis=2).any()


@pytest.mark.parametrize("kind", [WordBars, WordCloud])
def test_no_panels_give_a_blank_sheet(kind):
    assert drawn(kind([], "")).places == []
