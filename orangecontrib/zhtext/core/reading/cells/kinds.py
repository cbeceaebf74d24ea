"""Guessing the type and role of each column."""

import math
from collections.abc import Mapping, Sequence

from ...runtime.progress import Progress
from . import names
from .amounts import amount, is_code, is_placeholder, plain_number
from .column import Column
from .dates import is_date, is_serial

TEXT, CATEGORY, NUMBER, TIME = TYPES = "text", "category", "number", "time"
FEATURE, TARGET, META, SKIP = ROLES = "feature", "target", "meta", "skip"

MAX_CATEGORIES = 1_000
_USUAL_CATEGORIES = 100
_LABEL_LENGTH = 12
_LONGEST_LABEL = 40
_MOST_COLOURS = 50


def _values(column: Column) -> list[str]:
    return [cell for cell in column.sample if not is_placeholder(cell)]


def _holds_words_or_codes(column: Column) -> bool:
    return any(
        pattern.fullmatch(column.name) for pattern in (names.TEXT, names.TITLE, names.IDENTIFIER)
    )


def holds_amounts(column: Column) -> bool:
    """Mostly numbers, perhaps with units; what else there is must be too short to be a document."""
    cells = _values(column)
    if not cells or _holds_words_or_codes(column) or any(map(is_code, cells)):
        return False
    unread = [cell for cell in cells if math.isnan(amount(cell))]
    return (
        2 * len(unread) <= len(cells)
        and 2 * len(set(unread)) <= len(set(cells))
        and sum(map(len, unread)) <= _LABEL_LENGTH * len(unread)
    )


def holds_plain_numbers(column: Column) -> bool:
    return not any(math.isnan(plain_number(cell)) for cell in _values(column))


def guess_type(column: Column) -> str:
    """A guess of number or time rests on a sample, so the caller must check it on every cell."""
    cells = _values(column)
    if not cells or _holds_words_or_codes(column):
        return TEXT
    if names.LABEL.fullmatch(column.name) and _could_be_labels(column, MAX_CATEGORIES):
        return CATEGORY
    plain = holds_plain_numbers(column)
    dated = names.DATE.fullmatch(column.name)
    if ((dated or not plain) and _mostly_dates(cells)) or (dated and all(map(is_serial, cells))):
        return TIME
    if plain:
        return CATEGORY if set(cells) == {"0", "1"} and len(column.labels) == 2 else NUMBER
    if holds_amounts(column) or any(map(is_code, cells)) or column.typical_length > _LABEL_LENGTH:
        return TEXT
    filled = int((~column.blank).sum())
    most = min(_USUAL_CATEGORIES, filled - 1, math.ceil(filled**0.7))
    return CATEGORY if _could_be_labels(column, most) else TEXT


def _mostly_dates(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_date, cells)) > len(cells)


def _could_be_labels(column: Column, most: int) -> bool:
    return (
        len(set(column.sample)) <= most
        and column.typical_length <= _LONGEST_LABEL
        and len(column.labels) <= most
    )


def guess_types(columns: Sequence[Column], progress: Progress) -> dict[str, str]:
    """Short documents that repeat look like labels, so some column is always left as text."""
    types: dict[str, str] = {}
    for column in columns:
        progress(len(types) / len(columns))
        types[column.name] = guess_type(column)
    if not any(types[column.name] == TEXT and holds_prose(column) for column in columns):
        worded = [c for c in columns if types[c.name] == CATEGORY and holds_prose(c)]
        unnamed = [column for column in worded if not names.LABEL.fullmatch(column.name)]
        if unnamed:
            types[max(unnamed, key=lambda column: column.typical_length).name] = TEXT
    return types


def holds_prose(column: Column) -> bool:
    return bool(column.sample) and not (
        names.IDENTIFIER.fullmatch(column.name)
        or all(map(is_code, column.sample))
        or holds_amounts(column)
    )


def main_text(texts: Sequence[Column]) -> Column | None:
    """The documents. Ids, links and titles are text columns too."""
    return max(
        filter(holds_prose, texts),
        key=lambda column: (bool(names.TEXT.fullmatch(column.name)), column.typical_length),
        default=None,
    )


def guess_target(columns: Sequence[Column], types: Mapping[str, str]) -> str | None:
    """A column named like a label; else the fullest one that can colour a map, words first."""
    categories = [column for column in columns if types[column.name] == CATEGORY]
    named = [column for column in categories if names.LABEL.fullmatch(column.name)]
    fit = [c for c in named or categories if 2 <= len(c.labels) <= _MOST_COLOURS]
    best = min(
        [c for c in named if c.name.lower() == "label"] or fit or named,
        key=lambda column: (round(column.blank.mean(), 1), holds_plain_numbers(column)),
        default=None,
    )
    return None if best is None else best.name
