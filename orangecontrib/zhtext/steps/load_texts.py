"""Users' files and folders into a table."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from Orange.data import Domain, Table

from ..core.reading.cells import dates, kinds, names
from ..core.reading.cells.column import Column, duplicate_rows
from ..core.reading.cells.copies import near_copies, repeated_texts
from ..core.reading.cells.prose import NON_ANSWER, guess_texts
from ..core.reading.dispatch import read_grid
from ..core.reading.grid import Grid, Source
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import declared, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..tables import marks
from ..tables.history import Record, note
from ..tables.shown_names import shown_names
from ..tables.step import Result, table_for_script
from ..tables.typed_columns import TypedColumn, type_column

SAMPLE = Path(__file__).parent.parent / "data" / "articles.csv"

_QUICKLY_COMPARED_CHARACTERS = 100_000


@dataclass(frozen=True)
class Choices:
    """What to make of a grid. Columns that are not named get a guessed type and role."""

    text: Sequence[str] = ()
    types: Mapping[str, str] = field(default_factory=dict)
    roles: Mapping[str, str] = field(default_factory=dict)
    date_order: str | None = option(
        None,
        _("Dates"),
        choices={dates.DAY_FIRST: _("Day/month/year"), dates.MONTH_FIRST: _("Month/day/year")},
    )
    blank_non_answers: bool = option(
        True,
        _("Count non-answers as no text"),
        _("Such as (空), (跳过), a bare 无, and a shop's default review."),
    )
    drop_empty: bool = option(False, _("Drop rows with no text"))
    drop_duplicates: bool = option(
        False, _("Drop duplicate rows"), _("Rows that equal an earlier one in every column.")
    )
    drop_repeated_texts: bool = option(
        False,
        _("Drop repeated texts"),
        _("Rows whose text equals an earlier one, whatever their other columns hold."),
    )
    drop_near_copies: bool = option(
        False,
        _("Drop near copies too"),
        _(
            "Repeated texts, and those that differ from an earlier one only in links, names, "
            "emoticons, numbers or a few characters. In a large file they are counted once ticked."
        ),
    )


@dataclass
class Loaded(Result):
    grid: Grid
    columns: list[TypedColumn]
    roles: dict[str, str]
    kept: np.ndarray
    """The grid's rows that are in the table, as a mask."""
    texts: list[str]
    """The columns to analyse."""
    main_text: str | None
    """The longest of them, whose empty cells make a row empty."""
    counts: dict[str, int]
    """The cells or rows that each option concerns, where they were counted."""

    def shown_names(self) -> dict[str, str]:
        return shown_names(typed.variable for typed in self.columns)


def read_texts(path: str | os.PathLike, **options: Any) -> Table:
    """Read a table, a list of papers, a text, Word, PDF, Markdown or HTML file, or a folder.

    What is left out is found out:

    - `text`: the name of the column to analyse, or several names.
    - `encoding`, `sheet`.
    - `separator`: a character; "" for a document a line, or "\\n\\n" for one a paragraph.
    - `header_row`: counted from 1, and 0 means none.
    - `types`: maps a column's name to "text", "category", "number" or "time".
    - `roles`: maps a column's name to "feature", "target", "meta" or "skip".
    - `date_order`: "day-first" or "month-first".

    `blank_non_answers` is on. `drop_empty`, `drop_duplicates`, `drop_repeated_texts` and
    `drop_near_copies` are off.
    """
    given = {name: value for name, value in options.items() if value is not None}
    if isinstance(given.get("text"), str):
        given["text"] = [given["text"]]
    source = Source(Path(path).expanduser(), **{n: given.pop(n, None) for n in declared(Source)})
    choices = Choices(**given)
    _check_among(choices.types.values(), kinds.TYPES)
    _check_among(choices.roles.values(), kinds.ROLES)
    _check_among(filter(None, [choices.date_order]), (dates.DAY_FIRST, dates.MONTH_FIRST))
    loaded = load(source, choices, counting=False)
    _check_among([*choices.text, *choices.types, *choices.roles], list(loaded.roles))
    return table_for_script(loaded)


def _check_among(given: Iterable[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise ZhTextError(
                _("“{}” is not known. Choose one of these: {}").format(name, ", ".join(known))
            )


def load(
    source: Source,
    choices: Choices,
    progress: Progress = no_progress,
    grid: Grid | None = None,
    counting: bool = True,
) -> Loaded:
    """With the `grid` of an earlier result for the same source, the file is not read again.

    `counting` also counts the rows that the options which are off would drop.
    """
    grid = grid or read_grid(source, stage(progress, 0, 0.7))
    progress(0.7, _("Finding the columns' types"))
    guessed = kinds.guess_types(grid.columns, stage(progress, 0.7, 0.75))
    texts = _texts_to_analyse(grid, guessed, choices)
    columns = []
    for number, column in enumerate(grid.columns):
        is_text = column.name in texts
        chosen = kinds.TEXT if is_text else _chosen_type(column, guessed[column.name], choices)
        step = stage(stage(progress, 0.75, 0.8), number / len(guessed), (number + 1) / len(guessed))
        kind = chosen or guessed[column.name]
        columns.append(type_column(column, kind, bool(chosen), choices.date_order, step))
        if not grid.has_own_names:
            marks.named(columns[-1].variable)
    roles = _assign_roles(columns, choices.roles, grid.has_measures) | dict.fromkeys(
        texts, kinds.META
    )
    used = {t.column.name: t for t in columns if roles[t.column.name] != kinds.SKIP}
    remarks = sum((typed.remarks for typed in used.values()), grid.remarks + Remarks())
    remarks += _on_text_columns(used, texts, roles)

    for place, name in enumerate(texts, 1):
        used[name].variable.attributes[marks.TEXT] = place
    analysed = [used[name] for name in texts]
    main = max(analysed, key=lambda typed: typed.column.typical_length, default=None)
    counts = {"blank_non_answers": _find_non_answers(analysed, choices, remarks)}
    progress(0.8, _("Looking for duplicates"))
    height = len(grid.columns[0].cells)
    found = _droppable_rows(
        [typed.column for typed in used.values()],
        [typed.values for typed in sorted(analysed, key=lambda typed: typed is not main)],
        height,
        {name for name in declared(Choices) if getattr(choices, name)},
        counting,
        stage(progress, 0.8, 0.95),
    )
    counts |= {name: int(rows.sum()) for name, rows in found.items()}
    kept, dropped = _kept_rows(found, choices, height, remarks)
    progress(0.95)
    table = _table(columns, roles, kept)
    table.name = source.path.stem
    # The folders above the file are the user's own business, and tables get shared.
    options = vars(source) | vars(replace(choices, text=texts)) | {"path": source.path.name}
    record = Record.of("read_texts", options, rows=len(table)).completed(
        {name: getattr(grid, name) for name in declared(Source)},
        is_folder=source.path.is_dir(),
        rows_read=height,
        non_answers=counts["blank_non_answers"],
        dropped=dropped,
    )
    note(table, record)
    main_text = main.column.name if main else None
    return Loaded(table, remarks, grid, columns, roles, kept, texts, main_text, counts)


def _texts_to_analyse(grid: Grid, guessed: Mapping[str, str], choices: Choices) -> list[str]:
    """The user's choice; else the format's; else a guess among the columns with no other use."""
    if chosen := [name for name in dict.fromkeys(choices.text) if name in guessed]:
        return chosen
    free = [
        column
        for column in grid.columns
        if choices.roles.get(column.name, kinds.META) == kinds.META
        if choices.types.get(column.name, guessed[column.name]) == kinds.TEXT
        # Short documents that repeat look like categories.
        or (
            guessed[column.name] == kinds.CATEGORY
            and column.name not in choices.types
            and not names.LABEL.fullmatch(column.name)
        )
    ]
    if known := [column.name for column in free if column.name in grid.texts]:
        return known
    categories = {name for name, kind in guessed.items() if kind == kinds.CATEGORY}
    return [column.name for column in guess_texts(free, categories)]


def _on_text_columns(
    used: Mapping[str, TypedColumn], texts: Sequence[str], roles: Mapping[str, str]
) -> Remarks:
    remarks = Remarks()
    if not texts:
        # A table of measurements needs no text to be reduced.
        is_measured = list(roles.values()).count(kinds.FEATURE) > 1
        (remarks.notes if is_measured else remarks.warnings).append(
            _("There is no text column. To analyse texts, choose a file or sheet that has one.")
        )
    others = [t.column for name, t in used.items() if t.type == kinds.TEXT and name not in texts]
    if amounts := [column.name for column in others if kinds.holds_amounts(column)]:
        kept_as_typed = _("Kept as typed, for Text to Numbers to convert: {}")
        remarks.notes.append(kept_as_typed.format(", ".join(amounts)))
    return remarks


def _find_non_answers(texts: Sequence[TypedColumn], choices: Choices, remarks: Remarks) -> int:
    """Counts them, and empties them in the columns' values. The grid keeps them as typed."""
    found: list[str] = []
    for typed in texts:
        if cells := list(filter(NON_ANSWER.fullmatch, typed.values)):
            found += cells
            if choices.blank_non_answers:
                is_non_answer = np.fromiter(map(set(cells).__contains__, typed.values), bool)
                typed.values = np.where(is_non_answer, "", typed.values)
    if found and choices.blank_non_answers:
        remarks.notes.append(
            _("Non-answers counted as no text: {:,}, such as “{}”").format(
                len(found), found[0].strip()
            )
        )
    return len(found)


def _droppable_rows(
    columns: Sequence[Column],
    texts: Sequence[np.ndarray],
    height: int,
    asked: set[str],
    counting: bool,
    progress: Progress,
) -> dict[str, np.ndarray]:
    """A mask for each option that drops rows, if it is asked for or to be counted.

    The main text comes first in `texts`.
    """
    found = {}
    if counting or "drop_duplicates" in asked:
        found["drop_duplicates"] = duplicate_rows(columns, height)
    if not texts or not (counting or any(name.startswith("drop") for name in asked)):
        return found
    joined = (
        texts[0].tolist() if len(texts) == 1 else list(map("\n".join, zip(*texts, strict=True)))
    )
    found["drop_empty"] = Column("", texts[0]).blank
    found["drop_repeated_texts"] = repeated_texts(joined)
    is_quick = counting and sum(map(len, joined)) <= _QUICKLY_COMPARED_CHARACTERS
    if is_quick or "drop_near_copies" in asked:
        found["drop_near_copies"] = near_copies(joined, progress)
    return found


def _kept_rows(
    found: Mapping[str, np.ndarray], choices: Choices, height: int, remarks: Remarks
) -> tuple[np.ndarray, dict[str, int]]:
    """With the number of rows that each option dropped."""
    kept, counts = np.ones(height, bool), {}
    for name, dropped_note in {
        "drop_empty": _("Rows with no text dropped: {:,}"),
        "drop_duplicates": _("Duplicate rows dropped: {:,}"),
        "drop_repeated_texts": _("Rows with a repeated text dropped: {:,}"),
        "drop_near_copies": _("Rows with a copy or near copy of a text dropped: {:,}"),
    }.items():
        if getattr(choices, name) and name in found and (dropped := (found[name] & kept).sum()):
            kept &= ~found[name]
            counts[name] = int(dropped)
            remarks.notes.append(dropped_note.format(dropped))
    return kept, counts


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
    is_rating = guessed == kinds.CATEGORY and len(column.labels) > 2
    if chosen is None and is_rating and choices.roles.get(column.name) == kinds.FEATURE:
        is_number = kinds.holds_plain_numbers(column) and not names.LABEL.fullmatch(column.name)
        return kinds.NUMBER if is_number else None
    return chosen


def _assign_roles(
    columns: Sequence[TypedColumn], chosen: Mapping[str, str], has_measures: bool
) -> dict[str, str]:
    """Only numbers are features unasked: a second label among them would give the target away."""
    types = {typed.column.name: typed.type for typed in columns}
    roles = dict.fromkeys(types, kinds.META)
    for typed in columns if has_measures else ():
        if typed.type == kinds.NUMBER and kinds.is_measure(typed.column, typed.values):
            roles[typed.column.name] = kinds.FEATURE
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
