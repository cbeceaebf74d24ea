"""Getting worker processes ready while the user is still drawing the flow."""

from collections.abc import Iterable

from ...core.reduction import METHODS
from ...core.runtime.threads import threads
from ...core.runtime.workers import WORKERS, Pool


def start_workers() -> None:
    threads()  # before a library counts the cores in its own way
    Pool.enabled = True
    WORKERS.start()


def prepare_methods(chosen: Iterable[str]) -> None:
    """A worker of a method's own is costly to start, so it waits until that method is chosen."""
    for key in chosen:
        METHODS[key].pool.start()
