"""Typed words, each with its other spellings."""

import re

_ONE_NAME = re.compile(r"[=＝:：]")
_JOINED = re.compile(r"\s*[/／|｜]\s*")
# A space parts Chinese words, but not those of an English phrase.
_APART = re.compile(r"[,，、;；\t]|(?<=[^ -~])\s+|\s+(?=[^ -~])")


def parse_spellings(typed: str) -> dict[str, list[str]]:
    """“宝玉 黛玉/林妹妹” is two names. A line like “凤姐 = 王熙凤 凤丫头” is one."""
    names: dict[str, list[str]] = {}
    for line in typed.splitlines():
        sides = [_entries(side) for side in _ONE_NAME.split(line)]
        entries = sides[0]
        if len(sides) > 1:
            # The tokenizer's synonyms have the name on the right.
            sides.sort(key=lambda side: len(side) > 1)
            entries = [[word for side in sides for entry in side for word in entry]]
        for entry in filter(None, entries):
            names.setdefault(entry[0], []).extend(entry)
    return names


def _entries(text: str) -> list[list[str]]:
    entries = _APART.split(_JOINED.sub("/", text))
    words = ([word.strip() for word in entry.split("/") if word.strip()] for entry in entries)
    return list(filter(None, words))
