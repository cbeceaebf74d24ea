"""How many threads the numeric libraries use."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)


@cache
def threads() -> int:
    return cpu_count(only_physical_cores=True)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For many small products. Threads don't help them, and cost tenfold if a core is busy."""
    with _libraries().limit(limits=1, user_api="blas"):
        yield
