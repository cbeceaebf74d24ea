import io
import re
from dataclasses import dataclass

import numpy as np
import pytest
from PIL import Image

from orangecontrib.zhtext.figures.figure import Figure, Spot, Style
from orangecontrib.zhtext.figures.printing import printed, save_figure
from orangecontrib.zhtext.steps import ZhTextError
from tests.support.figures import drawn


@dataclass
class Bars(Figure):
    names: tuple = ("早餐", r"$\nonsense{$", "<b>")

    def draw(self, sheet, style):
        axes = sheet.subplots()
        spots = [
            Spot(axes.bar(name, at + 1, **style.area(at))[0], name)
            for at, name in enumerate(self.names)
        ]
        return [*spots, Spot(axes.plot([0, 1], [2.5, 3], **style.line(0))[0], "line")]


def test_a_png_has_300_dots_an_inch_at_the_width_that_was_asked_for():
    image = Image.open(io.BytesIO(printed(Bars(), "png", 2 * 2.54)))
    assert image.width == 600
    assert round(image.info["dpi"][0]) == 300


def test_vectors_have_that_width_too():
    assert re.search(rb'<svg[^>]* width="144pt"', printed(Bars(), "svg", 2 * 2.54))
    assert re.search(rb"/MediaBox \[ 0 0 144 ", printed(Bars(), "pdf", 2 * 2.54))


def test_grey_has_no_colour_and_twenty_groups_still_differ():
    assert np.ptp(drawn(Bars(), grey=True).pixels[..., :3], axis=2).max() == 0
    assert np.ptp(drawn(Bars()).pixels[..., :3], axis=2).max() > 0
    for look in Style(grey=True).area, Style(grey=True).line:
        assert len({str(look(group)) for group in range(20)}) == 20


def test_a_spot_is_found_where_it_was_drawn():
    picture = drawn(Bars())
    for place in picture.places:
        x, y = place.points.mean(axis=0)
        assert picture.place_at(x, y) is place
        assert picture.pixels[round(y), round(x), :3].min() < 250
    assert picture.place_at(1, 1) is None


@pytest.mark.parametrize(
    ("name", "width", "cause"), [("a.jpg", 14, "end in"), ("a.png", 900, "cm")]
)
def test_a_wrong_name_or_width_is_named(tmp_path, name, width, cause):
    with pytest.raises(ZhTextError, match=cause):
        save_figure(Bars(), tmp_path / name, width)
    assert not list(tmp_path.iterdir())
