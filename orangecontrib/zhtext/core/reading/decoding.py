"""Bytes into text."""

import codecs
from typing import NamedTuple

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.remarks import Remarks

ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GB18030 (GBK)",
    "big5hkscs": "Big5",
    "utf-16": "UTF-16",
    "cp950": "Big5 (Windows)",
    "cp1252": "Windows-1252",
}
"""Python's names of the encodings that Chinese files come in, and the names that people know."""
ENCODING_LABELS = ENCODINGS | {
    "ascii": "ASCII",
    "utf-8-sig": "UTF-8 BOM",
    "utf-16-le": "UTF-16-LE",
    "utf-16-be": "UTF-16-BE",
}

_UNREADABLE = "\ufffd"
_FIRST_BYTES = 20_000
_AS_WINDOWS = "zhtext-as-windows"
_WINDOWS_EURO = {"gb18030": b"\x80", "gbk": b"\x80", "big5hkscs": b"\xa3\xe1"}
_WEIGHTS = {"gb18030": 1.5, "cp1252": 0.5}
"""A few characters fit several encodings about equally well, and are then most likely GBK."""


class Decoded(NamedTuple):
    text: str
    encoding: str
    remarks: Remarks


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Code pages 936 and 950 have a euro sign where Python's GBK and Big5 have nothing."""
    assert isinstance(error, UnicodeDecodeError)
    euro = _WINDOWS_EURO.get(error.encoding)
    if euro and error.object.startswith(euro, error.start):
        return "€", error.start + len(euro)
    return _UNREADABLE, error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text, without byte-order marks, and its encoding, which is detected if not given."""
    used = encoding or _detect(data)
    remarks = Remarks()
    try:
        text = data.decode(used)
    except LookupError:
        raise ZhTextError(
            _("There is no encoding {}. Leave it out to have it detected.").format(used)
        ) from None
    except UnicodeError:
        text, label = data.decode(used, _AS_WINDOWS), ENCODING_LABELS.get(used, used.upper())
        if odd := text.count(_UNREADABLE):
            line = text.count("\n", 0, text.index(_UNREADABLE)) + 1
            if not _is_mostly_readable(text):
                raise ZhTextError(
                    _("Line {} is not valid {}. Choose another encoding.").format(line, label)
                ) from None
            warning = _(
                "Characters that are not valid {encoding}, and became {mark}: {count}, the first "
                "in line {line}. The rest is read."
            )
            remarks.warnings.append(
                warning.format(encoding=label, mark=_UNREADABLE, count=odd, line=line)
            )
    # A crawler writes the mark again each time that it appends to its file.
    return Decoded(text.replace("\ufeff", ""), used, remarks)


def _detect(data: bytes) -> str:
    """chardet drops an encoding for one odd byte, so it also sees the data without such bytes."""
    fits = _fits(data)
    is_unicode = any(name.startswith(("utf", "ascii")) for name in fits)
    for name in () if is_unicode else {"utf-8", "gb18030", "big5hkscs"} - set(fits):
        head = _without_odd_bytes(data[:_FIRST_BYTES], name)
        if head and (mended := _without_odd_bytes(data, name)):
            fits |= {found: fit for found, fit in _fits(mended).items() if found.startswith(name)}
    # Western text has an accent here and there. Anything else in that code page is a mistake.
    if "cp1252" in fits and 8 * len(data.translate(None, bytes(range(128)))) > len(data):
        del fits["cp1252"]
    # One character over and over, as in 好好好好, is like no language.
    is_unlike_all = not any(fits.values()) and b"\0" not in data
    if is_unlike_all and _UNREADABLE not in data.decode("gb18030", "replace"):
        return "gb18030"
    if not fits:
        raise ZhTextError(
            _(
                "The file is not text in UTF-8, GBK, Big5 or UTF-16: it is binary, damaged, or "
                "wholly or partly in another encoding. Save it again as UTF-8 text."
            )
        )
    return max(fits, key=lambda name: fits[name] * _WEIGHTS.get(name, 1))


def _fits(data: bytes) -> dict[str, float]:
    import chardet

    found = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=list(ENCODING_LABELS),
        no_match_encoding=None,
        compat_names=False,
    )
    return {each["encoding"]: each["confidence"] for each in found if each["encoding"]}


def _without_odd_bytes(data: bytes, encoding: str) -> bytes | None:
    """None if there are too many. Most bytes are valid in GBK and Big5, so few may be odd there."""
    text = data.decode(encoding, "replace")
    if encoding != "utf-8" and text.count(_UNREADABLE) < len(text) // 10:
        text = data.decode(encoding, _AS_WINDOWS).replace("€", "")
    if not _is_mostly_readable(text) or (
        encoding != "utf-8" and text.count(_UNREADABLE) > 2 + len(text) // 1000
    ):
        return None
    return text.replace(_UNREADABLE, "").encode(encoding, "ignore")


def _is_mostly_readable(text: str) -> bool:
    return 10 * text.count(_UNREADABLE) <= len(text) - len(text.encode("ascii", "ignore"))
