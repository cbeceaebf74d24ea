"""Telling words that can name a topic from function words and numbers."""

import re
from collections.abc import Sequence

import numpy as np

from ..runtime.progress import Progress, no_progress
from ..tokenizing.engines import rjieba_instance
from ..tokenizing.parts_of_speech import kind_of
from ..tokenizing.tokenizer_options import default_stop_words

_BLOCK = 2000
_LETTER = re.compile(r"[^\W\d_]")
_NUMBER = re.compile(r"[第\d零〇一二两三四五六七八九十百千万亿.,%]+[年月日号点元个岁折kw]?")
# The stop words spare these, as they change a sentence's meaning, but alone they say nothing.
_NEGATIONS = "不 没 无 非 未 别 没有 不是 不会 不能 不要 不到 不太 不用 不了 无法 no not nor never"
_SET_PHRASE = 4
"""A word of this length that is tagged as a number, such as 一带一路, is rarely one."""


def are_content_words(words: Sequence[str], progress: Progress = no_progress) -> np.ndarray:
    """The answer is the same whatever stop words the tokenizer was given."""
    listed = {*default_stop_words(), *_NEGATIONS.split()}
    knows = rjieba_instance().has_word
    found = np.zeros(len(words), dtype=bool)
    for start in range(0, len(words), _BLOCK):
        progress(start / len(words))
        found[start : start + _BLOCK] = [
            (word.isalpha() or _LETTER.search(word) is not None)
            and word.lower() not in listed
            and not _NUMBER.fullmatch(word)
            and (len(word) > 1 if word.isascii() else not knows(word) or _has_content(word))
            for word in words[start : start + _BLOCK]
        ]
    return found


def legibility(words: Sequence[str]) -> np.ndarray:
    """A factor that holds back words of one character, which are often scraps of names."""
    return np.array([1 if len(word) > 1 else 0.2 for word in words])


def _has_content(word: str) -> bool:
    kind = kind_of(word)
    return len(word) >= _SET_PHRASE if kind == "number" else kind not in ("function", "adverb")
