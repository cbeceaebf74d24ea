"""Lists of papers from CNKI and Web of Science, with a tag before each field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..runtime.i18n import _
from ..runtime.progress import Progress
from .cells.dates import year_in
from .grid import Grid, columns_of
from .lines import lines_of
from .paragraphs import join_lines


@dataclass(frozen=True)
class Style:
    name: str
    field: re.Pattern[str]
    """Matches the start of a line, with the tag as its group."""
    first: str | None
    """The tag that begins a paper. With None, the user chose the fields: the file's first does."""
    tags: dict[str, str]
    """The tags behind each column that has a name of ours."""


_TWO_LETTERS = re.compile(r"([A-Z][A-Za-z\d]|vo)(?:\s|$)")
_FRAME = {"FN", "VR", "ER", "EF"}
_LISTS = {"keywords", "author", "institution", "AF", "CR", "C3"}
_FIRST_COLUMNS = "title", "abstract", "keywords", "year", "author", "institution", "source", "type"
_SAMPLED_LINES = 300


def _style(name: str, field: str | re.Pattern[str], first: str | None, **columns: str) -> Style:
    tags = {tag: column for column, listed in columns.items() for tag in listed.split("|")}
    return Style(name, re.compile(field), first, tags)


# fmt: off
STYLES = (
    _style("RIS", r"([A-Z][A-Z\d])  ?-(?: |$)", "TY",
           title="TI|T1", abstract="AB|N2", keywords="KW", year="PY|Y1", author="AU|A1",
           institution="AD", source="JO|JF|T2", type="TY", date="DA", doi="DO", url="UR"),
    _style("RefWorks", _TWO_LETTERS, "RT",
           title="T1", abstract="AB", keywords="K1", year="YR", author="A1",
           institution="AD", source="JF|PB", type="RT", date="FD", doi="DO", url="LK|UL"),
    _style("Web of Science", _TWO_LETTERS, "PT",
           title="TI", abstract="AB", keywords="DE", year="PY", author="AU",
           institution="C1", source="SO", type="DT", doi="DI"),
    _style("EndNote", r"(%\S)(?:\s|$)", "%0",
           title="%T", abstract="%X", keywords="%K", year="%D", author="%A",
           institution="%+", source="%J|%B|%I", type="%0", date="%8", doi="%R", url="%U"),
    _style("NoteExpress", r"\{([A-Za-z][\w /]{1,40})\}[:：]", "Reference Type",
           title="Title", abstract="Abstract", keywords="Keywords", year="Year", author="Author",
           institution="Author Address", source="Journal|Publisher", type="Reference Type",
           date="Date", doi="DOI", url="URL"),
    _style("CNKI", r"([A-Z][A-Za-z]{1,20})(?:-[^\s:：]{1,12}|(?<=DataType))[:：]", None,
           title="Title", abstract="Summary", keywords="Keyword", year="Year", author="Author",
           institution="Organ", source="Source", type="SrcDatabase", date="PubTime", doi="DOI",
           url="URL|Link"),
)
# fmt: on


def export_style(text: str) -> Style | None:
    """The style whose tags begin the text, a title among them."""
    lines = [line.strip() for line in islice(lines_of(text[:50_000]), _SAMPLED_LINES)]
    lines = list(filter(None, lines))
    for style in STYLES:
        if not any(map(style.field.match, lines[:4])):
            continue
        tags = [match[1] for match in map(style.field.match, lines) if match]
        columns = set(map(style.tags.get, tags))
        if (style.first is None or style.first in tags[:3]) and "title" in columns:
            return style
    return None


def grid_of_papers(papers: list[dict[str, str]], style: str) -> Grid:
    order = {name: place for place, name in enumerate(_FIRST_COLUMNS)}
    columns = sorted(columns_of(papers), key=lambda column: order.get(column.name, len(order)))
    texts = [column.name for column in columns if column.name in ("title", "abstract")]
    grid = Grid(columns, texts=texts, has_measures=False, has_own_names=False)
    grid.remarks.notes.append(
        _("Read as a list of papers in the format “{style}”. Papers: {count:,}").format(
            style=style, count=len(papers)
        )
    )
    return grid


def papers_in(text: str, style: Style, progress: Progress) -> Iterator[dict[str, str]]:
    """A line with no tag goes on with the field above it."""
    first, fields = style.first, dict[str, list[str]]()
    name, lines = "", list[str]()
    for line in lines_of(text, progress):
        if not (match := style.field.match(line)):
            # Web of Science wraps keywords in mid-phrase, and gives each author a line.
            if lines and name == "keywords" and line.startswith(" "):
                lines[-1] = join_lines([lines[-1], line])
            else:
                lines.append(line)
            continue
        tag, lines = match[1], []
        if tag in _FRAME:
            continue
        first = first or tag
        name = style.tags.get(tag, tag)
        # Where the user chose the fields, a paper may lack the first of them.
        if fields and (
            tag == first or (style.first is None and name == "title" and name in fields)
        ):
            yield _paper(fields)
            fields = {}
        lines = fields.setdefault(name, [])
        lines.append(line[match.end() :])
    if fields:
        yield _paper(fields)


def _paper(fields: dict[str, list[str]]) -> dict[str, str]:
    paper = {}
    for name, lines in fields.items():
        if name in _LISTS:
            parts = (part.strip() for line in lines for part in re.split("[;；]", line))
            paper[name] = "; ".join(filter(None, parts))
        else:
            paper[name] = join_lines(lines)
    if year := year_in(paper.get("year") or paper.get("date", "")):
        paper["year"] = year
    return paper
