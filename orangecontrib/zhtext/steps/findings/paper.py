"""A document as headings, paragraphs, tables and figures. Each kind of file prints the same."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...core.runtime.i18n import _, speaking
from ...figures.figure import Figure
from ...figures.printing import printed

TEXT, COUNT, SHARE, TWO_PLACES, THREE_PLACES = "", ",.0f", ".1%", ".2f", ".3f"
THREE_DIGITS, P_VALUE = ".3g", "p"
MARKED = "marked"
"""A number that is already text, with a sign after it. It is not for `in_full`."""
MOST_PRINTED_ROWS = 120
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Word would refuse the whole file for one control character."""
    return _NOT_IN_XML.sub("\ufffd", text)


@dataclass
class Heading:
    text: str
    level: int
    """0 for the title."""


@dataclass
class Paragraph:
    text: str
    kind: str = "body"
    """Or "methods", which cites works, or "reference"."""


class Column(NamedTuple):
    header: str
    cells: Sequence[Any] | np.ndarray
    """A missing number is NaN."""
    form: str = TEXT
    missing: str = "—"

    def shown(self) -> list[str]:
        return list(map(self._shown, self.cells))

    def _shown(self, cell: Any) -> str:
        if self.form in (TEXT, MARKED):
            return str(cell)
        if math.isnan(cell):
            return self.missing
        if self.form == P_VALUE:
            return "< 0.001" if cell < 0.001 else format(cell, THREE_PLACES)
        return format(cell, "z" + self.form)


@dataclass
class Grid:
    """A table. `in_full` is for a workbook, which has room for more rows, and a number a cell."""

    label: str
    number: int
    caption: str
    columns: Sequence[Column]
    note: str
    in_full: Sequence[Column]

    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*(column.shown() for column in self.columns), strict=True))


@dataclass
class Picture:
    label: str
    number: int
    caption: str
    figure: Figure
    paper: "Paper" = field(repr=False)

    @cached_property
    def png(self) -> bytes:
        with speaking(self.paper.language):
            return printed(self.figure, "png", self.paper.width, self.paper.grey)


Block = Heading | Paragraph | Grid | Picture


@dataclass
class Paper:
    """It is filled while its `language` is spoken. Tables and figures are numbered as they come."""

    language: str
    width: float
    """Of the figures, in centimetres."""
    grey: bool
    blocks: list[Block] = field(default_factory=list)

    def all_of(self, kind: type) -> list[Any]:
        return [block for block in self.blocks if isinstance(block, kind)]

    def say(self, text: str, kind: str = "body") -> None:
        if text:
            self.blocks.append(Paragraph(self._polished(text), kind))

    def _polished(self, text: str) -> str:
        return text.replace("。 ", "。") if self.language == "zh" else text

    def next_table(self, further: int = 0) -> str:
        """Its label, for the text before it."""
        return _("Table {}").format(len(self.all_of(Grid)) + 1 + further)

    def next_figure(self) -> str:
        return _("Figure {}").format(len(self.all_of(Picture)) + 1)

    def table(
        self,
        caption: str,
        columns: Sequence[Column],
        note: str = "",
        in_full: Sequence[Column] = (),
    ) -> None:
        caption, note = self._polished(caption), note and _("Note: {}").format(note)
        grid = Grid(
            self.next_table(),
            len(self.all_of(Grid)) + 1,
            caption,
            columns,
            note,
            in_full or columns,
        )
        if (rows := len(columns[0].cells)) > MOST_PRINTED_ROWS:
            grid.columns = [c._replace(cells=c.cells[:MOST_PRINTED_ROWS]) for c in columns]
            more = _("Word shows the first {} of {:,} rows, and the workbook has all.")
            grid = replace(grid, note=f"{note} {more.format(MOST_PRINTED_ROWS, rows)}".strip())
        self.blocks.append(grid)

    def figure(self, figure: Figure | None, title: str = "") -> None:
        """A `title` goes before a caption that only explains."""
        if figure is not None:
            caption = _("{}. {}").format(title, figure.caption()) if title else figure.caption()
            caption, number = self._polished(caption), len(self.all_of(Picture)) + 1
            self.blocks.append(Picture(self.next_figure(), number, caption, figure, self))
