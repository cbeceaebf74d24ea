"""Searching once for all the steps that ask about the same numbers."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Features
from ..runtime.progress import Progress
from ..runtime.workers import WORKERS
from .neighbourhood import Neighbourhood, SearchOptions, find_neighbours

T = TypeVar("T")

_in_use: WeakValueDictionary[tuple[bytes, SearchOptions], Neighbourhood] = WeakValueDictionary()


class NeighbourMemo:
    """Keeps its latest search, and lends it to every other memo for as long as it does."""

    def __init__(self) -> None:
        self._latest: Neighbourhood | None = None

    def find(self, features: Features, options: SearchOptions, progress: Progress) -> Neighbourhood:
        key = _digest(features), options
        found = _in_use.get(key)
        if found is None:
            found = _in_use[key] = WORKERS.run(
                find_neighbours, features, options, progress=progress
            )
        self._latest = found
        return found

    def layout(self, found: Neighbourhood, how: Any, lay_out: Callable[[], T]) -> T:
        return lay_out()


class LayoutMemo(NeighbourMemo):
    """Also keeps its latest layout, so that a new name for a theme doesn't draw the map again."""

    _laid_out: tuple[Neighbourhood, Any, Any] | None = None

    def layout(self, found: Neighbourhood, how: Any, lay_out: Callable[[], T]) -> T:
        latest = self._laid_out
        if latest is None or latest[0] is not found or latest[1] != how:
            latest = self._laid_out = found, how, lay_out()
        return latest[2]


def _digest(features: Features) -> bytes:
    matrix = features.matrix
    parts = (matrix.data, matrix.indices, matrix.indptr) if sp.issparse(matrix) else (matrix,)
    digest = hashlib.sha256(repr((matrix.shape, len(parts), features.is_embedding)).encode())
    for part in features.is_term, *parts:
        digest.update(np.ascontiguousarray(part).data)
    return digest.digest()
