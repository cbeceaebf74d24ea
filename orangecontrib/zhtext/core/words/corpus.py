"""Texts with their tokens. What is worked out about them is shared by all who have the same."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from ..runtime.progress import Progress, no_progress, stage
from .alignment import Occurrences, align
from .content_words import are_content_words
from .expressions import Expressions, find_expressions, plain_expressions
from .matching import Matches, PhraseMatcher, with_stop_words, with_synonyms
from .passages import Texts
from .tokens import Tokens, read_tokens

_Made = TypeVar("_Made")
_WAITING_SECONDS = 0.05


class Corpus:
    """Each part is made when it is first asked for. No caller may change one."""

    def __init__(
        self, texts: Sequence[str], cells: Sequence[str], synonyms: Mapping[str, str]
    ) -> None:
        self._texts, self._cells, self._synonyms = texts, cells, synonyms
        self._made: dict[str, Any] = {}
        self._locks: dict[str, threading.Lock] = {}

    def texts(self, progress: Progress = no_progress) -> Texts:
        return self._once("texts", progress, lambda: Texts(self._texts, progress))

    def tokens(self, progress: Progress = no_progress) -> Tokens:
        return self._once("tokens", progress, lambda: read_tokens(self._cells, progress))

    def is_content(self, progress: Progress = no_progress) -> np.ndarray:
        """For each distinct token."""
        words = self.tokens(stage(progress, 0, 0.5)).words
        judging = partial(are_content_words, words, stage(progress, 0.5, 1))
        return self._once("content", progress, judging)

    def uses(self, progress: Progress = no_progress) -> Occurrences:
        """Where each token stands in its text."""
        texts, tokens = self.texts(stage(progress, 0, 0.2)), self.tokens(stage(progress, 0.2, 0.5))
        aligning = partial(align, tokens, texts, self._synonyms, stage(progress, 0.5, 1))
        return self._once("uses", progress, aligning)

    def expressions(self, progress: Progress = no_progress, phrases: bool = True) -> Expressions:
        uses = self.uses(stage(progress, 0, 0.6))
        is_content = self.is_content(stage(progress, 0.6, 0.8))
        if not phrases:
            return plain_expressions(self.tokens(), uses, is_content)
        finding = partial(
            find_expressions, self.tokens(), uses, is_content, self.texts(), stage(progress, 0.8, 1)
        )
        return self._once("expressions", progress, finding)

    def matches(
        self, phrases: Sequence[str], overlapping: bool = False, progress: Progress = no_progress
    ) -> Matches:
        """Where the phrases stand in the texts, but for what the tokens show to be accidents.

        A word that the tokenizer put in place of its synonyms is found where they stand, too.
        """
        texts, places = self.texts(stage(progress, 0, 0.2)), None
        if any(self._cells):
            uses = self.uses(stage(progress, 0.2, 0.6))
            finding = partial(with_stop_words, uses, texts, stage(progress, 0.6, 0.8))
            places = self._once("places", progress, finding)
        spellings, numbers = with_synonyms(phrases, self._synonyms)
        found = PhraseMatcher(spellings).find(texts, overlapping, places, stage(progress, 0.8, 1))
        found.word = numbers[found.word]
        return found

    def _once(self, name: str, progress: Progress, make: Callable[[], _Made]) -> _Made:
        # Widgets on one table ask at the same moment. Those that wait can still be cancelled.
        lock = self._locks.setdefault(name, threading.Lock())
        while not lock.acquire(timeout=_WAITING_SECONDS):
            progress(0)
        try:
            if name not in self._made:
                self._made[name] = make()
            return self._made[name]
        finally:
            lock.release()


_in_use: WeakValueDictionary[Hashable, Corpus] = WeakValueDictionary()
_lending = threading.Lock()


def shared_corpus(
    texts: Sequence[str], cells: Sequence[str], synonyms: Mapping[str, str]
) -> Corpus:
    """The corpus that someone already holds for these, or a new one."""
    # Tables pass the same string objects on, so comparing them reads no text.
    key = tuple(texts), tuple(cells), tuple(synonyms.items())
    with _lending:
        return _in_use.setdefault(key, Corpus(key[0], key[1], synonyms))


def forget_corpora() -> None:
    """So that the next to ask does all the work again, as a benchmark must."""
    _in_use.clear()
