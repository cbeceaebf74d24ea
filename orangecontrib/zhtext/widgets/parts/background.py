"""Getting worker processes ready while the user is still drawing the flow."""

from ...core.workers import WORKERS, Pool


def start_workers() -> None:
    Pool.enabled = True
    WORKERS.start()
