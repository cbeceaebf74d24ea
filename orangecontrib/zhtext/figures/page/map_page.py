"""The page's parts, joined into one file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files
from itertools import chain
from string import Template
from typing import Any

import numpy as np

from ...core.runtime import i18n
from ...core.runtime.i18n import _
from ...core.words.passages import Texts, folding_of
from ..map_figure import MapFigure
from .choices import Grouping, Menus, outline

_SCRIPTS = ("search", "view", "dots", "labels", "gestures", "reading", "main")
_TYPED = (range(0x80, 0x600), range(0x1E00, 0xA000), range(0xF900, 0xFFF0))
"""The characters that a reader may type into the search box in place of those in the texts."""


@dataclass
class MapPage:
    """The file holds the texts and what the figure shows, and nothing else of the table."""

    title: str
    figure: MapFigure
    texts: Texts
    explanation: Sequence[str]
    """Sentences on what the dots and their places mean."""
    grouping: Grouping

    def html(self) -> str:
        menus = Menus(self.figure, self.grouping)
        content = json.dumps(self._content(menus), ensure_ascii=False, separators=(",", ":"))
        plain = {
            "language": "zh-CN" if i18n.LANGUAGE == "zh" else "en",
            "title": self.title,
            "size": _("Documents: {:,}").format(len(self.figure.xy)),
            "explanation": " ".join(self.explanation),
        }
        page = Template(_part("page.html")).substitute(
            {key: escape(text) for key, text in (plain | _captions()).items()},
            legend=menus.legend,
            groups=menus.groups,
            style=_part("page.css"),
            script="\n".join(_part(f"{name}.js") for name in _SCRIPTS),
            # With no "<" in it, no document can end the element that holds the data.
            content=content.replace("<", "\\u003c"),
        )
        return page.encode(errors="replace").decode()  # half an emoji cannot be written to a file

    def _content(self, menus: Menus) -> dict[str, Any]:
        figure, rows = self.figure, self.figure.drawn
        (left, right), (bottom, top) = figure.extent()

        def shares(xy: np.ndarray) -> list:
            return ((xy - (left, top)) / (right - left, bottom - top)).round(5).T.tolist()

        keys = np.column_stack([figure.colouring.codes, figure.shapes, figure.sizes])[rows]
        looks, look_of = np.unique(keys.astype(int), axis=0, return_inverse=True)
        colours = [list(bytes.fromhex(colour[1:])) for colour in figure.colouring.colours]
        x, y = shares(figure.xy[rows])
        return {
            "texts": self.texts.originals,
            "folding": _folding(self.texts),
            "dots": {"row": rows.tolist(), "x": x, "y": y, "look": look_of.ravel().tolist()},
            "looks": [
                {"colour": colours[code], "shape": shape, "size": size}
                for code, shape, size in looks.tolist()
            ],
            "outlines": {shape: outline(shape) for shape in set(looks[:, 1].tolist())},
            "opacity": figure.opacity,
            "choices": menus.choices,
            "labels": [
                {"choice": choice, "anchor": shares(label.anchor), "lines": label.forms[0]}
                for choice, label in enumerate(figure.labels)
            ],
            "words": {
                "count": _("Documents: {}"),
                "here": _("At this point"),
                "inView": _("In view"),
                "holding": _("With “{}”"),
                "more": _("Show more"),
                "whole": _("Read all"),
            },
        }


def _captions() -> dict[str, str]:
    return {
        "search": _("Search for a word"),
        "reset": _("Show all"),
        "back": _("Back to the list"),
        "zoom_in": _("Zoom in"),
        "zoom_out": _("Zoom out"),
        "map": _("Map of the documents"),
        "reading": _("Click a dot or a name, or search for a word, to read the documents here."),
        "mouse": _("Scroll to zoom, and drag to move."),
        "touch": _("Tap a dot or a name to read. Pinch to zoom."),
        "keys": _(
            "By keyboard: Tab goes from part to part. On the map, the arrows move, + and - zoom, "
            "and Enter lists what is in view. Esc shows all again."
        ),
        "no_scripts": _(
            "The map can't be shown here, because scripts are off, as in the previews of mail and "
            "chat apps. Save this file and open it in a browser, such as Edge or Chrome, with "
            "JavaScript on. If a phone offers no browser, use a computer."
        ),
    }


def _part(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


@cache
def _typed_folding() -> dict[int, str]:
    return folding_of(map(chr, chain(range(0x20, 0x7F), *_TYPED)))


def _folding(texts: Texts) -> dict[str, str]:
    """For the texts' characters, and for every other spelling of them, such as 國 for 国."""
    used = set().union(*texts.folded)
    folding = _typed_folding() | texts.folding
    return {chr(code): folded for code, folded in folding.items() if folded in used}
