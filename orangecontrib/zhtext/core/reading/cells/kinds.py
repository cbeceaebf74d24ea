"""Guessing the type and role of each column."""

import math
import re
from collections.abc import Mapping, Sequence

import numpy as np

from ...runtime.progress import Progress
from . import names
from .amounts import amount, is_code, is_placeholder, plain_number
from .column import Column
from .dates import is_date, is_serial, is_unix

TEXT, CATEGORY, NUMBER, TIME = TYPES = "text", "category", "number", "time"
FEATURE, TARGET, META, SKIP = ROLES = "feature", "target", "meta", "skip"

MAX_CATEGORIES = 1_000
_USUAL_CATEGORIES = 100
_LABEL_LENGTH = 12
_LONGEST_LABEL = 40
_MOST_COLOURS = 50
_RARE_SHARE = 0.05
_SEVERAL = 10
_STARS = {"1", "2", "3", "4", "5"}
_RATING = re.compile(r"(\d|10)(\.[05])?|[1-5]0")
_YEAR_DOT_MONTH = re.compile(r"(19|20)\d\d\.(1[0-2]|0?[1-9])")


def _values(column: Column) -> list[str]:
    return [cell for cell in column.sample if not is_placeholder(cell)]


def _holds_words_or_codes(column: Column) -> bool:
    """By its name. Beside a text, 评论 is as often the number of comments."""
    if names.TEXT.fullmatch(column.name):
        return (
            column.name.isascii()
            or column.name.endswith(("正文", "文本", "容"))
            or any(math.isnan(amount(cell)) for cell in _values(column))
        )
    patterns = names.TITLE, names.SUMMARY, names.KEYWORDS, names.IDENTIFIER
    return any(pattern.fullmatch(column.name) for pattern in patterns)


def holds_amounts(column: Column, m_is_million: bool = False) -> bool:
    """Mostly numbers, perhaps with units; what else there is must be too short to be a document."""
    if _holds_words_or_codes(column):
        return False
    cells = _values(column)
    if not cells or any(map(is_code, cells)):
        return False
    unread = [cell for cell in cells if math.isnan(amount(cell, m_is_million))]
    return (
        2 * len(unread) <= len(cells)
        and 2 * len(set(unread)) <= len(set(cells))
        and sum(map(len, unread)) <= _LABEL_LENGTH * len(unread)
    )


def holds_plain_numbers(column: Column) -> bool:
    return not any(math.isnan(plain_number(cell)) for cell in _values(column))


def guess_type(column: Column) -> str:
    """A guess of number or time rests on a sample, so the caller must check it on every cell."""
    if _holds_words_or_codes(column) or not (cells := _values(column)):
        return TEXT
    if names.LABEL.fullmatch(column.name) and _could_be_labels(column, MAX_CATEGORIES):
        return CATEGORY
    plain = holds_plain_numbers(column)
    if _holds_times(column.name, cells, plain):
        return TIME
    if plain:
        is_flag = set(cells) == {"0", "1"} and len(column.labels) == 2
        return CATEGORY if is_flag or _is_named_rating(column) else NUMBER
    is_group = names.GROUP.fullmatch(column.name)
    is_long = column.typical_length > _LABEL_LENGTH and not is_group
    if is_long or holds_amounts(column) or any(map(is_code, cells)):
        return TEXT
    filled = int((~column.blank).sum())
    most = min(_USUAL_CATEGORIES, filled - 1, math.ceil(filled**0.7))
    most = max(most, filled * 3 // 4 if is_group else filled // 4)
    return CATEGORY if _could_be_labels(column, min(most, MAX_CATEGORIES)) else TEXT


def _holds_times(name: str, cells: Sequence[str], plain: bool) -> bool:
    """Plain numbers are times only where the name or their run says so."""
    dated = names.DATE.fullmatch(name)
    if (dated or not plain) and _mostly_dates(cells):
        return True
    if dated and all(map(is_serial, cells)):
        return True
    if names.TIME.fullmatch(name) and all(map(is_unix, cells)):
        return True
    # As a number, October 2024.10 would equal January 2024.1.
    return all(map(_YEAR_DOT_MONTH.fullmatch, cells)) and any(c.endswith(".10") for c in cells)


def _is_named_rating(column: Column) -> bool:
    return bool(names.RATING.fullmatch(column.name)) and (
        len(column.labels) <= _SEVERAL + 1 and all(map(_RATING.fullmatch, _values(column)))
    )


def _mostly_dates(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_date, cells)) > len(cells)


def _could_be_labels(column: Column, most: int) -> bool:
    return (
        len(set(column.sample)) <= most
        and column.typical_length <= _LONGEST_LABEL
        and len(column.labels) <= most
    )


def guess_types(columns: Sequence[Column], progress: Progress) -> dict[str, str]:
    """A lone scale from 1 to 5 is a rating to group by. Several are a questionnaire's measures."""
    types: dict[str, str] = {}
    for column in columns:
        progress(len(types) / len(columns))
        types[column.name] = guess_type(column)
    scales = [c for c in columns if types[c.name] == NUMBER and set(c.sample) <= _STARS]
    is_lone = len(scales) == 1 and len(scales[0].sample) >= _SEVERAL
    if is_lone and TEXT in types.values() and not names.COUNT.search(scales[0].name):
        types[scales[0].name] = CATEGORY
    return types


def is_measure(column: Column, values: np.ndarray) -> bool:
    """Whether numbers measure something, unlike row numbers, years and long serial numbers."""
    is_index = len(values) > 2 * _SEVERAL and (np.diff(values) == 1).all()
    cells = column.sample
    is_serial_number = (
        len(set(cells)) == len(cells) >= _SEVERAL
        and len(set(map(len, cells))) == 1
        and all(len(cell) >= _SEVERAL and cell.isdigit() for cell in cells)
    )
    return not (is_index or is_serial_number or names.YEAR.fullmatch(column.name))


def guess_target(columns: Sequence[Column], types: Mapping[str, str]) -> str | None:
    """A column that is named as a label and parts the rows, `label` itself first."""
    named = [
        column
        for column in columns
        if types[column.name] == CATEGORY and names.LABEL.fullmatch(column.name)
        if _parts_the_rows(column)
    ]
    best = min(
        named,
        key=lambda column: (
            column.name.lower() != "label",
            len(column.labels) > _MOST_COLOURS,
            not names.PLAIN_LABEL.fullmatch(column.name),
            round(column.blank.mean(), 1),
        ),
        default=None,
    )
    return None if best is None else best.name


def _parts_the_rows(column: Column) -> bool:
    """Under a plain name such as `label`, a rare class is meant if it has several rows."""
    counts = np.bincount(column.coded[1][~column.blank], minlength=1)
    others = counts.sum() - counts.max()
    if len(column.labels) < 2:
        return False
    if names.PLAIN_LABEL.fullmatch(column.name):
        return others >= _SEVERAL or others > _RARE_SHARE * counts.sum()
    return others > _RARE_SHARE * counts.sum() and len(column.labels) <= _USUAL_CATEGORIES
