"""As much of a text as there is room for, with stretches of it marked."""

from collections.abc import Iterable
from typing import NamedTuple

YELLOW, GREEN, RED, BLUE = "#ffe28a", "#b9e8bd", "#ffc2b8", "#bfddff"
_AROUND = 40
"""Characters to either side of a mark, where the text is too long to show whole."""


class Mark(NamedTuple):
    """Positions count in the row's own text."""

    start: int
    end: int
    colour: str = YELLOW


def opening(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "…"


def excerpt(
    text: str, marks: Iterable[Mark], most: int, from_start: bool = False
) -> list[tuple[str, str]]:
    """Parts with their colours, "" for none. Of overlapping marks the first and longest is kept.

    Of a text longer than `most` come the stretches around its first marks, or else its start.
    """
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        if (kept[-1].end if kept else 0) <= mark.start < mark.end:
            kept.append(mark)
    is_scattered = kept and len(text) > most and not from_start
    stretches = _around(kept, len(text), most) if is_scattered else [(0, min(most, len(text)))]
    parts = []
    for at, stop in stretches:
        parts.append(("…" * (at > 0), ""))
        for start, end, colour in kept:
            if at <= start and end <= stop:
                parts += (text[at:start], ""), (text[start:end], colour)
                at = end
        parts.append((text[at:stop], ""))
    parts.append(("…" * (stretches[-1][1] < len(text)), ""))
    return [part for part in parts if part[0]]


def _around(marks: list[Mark], length: int, most: int) -> list[tuple[int, int]]:
    stretches: list[tuple[int, int]] = []
    for mark in marks:
        start, end = max(mark.start - _AROUND, 0), min(mark.end + _AROUND, length)
        if stretches and start <= stretches[-1][1]:
            most -= end - stretches[-1][1]
            start = stretches.pop()[0]
        else:
            most -= end - start
        stretches.append((start, end))
        if most <= 0:
            break
    return stretches
