"""Writing any table, sparse or dense, to a file that a spreadsheet opens."""

import csv
import math
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp
from Orange.data import Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..core.runtime.writing import replacing
from ..tables import marks
from ..tables.building import listing

DELIMITERS = {".csv": ",", ".tsv": "\t"}
EXTENSIONS = (*DELIMITERS, ".xlsx")

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL_CHARACTERS = 1_048_576, 16_384, 32_767
MOST_ZEROS = 1_000_000
"""A sparse matrix with more cells than this goes to Excel without its zeros."""

_FORMULA = re.compile(r"\s*([=@]|[+-](?![\d.]*$))")


class Share(float):
    """A number that is shown as a percentage: 0.25 as 25.0%."""


class Coefficient(float):
    """A number that is shown with three decimals, as journals print a correlation."""


Cell = str | float
Row = list[tuple[int, Cell]]
"""Positions and values. A position that is left out holds 0, and a missing value is ""."""


def write_table(table: Table, path: str | PathLike, progress: Progress = no_progress) -> Remarks:
    """Writes metas, targets and features under one row of names, in the extension's format.

    A file that is already there is replaced only by a complete one.
    """
    path = Path(path)
    extension = path.suffix.lower()
    if extension not in EXTENSIONS:
        raise ZhTextError(
            _('Cannot write "{name}". End the name with one of: {extensions}.').format(
                name=path.name, extensions=", ".join(EXTENSIONS)
            )
        )
    with replacing(path) as draft:
        if extension in DELIMITERS:
            return _write_text(table, draft, DELIMITERS[extension], progress)
        return _write_excel(table, draft, progress)


def nonzero_cells(table: Table) -> Table:
    """The features as a list, with a row for each value but 0. Documents count from 1."""
    cells = sp.csr_matrix(table.X).tocoo()
    names = np.array([column.name for column in table.domain.attributes], dtype=object)
    listed = listing(
        table.name, {"term": names[cells.col]}, {"document": cells.row + 1, "weight": cells.data}
    )
    for column in listed.domain.variables + listed.domain.metas:
        marks.named(column)
    return listed


def _write_text(table: Table, path: Path, delimiter: str, progress: Progress) -> Remarks:
    width = len(table.domain)
    # Excel takes a file for UTF-8 only if it starts with the byte order mark.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        for row in _rows(table, progress):
            cells = ["0"] * width
            for position, value in row:
                cells[position] = cell_as_text(value)
            writer.writerow(cells)
    return Remarks()


def cell_as_text(value: Cell) -> str:
    if not isinstance(value, str):
        return repr(value).removesuffix(".0")
    # A text file has no types; the apostrophe keeps a spreadsheet from running the cell.
    return "'" + value if _FORMULA.match(value) else value


@contextmanager
def workbook(path: Path) -> Iterator[Any]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # The library's own scratch files go with their folder, whatever happens.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            with Workbook(path, {"constant_memory": True, "tmpdir": scratch}) as book:
                yield book
        except FileCreateError as error:
            raise error.args[0] from None


def write_text_cell(sheet: Any, row: int, column: int, text: str, *look: Any) -> None:
    text = text.encode(errors="replace").decode()[:EXCEL_CELL_CHARACTERS]
    if text.startswith("<r>") and text.endswith("</r>"):
        # The library would take it for its own markup, and leave it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *look)
    else:
        sheet.write_string(row, column, text, *look)


def _write_excel(table: Table, path: Path, progress: Progress) -> Remarks:
    width, rows = len(table.domain), _rows(table, progress)
    if sp.issparse(table.X) and len(table) * width > MOST_ZEROS:
        note = _("Zeros were left as empty cells, to keep the file small.")
        return Remarks(notes=[note]) + write_sheet(rows, len(table), width, path)
    zeros = dict.fromkeys(range(width), 0.0)
    return write_sheet((list((zeros | dict(row)).items()) for row in rows), len(table), width, path)


def write_sheet(rows: Iterable[Row], height: int, width: int, path: Path) -> Remarks:
    """A workbook of one sheet. `rows` are the headers and `height` more."""
    if height >= EXCEL_ROWS or width > EXCEL_COLUMNS:
        raise ZhTextError(
            _(
                "Excel holds {most_rows:,} rows and {most_columns:,} columns, and this table has "
                "{rows:,} and {columns:,}. Save it as CSV, or keep fewer terms."
            ).format(most_rows=EXCEL_ROWS, most_columns=EXCEL_COLUMNS, rows=height, columns=width)
        )
    remarks, shortened = Remarks(), 0
    with workbook(path) as book:
        sheet, percent = book.add_worksheet(), book.add_format({"num_format": "0.0%"})
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            for position, value in row:
                if not isinstance(value, str):
                    look = percent if isinstance(value, Share) else None
                    sheet.write_number(number, position, value, look)
                elif value:
                    shortened += len(value) > EXCEL_CELL_CHARACTERS
                    write_text_cell(sheet, number, position, value)
    if shortened:
        remarks.warnings.append(
            _(
                "Texts cut to the {most:,} characters that an Excel cell holds: {count:,}. "
                "Save as CSV to keep them whole."
            ).format(most=EXCEL_CELL_CHARACTERS, count=shortened)
        )
    return remarks


def _rows(table: Table, progress: Progress) -> Iterator[Row]:
    """The names, then the rows."""
    domain = table.domain
    columns = domain.metas + domain.class_vars + domain.attributes
    yield [(position, column.name) for position, column in enumerate(columns)]
    is_number = [column.is_continuous and not column.is_time for column in columns]
    sparse, first = sp.issparse(table.X), len(columns) - len(domain.attributes)
    # A category's code 0 is not stored in a sparse matrix, but has a label to write.
    whole = [at for at, number in enumerate(is_number) if not (sparse and number and at >= first)]
    values = [table.get_column(columns[position]) for position in whole]
    matrix = sp.csr_matrix(table.X if sparse else (len(table), 0))
    for number in range(len(table)):
        progress(number / len(table))
        stored = slice(matrix.indptr[number], matrix.indptr[number + 1])
        cells = [
            *zip((matrix.indices[stored] + first).tolist(), matrix.data[stored], strict=True),
            *zip(whole, (column[number] for column in values), strict=True),
        ]
        yield [(at, _cell(columns[at], value, is_number[at])) for at, value in cells]


def _cell(column: Variable, value: Cell | None, is_number: bool) -> Cell:
    if isinstance(value, str):
        return value
    if value is None or not math.isfinite(value):
        return ""
    return float(value) if is_number else column.str_val(value)
