"""Which values of a rating are high and which are low."""

import re
from collections.abc import Sequence

import numpy as np

from ..categories.verdicts import VERDICTS
from ..words.matching import as_matched

_VERDICTS = VERDICTS | {f"{digit}星": stars for stars, digit in enumerate("一二三四五", start=1)}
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
