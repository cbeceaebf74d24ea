"""Rows of a table that are no documents: further headers, units, totals and signatures."""

import math
import re
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from ..runtime.i18n import _
from ..runtime.remarks import Remarks
from . import limits
from .cells import names
from .cells.amounts import amount, is_placeholder
from .grid import unique_names

_TOTAL = re.compile(r"([合总總小共]\s*[计計]|平均[值分]?|(grand |sub)?total)[:：]?", re.I)
_UNIT = re.compile(
    r"[(（\[][^\d()（）]{1,6}[)）\]]|[单單]位[:：].{1,10}|%|[-—]+|[万亿]?[元次人个条分]"
)
_SIGNATURE = re.compile(
    r"((制表|製表|填表|填报|审核|导出)(人|单位|日期|时间)?|(数据|资料)来源|备?注|source|notes?)\s*[:：]",
    re.I,
)
_LAST_ROWS = 8
_NAMED_ROWS = 5


def restates(row: Iterable[str], header: Iterable[str]) -> bool:
    """Whether a row is the header again, perhaps with other columns beside the old."""
    old, new = ({cell.strip() for cell in cells} - {""} for cells in (header, row))
    shared = old & new
    if 2 * len(shared) <= min(len(old), len(new)):
        return False
    is_named = any(map(names.is_usual_name, shared))
    if old == new:
        return len(old) > 1 or is_named
    return is_named and len(shared) > 1


def join_runs(
    header: np.ndarray, body: np.ndarray, remarks: Remarks
) -> tuple[np.ndarray, np.ndarray, list[int]]:
    """A crawler writes its header on each run. The rows under each go to their columns by name.

    Gives the header with all names, the body in that order, and the rows that were headers.
    """
    known = set(header) - {""}
    lead = body[:, np.argmax(header != "")]
    suspects = np.flatnonzero(np.fromiter(map(known.__contains__, lead.tolist()), bool, len(lead)))
    repeats = [row for row in suspects.tolist() if restates(body[row], header)]
    if not repeats:
        return header, body, []
    remarks.notes.append(_("Repeats of the header left out: {}").format(len(repeats)))
    if (body[repeats] == header).all():
        return header, body, repeats
    headers = [unique_names(cells) for cells in (header, *body[repeats])]
    given = dict(zip(headers[0], header, strict=True))
    for unique, cells in zip(headers[1:], body[repeats], strict=True):
        given |= dict(zip(unique, cells, strict=True))
    positions = {name: position for position, name in enumerate(given)}
    limits.check_shape(len(body), len(positions))
    joined = np.full((len(body), len(positions)), "", dtype=object)
    for unique, (start, end) in zip(headers, pairwise([0, *repeats, len(body)]), strict=True):
        joined[start:end, [positions[name] for name in unique]] = body[start:end]
    return np.array(list(given.values()), dtype=object), joined, repeats


def clutter_rows(body: np.ndarray, rows: np.ndarray, first: int, remarks: Remarks) -> list[int]:
    """Which of `rows` are units at the top, or totals and signatures at the foot.

    `first` is the number that the user sees for the body's first row.
    """
    if body.shape[1] < 2 or len(rows) < 2:
        return []
    filled = {row: _filled(body[row]) for row in [rows[0], *rows[-_LAST_ROWS:]]}
    found = []
    for row in rows[:0:-1][:_LAST_ROWS]:
        if not (_is_total(filled[row]) or _is_signature(filled[row])):
            break
        found.append(row)
    if all(map(_is_unit, filled[rows[0]])):
        found.append(rows[0])
    if found:
        listed = [
            _("row {} “{}”").format(row + first, " ".join(filled[row])[:30])
            for row in sorted(found)[:_NAMED_ROWS]
        ]
        remarks.warnings.append(
            _("Left out as units, a total or a signature: {}").format(", ".join(listed))
        )
    return found


def _filled(row: np.ndarray) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def _is_unit(cell: str) -> bool:
    return bool(_UNIT.fullmatch(cell)) and not re.search("空|跳过", cell)


def _is_total(cells: list[str]) -> bool:
    return bool(_TOTAL.fullmatch(cells[0])) and all(
        is_placeholder(cell) or not math.isnan(amount(cell)) for cell in cells[1:]
    )


def _is_signature(cells: list[str]) -> bool:
    return all(map(_SIGNATURE.match, cells))
