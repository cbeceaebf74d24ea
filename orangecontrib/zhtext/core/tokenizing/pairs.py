"""Finding pairs of characters, several times as fast as a regular expression scans for them."""

from collections.abc import Iterable

import numpy as np

from ..arrays.code_points import code_points

_LAST = 0xFFFF


class PairFinder:
    """An empty string among the seconds stands for any character, and for the end."""

    def __init__(self, firsts: Iterable[str], seconds: Iterable[str]) -> None:
        self._first, self._second = _flags(firsts), _flags(seconds)

    def positions(self, text: str) -> list[int]:
        """Where a first is followed by a second. It takes characters past U+FFFF for alike."""
        codes = code_points(text)
        starts = np.flatnonzero(self._first.take(codes, mode="clip"))
        following = codes.take(starts + 1, mode="clip")
        return starts[self._second.take(following, mode="clip")].tolist()


def _flags(characters: Iterable[str]) -> np.ndarray:
    distinct = set(characters)
    flags = np.full(_LAST + 1, "" in distinct)
    flags[[min(ord(character), _LAST) for character in distinct - {""}]] = True
    return flags
