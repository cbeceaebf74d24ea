"""Texts that repeat an earlier one, exactly or nearly."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from ...runtime.progress import Progress

NEAR = 0.8
"""The share of their runs of three characters that two near copies have in common."""

_RUN = 3
_BANDS, _HASHES_PER_BAND = 12, 3
_BLOCK_CHARACTERS = 500_000
_FEWEST_LETTERS = 8
_DECORATION = re.compile(r"https?://[!-~]+|@[\w-]{1,30}(?=[\s:]|$)|\[\w{1,8}\]|[\W_]")
_DIGITS = re.compile(r"\d+")


def repeated_texts(texts: Sequence[str]) -> np.ndarray:
    """A mask of the texts that equal an earlier one. Empty texts repeat nothing."""
    import pandas as pd

    stripped = pd.Index(list(map(str.strip, texts)), dtype=object)
    repeats = stripped.duplicated()
    repeats[repeats] = stripped[repeats] != ""
    return repeats


def near_copies(texts: Sequence[str], progress: Progress) -> np.ndarray:
    """A mask of the texts that repeat an earlier one, exactly or nearly.

    MinHash finds the pairs to compare, so the time grows with the texts and not with their square.
    """
    bare = []
    for row, text in enumerate(texts):
        if row % 1_000 == 0:
            progress(0.3 * row / len(texts))
        bare.append(_bare(text))
    copies = repeated_texts(bare)
    rows = np.flatnonzero(~copies & (np.fromiter(map(len, bare), int) >= _FEWEST_LETTERS))
    if not len(rows):
        return copies
    ends = np.cumsum([len(bare[row]) for row in rows]) // _BLOCK_CHARACTERS
    blocks = np.split(rows, np.flatnonzero(np.diff(ends)) + 1)
    keys: list[np.ndarray] = []
    for block in blocks:
        progress(0.3 + 0.5 * len(keys) / len(blocks))
        keys.append(_band_keys([bare[row] for row in block]))
    pairs = set()
    for band in np.hstack(keys):
        _keys, first, bucket = np.unique(band, return_index=True, return_inverse=True)
        later = np.flatnonzero(first[bucket] != np.arange(len(rows)))
        pairs |= set(zip(rows[later].tolist(), rows[first[bucket[later]]].tolist(), strict=True))
    for number, (row, earlier) in enumerate(sorted(pairs)):
        if number % 1_000 == 0:
            progress(0.8 + 0.2 * number / len(pairs))
        if not copies[row]:
            mine, theirs = _runs(bare[row]), _runs(bare[earlier])
            copies[row] = len(mine & theirs) >= NEAR * len(mine | theirs)
    return copies


def _bare(text: str) -> str:
    """Without what spam varies: links, names, emoticons, punctuation, and numbers among words."""
    bare = _DECORATION.sub("", unicodedata.normalize("NFKC", text).lower())
    letters = _DIGITS.sub("", bare)
    return letters if len(letters) >= _FEWEST_LETTERS else bare or text


def _runs(text: str) -> set[str]:
    return {text[start : start + _RUN] for start in range(len(text) - _RUN + 1)}


def _band_keys(texts: list[str]) -> np.ndarray:
    """Bands by texts. Two texts share a key the more often, the more runs they share."""
    joined = "".join(texts).encode("utf-32-le", "surrogatepass")
    codes = np.frombuffer(joined, np.uint32).astype(np.uint64)
    runs = np.append(codes[:-2] << 42 | codes[1:-1] << 21 | codes[2:], codes[-2:])
    runs *= np.uint64(0x9E3779B97F4A7C15)
    runs ^= runs >> 32
    ends = np.cumsum(list(map(len, texts)))
    starts = np.append(0, ends[:-1])
    runs[ends - 1] = runs[ends - 2] = runs[starts]  # these reached into the next text
    factors = np.random.default_rng(0).integers(2**63, size=(_BANDS, _HASHES_PER_BAND)) | 1
    return np.array(
        [
            np.sum([np.minimum.reduceat(runs * factor, starts) for factor in band], axis=0)
            for band in factors.astype(np.uint64)
        ]
    )
