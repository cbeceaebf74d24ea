"""Punctuation, which differs between the languages."""

from collections.abc import Iterable

from ...core.runtime.i18n import _, spoken


def series(items: Iterable[object]) -> str:
    return ("、" if spoken() == "zh" else ", ").join(map(str, items))


def listed(items: Iterable[object]) -> str:
    """As in: a, b and c."""
    *others, last = [*map(str, items)] or [""]
    return _("{others} and {last}").format(others=series(others), last=last) if others else last


def clauses(items: Iterable[str]) -> str:
    """Chinese lists whole statements with commas alone."""
    return "，".join(items) if spoken() == "zh" else listed(items)


def quoted(items: Iterable[object]) -> str:
    return listed(f"“{item}”" for item in items).replace("”、“", "”“")


def prose(sentences: Iterable[str]) -> str:
    return ("" if spoken() == "zh" else " ").join(filter(None, sentences))


def figure_of(number: float) -> str:
    """With all its digits, so that it can be typed in again."""
    return f"{number:.15g}"
