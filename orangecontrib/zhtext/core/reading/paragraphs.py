"""Paragraphs from lines that were broken at the edge of a page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_high

from .lines import lines_of

_SAMPLED_CHARACTERS = 10_000
_WIDEST_PAGE = 130
_NARROWEST_PAGE = 30
_SENTENCE_END = re.compile(r"[。！？!?….][”’\"』」）)]*\s*$")
_HEADING = re.compile(r"\s*第[\d零〇一二三四五六七八九十百千]+[章回节節卷](\s|$)")
_INDENTS = ("\u3000", "  ", "\t")


def _width(line: str) -> int:
    """A Chinese character takes two columns, as it takes two bytes in GBK."""
    return len(line.rstrip().encode("gbk", "replace"))


def _ends_sentence(line: str) -> bool:
    return _SENTENCE_END.search(line.rstrip()[-6:]) is not None


def _share_of_ends(lines: Sequence[str]) -> float:
    return sum(map(_ends_sentence, lines)) / max(1, len(lines))


def _blocks(text: str) -> Iterator[list[str]]:
    """Runs of lines between empty ones."""
    block: list[str] = []
    for line in lines_of(text):
        if line.strip():
            block.append(line.removesuffix("\n"))
        elif block:
            yield block
            block = []
    if block:
        yield block


def _fills_a_page(text: str) -> bool:
    """Most lines stop mid-sentence at one width, and the others end their sentences."""
    lines = [line for block in _blocks(text[:_SAMPLED_CHARACTERS]) for line in block]
    widths = list(map(_width, lines))
    if len(lines) < 4 or not _NARROWEST_PAGE <= (page := median_high(widths)) <= _WIDEST_PAGE:
        return False
    full = [line for line, width in zip(lines, widths, strict=True) if abs(width - page) <= 4]
    short = [line for line, width in zip(lines, widths, strict=True) if width < page - 4]
    return (
        len(full) + len(short) >= 0.97 * len(lines)
        and len(full) >= max(3, len(short))
        and _share_of_ends(full) <= 0.3
        and _share_of_ends(short) >= 0.6
    )


def _has_wrapped_blocks(text: str) -> bool:
    """Between empty lines, only the last line ends a sentence, and it is not the longest."""
    blocks = list(_blocks(text[:_SAMPLED_CHARACTERS]))
    broken = [block for block in blocks if len(block) > 1]
    if len(blocks) < 2 or 3 * len(broken) < len(blocks):
        return False
    inner = [line for block in broken for line in block[:-1]]
    last, page = [block[-1] for block in broken], max(map(_width, inner))
    return (
        max(map(_width, last)) <= page + 4 <= _WIDEST_PAGE
        and median_high(map(_width, inner)) >= 0.6 * page
        and _share_of_ends(inner) <= 0.3
        and _share_of_ends(last) >= 0.8
    )


def is_wrapped(text: str) -> bool:
    return _fills_a_page(text) or _has_wrapped_blocks(text)


def paragraphs(text: str) -> list[str]:
    """Empty lines part them; in a text that fills a page, so do short lines and indents."""
    if _fills_a_page(text):
        return unwrap([line.removesuffix("\n") for line in lines_of(text)])
    if not _has_wrapped_blocks(text):
        return ["\n".join(block) for block in _blocks(text)]
    found = []
    for block in _blocks(text):
        start = 1 if _HEADING.match(block[0]) else 0
        found += [*block[:start], join_lines(block[start:])]
    return list(filter(None, found))


def unwrap(lines: Sequence[str]) -> list[str]:
    """A line runs on if it reaches the edge, or stops mid-sentence not far from it."""
    unfinished = [_width(line) for line in lines if line.strip() and not _ends_sentence(line)]
    page = max(_NARROWEST_PAGE, median_high(unfinished or [2 * _WIDEST_PAGE]))
    found: list[list[str]] = []
    runs_on = False
    for line in lines:
        is_heading = _HEADING.match(line) is not None
        if runs_on and not is_heading and not line.startswith(_INDENTS):
            found[-1].append(line)
        else:
            found.append([line])
        runs_on = not is_heading and _width(line) >= page * (0.97 if _ends_sentence(line) else 0.75)
    return list(filter(None, map(join_lines, found)))


def join_lines(lines: Iterable[str]) -> str:
    """With a space only between words of alphabets, since Chinese breaks anywhere."""
    pieces: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if pieces and max(pieces[-1][-1], line[0]) < "\u2e80":
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)
