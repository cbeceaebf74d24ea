"""Excel workbooks."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from . import formats, limits
from .grid import Grid, Source, stack
from .header import name_columns

_ROWS_PER_REPORT = 2_000
_BLOCK_BYTES = 1 << 20
_SMALL_AREA = 5_000_000
_LEAST_FILLED_SHARE = 0.05
_SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
_DECLARED_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]{0,99}>(?!</)')


def read_workbook(source: Source, progress: Progress) -> Grid:
    import python_calamine as calamine

    if zipfile.is_zipfile(source.path):
        _check_extents(source.path, progress)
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


def _check_extents(path: Path, progress: Progress) -> None:
    """The library allots memory up to the farthest filled cell, or else ends the process."""
    with formats.open_package(path) as package:
        for name in filter(_SHEET_PART.fullmatch, package.namelist()):
            with package.open(name) as xml:
                _check_extent(xml, progress)


def _check_extent(xml: IO[bytes], progress: Progress) -> None:
    block = xml.read(_BLOCK_BYTES)
    corner = _DECLARED_CORNER.search(block)
    if corner and _column_number(corner[1]) * int(corner[2]) <= _SMALL_AREA:
        return
    # The declared corner also counts cells that are only formatted, which cost nothing.
    height = width = filled = 0
    while block:
        progress(0)
        if found := _FILLED_CELL.findall(block):
            letters, rows = zip(*found, strict=True)
            height = max(height, *map(int, set(rows)))
            width = max(width, *map(_column_number, set(letters)))
            filled += len(found)
            limits.check_shape(height, width)
        block = xml.read(_BLOCK_BYTES)
    if height * width > max(_SMALL_AREA, filled / _LEAST_FILLED_SHARE):
        raise ZhTextError(
            _(
                "A sheet has stray cells far from its data, as far as row {:,} and column {:,}. "
                "Delete them, or copy the data to a new workbook."
            ).format(height, width)
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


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
