"""CSV, TSV, and plain text with one document a line."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress
from . import formats, limits
from .cells.names import is_usual_name
from .grid import Grid, Source, stack
from .header import name_columns
from .lines import lines_of

_SEPARATORS = "\t,;|"
_SAMPLED_LINES = 200
_SAMPLED_CHARACTERS = 1_000_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?(?=[\r\n])')


def read_delimited(text: str, source: Source, progress: Progress) -> Grid:
    # The limit is shared by the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_DOCUMENT_CHARACTERS))
    separator, is_plain = source.separator, source.path.suffix.lower() == ".txt"
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], hint[1] if separator is None else separator
    head = list(islice(lines_of(text[:_SAMPLED_CHARACTERS], no_progress), _SAMPLED_LINES))
    if not head:
        raise formats.empty()
    if separator is None:
        separator = "\t" * _is_tabbed(head) if is_plain else _guess_separator(head)
    if len(separator) > 1 or separator in ('"', "\n", "\r"):
        raise ZhTextError(_("The separator must be one character, and not a quotation mark."))
    if separator:
        grid = _read_table(text, head, separator, source.header_row, progress)
    elif is_plain:
        grid = name_columns(_whole_lines(text, progress), source.header_row or 0)
    else:
        grid = name_columns(_single_column(text, progress), source.header_row)
    grid.separator = separator
    return grid


def _is_tabbed(head: list[str]) -> bool:
    """Excel's "Unicode Text" and many published corpora are tables named .txt."""
    lines = [line for line in head if line.strip()]
    if len(lines) < 2 or all(line.startswith("\t") or line.endswith("\t\n") for line in lines):
        return False
    width, share = _usual_width(lines, "\t")
    return width > 1 and share >= 0.9


def _usual_width(head: list[str], separator: str) -> tuple[int, float]:
    widths = Counter(len(row) for row in csv.reader(head, delimiter=separator) if any(row))
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    return width, widths[width] / max(1, widths.total())


def _guess_separator(head: list[str]) -> str:
    """The one that parts usual names, or else gives most rows the same number of cells."""
    scores = {}
    for separator in _SEPARATORS:
        top = list(islice(filter(any, csv.reader(head, delimiter=separator)), 5))
        width, share = _usual_width(head, separator)
        if top and len(top[0]) > 1 and any(map(is_usual_name, top[0])):
            scores[separator] = 2.0
        elif any(len(row) > 1 and all(map(is_usual_name, row)) for row in top):
            scores[separator] = 1.5
        elif width > 1 and share > 0.6 and not (len(top[0]) == 1 and is_usual_name(top[0][0])):
            scores[separator] = share
    return max(scores, key=scores.__getitem__, default="")


def _whole_lines(text: str, progress: Progress) -> np.ndarray:
    return stack((line.removesuffix("\n"),) for line in lines_of(text, progress))


def _single_column(text: str, progress: Progress) -> np.ndarray:
    """Programs quote such a column's commas and line breaks; people don't."""
    try:
        rows = csv.reader(lines_of(text, progress), strict=True)
        return stack((",".join(row),) for row in rows)
    except csv.Error:
        return _whole_lines(text, progress)


def _read_table(
    text: str, head: list[str], separator: str, header_row: int | None, progress: Progress
) -> Grid:
    if '"' not in head[0]:
        limits.check_shape(1, head[0].count(separator))
    spaced = head[0].count(separator) == head[0].count(separator + " ") > 0
    widths: list[int] = []

    def rows(**dialect: Any) -> Iterator[list[str]]:
        widths.clear()
        reader = csv.reader(
            lines_of(text, progress), delimiter=separator, skipinitialspace=spaced, **dialect
        )
        for row in reader:
            widths.append(len(row))
            yield row

    try:
        cells = stack(rows(strict=True))
        # Most programs that write tabs never quote, so there two stray marks may enclose rows.
        enclosed = separator == "\t" and len(widths) < text.count("\n")
        if enclosed and _is_even(text, separator):
            cells = stack(rows(quoting=csv.QUOTE_NONE))
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.long_document() from None
        is_cut_off = separator != "\t" and "end of data" in str(error) and _quotes(head, separator)
        if is_cut_off or not _is_even(text, separator):
            raise ZhTextError(
                _(
                    "Row {} has a quotation mark that is not closed properly, so the file is "
                    "damaged or cut short. Mend that row, or export the file again."
                ).format(len(widths) + 1)
            ) from None
        cells = stack(rows(quoting=csv.QUOTE_NONE))
    grid = name_columns(cells, header_row)
    _check_widths(grid, cells, np.array(widths))
    return grid


def _quotes(head: list[str], separator: str) -> bool:
    return any(f'"{separator}' in line or line.endswith('"\n') for line in head)


def _is_even(text: str, separator: str) -> bool:
    """Whether every line has the same number of cells when quotation marks mean nothing."""
    return len({line.count(separator) for line in lines_of(text, no_progress) if line.strip()}) == 1


def _check_widths(grid: Grid, cells: np.ndarray, widths: np.ndarray) -> None:
    """A separator inside an unquoted text would shift the rest of its row into other columns."""
    top = grid.header_row or 0
    expected = widths[top - 1] if top else np.bincount(widths[widths > 0]).argmax()
    overflowing = np.flatnonzero((cells[top:, expected:] != "").any(axis=1)) + top
    if len(overflowing):
        raise ZhTextError(
            _(
                "Row {row} has {found} cells where {expected} are expected. Put quotation marks "
                "around texts that contain the separator, or choose another separator or header "
                "row."
            ).format(row=overflowing[0] + 1, found=widths[overflowing[0]], expected=expected)
        )
    needed = np.flatnonzero(cells[top - 1] != "").max(initial=0) + 1 if top else expected
    short = [
        row for row in np.flatnonzero(widths[top:] < needed) + top if "".join(cells[row]).strip()
    ]
    if short:
        grid.remarks.warnings.append(
            _(
                "Rows with too few cells: {count}, the first being row {row}. Their last columns "
                "are left empty; check the file for stray line breaks."
            ).format(count=len(short), row=short[0] + 1)
        )
