"""A paper as a Word document, laid out as Chinese journals print theirs."""

import io
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from ...core.runtime.progress import Progress
from .paper import TEXT, Grid, Heading, Paper, Paragraph, Picture, printable

_PAGE, _MARGINS = (21, 29.7), (3, 2.54)
_TEXT_WIDTH, _HIGHEST_FIGURE = _PAGE[0] - 2 * _MARGINS[0], 21
_LATIN, _SONG, _HEI = "Times New Roman", "宋体", "黑体"
_LEFT, _CENTRE = WD_ALIGN_PARAGRAPH.LEFT, WD_ALIGN_PARAGRAPH.CENTER
# The Chinese font, the size and the space before and after in points, and the alignment.
_STYLES = {
    "Normal": (_SONG, 12, 0, 0, _LEFT),
    "Body Text": (_SONG, 12, 0, 4, WD_ALIGN_PARAGRAPH.JUSTIFY),
    "Title": (_HEI, 18, 0, 12, _CENTRE),
    "Heading 1": (_HEI, 14, 14, 6, _LEFT),
    "Heading 2": (_HEI, 12, 10, 4, _LEFT),
    "Caption": (_SONG, 10.5, 6, 6, _CENTRE),
    "Table Text": (_SONG, 9, 2, 2, _LEFT),
    "Table Note": (_SONG, 9, 3, 10, _LEFT),
    "Bibliography": (_SONG, 10.5, 0, 3, _LEFT),
}
_THICK, _THIN = "12", "6"
"""Rules, in eighths of a point."""
_ROWS_KEPT_TOGETHER = 22
_LETTER, _CHARACTER, _CELL_MARGINS = 0.2, 0.33, 0.45
"""In centimetres, for the text of a table."""


def write_word(paper: Paper, path: Path, progress: Progress) -> None:
    document = Document()
    _set_up(document, paper.language)
    for done, block in enumerate(paper.blocks):
        progress(done / len(paper.blocks))
        if isinstance(block, Heading):
            document.add_heading(printable(block.text), block.level)
        elif isinstance(block, Paragraph):
            _paragraph(document, block, paper.language)
        elif isinstance(block, Grid):
            _table(document, block)
        else:
            _figure(document, block)
    with path.open("wb") as file:
        document.save(file)


def _element(tag: str, *children: Any, **attributes: str) -> Any:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): v for name, v in attributes.items()})
    element.extend(children)
    return element


def _set_up(document: Any, language: str) -> None:
    about = document.core_properties
    about.author = about.last_modified_by = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    page = document.sections[0]
    page.page_width, page.page_height = map(Cm, _PAGE)
    page.left_margin = page.right_margin = Cm(_MARGINS[0])
    page.top_margin = page.bottom_margin = Cm(_MARGINS[1])
    for name, (font, size, before, after, alignment) in _STYLES.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style = document.styles[name]
        # The template's theme fonts, colours and rules would win over ours.
        for own in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
            own.getparent().remove(own)
        style.font.name, style.font.size, style.font.color.rgb = _LATIN, Pt(size), RGBColor(0, 0, 0)
        style.font.bold = font == _HEI and language == "en"
        properties = style.element.rPr
        properties.rFonts.set(qn("w:eastAsia"), font)
        if language == "zh":  # quotation marks and dashes then take the Chinese font
            properties.rFonts.set(qn("w:hint"), "eastAsia")
        properties.append(_element("lang", val="en-GB", eastAsia="zh-CN"))
        layout = style.paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        layout.alignment, layout.line_spacing = alignment, 1
    body, reference = (document.styles[s].paragraph_format for s in ("Body Text", "Bibliography"))
    body.first_line_indent, body.line_spacing = Pt(24), 1.3
    reference.left_indent, reference.first_line_indent = Pt(21), Pt(-21)
    footer = page.footer.paragraphs[0]
    footer.style, footer.alignment = "Table Text", _CENTRE
    _add_field(footer, "PAGE", "1")


def _add_field(paragraph: Any, instruction: str, shown: str) -> None:
    run = paragraph.add_run(shown).element
    run.getparent().append(_element("fldSimple", run, instr=instruction))


def _paragraph(document: Any, block: Paragraph, language: str) -> None:
    style = "Bibliography" if block.kind == "reference" else "Body Text"
    paragraph, text = document.add_paragraph(style=style), printable(block.text)
    raises_citations = block.kind == "methods" and language == "zh"
    for place, part in enumerate(re.split(r"(\[\d+\])", text) if raises_citations else [text]):
        paragraph.add_run(part).font.superscript = bool(place % 2) or None


def _caption(document: Any, block: Grid | Picture) -> Any:
    """Its number is a field, which Word counts on from those of the thesis it is pasted into."""
    name = block.label.removesuffix(str(block.number))
    paragraph = document.add_paragraph(name, "Caption")
    _add_field(paragraph, f"SEQ {name.strip()} \\* ARABIC", str(block.number))
    paragraph.add_run("  " + printable(block.caption))
    return paragraph


def _figure(document: Any, block: Picture) -> None:
    paragraph = document.add_paragraph()
    paragraph.alignment, paragraph.paragraph_format.keep_with_next = _CENTRE, True
    paragraph.paragraph_format.space_before = Pt(6)
    shape = paragraph.add_run().add_picture(io.BytesIO(block.png), Cm(block.paper.width))
    if (scale := Cm(_HIGHEST_FIGURE) / shape.height) < 1:
        shape.width, shape.height = int(shape.width * scale), int(shape.height * scale)
    _caption(document, block)


def _rules(tag: str, **sides: str) -> Any:
    lines = (_element(side, val="single", sz=size, color="000000") for side, size in sides.items())
    return _element(tag, *lines)


def _table(document: Any, block: Grid) -> None:
    """Three lines: over and under the table, and a thinner one under its header."""
    _caption(document, block).paragraph_format.keep_with_next = True
    rows = [tuple(column.header for column in block.columns), *block.rows()]
    widths, table = _widths(rows), document.add_table(0, len(block.columns))
    table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
    table._tbl.tblPr.find(qn("w:tblLayout")).addprevious(
        _rules("tblBorders", top=_THICK, bottom=_THICK)
    )
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Cm(width)
    lines = [_lines(texts, widths) for texts in rows]
    is_short, style = sum(lines) <= _ROWS_KEPT_TOGETHER, document.styles["Table Text"].style_id
    for number, texts in enumerate(rows):
        row = table.add_row()
        flags = ["cantSplit"] * (lines[number] < _ROWS_KEPT_TOGETHER) + ["tblHeader"] * (not number)
        row._tr.get_or_add_trPr().extend(map(_element, flags))
        for cell, text, column in zip(row.cells, texts, block.columns, strict=True):
            if not number:
                cell._tc.get_or_add_tcPr().append(_rules("tcBorders", bottom=_THIN))
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
            (paragraph,) = cell.paragraphs
            paragraph._p.style = style  # by name, each would search all styles
            paragraph.add_run(printable(text))
            paragraph.alignment = _LEFT if column.form == TEXT else WD_ALIGN_PARAGRAPH.RIGHT
            paragraph.paragraph_format.keep_with_next = is_short or number in (0, len(rows) - 1)
    document.add_paragraph(printable(block.note), "Table Note")


def _length(text: str) -> float:
    return sum(_CHARACTER if east_asian_width(each) in "WF" else _LETTER for each in text)


def _lines(texts: tuple[str, ...], widths: np.ndarray) -> int:
    return int(1 + max(_length(t) // width for t, width in zip(texts, widths, strict=True)))


def _widths(rows: list[tuple[str, ...]]) -> np.ndarray:
    """Short columns get what they need, and long ones share the rest. A header may wrap."""
    header, *body = rows
    needs = _CELL_MARGINS + np.array(
        [
            max(*map(_length, [*title.split(), "", *cells]), _length(title) / 2)
            for title, *cells in zip(header, *body, strict=True)
        ]
    )
    limit = float(_TEXT_WIDTH)
    while np.minimum(needs, limit).sum() > _TEXT_WIDTH:
        limit *= 0.98
    widths = np.minimum(needs, limit)
    return widths + (_TEXT_WIDTH - widths.sum()) / len(widths)
