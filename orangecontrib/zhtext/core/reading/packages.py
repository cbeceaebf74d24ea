"""The zip archives that Word and Excel files are."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import ParseError

from . import refusals


@contextmanager
def open_package(path: Path) -> Iterator[zipfile.ZipFile]:
    """Damage shows only as the parts are read."""
    try:
        with zipfile.ZipFile(path) as package:
            yield package
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, ParseError):
        raise refusals.damaged() from None
