"""Deciding which of a document's headings begin its chapters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from .headings import LISTS, NAMED, STYLES, UNMISTAKABLE, VOLUMES, Heading, heading_in

SHORTEST_PREFACE = 200
"""Less text before the first heading is a title and an author, and joins the first chapter."""

_MARKDOWN = ["#" * level for level in range(1, 7)]

Headings = dict[int, Heading]


@dataclass
class Chapter:
    heading: str
    lines: list[int]
    """The positions of its lines in the document, the heading's included."""


def chapters_in(lines: Sequence[str]) -> list[Chapter]:
    """Empty if there are no headings. Only the lines of a table of contents are in no chapter."""
    found = {at: heading for at, line in enumerate(lines) if (heading := heading_in(line))}
    if not found:
        return []
    contents = _contents(lines, found)
    found = {at: heading for at, heading in found.items() if at not in contents}
    starts = _starts(found)
    if not starts:
        return []
    edges = [_with_volume_title(lines, found, starts, at) for at in sorted(starts)]
    chapters = [
        Chapter(" ".join(lines[at].strip().lstrip("#").split()), list(range(start, end)))
        for at, (start, end) in zip(sorted(starts), pairwise([*edges, len(lines)]), strict=True)
    ]
    chapters.insert(0, Chapter("", list(range(edges[0]))))
    for chapter in chapters:
        chapter.lines = [at for at in chapter.lines if at not in contents]
    if sum(len(lines[at].strip()) for at in chapters[0].lines) < SHORTEST_PREFACE:
        chapters[0].lines[:0] = chapters.pop(0).lines
    return chapters


def _contents(lines: Sequence[str], found: Headings) -> set[int]:
    """Headings that have no text below them, and that come again further on."""
    key = {at: (heading.style, heading.number) for at, heading in found.items()}
    last = {name: at for at, name in key.items()}
    contents: set[int] = set()
    filled = (at for at, line in enumerate(lines) if line.strip())
    for is_heading, group in groupby(filled, found.__contains__):
        run = list(group) if is_heading else []
        # Web novels often print a heading twice.
        contents.update(at for at, after in pairwise(run) if key[at] == key[after])
        if len(run) < 3:
            continue
        styles = Counter(found[at].style for at in run if found[at].style not in LISTS[1:])
        if max(styles.values(), default=0) < 2 and len({found[at].style for at in run}) > 1:
            continue  # a volume, its first chapter and that chapter's first section
        seen: set[tuple] = set()
        for at in run:
            if (key[at] == key[run[0]] and seen) or (key[at] in seen and _is_top(found, run, at)):
                break  # the book itself begins
            seen.add(key[at])
            if last[key[at]] > at and (found[at].style not in LISTS or _leads(found, run)):
                contents.add(at)
    return contents


def _is_top(found: Headings, run: list[int], at: int) -> bool:
    return found[at].style == found[run[0]].style or found[at].style in UNMISTAKABLE


def _leads(found: Headings, run: list[int]) -> bool:
    """Whether the run is at the front; further on it would be a list of points."""
    return run[0] == next(iter(found))


def _starts(found: Headings) -> set[int]:
    by_style: dict[str, Headings] = {}
    for at, heading in found.items():
        by_style.setdefault(heading.style, {})[at] = heading
    named = set(by_style.get(NAMED, ()))
    words = [style for style in STYLES if style not in LISTS]
    for style in filter(by_style.__contains__, [*words, *_MARKDOWN, *LISTS]):
        headings = by_style[style]
        starts = list(headings) if style in _MARKDOWN else _in_sequence(headings, style in LISTS)
        if len(starts) > 1 or (starts and style in UNMISTAKABLE and headings[starts[0]].is_clear):
            return named.union(starts)
    return named if len(named) > 1 else set()


def _in_sequence(headings: Headings, strictly: bool) -> list[int]:
    """The clear headings, and the doubtful ones that fill a gap in their numbers.

    With `strictly`, only a count from 1 is believed, and lists within a chapter are passed over.
    """
    clear = [at for at, heading in headings.items() if heading.is_clear]
    starts: list[int] = []
    previous, ahead = 0, 0
    for at, heading in headings.items():
        number = int(heading.number)
        ahead += heading.is_clear
        follows = number == previous + 1
        if strictly:
            believed = heading.is_clear and (follows or (bool(starts) and number == previous + 2))
        elif heading.is_clear:
            believed = True
        else:
            next_clear = int(headings[clear[ahead]].number) if ahead < len(clear) else None
            believed = (follows or not clear) and (next_clear is None or next_clear > number)
        if believed:
            starts.append(at)
            previous = number
    return starts


def _with_volume_title(lines: Sequence[str], found: Headings, starts: set[int], at: int) -> int:
    """Where a chapter begins: the title of a volume goes with what follows it."""
    for before in range(at - 1, -1, -1):
        if lines[before].strip():
            is_volume = before in found and found[before].style in (*VOLUMES, "part")
            return before if is_volume and before not in starts else at
    return at
