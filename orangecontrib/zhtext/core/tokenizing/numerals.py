"""Numbers and dates that the engines would take apart: 23,876 and 1989年12月31日."""

import re
import string
from collections.abc import Iterator

from .pairs import PairFinder

_MONTH, _DAY = "(?:1[0-2]|0?[1-9])月", "(?:[12][0-9]|3[01]|0?[1-9])[日号號]"
DATE = re.compile(f"(?:[0-9]{{2}}){{1,2}}年{_MONTH}(?:{_DAY})?|{_MONTH}{_DAY}")
_THOUSANDS = r"(?<![0-9],)(?<![/=])[1-9][0-9]{0,2}(?:,[0-9]{3})++(?:\.[0-9]++)?+(?!,?[0-9])"
_NUMERAL = re.compile(f"(?<![0-9A-Za-z])(?<![0-9][.])(?:{_THOUSANDS}|{DATE.pattern})")
_SIGNS = PairFinder(string.digits, ",年月")
_MOST_LEADING_DIGITS = 4


def numerals_in(text: str) -> Iterator[tuple[int, int]]:
    end = 0
    for digit in _SIGNS.positions(text):
        before = text[max(0, digit - _MOST_LEADING_DIGITS) : digit]
        start = digit - len(before) + len(before.rstrip(string.digits))
        if start >= end and (match := _NUMERAL.match(text, start)):
            end = match.end()
            yield start, end
