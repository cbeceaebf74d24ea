"""Dealing whole documents into folds for cross-validation."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256

import numpy as np


def deal_into_folds(texts: Sequence[str], classes: np.ndarray, folds: int) -> np.ndarray:
    """Each document's fold, from 0. Each class is spread evenly, and copies share a fold.

    A checksum of the text does the shuffling, so the order of the rows changes nothing.
    """
    class_of: dict[str, float] = {}
    for text, label in zip(texts, np.nan_to_num(classes, nan=-1).tolist(), strict=True):
        class_of[text] = min(label, class_of.get(text, label))
    dealt = sorted(
        class_of, key=lambda text: (class_of[text], zlib.crc32(text.encode(errors="replace")), text)
    )
    fold_of = {text: turn % folds for turn, text in enumerate(dealt)}
    return np.array([fold_of[text] for text in texts], dtype=int)


def group_keys(texts: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """What stands for each text when dealing: itself, or all the texts that have its owner."""
    members = defaultdict(list)
    for owner, text in zip(owners, texts, strict=True):
        members[owner].append(text)
    members.pop("", None)
    wholes = {
        owner: sha256("\n".join(sorted(parts)).encode(errors="replace")).hexdigest()
        for owner, parts in members.items()
    }
    return np.array(list(map(wholes.get, owners, texts)), dtype=object)
