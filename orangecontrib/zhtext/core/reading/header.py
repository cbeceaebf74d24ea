"""Finding the header among a table's first rows, and naming the columns by it."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.remarks import Remarks
from .cells import names
from .cells.amounts import amount
from .cells.column import Column
from .cells.dates import is_date
from .cells.prose import guess_texts
from .clutter import clutter_rows, join_runs, restates
from .grid import Grid, unique_names
from .widths import check_widths

_SEARCHED_ROWS = 30
_COMPARED_ROWS = 200
_COMPARED_CHARACTERS = 200
_SENTENCE = re.compile(r"[，。！!很太]|不错|[了啊吧呢]$|[\u4e00-\u9fff].{9}|(\w+ ){6}")
_QUESTION = re.compile(r"[？?：:]\W*$|^q?\d+[.、]|^[您请]|[)）]$", re.I)
_ASKED = re.compile(
    r"^q?\d+[.、].*[？?：:]\W*$|^(您|请问|请您).*[？?：:]\W*$|^您.*(建议|意见)$", re.I
)
_IDENTIFIER = re.compile(r"[A-Za-z_][\w.]{0,30}", re.ASCII)
_ORANGE_TYPES = {"string", "continuous", "time"}
_ORANGE_ROLES = re.compile(r"(meta|class|weight|ignore)\b")

Rows = Sequence[Sequence[str]]


def _is_figure(cell: str) -> bool:
    return not math.isnan(amount(cell)) or is_date(cell)


def _evidence(row: Sequence[str], below: Rows) -> int:
    """Above zero if the row looks like names for the rows below, under zero if like one of them."""
    evidence = 0
    below = [other for other in below if other != row and not restates(other, row)]
    for position, cell in enumerate(row):
        column = [other[position] for other in below if other[position]]
        if not cell:
            continue
        if cell in column:
            evidence -= 2
        elif names.is_usual_name(cell):
            evidence += 3
        elif 2 * sum(map(_is_figure, column[:10])) > len(column[:10]):
            evidence += -1 if _is_figure(cell) else 2
        elif _SENTENCE.search(cell) and not _QUESTION.search(cell):
            evidence -= 1
    return evidence


def find_header(cells: np.ndarray) -> int:
    """The header's row, counted from 1, or 0 if the table has none."""
    rows = [[cell[:_COMPARED_CHARACTERS].strip() for cell in row] for row in cells[:_COMPARED_ROWS]]
    filled = [sum(map(bool, row)) for row in rows]
    candidates = [i for i, count in enumerate(filled) if count][:_SEARCHED_ROWS]
    if not candidates:
        return 0
    first = candidates[0]
    evidence = _evidence(rows[first], rows[first + 1 :])
    # Titles and remarks are narrower than the header under them.
    widest = filled[first]
    for row in candidates[1:]:
        if restates(rows[row], rows[first]):
            break
        if filled[row] > widest:
            later = _evidence(rows[row], rows[row + 1 :])
            lone = widest == 1 and bool(rows[first][0]) and (evidence <= 0 or filled[row] > 2)
            if later > max(evidence, 0) or (later >= 0 and (lone or not filled[row - 1])):
                first, evidence = row, later
            widest = filled[row]
    if max(filled) == 1 and evidence <= 0:
        named = [i for i in candidates[:5] if names.TEXT.fullmatch("".join(rows[i]))]
        lines = ["".join(rows[i]) for i in candidates]
        return named[0] + 1 if named else (first + 1) * _reads_as_name(lines[0], lines[1:])
    return first + 1 if evidence >= 0 else 0


def _reads_as_name(line: str, below: Sequence[str]) -> bool:
    """A survey's question, or a program's name for a column of anything but such names."""
    is_unlike = 2 * sum(map(bool, map(_IDENTIFIER.fullmatch, below))) < len(below)
    return bool(_ASKED.search(line) or (_IDENTIFIER.fullmatch(line) and is_unlike))


def _is_orange_annotation(rows: np.ndarray) -> bool:
    """The types and roles that Orange's Save Data writes under the names."""
    return (
        len(rows) == 2
        and not _ORANGE_TYPES.isdisjoint(rows[0])
        and any(map(_ORANGE_ROLES.match, rows[1]))
    )


def name_columns(
    cells: np.ndarray, header_row: int | None, widths: np.ndarray | None = None
) -> Grid:
    """The columns under the header, without the rows and unnamed columns that are wholly empty.

    `widths` are the rows' numbers of cells, in a format where those can differ by mistake.
    """
    remarks = Remarks()
    if header_row is None:
        header_row = find_header(cells)
        if not header_row:
            remarks.notes.append(_("The first row is read as data, not as the columns' names."))
    if not 0 <= header_row <= len(cells):
        raise ZhTextError(
            _("There is no row {}: the table ends at row {}. Choose another header row.").format(
                header_row, len(cells)
            )
        )
    if titles := int((cells[: max(0, header_row - 1)] != "").any(axis=1).sum()):
        remarks.notes.append(_("Rows left out above the header: {}").format(titles))
    header, body = np.full(cells.shape[1], "", dtype=object), cells[header_row:]
    kept, repeats = np.ones(len(body), bool), list[int]()
    if header_row:
        header, body, repeats = join_runs(cells[header_row - 1], body, remarks)
        kept[repeats] = False
        kept[:2] &= not _is_orange_annotation(body[:2])
    columns = [Column(*pair) for pair in zip(unique_names(header), body.T, strict=True)]
    kept &= ~np.logical_and.reduce([column.blank for column in columns])
    kept[clutter_rows(body, np.flatnonzero(kept), header_row + 1, remarks)] = False
    if widths is not None:
        headers = [header_row - 1, *(header_row + row for row in repeats)] if header_row else []
        check_widths(cells, widths, headers, header_row + np.flatnonzero(kept), remarks)
    columns = [
        column.rows(kept)
        for column, name in zip(columns, header, strict=True)
        if name.strip() or not column.blank.all()
    ]
    if columns and not header_row:
        _name_by_content(columns)
    return Grid(columns, remarks, header_row=header_row, has_own_names=bool(header_row))


def _name_by_content(columns: list[Column]) -> None:
    """Published corpora are often a text and a class number a line, with no header."""
    for text in guess_texts(columns) if len(columns) > 1 else columns:
        text.name = "text"
        others = [column for column in columns if column is not text]
        if len(others) == 1 and 2 * len(set(others[0].sample)) <= len(others[0].sample):
            others[0].name = "label"
