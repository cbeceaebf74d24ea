"""Rows with more or fewer cells than their header."""

from collections.abc import Sequence

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.remarks import Remarks


def check_widths(
    cells: np.ndarray,
    widths: np.ndarray,
    headers: Sequence[int],
    rows: np.ndarray,
    remarks: Remarks,
) -> None:
    """A separator inside an unquoted text would shift the rest of its row into other columns.

    `headers` and `rows` are positions in `cells`; each row goes by the last header above it.
    """
    if not len(rows):
        return
    if headers:
        above = np.searchsorted(headers, rows) - 1
        expected = widths[headers][above]
        needed = np.array([np.flatnonzero(cells[h] != "").max(initial=0) + 1 for h in headers])
        needed = needed[above]
    else:
        expected = needed = np.full(len(rows), np.bincount(widths[rows]).argmax())
    longer = np.flatnonzero(widths[rows] > expected)
    if overflowing := [i for i in longer if any(cells[rows[i], expected[i] :])]:
        first = overflowing[0]
        if headers and len(longer) == len(rows):
            message = _(
                "The header is too short: it has {expected} names, but row {row} and the others "
                "have {found} cells. Add the missing name to the header, for example in Excel."
            )
        else:
            message = _(
                "Row {row} has {found} cells where {expected} are expected. Put quotation marks "
                "around texts that contain the separator, or choose another separator or header "
                "row."
            )
        row = rows[first]
        raise ZhTextError(message.format(row=row + 1, found=widths[row], expected=expected[first]))
    if len(short := rows[widths[rows] < needed]):
        remarks.warnings.append(
            _(
                "Rows with too few cells: {count}, the first being row {row}. Their last columns "
                "are left empty; check the file for stray line breaks."
            ).format(count=len(short), row=short[0] + 1)
        )
