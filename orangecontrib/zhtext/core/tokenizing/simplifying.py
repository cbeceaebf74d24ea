"""Traditional characters to Simplified ones, leaving Simplified text as it is."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from ..arrays.code_points import code_points
from .engines import rjieba_instance
from .parts_of_speech import kind_of
from .pieces import END

_HAN = range(0x3400, 0xA000)
# OpenCC keeps these, although the Mainland writes them otherwise.
_REGIONAL = {"甚么": "什么", "妳": "你", "牠": "它"}
_PARTICLE_ZHE = re.compile("著(?<![显卓昭土名原巨编专论译合遗拙新所]著)(?![名作称述者书录])")
_IDIOM = 4
# Outside GB2312, yet usual in Simplified names and terms: 毕昇, 陶喆, 二噁英.
_ALSO_SIMPLIFIED = "昇喆堃犇甯澂噁"


@dataclass(frozen=True)
class _Scripts:
    """The arrays have a flag for each code point."""

    convert: Callable[[str], str]
    convertible: np.ndarray
    traditional: np.ndarray
    """Not in Simplified text. 乾 and 徵 are convertible, but stand in 李承乾 and 文徵明."""
    simplified: np.ndarray
    """Not in Traditional text."""
    one_by_one: dict[int, str]


@cache
def _scripts() -> _Scripts:
    import opencc

    # The Hong Kong table is the standard one plus variants such as 衞.
    convert = opencc.OpenCC("hk2s").convert
    han = "\n".join(map(chr, _HAN))
    pairs = zip(han.split(), convert(han).split(), strict=True)
    changes = {old: new for old, new in pairs if old != new} | {"妳": "你", "牠": "它"}
    gb2312, big5 = (set(han.encode(name, "ignore").decode(name)) for name in ("gb2312", "big5"))
    gb2312.update(_ALSO_SIMPLIFIED)
    # The Simplified forms of rare characters are ones that nobody types.
    sure = {old: new for old, new in changes.items() if old not in gb2312 and "一" <= new <= "鿿"}
    flags = np.zeros((3, 0x110000), dtype=bool)
    for row, characters in enumerate(([*changes, "瞭藉"], [*sure, "瞭"], gb2312 - big5)):
        flags[row, code_points("".join(characters))] = True
    return _Scripts(convert, flags[0], flags[1], flags[2], str.maketrans(sure))


def simplify(text: str, eagerly: bool = False) -> str:
    """Converts the Traditional documents, and stray Traditional characters in the others.

    `eagerly` takes any document with a convertible character for Traditional.
    """
    scripts = _scripts()
    codes = code_points(text)
    found = np.flatnonzero((scripts.convertible if eagerly else scripts.traditional).take(codes))
    if not len(found):
        return text
    rows, counts = np.unique(
        np.searchsorted(np.flatnonzero(codes == ord(END)), found), return_counts=True
    )
    texts, whole = text.split(END), []
    for row, count in zip(rows.tolist(), counts.tolist(), strict=True):
        if eagerly or count >= scripts.simplified.take(code_points(texts[row])).sum():
            whole.append(row)
        else:
            texts[row] = texts[row].translate(scripts.one_by_one)
    # In mixed text OpenCC would read 坏 as the Traditional form of 坯.
    converted = "坏".join(map(scripts.convert, END.join(texts[row] for row in whole).split("坏")))
    converted = _PARTICLE_ZHE.sub("着" if eagerly else _zhe_or_zhu, converted)
    for regional, mainland in _REGIONAL.items():
        converted = converted.replace(regional, mainland)
    for row, simplified in zip(whole, converted.split(END), strict=False):
        texts[row] = simplified
    return END.join(texts)


def _zhe_or_zhu(match: re.Match[str]) -> str:
    text, at = match.string, match.start()
    before = text[max(0, at - _IDIOM + 1) : at].rpartition(END)[2]
    return "著" if _is_zhu(before, text[at + 1 : at + _IDIOM].partition(END)[0]) else "着"


@lru_cache(maxsize=4096)
def _is_zhu(before: str, after: str) -> bool:
    """In an idiom, as 见微知著, or after an author, as 曹雪芹著."""
    knows, frequency = rjieba_instance().has_word, rjieba_instance().suggest_freq
    around = f"{before}著{after}"
    idioms = (around[start : start + _IDIOM] for start in range(len(around) - _IDIOM + 1))
    if any(
        frequency(idiom) >= frequency(idiom.replace("著", "着")) for idiom in filter(knows, idioms)
    ):
        return True
    authors = (name for name in (before, before[-2:]) if len(name) > 1 and knows(name))
    return not after[:1].isalpha() and any(kind_of(name) == "name" for name in authors)
