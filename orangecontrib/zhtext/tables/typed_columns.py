"""Columns of typed cells into Orange's variables."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, StringVariable, TimeVariable, Variable

from ..core.categories.ordering import natural_order
from ..core.reading.cells import dates, kinds
from ..core.reading.cells.amounts import amount, plain_number
from ..core.reading.cells.column import Column, Reading
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress
from ..core.runtime.remarks import Remarks


@dataclass
class TypedColumn:
    column: Column
    type: str
    variable: Variable
    values: np.ndarray
    remarks: Remarks
    needs_date_order: bool = False

    @property
    def missing(self) -> np.ndarray:
        return self.column.blank if self.type == kinds.TEXT else np.isnan(self.values)


def number_variable(name: str, values: np.ndarray, compute_value: object = None) -> Variable:
    """Shown as 12000 if all values are whole, and otherwise with the decimals that each needs."""
    whole = bool((np.nan_to_num(values) % 1 == 0).all())
    return ContinuousVariable(name, 0 if whole else None, compute_value)


def type_column(
    column: Column, kind: str, chosen: bool, date_order: str | None, progress: Progress
) -> TypedColumn:
    """A type that was only guessed gives way to text rather than lose a cell."""
    name = column.name
    if kind == kinds.TEXT:
        return _as_text(column)
    if kind == kinds.CATEGORY:
        return _as_category(column, progress)
    if kind == kinds.NUMBER:
        reading = column.read(amount if chosen else plain_number, progress)
        variable = number_variable(name, reading.values)
    else:
        reading = _read_dates(column, date_order, progress)
        if ambiguous := next(filter(dates.needs_order, reading.unread), None):
            warning = _(
                "“{column}” stays text, because day and month cannot be told apart in dates such "
                "as {cell}. Choose their order."
            )
            text = _as_text(column, warning.format(column=name, cell=ambiguous))
            return replace(text, needs_date_order=True)
        have_time = bool((np.nan_to_num(reading.values) % dates.DAY_SECONDS).any())
        variable = TimeVariable(name, have_date=1, have_time=int(have_time))
    mistakes = reading.mistakes()
    if mistakes and not chosen:
        text = _as_text(column)
        if kind == kinds.TIME:
            note = _("“{}” stays text, because “{}” is not a date.")
            text.remarks.notes.append(note.format(name, mistakes[0][:30]))
        return text
    remarks = unread_remarks(name, reading)
    if kind == kinds.TIME and any(map(dates.is_unix, column.sample)):
        note = _("“{}” counts seconds since 1970, and is shown as the time in Beijing.")
        remarks.notes.append(note.format(name))
    return TypedColumn(column, kind, variable, reading.values, remarks)


def unread_remarks(name: str, reading: Reading) -> Remarks:
    """A note for cells such as 暂无, and a warning if something else was lost."""
    if not reading.unread:
        return Remarks()
    mistakes = reading.mistakes()
    remark = _("Cells of “{column}” that became missing values: {count}, such as “{cell}”").format(
        column=name,
        count=sum(reading.unread.values()),
        cell=next(iter(mistakes or reading.unread))[:30],
    )
    return Remarks(warnings=[remark]) if mistakes else Remarks(notes=[remark])


def _as_text(column: Column, *warnings: str) -> TypedColumn:
    variable = StringVariable(column.name)
    return TypedColumn(column, kinds.TEXT, variable, column.cells, Remarks([], list(warnings)))


def _as_category(column: Column, progress: Progress) -> TypedColumn:
    if len(column.labels) > kinds.MAX_CATEGORIES:
        warning = _("“{}” stays text, because a category can have at most {:,} different values.")
        return _as_text(column, warning.format(column.name, kinds.MAX_CATEGORIES))
    labels = sorted(column.labels, key=lambda label: (np.nan_to_num(plain_number(label)), label))
    if any(math.isnan(plain_number(label)) for label in labels):
        labels = [labels[place] for place in natural_order(labels)[0]]
    codes = {label: code for code, label in enumerate(labels)}
    values = column.read(lambda cell: codes.get(cell.strip(), math.nan), progress).values
    variable = DiscreteVariable(column.name, labels)
    return TypedColumn(column, kinds.CATEGORY, variable, values, Remarks())


def _read_dates(column: Column, order: str | None, progress: Progress) -> Reading:
    if not any(map(dates.is_date, column.sample)):
        is_unix = any(map(dates.is_unix, column.sample))
        return column.read(dates.from_unix if is_unix else dates.from_serial, progress)
    reading = column.read_in_blocks(partial(dates.timestamps, order=order), progress)
    if order is None and (order := dates.evident_order(reading.unread)):
        return column.read_in_blocks(partial(dates.timestamps, order=order), progress)
    return reading
