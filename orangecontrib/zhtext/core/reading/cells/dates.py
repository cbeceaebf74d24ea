"""Dates and times. Their spelling is made plain here, and pandas reads them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
DAY_SECONDS = 86_400

_YEAR, _MONTH, _DAY = r"([12]\d{3})", r"(1[0-2]|0?[1-9])", r"(3[01]|[12]\d|0?[1-9])"
_TWO_DIGITS = r"(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])"
_CLOCK = r"(?:[ t,]*(\d\d?:\d\d?(?::\d\d?(?:\.\d+)?)?(?: ?[ap]m)?))?"
_NAME = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_SPELT_OUT = [
    (re.compile(pattern), plain)
    for pattern, plain in {
        r"\(?(?:星期|周)[一二三四五六日天]\)?": " ",
        r" ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号號]?": r"-\1-\2 ",
        r" ?年 ?(\d\d?) ?月份?": r"-\1",
        r"[时時点點](\d\d?)分(\d\d?)秒?": r":\1:\2",
        r"[时時点點](\d\d?)分?": r":\1",
        r"[时時点點]$": ":00",
        r"上午 ?([\d:]+)": r"\1 am",
        r"(?:下午|晚上) ?([\d:]+)": r"\1 pm",
    }.items()
]
_ZONE = re.compile(r"(:\d\d(?:\.\d+)?) ?(?:z|(?:utc|gmt|cst)?[-+]\d\d:?\d\d|utc|gmt|cst)\b")
_YEAR_FIRST = re.compile(rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}(?!\d){_CLOCK}")
_COMPACT = re.compile(rf"{_YEAR}{_TWO_DIGITS}(?!\d){_CLOCK}")
_YEAR_AND_MONTH = re.compile(rf"{_YEAR}[-/.]{_MONTH}")
_YEAR_LAST = re.compile(rf"{_DAY}[-/.]{_DAY}[-/.]{_YEAR}{_CLOCK}")
_IN_WORDS = re.compile(
    rf"(?:[a-z]{{3,9}},? )?(?:\d\d?[- ]{_NAME}|{_NAME} \d\d?,?){_CLOCK}[- ]{_YEAR}{_CLOCK}"
)
_ISO = re.compile(r"[12]\d{3}-(?:0[1-9]|1[0-2])-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?")
_LONGEST_DATE = 40

_SERIAL = re.compile(r"[2-6]\d{4}(\.\d+)?")
_SERIAL_OF_EPOCH = 25_569
_UNIX = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_BEIJING_SECONDS = 8 * 3_600

_RECENT_YEAR = r"(?<!\d)(19\d\d|20[0-4]\d)"
_YEAR_IN = re.compile(rf"{_RECENT_YEAR}(?:{_TWO_DIGITS}\d*)?(?!\d)")
_DATE_IN = re.compile(rf"{_RECENT_YEAR}(?:[-_.年]{_MONTH}[-_.月]{_DAY}(?!\d)|{_TWO_DIGITS})")


def _tidied(cell: str) -> str:
    """Without its zone: a post from two in the morning stays on its writer's day."""
    if len(cell) > _LONGEST_DATE:
        return ""
    cell = unicodedata.normalize("NFKC", cell).strip().lower()
    for pattern, plain in () if cell.isascii() else _SPELT_OUT:
        cell = pattern.sub(plain, cell)
    return _ZONE.sub(r"\1", " ".join(cell.split()))


def _plain(cell: str, order: str | None) -> str | None:
    """None unless the cell is shaped as a date, since pandas would make one of 5 or of May."""
    if _ISO.fullmatch(cell):
        return cell
    cell = _tidied(cell)
    if match := _YEAR_FIRST.fullmatch(cell) or _COMPACT.fullmatch(cell):
        year, month, day, clock = match.groups("")
    elif match := _YEAR_AND_MONTH.fullmatch(cell):
        year, month, day, clock = *match.groups(), "1", ""
    elif order and (match := _YEAR_LAST.fullmatch(cell)):
        day, month, year, clock = match.groups("")
        day, month = (day, month) if order == DAY_FIRST else (month, day)
    else:
        return cell if _IN_WORDS.fullmatch(cell) else None
    return f"{year}-{month:0>2}-{day:0>2} {clock}".strip() if int(month) <= 12 else None


def is_date(cell: str) -> bool:
    return any(_plain(cell, order) for order in (DAY_FIRST, MONTH_FIRST))


def needs_order(cell: str) -> bool:
    return is_date(cell) and _plain(cell, None) is None


def evident_order(cells: Iterable[str]) -> str | None:
    """The order of day and month, if dates such as 25/01/2024 prove one and none the other."""
    unsure = list(filter(needs_order, cells))
    orders = [o for o in (DAY_FIRST, MONTH_FIRST) if all(_plain(cell, o) for cell in unsure)]
    return orders[0] if len(orders) == 1 else None


def timestamps(cells: Sequence[str], order: str | None = None) -> np.ndarray:
    """Seconds since 1970, or NaN. A date that ends in its year needs an `order`.

    Every time counts as UTC, so Orange shows it as it was typed.
    """
    import pandas as pd

    plain = pd.Series([_plain(cell, order) for cell in cells], dtype=object)
    moments = pd.to_datetime(plain, format="mixed", errors="coerce", utc=True)
    return (moments - pd.Timestamp(0, tz="UTC")).dt.total_seconds().to_numpy(float)


def is_serial(cell: str) -> bool:
    return _SERIAL.fullmatch(cell.strip()) is not None


def from_serial(cell: str) -> float:
    """A date that lost its format in Excel is the count of days since 1900, such as 45296."""
    return round((float(cell) - _SERIAL_OF_EPOCH) * DAY_SECONDS) if is_serial(cell) else np.nan


def is_unix(cell: str) -> bool:
    return _UNIX.fullmatch(cell.strip()) is not None


def from_unix(cell: str) -> float:
    """Seconds or milliseconds since 1970, as the time in Beijing, which the site showed."""
    match = _UNIX.fullmatch(cell.strip())
    return int(match[1]) + _BEIJING_SECONDS if match else np.nan


def year_in(name: str) -> str:
    match = _YEAR_IN.search(name)
    return match[1] if match else ""


def date_in(name: str) -> str:
    match = _DATE_IN.search(name)
    return "-".join(part.zfill(2) for part in match.groups() if part) if match else ""
