"""A map as one HTML file that needs no network."""

import html
import json
import unicodedata
from collections.abc import Sequence
from importlib.resources import files
from string import Template

import numpy as np

from ..core.runtime.i18n import _
from ..core.words.passages import Texts
from .label_layout import Label, place_labels

FRAME = (1000, 700)
"""The page scales this frame as a whole, so labels are placed once, here."""
_MARGIN = 20
_FONT_SIZES = (16, 14)
_LINE_HEIGHT = 1.3


def map_page(
    title: str,
    xy: np.ndarray,
    sizes: np.ndarray,
    codes: np.ndarray,
    legend: tuple[Sequence[str], Sequence[str]],
    labels: Sequence[Label],
    texts: Texts,
) -> str:
    """`codes` gives each row's position in the legend, which is colours and their names."""
    placed = np.isfinite(xy).all(axis=1)
    low, span = xy[placed].min(axis=0), np.ptp(xy[placed], axis=0)

    def to_frame(points: np.ndarray) -> np.ndarray:
        share = np.where(span > 0, (points - low) / np.where(span > 0, span, 1), 0.5)
        return (share * (1, -1) + (0, 1)) * (np.array(FRAME) - 2 * _MARGIN) + _MARGIN

    forms = [[_size(lines) for lines in label.forms] for label in labels]
    content = {
        "frame": FRAME,
        "points": [
            point if known else None
            for point, known in zip(to_frame(xy).round(2).tolist(), placed, strict=True)
        ],
        "sizes": sizes.astype(int).tolist(),
        "codes": codes.tolist(),
        "colours": list(legend[0]),
        "names": list(legend[1]),
        "texts": texts.originals,
        "folding": {chr(code): folded for code, folded in texts.folding.items()},
        "fontSizes": _FONT_SIZES,
        "lineHeight": _LINE_HEIGHT,
        "labels": [
            {
                "anchor": to_frame(labels[place.label].anchor).tolist(),
                "box": [place.left, place.top, place.width, place.height],
                "lines": labels[place.label].forms[place.form],
                "rows": labels[place.label].rows.tolist(),
            }
            for place in place_labels(labels, forms, to_frame, FRAME)
        ],
        "words": {
            "search": _("Search for a word"),
            "hint": _("Scroll to zoom, drag to move, and click a point or a label to read."),
            "count": _("Documents: {}"),
            "unplaced": _("Not placed: {}"),
            "more": _("Show more"),
        },
    }
    template = Template(files(__package__).joinpath("map_page.html").read_text("utf-8"))
    # With no "<" in it, no document can end the element that holds the data.
    data = json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    page = template.substitute(title=html.escape(title), data=data)
    return page.encode(errors="replace").decode()  # a lone surrogate cannot be written to a file


def _size(lines: Sequence[str]) -> tuple[float, float]:
    """An estimate, since the reader's fonts are unknown. The page squeezes text to fit it."""
    sized = list(zip(lines, _FONT_SIZES, strict=False))
    width = max(size * sum(map(_ems, line)) for line, size in sized)
    return width + 10, _LINE_HEIGHT * sum(size for _line, size in sized) + 4


def _ems(character: str) -> float:
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.55
