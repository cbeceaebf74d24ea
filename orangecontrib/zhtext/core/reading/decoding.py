"""Bytes into text."""

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _

ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GB18030 (GBK)",
    "big5hkscs": "Big5",
    "utf-16": "UTF-16",
}
"""Python's names of the encodings that Chinese files come in, and the names that people know."""


def encoding_label(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding.upper().replace("-SIG", " BOM"))


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, without a byte-order mark, and its encoding, which is detected if not given."""
    import chardet

    used = (
        encoding
        or chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=[*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be"],
            no_match_encoding="gb18030",
            compat_names=False,
        )["encoding"]
    )
    if used is None:
        raise _not_text()
    try:
        return data.decode(used).removeprefix("\ufeff"), used
    except UnicodeError as error:
        if not encoding:
            raise _not_text() from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ZhTextError(
            _("Line {} is not valid {}. Choose another encoding.").format(
                line, encoding_label(used)
            )
        ) from None
    except LookupError:
        raise ZhTextError(
            _("There is no encoding {}. Leave it out to have it detected.").format(used)
        ) from None


def _not_text() -> ZhTextError:
    return ZhTextError(
        _(
            "The file is not text in UTF-8, GBK, Big5 or UTF-16: it is binary, damaged, or wholly "
            "or partly in another encoding. Save it again as UTF-8 text."
        )
    )
