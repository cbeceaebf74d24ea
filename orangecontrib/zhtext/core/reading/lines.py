"""Going through a text line by line."""

import io
from collections.abc import Iterator
from itertools import chain

from ..runtime.progress import Progress, no_progress

_BLOCK_CHARACTERS = 200_000


def lines_of(text: str, progress: Progress = no_progress) -> Iterator[str]:
    """Lines that end in \\n, whichever system wrote them.

    `str.splitlines` would also break at form feeds and other characters that documents contain.
    """
    return chain.from_iterable(_blocks(text, progress))


def _blocks(text: str, progress: Progress) -> Iterator[io.StringIO]:
    ending = "\n" if "\n" in text else "\r"
    start = 0
    while start < len(text):
        progress(start / len(text))
        end = text.find(ending, start + _BLOCK_CHARACTERS) + 1 or len(text)
        yield io.StringIO(text[start:end], newline=None)
        start = end
