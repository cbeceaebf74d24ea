"""The ways in which texts put a typed phrase, and when a negation undoes it."""

import re
from functools import lru_cache
from itertools import product

from ..tokenizing.parts_of_speech import kind_of
from ..words.negation import DEGREE
from ..words.phrases import VERDICT

_DEGREES = ["", *DEGREE.split("|")]
_NOT = ["不够", "不算", "并不", "从不", "毫不"]
_NOT += [f"{start}{degree}" for start in ("不", "不是", "不算") for degree in _DEGREES if degree]
_LACKING = ("没", "没有", "无", "毫无", "没什么", "没有什么", "没啥", "没有任何")
_LINKS = ("", "也", "都", "还", "又", "真", "是", "还是", "真是", "真的", "也是", "都是")

_DENIED = re.compile("(.{2,})?不(?![错过是会能要用得])(.+)")
_MISSING = re.compile("(?:没有?|无(?!法))(.{2,})")
_OPPOSITE = re.compile(f"不(?!是$|能$)|未|not|never|.*n't|.*(?:{DEGREE})")
_THINGS = ("noun", "name", "place", "organisation", "foreign", "number", "time", "other")


def wordings(phrase: str) -> list[str]:
    """As Keywords counts them: 不干净 is also 不太干净, and 隔音差 also 隔音也很差."""
    found = [phrase]
    if denied := _DENIED.fullmatch(phrase):
        thing, word = denied[1] or "", denied[2]
        links = (*_LINKS, "很", "太", "非常") if thing else ("",)
        found += (thing + link + no + word for link, no in product(links, ("不", *_NOT)))
    elif missing := _MISSING.fullmatch(phrase):
        found += (no + missing[1] for no in _LACKING)
    for cut in len(phrase) - 2, len(phrase) - 1:
        thing, verdict = phrase[:cut], phrase[cut:]
        if (cut > 1 or (cut == 1 and len(phrase) > 2)) and VERDICT.fullmatch(verdict):
            found += (thing + link + degree + verdict for link, degree in product(_LINKS, _DEGREES))
            break
    return list(dict.fromkeys(found))


@lru_cache(maxsize=4096)
def is_undone(negation: str, phrase: str) -> bool:
    """不干净 and 没有解决 say the opposite. 没有早餐 and 不能停车 are still about their matter."""
    if negation.startswith(("不能", "无法")):
        return False
    return bool(_OPPOSITE.match(negation)) or kind_of(phrase) not in _THINGS
