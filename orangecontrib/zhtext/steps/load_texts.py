"""Users' files and folders into a table."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from Orange.data import Domain, Table

from ..core.reading.cells import dates, kinds
from ..core.reading.cells.column import Column, duplicate_rows
from ..core.reading.decoding import encoding_label as encoding_label
from ..core.reading.dispatch import read_grid
from ..core.reading.grid import Grid, Source
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..tables.history import Record, note
from ..tables.step import Result, table_for_script
from ..tables.typed_columns import TypedColumn, type_column

SAMPLE = Path(__file__).parent.parent / "data" / "articles.csv"

_SHORTEST_INDEX = 20


@dataclass(frozen=True)
class Choices:
    """What to make of a grid. Columns that are not named get a guessed type and role."""

    types: Mapping[str, str] = field(default_factory=dict)
    roles: Mapping[str, str] = field(default_factory=dict)
    date_order: str | None = None
    drop_duplicates: bool = False
    drop_empty: bool = False


@dataclass
class Loaded(Result):
    grid: Grid
    columns: list[TypedColumn]
    roles: dict[str, str]
    kept: np.ndarray
    """The grid's rows that are in the table, as a mask."""
    duplicate_rows: int
    empty_rows: int
    text_column: str | None
    """The column that holds the documents, whose empty cells make a row empty."""


def read_texts(
    path: str | os.PathLike,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    types: Mapping[str, str] | None = None,
    roles: Mapping[str, str] | None = None,
    date_order: str | None = None,
    drop_duplicates: bool = False,
    drop_empty: bool = False,
) -> Table:
    """Read a CSV, TSV, Excel, JSON Lines, text or Word file, or a folder of documents.

    What is left as None is found out. `separator=""` reads one document a line. `header_row`
    counts from 1, and 0 means none. `types` maps a column's name to "text", "category", "number"
    or "time", and `roles` to "feature", "target", "meta" or "skip". `date_order` is "day-first"
    or "month-first".
    """
    source = Source(Path(path).expanduser(), encoding, separator, header_row, sheet)
    choices = Choices(types or {}, roles or {}, date_order, drop_duplicates, drop_empty)
    _check_among(choices.types.values(), kinds.TYPES)
    _check_among(choices.roles.values(), kinds.ROLES)
    _check_among([date_order] if date_order else [], (dates.DAY_FIRST, dates.MONTH_FIRST))
    loaded = load(source, choices)
    _check_among([*choices.types, *choices.roles], list(loaded.roles))
    return table_for_script(loaded)


def _check_among(given: Iterable[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise ZhTextError(
                _("“{}” is not known. Choose one of these: {}").format(name, ", ".join(known))
            )


def load(
    source: Source, choices: Choices, progress: Progress = no_progress, grid: Grid | None = None
) -> Loaded:
    """With the `grid` of an earlier result for the same source, the file is not read again."""
    grid = grid or read_grid(source, stage(progress, 0, 0.7))
    progress(0.7, _("Finding the columns' types"))
    guessed = kinds.guess_types(grid.columns, stage(progress, 0.7, 0.75))
    columns = []
    for number, column in enumerate(grid.columns):
        chosen = _chosen_type(column, guessed[column.name], choices)
        step = stage(stage(progress, 0.75, 0.9), number / len(guessed), (number + 1) / len(guessed))
        kind = chosen or guessed[column.name]
        columns.append(type_column(column, kind, bool(chosen), choices.date_order, step))
    roles = _assign_roles(columns, choices.roles)
    used = [typed for typed in columns if roles[typed.column.name] != kinds.SKIP]
    remarks = sum((typed.remarks for typed in used), grid.remarks + Remarks())

    texts = [typed.column for typed in used if typed.type == kinds.TEXT]
    if amounts := [column.name for column in texts if kinds.holds_amounts(column)]:
        kept_as_typed = _("Kept as typed, for Text to Numbers to convert: {}")
        remarks.notes.append(kept_as_typed.format(", ".join(amounts)))

    progress(0.9, _("Looking for duplicates"))
    height = len(grid.columns[0].cells)
    duplicates = duplicate_rows([typed.column for typed in used], height)
    documents = kinds.main_text(texts)
    empty = np.zeros(height, bool) if documents is None else documents.blank
    kept = np.ones(height, bool)
    if choices.drop_empty and empty.any():
        kept &= ~empty
        remarks.notes.append(_("Rows with no text dropped: {:,}").format(empty.sum()))
    if choices.drop_duplicates and (dropped := (duplicates & kept).sum()):
        kept &= ~duplicates
        remarks.notes.append(_("Duplicate rows dropped: {:,}").format(dropped))
    progress(0.95)
    table = _table(used, roles, kept)
    table.name = source.path.stem
    # The folders above the file are the user's own business, and tables get shared.
    options = vars(source) | vars(choices) | {"path": source.path.name}
    note(table, Record.of("read_texts", options, rows=len(table)))
    counts = int(duplicates.sum()), int(empty.sum())
    text_column = None if documents is None else documents.name
    return Loaded(table, remarks, grid, columns, roles, kept, *counts, text_column)


def _chosen_type(column: Column, guessed: str, choices: Choices) -> str | None:
    """Orange keeps text only among the metas, so any other role asks for another type."""
    chosen = choices.types.get(column.name)
    is_variable = choices.roles.get(column.name) in (kinds.FEATURE, kinds.TARGET)
    if is_variable and chosen == kinds.TEXT:
        raise ZhTextError(
            _("“{}” is text, so it can only be a meta column. Change its type or role.").format(
                column.name
            )
        )
    if is_variable and chosen is None and guessed == kinds.TEXT:
        return kinds.NUMBER if kinds.holds_amounts(column) else kinds.CATEGORY
    return chosen


def _is_measure(typed: TypedColumn) -> bool:
    """A number, unless it only counts the rows."""
    return typed.type == kinds.NUMBER and not (
        len(typed.values) > _SHORTEST_INDEX and (np.diff(typed.values) == 1).all()
    )


def _assign_roles(columns: Sequence[TypedColumn], chosen: Mapping[str, str]) -> dict[str, str]:
    """Only numbers are features unasked: a second label among them would give the target away."""
    types = {typed.column.name: typed.type for typed in columns}
    roles = {
        typed.column.name: kinds.FEATURE if _is_measure(typed) else kinds.META for typed in columns
    }
    for name, role in chosen.items():
        if name in types and (types[name] != kinds.TEXT or role == kinds.SKIP):
            roles[name] = role
    if kinds.TARGET not in roles.values():
        target = kinds.guess_target([typed.column for typed in columns], types)
        if target is not None and target not in chosen:
            roles[target] = kinds.TARGET
    return roles


def _table(columns: Sequence[TypedColumn], roles: Mapping[str, str], kept: np.ndarray) -> Table:
    variables, arrays = [], []
    for role, dtype in (kinds.FEATURE, float), (kinds.TARGET, float), (kinds.META, object):
        part = [typed for typed in columns if roles[typed.column.name] == role]
        array = np.empty((kept.sum(), len(part)), dtype)
        for position, typed in enumerate(part):
            array[:, position] = typed.values[kept]
        variables.append([typed.variable for typed in part])
        arrays.append(array)
    return Table.from_numpy(Domain(*variables), *arrays)
