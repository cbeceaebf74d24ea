"""The most that is read. Each limit is checked before the memory is spent."""

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE
MAX_UNPACKED_BYTES = 1_000 * MEGABYTE
MAX_PAGE_BYTES = 100 * MEGABYTE
MAX_MARKDOWN_BYTES = 5 * MEGABYTE
MAX_PDF_PAGES = 10_000
MAX_PDF_PAGE_BYTES = 20 * MEGABYTE
MAX_DOCUMENT_CHARACTERS = 20_000_000
MAX_ROWS = 10_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 50_000_000


def check_size(size: int, most: int = MAX_FILE_BYTES) -> None:
    if size > most:
        raise ZhTextError(
            _("There are {:,} MB to read, and the limit is {:,} MB. Split the data.").format(
                -(-size // MEGABYTE), most // MEGABYTE
            )
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise ZhTextError(
            _(
                "The data unpacks to more than the limit of {:,} MB. Split it, or save it as CSV "
                "or plain text."
            ).format(MAX_UNPACKED_BYTES // MEGABYTE)
        )


def long_document() -> ZhTextError:
    return ZhTextError(
        _(
            "A document is longer than the limit of {:,} characters. Split it, for example into "
            "chapters."
        ).format(MAX_DOCUMENT_CHARACTERS)
    )


def check_length(characters: int) -> None:
    if characters > MAX_DOCUMENT_CHARACTERS:
        raise long_document()


def large_table() -> ZhTextError:
    return ZhTextError(
        _(
            "The table is over the limit of {:,} rows, {:,} columns or {:,} cells. Split it, or "
            "delete stray cells far from the data."
        ).format(MAX_ROWS, MAX_COLUMNS, MAX_CELLS)
    )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise large_table()
