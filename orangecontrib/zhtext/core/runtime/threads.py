"""How many threads the numeric libraries use."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TypeVar

import psutil
from joblib.externals.loky.backend import context as loky
from threadpoolctl import ThreadpoolController

from .progress import Progress

T = TypeVar("T")
R = TypeVar("R")

_libraries = cache(ThreadpoolController)


@cache
def threads() -> int:
    """The physical cores that this process may use.

    joblib would start PowerShell to count them, which flashes a window. scikit-learn asks joblib
    too, so the count is left where joblib remembers it.
    """
    loky.physical_cores_cache = psutil.cpu_count(logical=False) or os.cpu_count()
    return loky.cpu_count(only_physical_cores=True)


def in_threads(work: Callable[[T], R], items: Sequence[T], progress: Progress) -> list[R]:
    """For work in libraries that release the GIL. Cancel waits for no item."""
    pool, results = ThreadPoolExecutor(threads()), []
    try:
        for result in pool.map(work, items):
            results.append(result)
            progress(len(results) / len(items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return results


_counting = threading.Lock()
_holders = 0
_limit = ExitStack()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For many small products. Threads don't help them, and cost tenfold if a core is busy.

    The limit is the whole process's, so it lasts until the last of overlapping jobs has ended.
    """
    global _holders
    with _counting:
        if not _holders:
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _holders += 1
    try:
        yield
    finally:
        with _counting:
            _holders -= 1
            if not _holders:
                _limit.close()
