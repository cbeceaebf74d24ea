"""The table of formats, and which of them a file is in."""

import mmap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from . import limits, refusals
from .grid import Document, Grid, Source
from .packages import open_package
from .pdf import pdf_document
from .text_files import plain_document, read_text_file
from .web_pages import markdown_document, page_document, read_web_table
from .word import word_document
from .workbook import read_workbook


@dataclass(frozen=True)
class Format:
    """A file is read as a `table` if it can be, and in a folder as a `document`."""

    suffixes: tuple[str, ...]
    table: Callable[[Source, Progress], Grid] | None = None
    document: Callable[[Source, Progress], Document] | None = None
    most_bytes: int = limits.MAX_FILE_BYTES


TEXT_TABLE = Format((".csv", ".tsv", ".tab", ".jsonl", ".ndjson", ".json"), read_text_file)
PLAIN_TEXT = Format((".txt", ".net", ".enw", ".ris", ".ciw"), read_text_file, plain_document)
WORKBOOK = Format((".xlsx", ".xlsm", ".xls"), read_workbook)
WEB_TABLE = Format((), read_web_table, most_bytes=limits.MAX_PAGE_BYTES)
WORD = Format((".docx",), document=word_document)
PDF = Format((".pdf",), document=pdf_document)
WEB_PAGE = Format((".html", ".htm"), document=page_document, most_bytes=limits.MAX_PAGE_BYTES)
MARKDOWN = Format(
    (".md", ".markdown"), document=markdown_document, most_bytes=limits.MAX_MARKDOWN_BYTES
)
FORMATS = TEXT_TABLE, PLAIN_TEXT, WORKBOOK, WEB_TABLE, WORD, PDF, WEB_PAGE, MARKDOWN

_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
SUFFIXES = tuple(_BY_SUFFIX)
DOCUMENT_SUFFIXES = tuple(suffix for suffix in SUFFIXES if _BY_SUFFIX[suffix].document)

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_ARCHIVES = (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf")
_PAGES = (b"<!", b"<html", b"<head", b"<body", b"<table", b"<?xml", b"<meta", b"<style", b"<div")
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")


def format_of(path: Path) -> Format:
    """Refuses, from its size and first bytes, a file that a reader could only stumble over."""
    size = path.stat().st_size
    limits.check_size(size)
    with path.open("rb") as file:
        found = _format_by_content(path, file.read(1024))
    limits.check_size(size, found.most_bytes)
    return found


def _format_by_content(path: Path, head: bytes) -> Format:
    suffix = path.suffix.lower()
    named = _BY_SUFFIX.get(suffix)
    if head.startswith(_ZIP):
        return _format_of_package(path, named)
    if head.startswith(_ARCHIVES):
        raise refusals.archive()
    if head.startswith(b"%PDF-") and named is not PDF:
        raise refusals.misnamed("PDF", ".pdf")
    if head.startswith(_OLD_OFFICE):
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if data.find(_ENCRYPTED) >= 0:
                raise refusals.password()
        if named is not WORKBOOK:
            raise refusals.old_office()
        return WORKBOOK
    if suffix in (".doc", ".wps", ".rtf"):
        raise refusals.old_office()
    if suffix in (".caj", ".kdh", ".nh") or (named is PDF and head.startswith((b"CAJ", b"KDH"))):
        raise refusals.caj()
    if named is None:
        raise ZhTextError(
            _("Files named like “{}” cannot be read. Save it as one of these: {}").format(
                path.name, " ".join(SUFFIXES)
            )
        )
    start = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if start.startswith((*_PAGES, b"mime-version")) and named in (WORKBOOK, WORD, TEXT_TABLE):
        if named is WORKBOOK and start.startswith(_PAGES):
            return WEB_TABLE
        raise refusals.web_page()
    if not head and named in (WORKBOOK, WORD, PDF):
        raise refusals.empty()
    if named not in (WORKBOOK, WORD):
        return named
    if min(head) < ord("\t") and not head.startswith(_UTF_16):
        raise refusals.damaged()
    if suffix != ".xls":
        raise refusals.misnamed(_("plain text"), ".txt" if named is WORD else ".csv")
    return TEXT_TABLE


def _format_of_package(path: Path, named: Format | None) -> Format:
    with open_package(path) as package:
        parts = package.infolist()
    folders = {part.filename.replace("\\", "/").partition("/")[0] for part in parts}
    if "xl" in folders:
        found, description = WORKBOOK, _("an Excel workbook")
    elif "word" in folders:
        found, description = WORD, _("a Word document")
    else:
        raise refusals.archive()
    if named is not found:
        raise refusals.misnamed(description, found.suffixes[0])
    limits.check_unpacked_size(sum(part.file_size for part in parts))
    return found
