"""What a map's legend lists, and its printed form."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .figure import Style
from .lettering import ems, fitted

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet

_MOST_ENTRIES = 60
_SMALL = 0.89
_LINE = 1.5
_SWATCH = 2.6
"""In ems, with the gaps on both sides."""
_LONGEST = 22


@dataclass
class Entry:
    name: str
    colour: str
    shape: int = 0
    count: int | None = None
    code: int | None = None
    """In the colouring; None for an entry that explains a shape."""


@dataclass
class Section:
    title: str
    entries: list[Entry]


class PrintedLegend:
    """Columns under the map, as many as fit. Codes below `numbered` show their numbers."""

    def __init__(self, sections: list[Section], numbered: int, width: float, style: Style) -> None:
        self._points = _SMALL * style.points
        room = width * 72 / self._points - 1
        self._lines: list[tuple[Entry | None, str]] = []
        for section in sections:
            if len(sections) > 1:
                self._lines.append((None, fitted(section.title, _LONGEST)))
            for entry in section.entries[:_MOST_ENTRIES]:
                code = entry.code
                start = f"{code + 1}. " if code is not None and code < numbered else ""
                end = "" if entry.count is None else f" ({entry.count:,})"
                longest = min(_LONGEST, room - _SWATCH) - ems(start + end)
                self._lines.append((entry, start + fitted(entry.name, longest) + end))
            if len(section.entries) > _MOST_ENTRIES:
                self._lines.append((None, "…"))
        widest = max((ems(text) for _entry, text in self._lines), default=0) + _SWATCH
        self._columns = max(1, int(room // widest))

    def height(self) -> float:
        rows = math.ceil(len(self._lines) / self._columns)
        return (rows * _LINE + bool(rows)) * self._points / 72

    def draw(self, sheet: "Sheet", look_of: Any) -> None:
        """`look_of` gives an entry's arguments for `plot`."""
        from matplotlib.lines import Line2D

        if self._lines:
            handles = [
                Line2D([], [], **({"linestyle": ""} if entry is None else look_of(entry)))
                for entry, _text in self._lines
            ]
            legend = sheet.legend(
                handles,
                ["-"] * len(handles),  # matplotlib may drop a name that starts with "_"
                loc="outside lower center",
                ncols=self._columns,
                fontsize=self._points,
                handlelength=1,
                handletextpad=0.4,
                columnspacing=1.2,
                labelspacing=0.3,
                borderpad=0,
            )
            for written, (_entry, text) in zip(legend.get_texts(), self._lines, strict=True):
                written.set_text(text)
