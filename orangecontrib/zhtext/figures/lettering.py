"""Fitting users' text into a figure."""

import re
import unicodedata

_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """matplotlib fails on half an emoji, and a control character would spoil an SVG."""
    return _UNPRINTABLE.sub(" ", text)


def ems(text: str) -> float:
    """Its width in units of the font's size: an estimate, for when no font is at hand."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" or letter in "…MW" for letter in text)
    narrow = sum(letter in " .,:()il" for letter in text)
    return wide + 0.3 * narrow + 0.6 * (len(text) - wide - narrow)


def shortened(text: str, most: int) -> str:
    """On one line, in at most so many characters."""
    text = " ".join(printable(text).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def fitted(text: str, room: float) -> str:
    """On one line, in about so many ems."""
    most = min(len(text), int(2 * room) + 1)
    while most > 2 and ems(shortened(text, most)) > room:
        most -= 1
    return shortened(text, max(most, 2))
