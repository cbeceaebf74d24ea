"""Finding the header among a table's first rows, and naming the columns by it."""

import math
import re
from collections.abc import Iterable, Sequence

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.remarks import Remarks
from .cells import names
from .cells.amounts import amount
from .cells.column import Column
from .cells.dates import is_date
from .cells.kinds import holds_prose
from .grid import Grid

_SEARCHED_ROWS = 30
_COMPARED_ROWS = 200
_COMPARED_CHARACTERS = 200
_SENTENCE = re.compile(r"[，。！!]|[\u4e00-\u9fff].{9}|(\w+ ){6}")
_QUESTION = re.compile(r"[？?：:]\W*$|^q?\d+[.、]|^[您请]|[)）]$", re.I)
_TOTAL = re.compile(r"(合计|总计|合計|總計|total|grand total)[:：]?", re.I)
_ORANGE_TYPES = {"string", "continuous", "time"}
_ORANGE_ROLES = re.compile(r"(meta|class|weight|ignore)\b")

Rows = Sequence[Sequence[str]]


def _is_figure(cell: str) -> bool:
    return not math.isnan(amount(cell)) or is_date(cell)


def _evidence(row: Sequence[str], below: Rows) -> int:
    """Above zero if the row looks like names for the rows below, under zero if like one of them."""
    evidence = 0
    for position, cell in enumerate(row):
        column = [other[position] for other in below if other[position] and other != row]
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
        if filled[row] > widest:
            later = _evidence(rows[row], rows[row + 1 :])
            lone = widest == 1 and bool(rows[first][0]) and (evidence <= 0 or filled[row] > 2)
            if later > max(evidence, 0) or (later >= 0 and (lone or not filled[row - 1])):
                first, evidence = row, later
            widest = filled[row]
    if max(filled) == 1 and evidence <= 0:
        named = [i for i in candidates[:5] if names.TEXT.fullmatch("".join(rows[i]))]
        return named[0] + 1 if named else (first + 1) * (evidence == 0)
    return first + 1 if evidence >= 0 else 0


def unique_names(header: Iterable[str]) -> list[str]:
    taken: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = base = " ".join(cell.split()) or f"column {position}"
        number = 1
        while name in taken:
            number += 1
            name = f"{base} ({number})"
        taken[name] = None
    return list(taken)


def _is_orange_annotation(rows: np.ndarray) -> bool:
    """The types and roles that Orange's Save Data writes under the names."""
    return (
        len(rows) == 2
        and not _ORANGE_TYPES.isdisjoint(rows[0])
        and any(map(_ORANGE_ROLES.match, rows[1]))
    )


def name_columns(cells: np.ndarray, header_row: int | None) -> Grid:
    """The columns under the header, without the rows and unnamed columns that are wholly empty."""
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
    header = cells[header_row - 1] if header_row else np.full(cells.shape[1], "", dtype=object)
    above, body = cells[: max(0, header_row - 1)], cells[header_row:]
    if titles := int((above != "").any(axis=1).sum()):
        remarks.notes.append(_("Rows left out above the header: {}").format(titles))
    if _is_orange_annotation(body[:2]):
        body = body[2:]
    columns = [Column(*pair) for pair in zip(unique_names(header), body.T, strict=True)]
    kept = ~np.logical_and.reduce([column.blank for column in columns])
    if header_row and len(columns) > 1:
        suspects = np.flatnonzero(kept & (body[:, -1] == header[-1]))
        repeats = suspects[(body[suspects] == header).all(axis=1)]
        kept[repeats] = False
        if len(repeats):
            remarks.notes.append(_("Repeats of the header left out: {}").format(len(repeats)))
    if kept.any() and _TOTAL.fullmatch(last := body[np.flatnonzero(kept)[-1], 0].strip()):
        remarks.warnings.append(
            _("The last row, “{}”, looks like a total. If it is, delete it.").format(last)
        )
    columns = [
        column.rows(kept)
        for column, name in zip(columns, header, strict=True)
        if name.strip() or not column.blank.all()
    ]
    if columns and not header_row:
        _name_by_content(columns)
    return Grid(columns, remarks, header_row=header_row)


def _name_by_content(columns: list[Column]) -> None:
    """Published corpora are often a text and a class number a line, with no header."""
    *others, longest = sorted(columns, key=lambda column: column.typical_length)
    if not others or holds_prose(longest):
        longest.name = "text"
        if len(others) == 1 and 2 * len(set(others[0].sample)) <= len(others[0].sample):
            others[0].name = "label"
