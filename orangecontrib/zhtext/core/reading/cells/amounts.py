"""Numbers as people type them: 1.2万, 1.5w, 1,024, 35%, １２."""

import math
import re
import unicodedata
from decimal import Decimal

PLACEHOLDERS = frozenset(
    {"", "-", "--", "—", "——", "/", ".", "?", "？", "na", "n/a", "#n/a", "nan", "none", "null"}
    | {"\\n", "无", "無", "暂无", "暫無", "未知", "不详", "不詳", "空", "缺失"}
)
"""What people write where they have no number or date, in lower case."""

# Up to 15 digits fit a float exactly. More, or a leading zero, make a code rather than an amount.
_PLAIN = re.compile(r"[-+]?(?:(?:0|[1-9]\d{0,14})(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?", re.ASCII)
_CODE = re.compile(r"0\d+|\d{16,}")

_POWERS = {"十": 1, "百": 2, "千": 3, "k": 3, "万": 4, "萬": 4, "w": 4, "m": 6, "亿": 8, "億": 8}
_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?: \d{3})+|\d+)(?:\.\d+)?|\.\d+"
_TERM = re.compile(rf"({_DIGITS}) ?[多余]?([十百千]?[万萬]?[亿億]|[十百千]?[万萬]|[十百千kwm]|)")
_AMOUNT = re.compile(
    r"[约約]?(?P<sign>[-+]?)[¥$]? ?(?P<terms>[\d.].*?)\+?[多余]? ?"
    r"(?:(?P<percent>%)|[元次人个個条條字]|人次)?\+?"
)
_LONGEST_AMOUNT = 40


def is_placeholder(cell: str) -> bool:
    return cell.strip().lower() in PLACEHOLDERS


def is_code(cell: str) -> bool:
    """Digits that a number would not keep, such as 007 or an identity card's."""
    return _CODE.fullmatch(cell.strip()) is not None


def plain_number(cell: str) -> float:
    """The value of a number written as programs write it, or NaN."""
    return float(cell) if _PLAIN.fullmatch(cell.strip()) else math.nan


def amount(cell: str, m_is_million: bool = False) -> float:
    """The value of a number with or without units and separators, or NaN.

    A small m is more often metres or minutes than millions.
    """
    cell = cell.strip()
    if _PLAIN.fullmatch(cell):
        return float(cell)
    if len(cell) > _LONGEST_AMOUNT:
        return math.nan
    cell = unicodedata.normalize("NFKC", cell)
    if "m" in cell and not m_is_million:
        return math.nan
    match = _AMOUNT.fullmatch(cell.lower().replace("−", "-"))
    total = match and _sum_of_terms(match["terms"])
    if match is None or total is None:
        return math.nan
    return float(total.scaleb(-2 if match["percent"] else 0) * (-1 if match["sign"] == "-" else 1))


def _sum_of_terms(terms: str) -> Decimal | None:
    """Decimals keep 1.1万 at exactly 11000. Units must fall, as in 1亿2000万."""
    total, position, previous = Decimal(0), 0, None
    while position < len(terms):
        term = _TERM.match(terms, position)
        if term is None:
            return None
        digits, unit = term.groups()
        power = sum(_POWERS[character] for character in unit)
        if previous and not unit and len(digits) == 1:
            power = previous - 1  # 1万2 is 12000
        value = Decimal(digits.replace(",", "").replace(" ", "")).scaleb(power)
        if previous is not None and (power >= previous or value >= 10**previous):
            return None
        total, position, previous = total + value, term.end(), power
    return total
