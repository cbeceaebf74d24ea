"""From the rows of a table to the parts of its documents."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ..runtime.i18n import _
from .chapters import chapters_in
from .headings import LISTS, heading_in
from .sentences import clauses, lengths, paragraphs, sentences

UNITS = {
    "chapter": _("Chapter"),
    "paragraph": _("Paragraph"),
    "sentence": _("Sentence"),
    "clause": _("Clause"),
    "length": _("Length"),
}

_MOST_LINES_IN_A_POINT, _MOST_LINES_IN_A_CHAPTER = 200, 2000


@dataclass(slots=True)
class Part:
    text: str
    rows: range
    """The rows that it comes from."""
    heading: str = ""


def are_lines_of_a_book(texts: Sequence[str], beyond_doubt: bool = False) -> bool:
    """Whether headings have rows to themselves, as they do when a .txt is read a row a line."""
    if any("\n" in text.strip() for text in texts):
        return False
    titles = [chapter.heading for chapter in chapters_in(texts) if chapter.heading]
    if len(titles) < 2 or len(texts) < 1.5 * len(titles):
        return False
    # Among many reviews, a few begin with "1." and "2.", or with 第一章, by chance.
    headings = list(filter(None, map(heading_in, titles)))
    is_list = any(heading.style in LISTS for heading in headings)
    if len(texts) > len(titles) * (_MOST_LINES_IN_A_POINT if is_list else _MOST_LINES_IN_A_CHAPTER):
        return False
    numbers = [heading.number for heading in headings if isinstance(heading.number, int)]
    in_order = sum(after == number + 1 for number, after in pairwise(numbers))
    return not beyond_doubt or (not is_list and in_order >= max(2, len(numbers) / 2))


def split_document(texts: Sequence[str], rows: range, by: str, length: int) -> list[Part]:
    """The parts of the document in those rows. One with no text still has a part."""
    own = texts[rows.start : rows.stop]
    if by == "chapter":
        parts = _chapters(own, rows)
    elif by == "length":
        parts = _located(lengths("\n".join(own), length), own, rows)
    else:
        split = {"paragraph": paragraphs, "sentence": sentences, "clause": clauses}[by]
        parts = [Part(text, range(row, row + 1)) for row in rows for text in split(texts[row])]
    return parts or [Part("\n".join(own).strip(), rows)]


def _chapters(texts: Sequence[str], rows: range) -> list[Part]:
    lines = [
        (line, row) for text, row in zip(texts, rows, strict=True) for line in text.splitlines()
    ]
    return [
        Part(
            "\n".join(lines[at][0] for at in chapter.lines).strip(),
            range(lines[chapter.lines[0]][1], lines[chapter.lines[-1]][1] + 1),
            chapter.heading,
        )
        for chapter in chapters_in([line for line, _row in lines])
    ]


def _located(parts: list[str], texts: Sequence[str], rows: range) -> list[Part]:
    """Finds each part's rows by counting the characters that splitting never drops."""
    if len(rows) == 1:
        return [Part(text, rows) for text in parts]
    ends = list(accumulate(_ink("".join(paragraphs(text))) for text in texts))
    edges = pairwise(accumulate(map(_ink, parts), initial=0))
    return [
        Part(text, rows[bisect_right(ends, start) : bisect_left(ends, end) + 1])
        for text, (start, end) in zip(parts, edges, strict=True)
    ]


def _ink(text: str) -> int:
    return sum(map(len, text.split()))
