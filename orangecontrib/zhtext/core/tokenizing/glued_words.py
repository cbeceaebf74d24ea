"""Telling a real compound from an entry of the dictionary that is a word and its neighbour.

jieba's dictionary was gathered by a program, and lists 平儿忙 and 向平儿 beside 大学生.
"""

from functools import cache, lru_cache

from .engines import rjieba_instance
from .parts_of_speech import kind_of
from .tokenizer_options import default_stop_words

_LONGEST_SURNAME = 2
_RARE = 100
_LINKS = set("和与同跟向对给叫")


@lru_cache(maxsize=2**16)
def is_glued(word: str, entry: str, before: str, after: str) -> bool:
    """Whether `word` stands in spite of `entry`, which reaches past it by `before` and `after`."""
    if len(word) < 2 or not word.isalpha():
        return False
    if word not in entry:
        # 和平儿 is 和 and 平儿, although 和平 is a word.
        return before in _LINKS
    kind, frequency = kind_of(entry), rjieba_instance().suggest_freq
    if kind == "name" and not after:
        return len(before) <= _LONGEST_SURNAME
    # 马克思 is too common to be 马克 and a verb.
    if len(before) > 1 or len(after) > 1 or frequency(entry) > max(frequency(word), _RARE):
        return False
    if kind == "name":
        return kind_of(after) not in ("name", "noun")
    rest = set(before + after)
    return kind not in ("noun", "place", "organisation", "idiom") and rest <= _function_words()


@cache
def _function_words() -> set[str]:
    return set(default_stop_words())
