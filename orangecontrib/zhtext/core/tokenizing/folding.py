"""One spelling for each word: width, letter case, script and invisible characters."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ..arrays.code_points import code_points
from .pieces import END, batches, documents
from .simplifying import simplify
from .tokenizer_options import TokenizerOptions

_COMMON_HAN = range(0x4E00, 0xA000)
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\ufffd"
_MODIFIERS = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u20e3\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef]"
)
_LOOK_ALIKES = {"•": "·", "‧": "·", "・": "·", "･": "·", "’": "'"}
# Folded to a plain comma, it would make one number of 房间100，200元.
_COMMA_IN_PROSE = re.compile("，(?<=[0-9]，)(?=[0-9]{3})")


def _unusual_characters(text: str) -> list[str]:
    """The distinct characters that are neither printable ASCII nor common Chinese ones."""
    codes = code_points(text)
    unusual = (codes < 0x20) | (codes > 0x7E) & (codes < _COMMON_HAN.start)
    return list(map(chr, np.unique(codes[unusual | (codes >= _COMMON_HAN.stop)]).tolist()))


def fold(text: str, options: TokenizerOptions) -> str:
    if options.rules > 1 and options.fold_width:
        text = _COMMA_IN_PROSE.sub("， ", text)
    unusual = _unusual_characters(text)
    for character in unusual:
        folded = _fold_character(character, options.fold_width)
        if folded != character:
            text = text.replace(character, folded)
    if any(unicodedata.category(character) in ("Mn", "Lm") for character in unusual):
        text = unicodedata.normalize("NFC", text)
    if options.lowercase:
        text = lower(text)
    return simplify(text, eagerly=options.rules == 1) if options.simplify else text


def fold_words(words: Iterable[str], options: TokenizerOptions) -> list[str]:
    """The entries of a word list as they would stand in folded text, but always in lower case."""
    # A character alone can't show its script, and 後 is far more often Traditional than not.
    return [
        traditional if len(plain) == 1 else plain
        for plain, traditional in spellings_of(words, options)
    ]


def spellings_of(words: Iterable[str], options: TokenizerOptions) -> list[tuple[str, str]]:
    """Each word as it is folded in Simplified text and in Traditional: 然後 and 然后."""
    pairs = []
    for batch in batches(words):
        plain = lower(fold(batch, options))
        converted = (
            simplify(plain, eagerly=True) if options.simplify and options.rules > 1 else plain
        )
        for one, other in zip(documents([plain]), documents([converted]), strict=True):
            pairs.append((" ".join(one.split()), " ".join(other.split())))
    return pairs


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


def looks_garbled(text: str) -> bool:
    """Whether Chinese bytes were read as Latin-1, or replaced for being unreadable."""
    codes = code_points(text)
    suspects = np.count_nonzero((codes >= 0x80) & (codes <= 0xFF) | (codes == 0xFFFD))
    return bool(suspects > max(3, 0.35 * len(codes))) or "锟斤拷锟斤拷" in text
