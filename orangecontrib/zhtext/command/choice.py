"""Which ready flow suits a file, from a quick look at it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ..core.reading.cells import kinds, names
from ..core.reading.cells.prose import guess_texts
from ..core.reading.dispatch import read_grid
from ..core.reading.folder import documents_in
from ..core.reading.formats import PDF, PLAIN_TEXT, TEXT_TABLE, format_of
from ..core.reading.grid import LINES, PARAGRAPHS, Grid, Source
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import no_progress
from ..core.runtime.remarks import Remarks
from ..core.runtime.writing import write_file
from ..core.splitting.chapters import chapters_in
from ..core.splitting.parts import are_lines_of_a_book

TITLES = {
    "reviews": _("Reviews and comments"),
    "survey": _("An open survey question"),
    "literature": _("A literature export"),
    "long": _("A long text, or reports"),
    "map": _("A map of articles"),
}

_SAMPLED_BYTES, _SAMPLED_FILES = 1_000_000, 3
_LONG, _SHORT = 1500, 200
"""Characters in a typical report, and at most in a typical review or answer."""
_MOST_REPORTS = 100
_FEW_ANSWERS, _MOST_ANSWERS = 300, 3000
"""A few are coded whatever their column is named. Past the most, even a survey's get themes."""
_REVIEW = re.compile("[评評][论論价價语]|[短点影]评|弹幕|review|comment", re.I)
_VERDICT = re.compile("positive|negative|sentiment|polarity|情感(倾向|极性)?|好评|是否好评", re.I)


@dataclass
class Glance:
    flow: str = "map"
    documents: int = 0
    texts: list[str] = field(default_factory=list, repr=False)
    """Of the first rows."""

    def is_book(self) -> bool:
        """One text with chapters, or one that was not read and may have them."""
        lines = "\n".join(self.texts).splitlines()
        return self.documents <= 1 and (not lines or len(chapters_in(lines)) > 1)


def glance_at(path: Path) -> Glance:
    """What can't be read gets the map, whose Load Texts then says why."""
    try:
        return _at_folder(path) if path.is_dir() else _at_file(path)
    except (ZhTextError, OSError):
        return Glance()


def _at_folder(folder: Path) -> Glance:
    files = documents_in(folder, Remarks(), no_progress)
    sample = [glance_at(folder / file) for file in files[:: -(-len(files) // _SAMPLED_FILES)]]
    if len(files) == 1 == sample[0].documents:
        return sample[0]
    if 2 * sum(each.flow == "literature" for each in sample) > len(sample):
        return Glance("literature", len(files))
    lengths = [sum(map(len, each.texts)) or _LONG for each in sample]
    return Glance("long" if _are_reports(lengths, len(files)) else "map", len(files))


def _are_reports(lengths: list[int], count: int) -> bool:
    return count <= _MOST_REPORTS and median(lengths) >= _LONG


def _opening(file: Path) -> tuple[Grid, float]:
    """The first rows of a large text file, and how many times as many it has in all."""
    size, is_text = file.stat().st_size, format_of(file) in (TEXT_TABLE, PLAIN_TEXT)
    if size <= _SAMPLED_BYTES or not is_text or file.suffix.lower() == ".json":
        return read_grid(Source(file), no_progress), 1
    with file.open("rb") as stream, TemporaryDirectory() as folder:
        head = stream.read(_SAMPLED_BYTES)
        if not head.startswith((b"\xff\xfe", b"\xfe\xff")):  # UTF-16 has this byte in characters
            head = head[: head.rfind(b"\n") + 1] or head
        sample = Path(folder, file.name)
        write_file(sample, head)
        return read_grid(Source(sample), no_progress), size / len(head)


def _at_file(file: Path) -> Glance:
    if format_of(file) is PDF:  # too slow to read twice
        return Glance("long", 1)
    grid, times = _opening(file)
    types = kinds.guess_types(grid.columns, no_progress)
    worded = [c for c in grid.columns if types[c.name] in (kinds.TEXT, kinds.CATEGORY)]
    labels = {column.name for column in worded if types[column.name] == kinds.CATEGORY}
    found = guess_texts([c for c in worded if not names.LABEL.fullmatch(c.name)], labels)
    if not found:
        return Glance()
    texts = [cell for cell in found[-1].cells if cell.strip()] or [""]
    is_document = format_of(file).table is None
    if is_document or (len(types) == 1 and _is_running_text(texts)):
        return Glance("long", 1, texts)
    count = round(len(texts) * times)
    flow = _flow_for_table(grid, types, found[-1].name, texts, count)
    # If the user says that such a file is a long text, its lines are those of one text.
    are_lines = flow != "long" and grid.separator in (LINES, PARAGRAPHS) and not grid.header_row
    return Glance(flow, 1 if are_lines else count, texts)


def _is_running_text(lines: list[str]) -> bool:
    return are_lines_of_a_book(lines, beyond_doubt=median(map(len, lines)) < _SHORT / 4)


def _flow_for_table(
    grid: Grid, types: dict[str, str], text: str, texts: list[str], count: int
) -> str:
    def has(*patterns: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(name) for pattern in patterns for name in types)

    is_short = median(map(len, texts)) <= _SHORT
    if grid.is_tagged or _are_papers(grid):
        return "literature"
    if _are_reports(list(map(len, texts)), count):
        return "long"
    if is_short and names.OPEN_QUESTION.search(text) and count <= _MOST_ANSWERS:
        return "survey"
    if has(names.RATING, _VERDICT) or (is_short and _REVIEW.search(text)):
        return "reviews"
    if not is_short or kinds.guess_target(grid.columns, types):
        return "map"
    return "survey" if count <= _FEW_ANSWERS else "reviews"


def _are_papers(grid: Grid) -> bool:
    """Crawlers have a column 关键词 too, for what was searched, and it has few values."""
    samples = (column.sample for column in grid.columns if names.KEYWORDS.fullmatch(column.name))
    return any(2 * len(set(cells)) > len(cells) for cells in samples)
