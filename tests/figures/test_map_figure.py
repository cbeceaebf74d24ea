import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.patches import FancyBboxPatch
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.figures import fonts
from orangecontrib.zhtext.figures.colouring import colour_by
from orangecontrib.zhtext.figures.figure import Spot, Style
from orangecontrib.zhtext.figures.label_layout import Label, wordings
from orangecontrib.zhtext.figures.map_figure import MapFigure, plain_map
from orangecontrib.zhtext.figures.printing import printed
from orangecontrib.zhtext.figures.territories import territories
from tests.support.figures import drawn, written
from tests.support.map_data import topic_map


def coloured(column, values):
    return colour_by(Table.from_numpy(Domain([column]), np.c_[values].astype(float)), column)


def blobs(groups, each, kind=MapFigure):
    codes = np.repeat(range(groups), each)
    middles = np.column_stack(np.divmod(np.arange(groups), 5))
    xy = middles[codes] + np.random.default_rng(0).normal(0, 0.12, (len(codes), 2))
    names = [f"_$组{group}$" for group in range(groups)]
    labels = [
        Label(np.flatnonzero(codes == g), middles[g], xy[codes == g], wordings(name, ["早餐"]))
        for g, name in enumerate(names)
    ]
    return kind(xy, coloured(DiscreteVariable("组", names), codes), labels)


def test_a_steps_map_names_its_groups_and_counts_what_is_drawn(tmp_path):
    result = steps.Clusters().run(topic_map(unplaced=[0]))
    figure = result.figure()
    counts = [int(n) for n in re.findall(r"\((\d+)\)", " ".join(written(figure)))]
    assert len(counts) == 3
    assert sum(counts) == len(result.table) - 1
    assert result.labels[0].forms[0][0] in written(figure)
    assert "Cluster" in result.figure("Cluster").caption()
    with pytest.raises(steps.ZhTextError, match="Cluster"):
        result.figure("nothing")


def test_half_an_emoji_or_a_control_character_spoils_no_file():
    figure = blobs(2, 5)
    figure.colouring.names[0] = name = "早\ud83d\x01餐--"
    figure.labels[0].forms, figure.axis_names = wordings(name, []), [name]
    ElementTree.fromstring(printed(figure, "svg"))
    assert any(text.startswith("早 餐") for text in written(figure))


def test_labels_do_not_overlap():
    class Boxes(MapFigure):
        def draw(self, sheet, style):
            super().draw(sheet, style)
            return [Spot(box, 0) for box in sheet.axes[0].findobj(FancyBboxPatch)]

    boxes = [place.points for place in drawn(blobs(20, 15, Boxes)).places]
    assert len(boxes) == 20
    assert all((a[1] <= b[0]).any() or (b[1] <= a[0]).any() for a, b in combinations(boxes, 2))


def test_in_grey_each_group_has_a_look_and_a_number_of_its_own():
    figure = blobs(20, 15)
    assert np.ptp(drawn(figure, grey=True).pixels[..., :3], axis=2).max() == 0
    assert len({str(figure.look(code, 0, 5, Style(grey=True))) for code in range(20)}) == 20
    assert {"20. _$组19$", "20. _$组19$ (15)"} < set(written(figure, grey=True))


def test_a_crowd_is_pixels_in_an_svg_and_its_groups_are_numbered_in_grey():
    figure = blobs(6, 1000)
    figure.labels = ()
    assert printed(figure, "svg").count(b"<use") < 500
    assert set("123456") < set(written(figure, grey=True))
    assert b"<image" not in printed(blobs(6, 20), "svg")


@pytest.mark.parametrize("count", [2, 6, 20])
def test_only_groups_that_lie_together_are_outlined(count):
    figure = blobs(count, 3000 // count)
    points, codes = (figure.xy + 1) / 6, figure.colouring.codes
    found = territories(points, codes, list(range(count)))
    assert [each.group for each in found] == list(range(count))
    for each in found:
        assert np.allclose(each.middle, points[codes == each.group].mean(axis=0), atol=0.03)
    shuffled = np.random.default_rng(0).permutation(codes)
    assert territories(points, shuffled, list(range(count))) == []


@pytest.mark.parametrize("xy", [[], [(1, 1)], [(np.nan, np.nan)] * 2, [(0, 0), (5, 0)]])
def test_a_map_with_next_to_nothing_on_it_prints(xy):
    figure = plain_map(np.reshape(xy, (-1, 2)).astype(float))
    assert printed(figure, "pdf", 4, grey=True).startswith(b"%PDF")


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(-(10**6), 10**6), min_size=1, max_size=9), st.integers(-6, 6))
def test_numbers_fall_into_a_few_ordered_ranges(numbers, power):
    colouring = coloured(ContinuousVariable("x"), np.sort(numbers) * 10.0**power)
    assert (np.diff(colouring.codes) >= 0).all()
    assert colouring.codes.max() < len(colouring.names) - 1 <= 12
    assert len(set(colouring.names)) == len(set(colouring.colours)) == len(colouring.colours)


def test_many_groups_have_as_many_colours_and_the_users_own_are_kept():
    column = DiscreteVariable("x", list(map(str, range(80))))
    assert len(set(coloured(column, [0]).colours)) == 81
    column = DiscreteVariable("x", ["a", "b"])
    column.colors = [(1, 2, 3), (255, 0, 0)]
    assert coloured(column, [0]).colours[:2] == ["#010203", "#ff0000"]


def test_with_no_chinese_font_the_figure_is_saved_and_the_way_out_is_said(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "chinese_fonts", list)
    with pytest.warns(UserWarning, match="Install Noto Sans CJK"):
        steps.save_figure(blobs(2, 5), tmp_path / "map.pdf")
    assert (tmp_path / "map.pdf").exists()
