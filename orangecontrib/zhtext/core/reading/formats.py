"""Which format a file is in, and whether its name agrees."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import ParseError

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from . import limits

DELIMITED = (".csv", ".tsv", ".tab", ".txt")
JSON = (".jsonl", ".ndjson", ".json")
WORKBOOK = (".xlsx", ".xlsm", ".xls")
WORD = (".docx",)
SUFFIXES = DELIMITED + JSON + WORKBOOK + WORD

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ARCHIVES = (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf")
_PAGES = (b"<!doctype html", b"<html", b"<table", b"<?xml", b"<meta", b"mime-version")


def damaged() -> ZhTextError:
    return ZhTextError(
        _("The file is damaged or cut short. Download it again, or save a new copy of it.")
    )


def unopened(error: OSError) -> ZhTextError:
    return ZhTextError(
        _(
            "“{name}” cannot be opened ({reason}). Close it in other programs, or copy it to a "
            "folder of your own."
        ).format(name=Path(error.filename or "").name, reason=error.strerror)
    )


def misnamed(actual: str, suffix: str) -> ZhTextError:
    return ZhTextError(
        _("The file has the wrong extension: it is {actual}. Rename it to end in {suffix}.").format(
            actual=actual, suffix=suffix
        )
    )


def check_file(path: Path) -> None:
    """Refuse, from its size and first bytes, a file that its reader could only stumble over."""
    suffix = path.suffix.lower()
    limits.check_size(path.stat().st_size)
    with path.open("rb") as file:
        head = file.read(1024)
    if head.startswith(_ZIP):
        _check_package(path, suffix)
    elif head.startswith(_ARCHIVES):
        raise _archive()
    elif head.startswith(b"%PDF-"):
        raise ZhTextError(_("The file is a PDF. Save its text as a .txt or .docx file."))
    elif head.startswith(_OLD_OFFICE):
        if suffix not in WORKBOOK:
            raise ZhTextError(
                _(
                    "The file is in an old Office format (.doc or .xls), or has a password. Save "
                    "it as .docx or .xlsx with no password."
                )
            )
    elif suffix not in SUFFIXES:
        raise ZhTextError(
            _("Files named like “{}” cannot be read. Save it as one of these: {}").format(
                path.name, " ".join(SUFFIXES)
            )
        )
    elif suffix in WORKBOOK + WORD:
        _refuse_as_office_file(head, suffix)
    elif suffix != ".txt" and _is_page(head):
        raise _page()


def _is_page(head: bytes) -> bool:
    return head.lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith(_PAGES)


def _page() -> ZhTextError:
    return ZhTextError(
        _(
            "The file has the wrong extension: it is a web page or XML. Open it in Excel or Word, "
            "and save it as .xlsx or .docx."
        )
    )


def _archive() -> ZhTextError:
    return ZhTextError(
        _("The file is a compressed archive. Unpack it, and choose the file or folder inside.")
    )


def empty() -> ZhTextError:
    return ZhTextError(_("The file is empty. Choose one that has documents in it."))


def _refuse_as_office_file(head: bytes, suffix: str) -> None:
    if not head:
        raise empty()
    if _is_page(head):
        raise _page()
    if min(head) >= ord("\t") or head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise misnamed(_("plain text"), ".txt" if suffix in WORD else ".csv")
    raise damaged()


@contextmanager
def open_package(path: Path) -> Iterator[zipfile.ZipFile]:
    """An Office file's zip archive. Damage shows only as its parts are read."""
    try:
        with zipfile.ZipFile(path) as package:
            yield package
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, ParseError):
        raise damaged() from None


def _check_package(path: Path, suffix: str) -> None:
    with open_package(path) as package:
        parts = package.infolist()
    folders = {part.filename.replace("\\", "/").partition("/")[0] for part in parts}
    if "xl" in folders:
        if suffix not in WORKBOOK:
            raise misnamed(_("an Excel workbook"), ".xlsx")
    elif "word" in folders:
        if suffix not in WORD:
            raise misnamed(_("a Word document"), ".docx")
    else:
        raise _archive()
    limits.check_unpacked_size(sum(part.file_size for part in parts))
