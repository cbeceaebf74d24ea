"""The rows of a CSV file whose quotation marks may be a part of its texts.

Many programs never quote. In their files, a text that begins with a mark would swallow every row up
to the next mark.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from ..runtime.remarks import Remarks
from . import limits
from .grid import stack
from .lines import lines_of

_BEYOND_CHANCE = 4
"""So many lines of one text are unlikely to have just the separators of a row each."""
_COMPARED_LINES = 1_000
_DIGITS = re.compile(r"\d+")


def read_rows(
    text: str, head: list[str], separator: str, remarks: Remarks, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """The cells, and how many each row had."""
    spaced = head[0].count(separator) == head[0].count(separator + " ") > 0
    dialect = csv.reader([], delimiter=separator, skipinitialspace=spaced, strict=True).dialect
    widths: list[int] = []
    try:
        reader = csv.reader(lines_of(text, progress), dialect)
        cells = stack(reader, widths)
        if reader.line_num == len(cells) or not any(
            _are_rows(separator.join(row[:width]).split("\n"), separator, width)
            for row, width in zip(cells, widths, strict=True)
        ):
            return cells, np.array(widths)
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.long_document() from None
    lines, widths = list(lines_of(text)), []
    cells = stack(_rows_with_strays(lines, dialect, remarks, progress), widths)
    return cells, np.array(widths)


def _are_rows(lines: Sequence[str], separator: str, width: int) -> bool:
    """Whether the lines of one row could each be a row."""
    if len(lines) < 2 or width < 2:
        return False
    rows = [line.split(separator) for line in lines if line.strip()]
    even = sum(len(row) == width and sum(bool(c.strip('" \n')) for c in row) > 1 for row in rows)
    return even > 1 and even >= 0.9 * len(rows)


def _rows_with_strays(
    lines: list[str], dialect: Any, remarks: Remarks, progress: Progress
) -> Iterator[list[str]]:
    """Row by row. Where quoting fails or swallows rows, one line is read as it stands."""
    separator = dialect.delimiter
    sample = lines[:_COMPARED_LINES]
    plain = [line.split(separator) for line in sample if '"' not in line and line.strip()]
    counts = [len(row) for row in plain if len(row) > 1]
    width = int(np.bincount(counts).argmax()) if counts else sample[0].count(separator) + 1
    usual = _usual_cells([row for row in plain if len(row) == width])
    is_quoted = re.compile(rf'(?:^|{re.escape(separator)})"[^"]*"(?:{re.escape(separator)}|$)')
    may_be_cut_short = separator != "\t" and any(map(is_quoted.search, sample))

    never_quotes = all(line.count(separator) == width - 1 for line in sample if line.strip())

    def swallows_rows(spanned: list[str], row: list[str]) -> bool:
        # Only a program that quotes doubles its marks.
        if not _are_rows(spanned, separator, len(row)) or '""' in "".join(spanned):
            return False
        if never_quotes and separator == "\t":
            return True
        if fits := _fit_of_enclosed_cells(spanned, separator, usual):
            return 2 * sum(fits) > len(fits)
        return never_quotes and len(spanned) >= _BEYOND_CHANCE

    strays, start, count = [], 0, 0
    while start < len(lines):
        if count % _COMPARED_LINES == 0:
            progress(start / len(lines))
        reader = csv.reader(map(lines.__getitem__, range(start, len(lines))), dialect)
        try:
            row = next(reader)
            is_stray = swallows_rows(lines[start : start + reader.line_num], row)
        except csv.Error as error:
            is_stray = True
            is_cut_short = may_be_cut_short and "end of data" in str(error)
            if is_cut_short or len(_literal(lines[start], separator, width)) != width:
                raise ZhTextError(
                    _(
                        "Row {} has a quotation mark that is not closed properly, so the file is "
                        "damaged or cut short. Mend that row, or export the file again."
                    ).format(count + 1)
                ) from None
        if is_stray:
            strays.append(start + 1)
        yield _literal(lines[start], separator, width) if is_stray else row
        start, count = start + (1 if is_stray else reader.line_num), count + 1
    _tell_of(strays, remarks)


def _usual_cells(rows: list[list[str]]) -> dict[int, set[str]]:
    """The values of each column in which they recur, as labels, numbers and dates do."""
    usual = {}
    for place, column in enumerate(zip(*rows, strict=True)):
        counts = Counter(map(_shape, column))
        recurring = {shape for shape, count in counts.items() if count > 1}
        if 2 * sum(map(counts.__getitem__, recurring)) >= len(rows):
            usual[place] = recurring
    return usual


def _fit_of_enclosed_cells(
    lines: list[str], separator: str, usual: dict[int, set[str]]
) -> list[bool]:
    """For each cell between the marks, whether it is a usual value of the column that it is in."""
    inside, fits = False, []
    for line in filter(str.strip, lines):
        for place, cell in enumerate(line.split(separator)):
            if '"' in cell:
                inside ^= cell.count('"') % 2 == 1
            elif inside and place in usual:
                fits.append(_shape(cell) in usual[place])
    return fits


def _literal(line: str, separator: str, width: int) -> list[str]:
    """The line's cells, marks and all. Some writers put an empty cell after the last."""
    cells = line.removesuffix("\n").split(separator)
    return cells[:width] if not any(cells[width:]) else cells


def _shape(cell: str) -> str:
    return _DIGITS.sub("0", cell.strip())


def _tell_of(strays: list[int], remarks: Remarks) -> None:
    if strays:
        remarks.notes.append(
            _(
                "Lines with a stray quotation mark, which is read as a part of the text: {count}, "
                "the first being line {line}"
            ).format(count=len(strays), line=strays[0])
        )


def read_single_column(text: str, remarks: Remarks, progress: Progress) -> np.ndarray:
    """Programs quote such a column's commas and line breaks; people don't."""
    try:
        rows = csv.reader(lines_of(text, progress), strict=True)
        cells = stack((",".join(row),) for row in rows)
    except csv.Error:
        return stack((line.removesuffix("\n"),) for line in lines_of(text, progress))
    if rows.line_num == len(cells):
        return cells
    texts = cells[:, 0].tolist()
    broken = {row: cell for row, cell in enumerate(texts) if "\n" in cell}
    longest = max((len(cell) for cell in texts if "\n" not in cell), default=len(text))
    # Among texts of one line, a rare one of many lines and several times their length is rows.
    if 5 * len(broken) > len(texts) or any(len(cell) < 2 * longest for cell in broken.values()):
        return cells
    remarks.warnings.append(
        _(
            "The lines between two quotation marks, from line {}, are read as separate documents. "
            "If they are one, choose the comma as the separator."
        ).format(min(broken) + 1)
    )
    parts = (f'"{cell}"'.split("\n") if "\n" in cell else [cell] for cell in texts)
    return stack((line,) for part in parts for line in part)
