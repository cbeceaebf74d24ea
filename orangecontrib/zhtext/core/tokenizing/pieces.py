"""Documents are worked on in pieces of even size: many short ones joined, a long one split.

That makes library calls few, and each short enough for Cancel and for the window.
"""

from collections.abc import Iterable, Iterator

END = "\x1e"
"""Follows each document. It counts as white space, so it is a token of its own in any engine."""

PIECE_CHARACTERS = 20_000


def batches(texts: Iterable[str]) -> Iterator[str]:
    """Whole documents. Only a batch of one is longer than a piece, so neighbours never matter."""
    batch: list[str] = []
    size = 0
    for text in texts:
        size += len(text) + 1
        if size > PIECE_CHARACTERS and batch:
            yield END.join(batch) + END
            batch, size = [], len(text) + 1
        batch.append(text.replace(END, " "))
    if batch:
        yield END.join(batch) + END


def split_long(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > PIECE_CHARACTERS:
        limit = start + PIECE_CHARACTERS
        ends = (text.rfind(mark, start, limit) + 1 for mark in "\n。！？，；, ")
        end = next(filter(None, ends), limit)
        yield text[start:end]
        start = end
    yield text[start:]


def documents(pieces: Iterable[str]) -> Iterator[str]:
    """Undoes the joining and the splitting."""
    unfinished: list[str] = []
    for piece in pieces:
        *finished, rest = piece.split(END)
        if finished:
            finished[0] = "".join([*unfinished, finished[0]])
            unfinished = []
            yield from finished
        unfinished.append(rest)
