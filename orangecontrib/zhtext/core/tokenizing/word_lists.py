"""Reading the lists that users type, paste or import."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..reading.decoding import decode
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from .parts_of_speech import KIND_OF_TAG

MAX_FILE_MEGABYTES = 20
MAX_WORD_LENGTH = 60

_ARROW = re.compile("→|=>|->|=|＝")
_COMMAS = re.compile("[,，、;；\t]")
_OWN_TAG = re.compile("[^ -~] [0-9]+ [A-Za-z]+$")
# A count in the middle of a line, as in "云计算 5 n 多余", or one that is no whole number.
_STRAY_COUNT = re.compile(r"[^ -~] (?:-?[0-9.]+ |-[0-9]|[0-9]+\.[0-9])")
# Sogou Labs writes "夜跑路线 77002 N,V,", and a spreadsheet "夜跑路线,77002".
_SOGOU_TAGS = re.compile(r"(?<=[0-9])\s+([A-Z]+),(?:[A-Z]+,?)*\s*$")
_JIEBA_TAGS = {"N": " n", "V": " v", "ADJ": " a", "ADV": " d"}
_CSV_COUNT = re.compile(r"(?<=[^ -~]),([0-9]+)(?:,([a-z]*))?\s*$")
_COUNT_AND_TAG = re.compile(r"(?<=[^ -~])\s+[0-9]+(?:\s+[a-z]*)?\s*$")
# Chinese has no spaces within a word, while "deep learning" is one entry.
_BETWEEN_VARIANTS = re.compile(rf"{_COMMAS.pattern}|(?<=[一-鿿])\s|\s(?=[一-鿿])")


def read_word_list(path: str | Path) -> list[str]:
    """The lines of a text file in any usual encoding."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise ZhTextError(
            _("The word list cannot be opened ({}). Choose another file.").format(error.strerror)
        ) from None
    if len(data) > MAX_FILE_MEGABYTES * 2**20:
        raise ZhTextError(
            _("A word list can have at most {} MB. Choose a smaller file.").format(
                MAX_FILE_MEGABYTES
            )
        )
    if not data.strip():
        raise ZhTextError(_("The word list is empty. Choose a file with one word a line."))
    return decode(data)[0].splitlines()


def parse_stop_words(lines: Iterable[str]) -> list[str]:
    """Words between spaces or commas. A comma alone on its line is an entry."""
    return [
        word
        for line in lines
        for word in (_COMMAS.sub(" ", line) if len(line.strip()) > 1 else line).split()
    ]


def in_jieba_form(line: str) -> str:
    """A line of another kind of dictionary, as a word, a frequency and a tag."""
    line = _SOGOU_TAGS.sub(lambda tags: _JIEBA_TAGS.get(tags[1], ""), line)
    return _CSV_COUNT.sub(r" \1 \2", line)


def parse_user_words(lines: Iterable[str]) -> tuple[dict[str, str | None], list[str]]:
    """Each word with its part of speech, if given, and a message on the lines that are bad."""
    words: dict[str, str | None] = {}
    bad = []
    for number, line in numbered_lines(lines):
        for entry in filter(str.strip, re.split("[，、]", line)):
            word, kind = _split_entry(entry)
            if len(word) > MAX_WORD_LENGTH or _STRAY_COUNT.search(word):
                bad.append((number, line))
                break
            words[word] = kind
    message = _(
        "Dictionary line {number} is skipped: {line}. Write one word a line, if you like with a "
        "frequency and a tag, as in: 云计算 5 n. Bad lines in all: {count}."
    )
    return words, name_first(bad, message)


def _split_entry(entry: str) -> tuple[str, str | None]:
    parts = entry.split()
    # In "iPhone 15" and "vitamin c" the last part belongs to the word.
    if len(parts) == 2 and parts[0].isascii() and parts[0].isalpha():
        return " ".join(parts), None
    kind = None
    if len(parts) > 1 and parts[-1] in KIND_OF_TAG:
        kind = KIND_OF_TAG[parts.pop()]
    elif _OWN_TAG.search(" ".join(parts)):
        parts.pop()
    if len(parts) > 1 and parts[-1].isdecimal():
        parts.pop()
    return " ".join(parts), kind


def parse_synonyms(lines: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Reads "北大, 燕园 = 北京大学" or a bare pair; also gives a message on the bad lines."""
    synonyms: dict[str, str] = {}
    bad = []
    for number, line in numbered_lines(lines):
        sides = _ARROW.split(line)
        if len(sides) == 1:
            sides = _COMMAS.split(line) if _COMMAS.search(line) else line.split()
        if len(sides) != 2 or not all(map(str.strip, sides)) or _COMMAS.search(sides[1].strip()):
            bad.append((number, line))
            continue
        for variant in filter(str.strip, _BETWEEN_VARIANTS.split(sides[0])):
            synonyms[variant.strip()] = sides[1].strip()
    message = _(
        "Synonym line {number} is skipped: {line}. Write the word to replace, an equals sign and "
        "the word to use, as in: 北大 = 北京大学. Bad lines in all: {count}."
    )
    return synonyms, name_first(bad, message)


def parse_names(lines: Iterable[str]) -> dict[str, list[str]]:
    """Each word with all its names: "宝玉, 宝二爷", or as a synonym is written, "宝二爷 = 宝玉".

    A dictionary's frequencies and tags are skipped.
    """
    names: dict[str, list[str]] = {}
    for _number, line in numbered_lines(lines):
        entry = _COUNT_AND_TAG.sub("", in_jieba_form(line))
        sides = [
            [name for part in _BETWEEN_VARIANTS.split(side) if (name := part.strip(' \u3000"“”'))]
            for side in re.split(f"{_ARROW.pattern}|[:：]", entry)
        ]
        if _ARROW.search(line) and len(sides[-1]) == 1:
            sides.reverse()
        if listed := [name for side in sides for name in side]:
            names.setdefault(listed[0], []).extend(listed)
    return names


def follow_chains(synonyms: Mapping[str, str]) -> dict[str, str]:
    """With a → b and b → c, a becomes c."""
    final = {}
    for word, target in synonyms.items():
        seen = {word}
        while synonyms.get(target, target) != target:
            if target in seen:
                raise ZhTextError(
                    _("The synonyms of {} go round in a circle. Remove one of them.").format(word)
                )
            seen.add(target)
            target = synonyms[target]
        final[word] = target
    return final


def numbered_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if line := line.removeprefix("\ufeff").strip():
            yield number, line


def name_first(bad: list[tuple[int, str]], message: str) -> list[str]:
    return [message.format(number=n, line=line[:40], count=len(bad)) for n, line in bad[:1]]
