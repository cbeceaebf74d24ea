"""A paper as an Excel workbook: its text on the first sheet, and then a sheet a table."""

import math
import re
from pathlib import Path
from typing import Any

from ...core.runtime.i18n import _, speaking
from ...core.runtime.progress import Progress
from ..export import workbook, write_text_cell
from .paper import (
    COUNT,
    P_VALUE,
    SHARE,
    TEXT,
    THREE_DIGITS,
    THREE_PLACES,
    TWO_PLACES,
    Grid,
    Heading,
    Paper,
    Paragraph,
    printable,
)

_FORMS = {TEXT: "@", COUNT: "#,##0", SHARE: "0.0%", TWO_PLACES: "0.00", THREE_PLACES: "0.000"}
_FORMS |= {THREE_DIGITS: "General", P_VALUE: '[<0.001]"< 0.001";0.000'}
_LONGEST_NAME = 31
_WIDEST_COLUMN, _PROSE_WIDTH = 70, 110


def write_workbook(paper: Paper, path: Path, progress: Progress) -> None:
    with workbook(path) as book, speaking(paper.language):
        looks = {
            form: book.add_format({"num_format": code, "text_wrap": True, "valign": "top"})
            for form, code in _FORMS.items()
        }
        bold = book.add_format({"bold": True, "num_format": _FORMS[TEXT]})
        sheet = book.add_worksheet(_("Text"))
        sheet.set_column(0, 0, _PROSE_WIDTH)
        texts = [block for block in paper.blocks if isinstance(block, Heading | Paragraph | Grid)]
        for row, block in enumerate(texts):
            look = bold if isinstance(block, Heading) else looks[TEXT]
            if isinstance(block, Grid):
                text = f"{block.label}  {block.caption}\n{block.note}".strip()
            else:
                text = block.text
            write_text_cell(sheet, row, 0, printable(text), look)
        grids = paper.all_of(Grid)
        for done, grid in enumerate(grids):
            progress(done / len(grids))
            _fill(book.add_worksheet(_name(grid)), grid, looks, bold)


def _name(grid: Grid) -> str:
    """Excel forbids some signs, and counts an emoji twice."""
    words = re.sub(r"[^\w\- ]|[^\0-\uffff]", " ", f"{grid.label} {grid.caption}").split()
    return " ".join(words)[:_LONGEST_NAME].strip()


def _fill(sheet: Any, grid: Grid, looks: dict[str, Any], bold: Any) -> None:
    """One header row and nothing else, so that SPSS or a pivot table reads it as it is."""
    sheet.freeze_panes(1, 0)
    for place, column in enumerate(grid.in_full):
        longest = max(
            len(text.encode(errors="ignore")) for text in [column.header, *column.shown()]
        )
        sheet.set_column(place, place, min(longest + 2, _WIDEST_COLUMN))
        write_text_cell(sheet, 0, place, printable(column.header), bold)
    for row, cells in enumerate(zip(*(column.cells for column in grid.in_full), strict=True), 1):
        for place, (column, cell) in enumerate(zip(grid.in_full, cells, strict=True)):
            if column.form == TEXT:
                write_text_cell(sheet, row, place, printable(str(cell)), looks[TEXT])
            elif math.isfinite(cell):
                sheet.write_number(row, place, cell, looks[column.form])
