"""Finding words in texts as they were typed, whatever their script, width or letter case."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from ..runtime.progress import Progress, no_progress
from ..tokenizing.folding import fold_words
from ..tokenizing.tokenizer_options import TokenizerOptions

_BLOCK = 1000


def folding_of(characters: Iterable[str]) -> dict[int, str]:
    """A table for `str.translate`. It goes one character for one, so positions stay true."""
    distinct = sorted(set(characters))
    pairs = zip(distinct, fold_words(distinct, TokenizerOptions()), strict=True)
    return {ord(typed): folded for typed, folded in pairs if len(folded) == 1 and folded != typed}


def pattern_for(words: Iterable[str]) -> re.Pattern[str]:
    """Matches the words in folded text. One in Latin letters is not found inside a longer one."""
    choices = []
    for word in sorted(words, key=len, reverse=True):
        word = word.translate(folding_of(word))
        # Looking back only after the first letter keeps the search fast.
        start = "(?<![a-z].)" if "a" <= word[0] <= "z" else ""
        end = "(?![a-z])" if "a" <= word[-1] <= "z" else ""
        rest = re.escape(word[1:]).replace("_", r"[_\s]")
        choices.append(re.escape(word[0]) + start + rest + end)
    return re.compile("|".join(choices) or "(?!)")


class Texts:
    def __init__(self, originals: Sequence[str], progress: Progress = no_progress) -> None:
        self.originals = list(originals)
        self.folding: dict[int, str] = {}
        self._folded: list[str] = []
        seen: set[str] = set()
        for start in range(0, len(originals), _BLOCK):
            progress(start / len(originals))
            block = self.originals[start : start + _BLOCK]
            new: set[str] = set()
            for text in block:  # one call for all would hold up the window on long articles
                new.update(text)
            new -= seen
            seen |= new
            self.folding |= folding_of(new)
            self._folded += [text.translate(self.folding) for text in block]

    def holding(self, word: str) -> np.ndarray:
        """Whether each text holds the word."""
        search = pattern_for([word]).search
        return np.array([search(text) is not None for text in self._folded], dtype=bool)

    def spans(self, row: int, words: re.Pattern[str]) -> list[tuple[int, int]]:
        return [match.span() for match in words.finditer(self._folded[row])]

    def context(self, row: int, word: re.Pattern[str], reach: int = 32) -> tuple[str, str, str]:
        """The first use of the word, between the text before it and the text after it.

        A word that is not in the text as such, being a synonym, gives the text's beginning.
        """
        match = word.search(self._folded[row])
        start, end = match.span() if match else (0, 0)
        text = self.originals[row]
        parts = text[max(0, start - reach) : start], text[start:end], text[end : end + reach]
        before, found, after = (re.sub(r"\s+", " ", part) for part in parts)
        return before, found, after
