"""Excel workbooks."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from . import limits, refusals
from .grid import Grid, Source, stack
from .header import name_columns
from .packages import open_package

_ROWS_PER_REPORT = 2_000
_BLOCK_BYTES = 1 << 20
_SMALL_AREA = 5_000_000
_LEAST_FILLED_SHARE = 0.05
_SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
_DECLARED_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_HIDDEN_ROW = re.compile(rb'row [^>]{0,300}hidden="(?:1|true)"[^>/]{0,300}>(?!</)')
_INDEX, _LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_COVER_ROWS = 5
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]{0,99}>(?!</)')


def read_workbook(source: Source, progress: Progress) -> Grid:
    import python_calamine as calamine

    active, parts = 0, dict[str, str]()
    if zipfile.is_zipfile(source.path):
        _check_extents(source.path, progress)
        active, parts = _index(source.path)
    try:
        # Given a path, the library would trust the extension, and .xls is often really .xlsx.
        with source.path.open("rb") as file, calamine.load_workbook(file) as workbook:
            tabs = workbook.sheets_metadata
            sheets = [tab.name for tab in tabs if tab.typ == calamine.SheetTypeEnum.WorkSheet]
            visible = [
                tab.name
                for tab in [*tabs[active : active + 1], *tabs[:active], *tabs[active + 1 :]]
                if tab.name in sheets and tab.visible == calamine.SheetVisibleEnum.Visible
            ]
            if source.sheet is not None and source.sheet not in sheets:
                message = _("There is no sheet “{}”. Choose one of these: {}")
                raise ZhTextError(message.format(source.sheet, ", ".join(sheets)))
            offered = visible if source.sheet is None else [source.sheet]
            sheet = _choose_sheet(workbook, offered, progress)
    except calamine.PasswordError:
        raise refusals.password() from None
    except calamine.CalamineError as error:
        raise (limits.large_table() if "limit" in str(error) else refusals.damaged()) from None
    grid = name_columns(_cells(sheet, progress), source.header_row)
    grid.sheet, grid.sheets = sheet.name, sheets
    if source.sheet is None and len(sheets) > 1:
        grid.remarks.notes.append(
            _("The workbook has several sheets; “{}” is read.").format(sheet.name)
        )
    if hidden := _hidden_rows(source.path, parts.get(sheet.name), progress):
        grid.remarks.warnings.append(
            _(
                "Rows that are hidden or filtered out in Excel are read too: {:,}. To leave them "
                "out, copy the visible rows to a new sheet."
            ).format(hidden)
        )
    return grid


def _index(path: Path) -> tuple[int, dict[str, str]]:
    """What the library doesn't tell: the tab that was open last, and each sheet's part."""
    with open_package(path) as package:
        if not {_INDEX, _LINKS} <= set(package.namelist()):
            return 0, {}
        index, links = (ElementTree.fromstring(package.read(name)) for name in (_INDEX, _LINKS))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    parts = {
        sheet.get("name", ""): "xl/" + targets.get(value, "").removeprefix("/xl/")
        for sheet in index.iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }
    view = index.find(".//{*}workbookView")
    active = "" if view is None else view.get("activeTab", "")
    return int(active) if active.isdecimal() else 0, parts


def _hidden_rows(path: Path, part: str | None, progress: Progress) -> int:
    if part is None:
        return 0
    count = 0
    with open_package(path) as package:
        if part in package.namelist():
            with package.open(part) as xml:
                while block := xml.read(_BLOCK_BYTES):
                    progress(1)
                    count += len(_HIDDEN_ROW.findall(block)) if b"hidden=" in block else 0
    return count


def _check_extents(path: Path, progress: Progress) -> None:
    """The library allots memory up to the farthest filled cell, or else ends the process."""
    with open_package(path) as package:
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


def _choose_sheet(workbook: Any, names: list[str], progress: Progress) -> Any:
    """The first sheet, unless it is a cover of a few lines and a later one has far more."""
    best = None
    for name in names:
        progress(0)
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        is_table = best is not None and best.height > 1 and best.width > 1
        if best is None or sheet.height > best.height * (3 if is_table else 1):
            best = sheet
        if best.height > _COVER_ROWS:
            break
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
