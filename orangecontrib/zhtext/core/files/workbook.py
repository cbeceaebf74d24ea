"""Excel workbooks."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..errors import ZhTextError
from ..i18n import _
from ..progress import Progress
from . import formats, limits
from .grid import Grid, Source, stack
from .header import name_columns

_ROWS_PER_REPORT = 2_000


def read_workbook(source: Source, progress: Progress) -> Grid:
    import python_calamine as calamine

    try:
        # Given a path, the library would trust the extension, and .xls is often really .xlsx.
        with source.path.open("rb") as file, calamine.load_workbook(file) as workbook:
            sheets = [
                sheet.name
                for sheet in sorted(
                    workbook.sheets_metadata,
                    key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible,
                )
                if sheet.typ == calamine.SheetTypeEnum.WorkSheet
            ]
            sheet = _choose_sheet(workbook, sheets, source.sheet, progress)
    except calamine.PasswordError:
        raise ZhTextError(_("The workbook has a password. Save a copy without one.")) from None
    except calamine.CalamineError as error:
        raise (limits.large_table() if "limit" in str(error) else formats.damaged()) from None
    grid = name_columns(_cells(sheet, progress), source.header_row)
    grid.sheet, grid.sheets = sheet.name, sheets
    if source.sheet is None and len(sheets) > 1:
        grid.remarks.notes.append(
            _("The workbook has several sheets; “{}” is read.").format(sheet.name)
        )
    return grid


def _choose_sheet(workbook: Any, sheets: list[str], wanted: str | None, progress: Progress) -> Any:
    """The wanted sheet, or the first that is more than a cover with a line or two."""
    if wanted is not None and wanted not in sheets:
        raise ZhTextError(
            _("There is no sheet “{}”. Choose one of these: {}").format(wanted, ", ".join(sheets))
        )
    best = None
    for name in sheets if wanted is None else [wanted]:
        progress(0)
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        if sheet.height > 1 and (sheet.width > 1 or sheet.height > 5):
            return sheet
        if best is None or sheet.height > best.height:
            best = sheet
    if best is None or not best.height:
        raise ZhTextError(_("The sheet is empty. Choose another sheet or file."))
    return best


def _cells(sheet: Any, progress: Progress) -> np.ndarray:
    """Rows keep Excel's numbering, so that the header row is the one that the user sees."""
    height, width = sheet.end[0] + 1, sheet.end[1] + 1
    limits.check_shape(height, width)

    def rows() -> Iterator[list[str]]:
        for number, row in enumerate(sheet.iter_rows()):
            if number % _ROWS_PER_REPORT == 0:
                progress(number / height)
            yield [cell if isinstance(cell, str) else _as_typed(cell) for cell in row]

    cells = stack(rows())
    # A label merged down over several rows belongs to each of them.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        column = left - (width - cells.shape[1])
        if left == right and 0 <= column < cells.shape[1] and top < len(cells):
            cells[top : bottom + 1, column] = cells[top, column]
    return cells


def _as_typed(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # Excel shows 15 digits; the rest is the noise of binary fractions.
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"
    return str(value)
