"""Vectors that were worked out before, on disk. A text is known by a hash, and is not stored."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.user_folders import cache_folder

PRECISION = np.float16
_FORM = 1
"""Raise it when a text would get another vector from the same model."""


def _path() -> Path:
    return cache_folder() / "vectors.sqlite"


def key_of(digest: str, text: str) -> bytes:
    return hashlib.sha256(f"{_FORM} {digest} {text}".encode()).digest()[:16]


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    _path().parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(_path())) as base, base:
            base.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            yield base
    except sqlite3.DatabaseError as error:
        if type(error) is sqlite3.DatabaseError:  # damaged, and not just busy or full
            _path().unlink()
        raise


def read(keys: Sequence[bytes]) -> dict[bytes, np.ndarray]:
    """Those that are there. A cache that can't be read holds none."""
    found = {}
    with suppress(OSError, sqlite3.Error), _opened() as base:
        for key in keys:
            for (vector,) in base.execute("SELECT vector FROM vectors WHERE key = ?", (key,)):
                found[key] = np.frombuffer(vector, PRECISION)
    return found


def write(keys: Sequence[bytes], vectors: np.ndarray) -> None:
    """A full or read-only disk costs time later, but doesn't stop the work."""
    with suppress(OSError, sqlite3.Error), _opened() as base:
        rows = zip(keys, map(np.ndarray.tobytes, vectors), strict=True)
        base.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)


def vector_cache_size() -> int:
    """In bytes."""
    return _path().stat().st_size if _path().is_file() else 0


def clear_vector_cache() -> None:
    """Forgets every vector. The language models stay."""
    try:
        _path().unlink(missing_ok=True)
    except OSError as error:
        raise ZhTextError(
            _('Cannot delete "{name}": {cause}. Try again when Orange is idle.').format(
                name=_path(), cause=error.strerror
            )
        ) from error
