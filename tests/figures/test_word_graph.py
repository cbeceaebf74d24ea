from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.network.graph import MOST_DRAWN, Network
from orangecontrib.zhtext.core.network.layout import crossings
from orangecontrib.zhtext.figures.figure import Style
from orangecontrib.zhtext.figures.printing import picture, printed
from orangecontrib.zhtext.figures.word_graph import WordGraph, set_apart
from tests.support.figures import drawn


def network(words, pairs, each=0):
    ones, links = np.ones(len(words), int), np.ones(len(pairs), int)
    strength = np.linspace(1, 0.5, len(pairs))
    return Network(words, ones, ones, np.array(pairs), links, strength, links > 0, False, each)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(1, 40), st.integers(0, 99), st.sampled_from([0, 0.1, 1]))
def test_boxes_stay_in_the_room_and_off_each_other(count, seed, scatter):
    random, room = np.random.default_rng(seed), np.array([200, 120])
    boxes = random.uniform(5, [90, 30], size=(count, 2))
    centres, scale = set_apart(scatter * random.random((count, 2)), boxes, room)
    low, high = centres - scale * boxes / 2, centres + scale * boxes / 2
    assert (low >= 0).all() and (high <= room).all()
    for a, b in combinations(range(count), 2):
        assert (np.minimum(high[a], high[b]) <= np.maximum(low[a], low[b])).any()


@pytest.mark.parametrize("size", [(800, 500), (300, 200)])
def test_every_label_is_drawn_and_none_overlaps(size):
    words = [f"{'词语' * (1 + number % 4)}{number}" for number in range(40)]
    star = network(words, [(0, number) for number in range(1, 40)])
    shown = picture(WordGraph(star, ""), *size, 96, Style())
    labels = {place.key[0]: place.points for place in shown.places if place.reach is None}
    assert set(labels) == set(words)
    for (low, high), (other_low, other_high) in combinations(labels.values(), 2):
        assert (np.minimum(high, other_high) <= np.maximum(low, other_low)).any()


def test_a_ring_is_laid_out_with_no_crossing():
    ring = network(list("abcdefghijkl"), [(5 * n % 12, 5 * (n + 1) % 12) for n in range(12)])
    assert crossings(ring.places, ring.pairs) == 0
    assert crossings(np.array([[0, 0], [1, 1], [0, 1], [1, 0]]), np.array([[0, 1], [2, 3]])) == 1


@pytest.mark.parametrize(("each", "count"), [(1, 59), (2, 59 + 58), (0, MOST_DRAWN)])
def test_a_hairball_is_thinned_but_no_word_is_cut_off(each, count):
    full = network(list(map(str, range(60))), list(combinations(range(60), 2)), each)
    assert len(full.drawn) == count
    assert len(np.unique(full.pairs[full.drawn])) == 60


def test_in_grey_communities_differ_by_shape():
    class Watched(WordGraph):
        def draw(self, sheet, style):
            spots = super().draw(sheet, style)
            dots = [
                spot for spot in spots if len(spot.key) == 1 and hasattr(spot.artist, "get_mec")
            ]
            self.shapes = [spot.artist.get_marker() for spot in dots]
            return spots

    figure = Watched(network(list("abcd"), [(0, 1), (2, 3)]), "")
    assert np.ptp(drawn(figure, grey=True).pixels[..., :3], axis=2).max() == 0
    a, b, c, d = figure.shapes
    assert a == b != c == d


def test_a_word_is_no_formula():
    assert printed(WordGraph(network([r"$\nothing{$", "<b>"], [(0, 1)]), ""), "svg")
