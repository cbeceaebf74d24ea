"""The natural order of labels such as 10月, 三星, Feb and 好评, which the alphabet gets wrong."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from ..splitting.headings import HAN_NUMBER, numeral_value
from .verdicts import VERDICTS

_CALENDAR = (
    "jan|january feb|february mar|march apr|april may jun|june jul|july aug|august "
    "sep|sept|september oct|october nov|november dec|december",
    "mon|monday tue|tuesday wed|wednesday thu|thursday fri|friday sat|saturday sun|sunday",
    " ".join(f"(周|週|星期|礼拜){day}" for day in [*"一二三四五六", "[日天]"]),
    "春[季天]? 夏[季天]? 秋[季天]? 冬[季天]?",
)
_SCALES = (
    " ".join(VERDICTS),
    "很低 低|low 较低 中等?|medium 较高 高|high 很高",
    "从不 很少 偶尔 有时 经常 总是",
    "小学(及以下)? 初中(及以下)? 高中(及以下)?|中专 大专|专科 本科 (硕士|研究生)(及以上)? 博士",
)
_NUMBER = re.compile(r"(?:^-)?\d+(?:\.\d+)?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_HAN = re.compile(HAN_NUMBER)
_BELOW = re.compile("以下|以内|不到|不足|<|≤|under")
_MOST_OF_THEM = 0.7
"""So that 未知 or 其他 doesn't spoil an order. Such labels go last."""

Rank = tuple[float, ...]


def natural_order(labels: Sequence[str]) -> tuple[list[int], bool]:
    """The labels' positions in that order, or as given, and whether they are of the calendar."""
    plain = [unicodedata.normalize("NFKC", label).strip().lower() for label in labels]
    plain = [_THOUSANDS.sub("", label) for label in plain]
    for scale in *_CALENDAR, *_SCALES:
        if order := _sorted([_rank_on(scale.split(), label) for label in plain]):
            return order, scale in _CALENDAR
    # 一般 and 三亚 hold numerals too, so these count only in labels that are otherwise alike.
    frames = [_HAN.sub("#", label) for label in plain]
    usual = max(frames, key=frames.count, default="")
    for place, frame in enumerate(frames):
        if frame == usual:
            plain[place] = _HAN.sub(lambda match: str(numeral_value(match[0])), plain[place])
    if order := _sorted(list(map(_numbers_in, plain))):
        # A1, A2, B1 and B2 are two series, but 不到1年, 1-3年 and 超过3年 are one.
        heads = [_NUMBER.split(label)[0] for label in plain]
        if sum(count > 1 for count in Counter(heads).values()) > 1:
            order.sort(key=lambda place: (heads[place] == plain[place], heads[place]))
        return order, all(re.search(r"\d ?([年月日周回章]|季度)|q\d", label) for label in plain)
    return list(range(len(labels))), False


def _rank_on(scale: Sequence[str], label: str) -> Rank:
    return tuple(place for place, pattern in enumerate(scale) if re.fullmatch(pattern, label))


def _numbers_in(label: str) -> Rank:
    numbers = [float(number) for number in _NUMBER.findall(label)]
    if not numbers:
        return (label.count("★"),) if "★" in label or "☆" in label else ()
    if len(numbers) == 2 and 1900 <= numbers[1] <= 2100 and numbers[0] <= 12:
        numbers.reverse()  # Q1 2024
    return (numbers[0], not _BELOW.search(label), *numbers[1:])


def _sorted(ranks: Sequence[Rank]) -> list[int]:
    if sum(map(bool, ranks)) < _MOST_OF_THEM * len(ranks):
        return []
    return sorted(range(len(ranks)), key=lambda place: (not ranks[place], ranks[place]))
