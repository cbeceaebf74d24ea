"""Finding words in texts as they were typed, whatever their script, width or letter case."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from ..arrays.code_points import code_points
from ..runtime.progress import Progress, no_progress
from ..tokenizing.folding import fold_words
from ..tokenizing.tokenizer_options import TokenizerOptions

_BLOCK_CHARACTERS = 500_000
_SPACES = re.compile(r"\s+")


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
        lengths = np.fromiter(map(len, self.originals), np.int64, len(self.originals))
        self.offsets = np.append(0, np.cumsum(lengths + 1))
        """Where each text starts in `joined`."""
        self.folding: dict[int, str] = {}
        self.folded: list[str] = []
        table = np.zeros(sys.maxunicode + 1, dtype="<i4")
        for first, last in self.blocks(progress):
            codes = code_points("".join(self.originals[first:last]))
            new = np.flatnonzero(np.bincount(codes[table[codes] == 0]))
            folding = folding_of(map(chr, new.tolist()))
            self.folding |= folding
            table[new] = new
            table[list(folding)] = list(map(ord, folding.values()))
            block = table[codes].tobytes().decode("utf-32-le", "surrogatepass")
            ends = np.cumsum(lengths[first:last]).tolist()
            self.folded += [block[start:end] for start, end in pairwise([0, *ends])]

    def blocks(self, progress: Progress = no_progress) -> Iterator[tuple[int, int]]:
        """Ranges of rows that are short enough to be worked on at once."""
        cuts = np.flatnonzero(np.diff(self.offsets[1:] // _BLOCK_CHARACTERS)) + 1
        for first, last in pairwise([0, *cuts.tolist(), len(self.originals)]):
            progress(first / max(len(self.originals), 1))
            yield first, last

    def joined(self) -> str:
        """The folded texts, with a line break after each."""
        return "\n".join([*self.folded, ""])

    def filled(self) -> np.ndarray:
        """Whether each text is more than white space."""
        return np.fromiter(map(bool, map(str.strip, self.originals)), bool, len(self.originals))

    def holding(self, word: str) -> np.ndarray:
        """Whether each text holds the word."""
        search = pattern_for([word]).search
        return np.array([search(text) is not None for text in self.folded], dtype=bool)

    def up_to(self, phrases: Sequence[str]) -> "Texts":
        """Each text before the first of the phrases."""
        if not phrases:
            return self
        found = map(pattern_for(phrases).search, self.folded)
        pairs = zip(self.originals, found, strict=True)
        return Texts([text[: match.start()] if match else text for text, match in pairs])

    def spans(self, row: int, words: re.Pattern[str]) -> list[tuple[int, int]]:
        return [match.span() for match in words.finditer(self.folded[row])]

    def context(self, row: int, start: int, end: int, reach: int = 32) -> tuple[str, str, str]:
        """A stretch of `joined` as it was typed, between the text before it and the text after."""
        text, offset = self.originals[row], int(self.offsets[row])
        start, end = start - offset, end - offset
        parts = text[max(0, start - reach) : start], text[start:end], text[end : end + reach]
        before, found, after = (_SPACES.sub(" ", part) for part in parts)
        return before, found, after
