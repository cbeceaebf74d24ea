"""Which values of a rating are high and which are low."""

import re
from collections.abc import Sequence

import numpy as np

from ..words.matching import as_matched

_VERDICTS = {
    name: worth
    for worth, names in enumerate(
        (
            "很差 非常差 极差 很不满意 非常不满意 十分不满意",
            "差 较差 差评 不满意 不太满意 比较不满意 不推荐 不好 负面 负向 消极 否 "
            "negative neg bad no false",
            "一般 中 中评 还行 中性 中立 neutral",
            "好 较好 好评 满意 比较满意 较满意 基本满意 推荐 正面 正向 积极 是 "
            "positive pos good yes true",
            "很好 非常好 力荐 很满意 非常满意 十分满意",
        ),
        start=1,
    )
    for name in names.split()
} | {f"{digit}星": stars for stars, digit in enumerate("一二三四五", start=1)}
_NUMBER = re.compile(r"(?:star|allstar)?(-?[0-9]+(?:\.[0-9]+)?) ?(?:星|颗星|分|stars?)?")


def ratings_of(names: Sequence[str]) -> np.ndarray | None:
    """Categories as numbers, missing for such as 未评分; None unless most are ratings."""
    worth = np.array(
        [
            float(number[1]) if (number := _NUMBER.fullmatch(name)) else _VERDICTS.get(name, np.nan)
            for name in as_matched(names)
        ]
    )
    return worth if 2 * np.isfinite(worth).sum() > len(worth) else None


def rating_sides(steps: np.ndarray) -> np.ndarray:
    """-1 below the middle of the scale and 1 above it. The middle of five stars is always 3."""
    low, high = steps.min(), steps.max()
    is_stars = low >= 1 and 4 <= high <= 5
    return np.sign(np.round(steps - (3 if is_stars else (low + high) / 2), 9)).astype(int)
