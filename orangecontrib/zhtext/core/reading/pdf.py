"""The text layer of a PDF."""

import mmap
import re
import threading
import unicodedata
import zlib
from collections import Counter
from contextlib import closing
from pathlib import Path

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, stage
from ..runtime.workers import WORKERS
from . import limits, refusals
from .grid import Document, Source
from .paragraphs import unwrap

_LIBRARY = threading.Lock()
"""PDFium serves one thread at a time."""

_STREAM = re.compile(rb">>\s{0,9}stream\r?\n")
_NO_DRAWING = re.compile(rb"/Subtype\s*/(Image|\w*Type[01]C|OpenType)|/Length1|/EmbeddedFile")
_BLOCK_BYTES = 1 << 12
_PAGE_NUMBER = re.compile(r"[\W_]*(第\s*)?\d{1,4}(\s*页)?([\s/共，,]+\d{1,4}(\s*页)?)?[\W_]*")
_EDGE_LINES = 2
# Many fonts draw 一 and 人 with the look-alikes that dictionaries have for radicals.
_RADICALS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2E80, 0x2FD6)}
_RADICALS |= str.maketrans(
    dict(
        zip(
            "⺠⻄⻅⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻨⻩⻬⻮⻰",
            "民西见贝车长门青韦页风飞食马骨鬼鱼鸟麦黄齐齿龙",
            strict=True,
        )
    )
)
_SOFT_HYPHENS = re.compile("[\x02\ufffe]")
_SPACED_OUT = re.compile(r"(?<![\u4e00-\u9fff])(?:[\u4e00-\u9fff] ){3,}")
_UNREADABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


def pdf_document(source: Source, progress: Progress) -> Document:
    """In a worker, so that a page on which the library hangs or crashes spares the canvas."""
    _check_streams(source.path, stage(progress, 0, 0.05))
    pages = WORKERS.run(_page_texts, source.path, progress=stage(progress, 0.05, 0.95))
    lines = [list(filter(str.strip, _tidied(page).splitlines())) for page in pages]
    document = Document("\n".join(unwrap(_without_margins(lines))))
    textless = [number for number, page in enumerate(lines, 1) if not page]
    if not document.text or 2 * len(_UNREADABLE.findall(document.text)) > len(document.text):
        raise ZhTextError(
            _(
                "The PDF has no text that can be copied: it is a scan or a picture. Run text "
                "recognition (OCR) on it, as WPS can, and save it as .docx or .txt."
            )
        )
    if textless:
        document.remarks.warnings.append(
            _(
                "Pages with no text, which may be scans: {count} of {pages}, the first being page "
                "{first}. Text recognition (OCR) can read them."
            ).format(count=len(textless), pages=len(pages), first=textless[0])
        )
    return document


def _check_streams(path: Path, progress: Progress) -> None:
    """The library unpacks a page whole, and then needs many times its size."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        for start in [stream.end() for stream in _STREAM.finditer(data)]:
            progress(start / len(data))
            if _NO_DRAWING.search(data[max(0, start - 1000) : start].rpartition(b"obj")[2]):
                continue
            if _unpacked_size(data, start) > limits.MAX_PDF_PAGE_BYTES:
                raise ZhTextError(
                    _(
                        "A page of the PDF unpacks to more than the limit of {} MB. Save its text "
                        "as a .txt or .docx file."
                    ).format(limits.MAX_PDF_PAGE_BYTES // limits.MEGABYTE)
                )


def _unpacked_size(data: mmap.mmap, start: int) -> int:
    """Counted no further than the limit."""
    unpacker, size = zlib.decompressobj(), 0
    data.seek(start)
    try:
        while size <= limits.MAX_PDF_PAGE_BYTES and not unpacker.eof:
            if not (block := data.read(_BLOCK_BYTES)):
                break
            size += len(unpacker.decompress(block))
    except zlib.error:
        return data.find(b"endstream", start) - start
    return size


def _page_texts(path: Path, progress: Progress) -> list[str]:
    import pypdfium2 as pdfium

    texts, length = [], 0
    try:
        with _LIBRARY, path.open("rb") as file, closing(pdfium.PdfDocument(file)) as pdf:
            if len(pdf) > limits.MAX_PDF_PAGES:
                raise ZhTextError(
                    _("The PDF has {:,} pages, and the limit is {:,}. Split it.").format(
                        len(pdf), limits.MAX_PDF_PAGES
                    )
                )
            for number in range(len(pdf)):
                progress(number / len(pdf))
                with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                    texts.append(layer.get_text_range())
                length += len(texts[-1])
                limits.check_length(length)
    except pdfium.PdfiumError as error:
        is_locked = "password" in str(error).lower() or "security" in str(error).lower()
        raise (refusals.password() if is_locked else refusals.damaged()) from None
    return texts


def _tidied(page: str) -> str:
    page = _SOFT_HYPHENS.sub("", page).translate(_RADICALS)
    return _SPACED_OUT.sub(lambda run: run[0].replace(" ", ""), page)


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Page numbers and running heads would stand in the middle of sentences."""
    edges = Counter(line for page in pages for line in {*page[:_EDGE_LINES], *page[-_EDGE_LINES:]})
    inner = {line for page in pages for line in page[_EDGE_LINES:-_EDGE_LINES]}
    heads = {line for line, count in edges.items() if count >= max(3, len(pages) / 3)} - inner
    kept: list[str] = []
    met = set()
    for page in pages:
        for place, line in enumerate(page):
            is_edge = not _EDGE_LINES <= place < len(page) - _EDGE_LINES
            is_repeat = line in heads and line in met and len(page) > 2 * _EDGE_LINES
            if not (is_edge and (is_repeat or _PAGE_NUMBER.fullmatch(line))):
                kept.append(line)
                met.add(line)
    return kept
