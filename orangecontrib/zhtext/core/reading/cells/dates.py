"""Dates and times in their usual spellings."""

import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
DAY_SECONDS = 86_400

_CLOCK = (
    r"(?:[ t,]*(?P<half>上午|下午)? ?(?P<hour>\d\d?)[:时時点點](?P<minute>\d\d?)"
    r"(?:[:分](?P<second>\d\d?(?:\.\d+)?)秒?|分)? ?(?P<meridiem>[ap]m)?"
    r" ?(?:z|utc|gmt|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d))?)?"
)
_YEAR = r"(?P<year>[12]\d{3})"
_SPELLINGS = [
    re.compile(date + _CLOCK)
    for date in (
        _YEAR + r"(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!\d)",
        _YEAR + r" ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?[日号號]?)?",
        _YEAR + r"(?P<month>\d\d)(?P<day>\d\d)(?!\d)",
        r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<next>\d\d?)(?P=mark)" + _YEAR,
        r"(?P<day>\d\d?)[- ](?P<month>[a-z]{3})[a-z]*\.?[- ]" + _YEAR,
        r"(?P<month>[a-z]{3})[a-z]*\.? (?P<day>\d\d?),? " + _YEAR,
    )
]
_ISO = re.compile(r"[12]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SERIAL = re.compile(r"[2-6]\d{4}(\.\d+)?")
_SERIAL_OF_EPOCH = 25_569
_LONGEST_DATE = 40
_EPOCH = datetime(1970, 1, 1)


def _parts(cell: str) -> dict[str, str] | None:
    if len(cell) <= _LONGEST_DATE:
        cell = unicodedata.normalize("NFKC", cell).strip().lower()
        for spelling in _SPELLINGS:
            if match := spelling.fullmatch(cell):
                return match.groupdict()
    return None


def from_serial(cell: str) -> float:
    """A date that lost its format in Excel is the count of days since 1900, such as 45296."""
    return round((float(cell) - _SERIAL_OF_EPOCH) * DAY_SECONDS) if is_serial(cell) else math.nan


def is_serial(cell: str) -> bool:
    return _SERIAL.fullmatch(cell.strip()) is not None


def is_date(cell: str) -> bool:
    return any(not math.isnan(timestamp(cell, order)) for order in (DAY_FIRST, MONTH_FIRST))


def evident_order(cells: Iterable[str]) -> str | None:
    """The order of day and month, if dates such as 25/01/2024 prove one and none the other."""
    orders = set()
    for parts in map(_parts, cells):
        if parts and "first" in parts:
            if int(parts["first"]) > len(_MONTHS):
                orders.add(DAY_FIRST)
            if int(parts["next"]) > len(_MONTHS):
                orders.add(MONTH_FIRST)
    return orders.pop() if len(orders) == 1 else None


def timestamp(cell: str, order: str | None = None) -> float:
    """Seconds since 1970, or NaN. A date that ends in its year needs an `order`.

    A time with no zone counts as UTC, so Orange shows it as it was typed.
    """
    try:
        if _ISO.fullmatch(cell):
            return (datetime.fromisoformat(cell) - _EPOCH).total_seconds()
        parts = _parts(cell)
        if parts is None or ("first" in parts and order is None):
            return math.nan
        return _seconds(parts, order)
    except ValueError:
        return math.nan


def _seconds(parts: dict[str, str], order: str | None) -> float:
    if "first" not in parts:
        day, month = parts["day"] or "1", parts["month"]
    elif order == DAY_FIRST:
        day, month = parts["first"], parts["next"]
    else:
        day, month = parts["next"], parts["first"]
    hour = int(parts["hour"] or 0)
    if half := parts["half"] or parts["meridiem"]:
        hour = hour % 12 + (12 if half in ("下午", "pm") else 0)
    moment = datetime(
        int(parts["year"]),
        int(month) if month.isdigit() else _MONTHS.index(month) + 1,
        int(day),
        hour,
        int(parts["minute"] or 0),
        tzinfo=UTC,
    )
    if zone := parts["zone"]:
        moment -= timedelta(hours=int(zone), minutes=int(zone[0] + parts["zone_minutes"]))
    return moment.timestamp() + float(parts["second"] or 0)
