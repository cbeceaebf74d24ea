"""Fitting users' text into a figure."""

import unicodedata


def ems(text: str) -> float:
    """Its width in units of the font's size: an estimate, for when no font is at hand."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" or letter in "…MW" for letter in text)
    narrow = sum(letter in " .,:()il" for letter in text)
    return wide + 0.3 * narrow + 0.6 * (len(text) - wide - narrow)


def shortened(text: str, most: int) -> str:
    """On one line, in at most so many characters."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def fitted(text: str, room: float) -> str:
    """On one line, in about so many ems."""
    most = min(len(text), int(2 * room) + 1)
    while most > 2 and ems(shortened(text, most)) > room:
        most -= 1
    return shortened(text, max(most, 2))
