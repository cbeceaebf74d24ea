"""Getting worker processes ready while the user is still drawing the flow."""

from ...core.reduction import METHODS
from ...core.runtime.workers import Pool


def start_workers() -> None:
    Pool.enabled = True
    for method in METHODS.values():
        method.pool.start()
