"""One spelling for each word: width, letter case, script and invisible characters."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import numpy as np

from ..arrays.code_points import code_points
from .pieces import END, batches, documents
from .tokenizer_options import TokenizerOptions

_COMMON_HAN = range(0x4E00, 0xA000)
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\ufffd"
_MODIFIERS = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u20e3\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef]"
)
_LOOK_ALIKES = {"•": "·", "‧": "·", "・": "·", "･": "·", "’": "'"}
# OpenCC keeps these, although the Mainland writes them otherwise.
_REGIONAL = {"甚么": "什么", "妳": "你", "牠": "它"}
_PARTICLE_ZHE = re.compile("著(?<![显卓昭土名原巨编专论译合遗拙新所]著)(?![名作称述者书录])")


def _unusual_characters(text: str) -> list[str]:
    """The distinct characters that are neither printable ASCII nor common Chinese ones."""
    codes = code_points(text)
    unusual = (codes < 0x20) | (codes > 0x7E) & (codes < _COMMON_HAN.start)
    return list(map(chr, np.unique(codes[unusual | (codes >= _COMMON_HAN.stop)]).tolist()))


def fold(text: str, options: TokenizerOptions) -> str:
    unusual = _unusual_characters(text)
    for character in unusual:
        folded = _fold_character(character, options.fold_width)
        if folded != character:
            text = text.replace(character, folded)
    if any(unicodedata.category(character) in ("Mn", "Lm") for character in unusual):
        text = unicodedata.normalize("NFC", text)
    if options.lowercase:
        text = lower(text)
    return _simplify(text) if options.simplify else text


def fold_words(words: Iterable[str], options: TokenizerOptions) -> list[str]:
    """The entries of a word list as they would stand in folded text, but always in lower case."""
    folded = documents(lower(fold(batch, options)) for batch in batches(words))
    return [" ".join(word.split()) for word in folded]


def lower(text: str) -> str:
    """Keeps every position: İ is the one letter whose lower case is longer."""
    return text.replace("İ", "I").lower()


@lru_cache(maxsize=4096)
def _fold_character(character: str, width: bool) -> str:
    category = unicodedata.category(character)
    if character in ("\n", END):
        return character
    if category == "Cf" or _MODIFIERS.match(character):
        return ""
    if category in ("Cc", "Cs", "Co") or character.isspace() or character in _BLANKS:
        return " "
    if not width:
        return character
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    # Not all of NFKC, which would glue ™ and ① to their neighbours as letters and digits.
    if (
        category[0] == "L"
        or category in ("Nd", "Nl")
        or "\u2e80" <= character <= "\u2fdf"  # radicals, which PDFs put in place of characters
        or unicodedata.decomposition(character).startswith(("<wide>", "<narrow>", "<small>"))
    ):
        return unicodedata.normalize("NFKC", character)
    return character


@cache
def _converter() -> tuple[Callable[[str], str], np.ndarray]:
    """OpenCC's conversion, and for each code point whether it shows a text to be Traditional."""
    import opencc

    # The Hong Kong table is the standard one plus variants such as 衞.
    convert = opencc.OpenCC("hk2s").convert
    han = [chr(code) for code in range(0x3400, _COMMON_HAN.stop)]
    converted = convert("\n".join(han)).split("\n")
    traditional = np.zeros(0x110000, dtype=bool)
    traditional[[ord(old) for old, new in zip(han, converted, strict=True) if old != new]] = True
    traditional[code_points("瞭藉妳牠")] = True
    return convert, traditional


def _simplify(text: str) -> str:
    """Converts only the documents that hold a Traditional character, and spares the others."""
    convert, traditional = _converter()
    codes = code_points(text)
    found = np.flatnonzero(traditional.take(codes))
    if not len(found):
        return text
    rows = np.unique(np.searchsorted(np.flatnonzero(codes == ord(END)), found)).tolist()
    texts = text.split(END)
    # In mixed text OpenCC would read 坏 as the Traditional form of 坯.
    converted = "坏".join(map(convert, END.join(texts[row] for row in rows).split("坏")))
    converted = _PARTICLE_ZHE.sub("着", converted)
    for regional, mainland in _REGIONAL.items():
        converted = converted.replace(regional, mainland)
    for row, simplified in zip(rows, converted.split(END), strict=True):
        texts[row] = simplified
    return END.join(texts)


def looks_garbled(text: str) -> bool:
    """Whether Chinese bytes were read as Latin-1, or replaced for being unreadable."""
    codes = code_points(text)
    suspects = np.count_nonzero((codes >= 0x80) & (codes <= 0xFF) | (codes == 0xFFFD))
    return bool(suspects > max(3, 0.35 * len(codes))) or "锟斤拷锟斤拷" in text
