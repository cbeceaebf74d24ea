"""Web pages and Markdown as documents, and the web tables that sites name .xls."""

import re
from typing import Any

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, stage
from . import limits
from .decoding import decode
from .grid import Document, Grid, Source, stack
from .header import name_columns
from .paragraphs import is_wrapped, join_lines

_BLOCK_CHARACTERS = 200_000
_DEEPEST = 2_000
_CODE = {"script", "style", "title", "template", "noscript", "svg", "rt", "xml"}
_FURNITURE = {"nav", "footer", "aside", "select", "button", "iframe"}
_BLOCKS = {
    *("p", "div", "br", "hr", "li", "dt", "dd", "tr", "td", "th", "pre", "blockquote", "caption"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "figcaption", "table"),
}
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
_FRONT_MATTER = re.compile(r"---\r?\n\w+:.{0,5000}?\n---\r?\n", re.S)
# Excel's XML of 2003 is named .xls too, and differs little from a web table.
_TABLES, _ROWS, _CELLS = {"table"}, {"tr", "row"}, {"td", "th", "cell"}


class _Text:
    """Takes the visible text as the page streams by, a line for each block."""

    def __init__(self, unseen: set[str]) -> None:
        self.unseen = unseen
        self.open_tags: list[tuple[bool, bool]] = [(False, False)]
        """For each: whether its text is unseen, and whether it keeps its line breaks."""
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.length = 0

    def start(self, tag: str, attributes: Any) -> None:
        unseen, keeps_lines = self.open_tags[-1]
        unseen = unseen or tag in self.unseen or self.is_hidden(attributes)
        self.open_tags.append((unseen, keeps_lines or tag == "pre"))
        if len(self.open_tags) > _DEEPEST:
            raise ZhTextError(
                _("The web page is nested too deeply. Copy its text into a .txt or .docx file.")
            )
        if tag in _BLOCKS:
            self.end_line()

    def is_hidden(self, attributes: Any) -> bool:
        return "hidden" in attributes or bool(_HIDDEN.search(attributes.get("style", "")))

    def data(self, text: str) -> None:
        if not self.open_tags[-1][0]:
            self.length += len(text.strip())
            limits.check_length(self.length)
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
        self.open_tags.pop()

    def end_line(self) -> None:
        lines = [" ".join(line.split()) for line in "".join(self.pieces).split("\n")]
        self.lines += filter(None, lines if self.open_tags[-1][1] else [join_lines(lines)])
        self.pieces = []

    def close(self) -> str:
        """The text since the last call."""
        self.end_line()
        text, self.lines, self.length = "\n".join(self.lines), [], 0
        return text


class _Tables(_Text):
    """Takes each table's rows. A cell that spans rows belongs to each of them."""

    def __init__(self) -> None:
        super().__init__(_CODE)
        self.tables: list[list[list[str]]] = []
        self.open_tables: list[list[list[str]]] = []
        self.spanning: dict[tuple[int, int], tuple[str, int]] = {}
        """By the depth of its table and its column: a cell, and the last row that it covers."""
        self.spans = 1, 1
        self.cell_count = 0

    def is_hidden(self, attributes: Any) -> bool:
        return False

    def start(self, tag: str, attributes: Any) -> None:
        super().start(tag, attributes)
        if tag in _TABLES:
            self.open_tables.append([])
        elif self.open_tables and (tag in _ROWS or tag in _CELLS):
            rows = self.open_tables[-1]
            if tag in _ROWS or not rows:
                rows.append([])
                limits.check_shape(len(rows), 1)
            if tag in _CELLS:
                self.close()
                self.add_cells([""] * (_count(attributes, "ss:index") - 1 - len(rows[-1])))
                self.spans = _count(attributes, "rowspan"), _count(attributes, "colspan")

    def end(self, tag: str) -> None:
        super().end(tag)
        if not self.open_tables:
            return
        rows, depth = self.open_tables[-1], len(self.open_tables)
        if tag in _TABLES:
            self.tables.append(self.open_tables.pop())
            self.spanning = {key: span for key, span in self.spanning.items() if key[0] < depth}
        elif rows and (tag in _ROWS or tag in _CELLS):
            while (above := self.spanning.get((depth, len(rows[-1])))) and above[1] >= len(rows):
                self.add_cells([above[0]])
            if tag in _CELLS:
                cell, (height, width) = self.close(), self.spans
                if height > 1:
                    self.spanning[depth, len(rows[-1])] = cell, len(rows) + height - 1
                self.add_cells([cell] + [""] * (width - 1))

    def add_cells(self, cells: list[str]) -> None:
        rows = self.open_tables[-1]
        rows[-1] += cells
        self.cell_count += len(cells)
        limits.check_shape(len(rows), len(rows[-1]))
        if self.cell_count > limits.MAX_CELLS:
            raise limits.large_table()


def _count(attributes: Any, name: str) -> int:
    value = attributes.get(name, "")
    return min(int(value[:7]), limits.MAX_COLUMNS + 1) if value.isdecimal() else 1


def _parse(page: str, target: _Text, progress: Progress) -> str:
    from lxml import etree

    parser = etree.HTMLParser(target=target, huge_tree=True, encoding="utf-8")
    # What follows </html> counts too: sites join whole pages into one export.
    page = re.sub(r"</(?:html|body)>", "", page, flags=re.I) or " "
    for start in range(0, len(page), _BLOCK_CHARACTERS):
        progress(start / len(page))
        parser.feed(page[start : start + _BLOCK_CHARACTERS].encode(errors="replace"))
    return parser.close()


def page_document(source: Source, progress: Progress) -> Document:
    page, encoding, remarks = decode(source.path.read_bytes(), source.encoding)
    return Document(_parse(page, _Text(_CODE | _FURNITURE), progress), encoding, remarks)


def markdown_document(source: Source, progress: Progress) -> Document:
    from markdown_it import MarkdownIt

    text, encoding, remarks = decode(source.path.read_bytes(), source.encoding)
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
    markdown = MarkdownIt("commonmark", {"breaks": not is_wrapped(text)})
    markdown.enable(["table", "strikethrough"])
    # In parts, which keeps the library's memory small and lets Cancel through.
    target, parts = _Text(_CODE), _parts(text)
    texts = []
    for number, part in enumerate(parts):
        step = stage(progress, number / len(parts), (number + 1) / len(parts))
        texts.append(_parse(markdown.render(part), target, step))
    return Document("\n".join(filter(None, texts)), encoding, remarks)


def _parts(text: str) -> list[str]:
    """Cut at an empty line if there is one near, or else at a line's end, or else anywhere."""
    parts, start = [], 0
    while start < len(text):
        part = text[start : start + _BLOCK_CHARACTERS]
        if len(part) == _BLOCK_CHARACTERS:
            part = part[: part.rfind("\n\n") + 1 or part.rfind("\n") + 1 or None]
        parts.append(part)
        start += len(part)
    return parts


def read_web_table(source: Source, progress: Progress) -> Grid:
    """The largest table, with those that go on with it under the same first row."""
    page, encoding, remarks = decode(source.path.read_bytes(), source.encoding)
    target = _Tables()
    _parse(page, target, progress)
    tables = [rows for rows in target.tables if any(map(any, rows))]
    if not tables:
        raise ZhTextError(
            _(
                "The file is a web page with no table in it, perhaps a site's login page. Export "
                "the data again, or rename the file to end in .html to read its text."
            )
        )
    largest = max(tables, key=lambda rows: sum(map(len, rows)))
    joined = [rows for rows in tables if len(set(rows[0]) & set(largest[0])) > 1 or rows is largest]
    grid = name_columns(stack(row for rows in joined for row in rows), source.header_row)
    if len(joined) < len(tables):
        remarks.warnings.append(
            _("Smaller tables left out: {}. Open the file in Excel to see them.").format(
                len(tables) - len(joined)
            )
        )
    grid.encoding, grid.remarks = encoding, remarks + grid.remarks
    return grid
