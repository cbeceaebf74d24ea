"""`str.split` for a whole corpus, without making a string of every token."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
import pandas as pd

from ..arrays.code_points import code_points

_LAST_SPACE = 0x3000
_IS_SPACE = np.array([chr(code).isspace() for code in range(_LAST_SPACE + 2)])
# Three code points fit in one integer, and few Chinese words are longer.
_PACKED, _BITS = 3, 21


def split_words(documents: Sequence[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct words, each token as a position among them, and the bounds of the documents.

    The tokens of document i are `tokens[bounds[i]:bounds[i + 1]]`.
    """
    text = " ".join(["", *documents, " " * _PACKED])
    codes = code_points(text)
    is_space = _IS_SPACE.take(codes, mode="clip")
    starts, ends = (np.flatnonzero(is_space[1:] != is_space[:-1]) + 1).reshape(-1, 2).T.copy()
    lengths = ends - starts

    keys = codes.take(starts).astype(np.int64)
    for offset in range(1, _PACKED):
        keys <<= _BITS
        keys |= (codes[offset:].take(starts) + 1) * (lengths > offset)
    long = np.flatnonzero(lengths > _PACKED)
    numbers: dict[str, int] = defaultdict(count(-1, -1).__next__)
    keys[long] = [numbers[word] for word in _slices(text, starts[long], ends[long])]

    tokens, distinct = pd.factorize(keys)
    example = np.empty(len(distinct), dtype=np.intp)
    example[tokens] = np.arange(len(tokens))
    sizes = np.fromiter(map(len, documents), np.intp, len(documents)) + 1
    bounds = np.searchsorted(starts, np.append(0, np.cumsum(sizes)))
    return _slices(text, starts[example], ends[example]), tokens, bounds


def _slices(text: str, starts: np.ndarray, ends: np.ndarray) -> list[str]:
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
