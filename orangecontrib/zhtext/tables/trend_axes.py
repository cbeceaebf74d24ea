"""Columns as the axis of a trend, and the documents to which its rows belong."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from Orange.data import Domain, Table, Variable

from ..core.categories.ordering import natural_order
from ..core.reading.cells import dates
from ..core.reading.cells.amounts import is_placeholder
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.trends import bins
from ..core.trends.bins import Axis
from .documents import Documents
from .groups import group_numbers, plain_columns
from .text_columns import column_texts, sample_of, text_columns

TIME, POSITION, NUMBER, GROUP = "time", "position", "number", "group"
_YEAR = re.compile(r"(1[5-9]\d\d|20\d\d)(?:\.0| ?年度?)?")
_MONTH = re.compile(r"(1[0-2]|0?[1-9]) ?月份?")
_NEARLY_ALL = 0.9
_LONGEST_LABEL = 60
_MOST_YEARS, _MOST_POSITIONS, _MOST_VALUES = 50, 150, 12
_STRETCHES, _STRETCHES_A_GROUP, _SHORTEST_STRETCH = 40, 4, 1000
_CHAPTER_CHARACTERS = 2000


def _of_parts(domain: Domain, name: str) -> list[Variable]:
    """The columns "document" or "position" of each Split Texts, the first split first.

    They go by name, which is all that a spreadsheet keeps.
    """
    columns = [*plain_columns(domain), *(column for column in domain.metas if column.is_string)]
    found = {
        stem: [column for column in columns if re.fullmatch(rf"{stem}( \(\d+\))?", column.name)]
        for stem in ("document", "position")
    }
    found["position"] = [column for column in found["position"] if column.is_continuous]
    return sorted(found[name], key=lambda column: column.name) if all(found.values()) else []


def axis_columns(data: Table) -> dict[Variable, str]:
    """With the kind of each. Of the text columns come those that hold dates or labels."""
    kinds = {column: axis_kind(data, column) for column in plain_columns(data.domain)}
    texts = Documents(data).text_columns
    for column in text_columns(data.domain):
        if column.is_string:
            kind, sample = axis_kind(data, column), sample_of(column_texts(data, column))
            if kind == TIME or (column not in texts and _are_labels(sample)):
                kinds[column] = kind
    return kinds


def _are_labels(cells: list[str]) -> bool:
    return 2 * len(set(cells)) <= len(cells) and max(map(len, cells), default=0) <= _LONGEST_LABEL


def axis_kind(data: Table, column: Variable) -> str:
    if column.is_time:
        return TIME
    if column.is_continuous:
        is_position = column.name.startswith("position") and column in _of_parts(
            data.domain, "position"
        )
        return POSITION if is_position else NUMBER
    cells = column.values if column.is_discrete else sample_of(column_texts(data, column))
    return TIME if _nearly_all(dates.is_date, cells) else GROUP


def _nearly_all(is_so: Callable[[str], object], cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if not is_placeholder(cell)]
    return bool(filled) and sum(map(bool, map(is_so, filled))) >= _NEARLY_ALL * len(filled)


def axis_of(data: Table, column: Variable, unit: str, width: int) -> Axis:
    """`unit` is for times, and `width` for numbers."""
    kind = axis_kind(data, column)
    if column.is_continuous:
        numbers = data.get_column(column).astype(float)
    else:
        labels, codes = _labelled(data, column)
        if kind == TIME:
            values = dates.timestamps(labels, _date_order(labels, column))
        elif _nearly_all(_YEAR.fullmatch, labels):
            values = _numbers_in(labels, _YEAR)
        elif _nearly_all(_MONTH.fullmatch, labels):
            months = bins.steps_of(np.append(_numbers_in(labels, _MONTH), np.nan)[codes], 1)
            return replace(months, labels=[f"{month}月" for month in months.labels])
        else:
            return _known(categories(data, column), column)
        numbers = np.append(values, np.nan)[codes]
    values = numbers[np.isfinite(numbers)]
    if not len(values):
        raise _empty(column)
    if kind == TIME:
        return bins.periods(numbers, unit)
    if width:
        return bins.steps_of(numbers, width, start=int(kind == POSITION))
    if kind == POSITION:
        return _positions(data, column, numbers)
    if (values % 1 == 0).all() and values.min() >= 1500 and values.max() < 2100:
        span = np.diff(np.quantile(values, [0.02, 0.98]))
        return bins.steps_of(numbers, 1 if span <= _MOST_YEARS else 10)
    return bins.ranges(numbers, _MOST_VALUES)


def _numbers_in(labels: list[str], pattern: re.Pattern[str]) -> np.ndarray:
    found = (pattern.fullmatch(label.strip()) for label in labels)
    return np.array([float(match[1]) if match else np.nan for match in found])


def _date_order(labels: list[str], column: Variable) -> str | None:
    order = dates.evident_order(labels)
    if order is None and any(map(dates.needs_order, labels)):
        raise ZhTextError(
            _("Day and month are unclear in “{}”. Choose their order in Load Texts.").format(
                column.name
            )
        )
    return order


def _empty(column: Variable) -> ZhTextError:
    return ZhTextError(_("The column “{}” is empty. Choose another.").format(column.name))


def _known(axis: Axis, column: Variable) -> Axis:
    if not axis.labels:
        raise _empty(column)
    return axis


def _labelled(data: Table, column: Variable) -> tuple[list[str], np.ndarray]:
    if column.is_discrete:
        return list(column.values), group_numbers(data, column)
    cells = [cell.strip() or None for cell in column_texts(data, column)]
    codes, labels = pd.factorize(np.array(cells, dtype=object), sort=True)
    return labels.tolist(), codes


def categories(data: Table, column: Variable) -> Axis:
    """The values that occur, in their natural order."""
    labels, codes = _labelled(data, column)
    used = np.unique(codes[codes >= 0])
    bins.check_groups(len(used))
    order, is_sequence = natural_order([labels[code] for code in used])
    slots = np.full(len(labels) + 1, -1)
    slots[used[order]] = np.arange(len(used))
    return Axis([labels[code] for code in used[order]], slots[codes], is_sequence)


def _positions(data: Table, column: Variable, positions: np.ndarray) -> Axis:
    """Those of one book as they are. Documents of different lengths are compared by tenths."""
    level = _of_parts(data.domain, "position").index(column)
    owners = _numbered(data, _of_parts(data.domain, "document")[: level + 1])
    lasts = pd.Series(positions).groupby(owners).transform("max").to_numpy()
    last = np.nanmax(lasts)
    if np.nanmin(lasts) < last and last > _MOST_VALUES:
        return bins.tenths((positions - 0.5).clip(0) / lasts.clip(1))
    if last <= _MOST_POSITIONS:
        return bins.steps_of(positions, 1)
    widths = (digit * 10**power for power in range(1, 16) for digit in (1, 2, 5))
    return bins.steps_of(positions, next(w for w in widths if last / w <= 30), start=1)


def _numbered(data: Table, columns: list[Variable]) -> np.ndarray:
    """A number for each combination of the columns' values, in their order."""
    numbers = np.zeros(len(data), dtype=np.int64)
    for column in columns:
        values = data.get_column(column)
        codes = pd.factorize(values.astype(str if column.is_string else float), sort=True)[0] + 1
        numbers = np.unique(numbers * (codes.max() + 1) + codes, return_inverse=True)[1]
    return numbers


def independent_units(
    data: Table, rows: np.ndarray, by: Variable, groups: int, lengths: Callable[[], np.ndarray]
) -> np.ndarray:
    """A number for each of the `rows`, which is shared by those that are no separate evidence.

    Those are the parts of one document. Within a single document, or where the documents
    themselves are compared, they are the parts of one chapter or of one long stretch.
    """
    owners = _of_parts(data.domain, "document")
    if not owners:
        return np.arange(len(rows))
    for level, owner in enumerate(owners):
        units = _numbered(data, owners[: level + 1])[rows]
        if owner != by and np.ptp(units):
            return units
    sizes = lengths()[rows]
    if np.median(sizes) >= _CHAPTER_CHARACTERS:
        return np.arange(len(rows))
    order = np.argsort(_numbered(data, owners + _of_parts(data.domain, "position"))[rows])
    stretch = max(sizes.sum() // max(_STRETCHES, _STRETCHES_A_GROUP * groups), _SHORTEST_STRETCH)
    stretches = np.empty(len(rows), dtype=np.int64)
    stretches[order] = (np.cumsum(sizes[order]) - sizes[order]) // stretch
    return units * (stretches.max() + 1) + stretches
