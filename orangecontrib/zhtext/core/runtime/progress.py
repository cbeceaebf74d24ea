"""One callback carries both progress and cancelling."""

from typing import Protocol


class Progress(Protocol):
    """Told the share of the work done, 0 to 1. It raises `Cancelled` to stop that work."""

    def __call__(self, done: float, status: str = "") -> None: ...


class Cancelled(BaseException):
    """Not an `Exception`, so that no library's error handling swallows it."""


def no_progress(done: float, status: str = "") -> None:
    """For callers that don't watch."""


def stage(progress: Progress, start: float, end: float, name: str = "") -> Progress:
    """The callback for a part of the work that spans `start` to `end` of the whole."""

    def report(done: float, status: str = "") -> None:
        progress(start + (end - start) * done, status or name)

    return report
