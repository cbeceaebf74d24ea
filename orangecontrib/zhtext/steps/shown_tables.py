"""A table as a widget shows it, for a spreadsheet or the clipboard."""

import csv
import html
import io
import math
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from typing import Any

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..core.runtime.writing import replacing
from .export import Cell, Coefficient, Row, Share, cell_as_text, write_sheet

MOST_COPIED_CELLS = 500_000

Columns = Mapping[str, Sequence[Any]]
"""By their headers. A cell is a text, a number, a `Share` or None."""

# Excel would otherwise make a formula of =1+1, a date of 1-2, and 7 of 007.
_TEXT = "style='mso-number-format:\"\\@\"' sdnum='1033;0;@'"


def shown(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or math.isnan(value):
        return ""
    if isinstance(value, Share):
        return f"{value:.1%}"
    if isinstance(value, Coefficient):
        return f"{value:z.3f}"
    return f"{value:,.0f}" if float(value).is_integer() or abs(value) >= 1e4 else f"{value:.4g}"


def _lines(columns: Columns, rows: Sequence[int]) -> Iterator[list[Cell]]:
    yield list(columns)
    for row in rows:
        yield [_cell(column[row]) for column in columns.values()]


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return value
    if value is None or not math.isfinite(value):
        return shown(value)
    return value if isinstance(value, Share | Coefficient) else float(value)


def save_columns(
    columns: Columns, rows: Sequence[int], path: str | PathLike, progress: Progress = no_progress
) -> Remarks:
    """Those rows, in that order, as an Excel workbook. Numbers keep all their digits."""

    def cells() -> Iterator[Row]:
        for done, line in enumerate(_lines(columns, rows)):
            progress(done / (len(rows) + 1))
            yield list(enumerate(line))

    with replacing(path) as draft:
        return write_sheet(cells(), len(rows), len(columns), draft)


def copied(columns: Columns, rows: Sequence[int]) -> tuple[str, str]:
    """As plain text and as HTML. Numbers are rounded as on the screen, which suits Word."""
    if len(rows) * len(columns) > MOST_COPIED_CELLS:
        raise ZhTextError(_("This table is too large to copy. Select fewer rows, or save it."))
    plain, marked = io.StringIO(), []
    writer = csv.writer(plain, delimiter="\t")
    for number, line in enumerate(_lines(columns, rows)):
        writer.writerow([cell_as_text(c) if isinstance(c, str) else _number(c) for c in line])
        marked.append(
            f"<tr>{''.join(_marked(cell, 'td' if number else 'th') for cell in line)}</tr>"
        )
    head = "<html><head><meta charset='utf-8'></head><body>"
    table = f"<table border=1 style='border-collapse:collapse'>{''.join(marked)}</table>"
    return plain.getvalue(), f"{head}{table}</body></html>"


def _number(value: float) -> str:
    return shown(value).replace(",", "")


def _marked(cell: Cell, tag: str) -> str:
    if isinstance(cell, str):  # after a line break, a spreadsheet would start a new row
        return f"<{tag} {_TEXT}>{html.escape(' '.join(cell.splitlines()))}</{tag}>"
    # Excel reads a percentage by itself, and LibreOffice needs telling.
    share = f" sdval='{cell:.3f}' sdnum='1033;0;0.0%'" if isinstance(cell, Share) else ""
    return f"<{tag} align=right{share}>{_number(cell)}</{tag}>"
