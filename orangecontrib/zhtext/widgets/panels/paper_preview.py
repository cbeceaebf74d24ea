"""A paper on the screen, much as Word will show it."""

import html
from collections.abc import Iterator
from dataclasses import dataclass

from AnyQt.QtCore import Qt, QUrl
from AnyQt.QtGui import QImage, QTextDocument
from AnyQt.QtWidgets import QTextBrowser

from ...core.runtime.progress import Progress
from ...steps.findings.paper import TEXT, Grid, Heading, Paper, Paragraph, Picture, printable

_PIXELS_PER_CENTIMETRE = 40
_RULE = "border-{}: {}px solid black;"


@dataclass
class Page:
    html: str
    images: dict[str, QImage]


def page_of(paper: Paper, pixel_ratio: float, progress: Progress) -> Page:
    """It draws the figures, so it is for a job."""
    parts, images = [], {}
    for done, block in enumerate(paper.blocks):
        progress(done / len(paper.blocks))
        if isinstance(block, Heading):
            tag, side = f"h{block.level + 2}", "left" if block.level else "center"
            parts.append(f"<{tag} align={side}>{_escaped(block.text)}</{tag}>")
        elif isinstance(block, Paragraph):
            parts.append(f"<p>{_escaped(block.text)}</p>")
        elif isinstance(block, Grid):
            parts += _caption(block), *_table(block)
        else:
            name, width = f"figure{block.number}", int(paper.width * _PIXELS_PER_CENTIMETRE)
            image = QImage.fromData(block.png)
            images[name] = image.scaledToWidth(int(width * pixel_ratio), Qt.SmoothTransformation)
            parts += f"<p align=center><img src={name} width={width}></p>", _caption(block)
    return Page("".join(parts), images)


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def _caption(block: Grid | Picture) -> str:
    return f"<p align=center><b>{block.label}</b>&ensp;{_escaped(block.caption)}</p>"


def _table(grid: Grid) -> Iterator[str]:
    rows = [tuple(column.header for column in grid.columns), *grid.rows()]
    yield "<table width=100% cellpadding=3 style='border-collapse: collapse'>"
    for number, texts in enumerate(rows):
        rules = (_RULE.format("top", 2) + _RULE.format("bottom", 1)) * (not number)
        rules += _RULE.format("bottom", 2) * (number == len(rows) - 1)
        yield "<tr>"
        for text, column in zip(texts, grid.columns, strict=True):
            side = "left" if column.form == TEXT else "right"
            wrap = "white-space: nowrap;" * (len(text) < 12)
            yield f"<td align={side} style='{rules}{wrap}'>{_escaped(text)}</td>"
        yield "</tr>"
    yield f"</table><p><small>{_escaped(grid.note)}</small></p>"


class PaperPreview(QTextBrowser):
    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder, openLinks=False)
        self.setStyleSheet("QTextBrowser { background: white; color: black }")
        self.document().setDocumentMargin(24)

    def show_page(self, page: Page | None) -> None:
        """It stays where it was scrolled to, so that the effect of a tick can be seen."""
        scrolled = self.verticalScrollBar().value()
        self.document().clear()
        if page is not None:
            for name, image in page.images.items():
                self.document().addResource(QTextDocument.ImageResource, QUrl(name), image)
            self.setHtml(page.html)
            self.document().size()  # lays all of it out, which gives the bar its range
            self.verticalScrollBar().setValue(scrolled)
