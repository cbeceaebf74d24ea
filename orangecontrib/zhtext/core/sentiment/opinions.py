"""What each word of the lexicon counts for where it stands."""

import re
import sys
from dataclasses import dataclass

import numpy as np

from ..arrays.code_points import code_points
from ..runtime.progress import Progress, no_progress
from ..tokenizing.engines import rjieba_instance
from ..words.matching import Matches
from ..words.negation import DEGREE
from ..words.passages import Texts
from .lexicon import Lexicon, Role

_DEGREE = re.compile(f"是?(?:{DEGREE})")
_SENTENCE_ENDS = "。!?;\n"
_CLAUSE_ENDS = _SENTENCE_ENDS + ",.、:~… "
_PARTICLES = "啊呀哦噢啦哈呢吧嘛哟哒了得死透"
_LITTLE = "小少"
"""Complaints by themselves, but amounts after a noun: 风险小."""
_REACH = 5
"""How many characters may lie between a word and the denial or the noun that bears on it."""
_DENIED_PRAISE, _DENIED_BLAME = -1.0, -0.5
"""不干净 is a complaint, while 不脏 is faint praise."""
_BEFORE_A_TURN, _SOFTENED = 0.5, 0.8


@dataclass
class Opinions:
    """In reading order. Positions count in `Texts.joined`, and take in negation and degree."""

    word: np.ndarray
    row: np.ndarray
    start: np.ndarray
    end: np.ndarray
    value: np.ndarray
    is_plain: np.ndarray
    """Whether the entry says it alone, with no negation and no noun before it."""

    def spellings(self, lexicon: Lexicon, texts: Texts) -> np.ndarray:
        """Each as it is listed: 满意 for 非常满意, 不干净 for 不太干净."""
        spelt = np.array(lexicon.words, dtype=object)[self.word]
        text, others = texts.joined(), np.flatnonzero(~self.is_plain)
        spans = zip(
            self.start[others].tolist(), self.end[others].tolist(), spelt[others], strict=True
        )
        spelt[others] = [
            _DEGREE.sub("", text[start : end - len(word)]) + word for start, end, word in spans
        ]
        return spelt


def find_opinions(lexicon: Lexicon, texts: Texts, progress: Progress = no_progress) -> Opinions:
    found = lexicon.matcher.find(texts, progress=progress)
    codes = code_points(texts.joined())
    role, weight = lexicon.roles[found.word], lexicon.weights[found.word]
    clause, sentence = (
        np.searchsorted(np.flatnonzero(_is_among(codes, ends)), found.start)
        for ends in (_CLAUSE_ENDS, _SENTENCE_ENDS)
    )

    degree = _latest(role == Role.DEGREE, clause)
    is_graded = (degree >= 0) & (found.end[degree] >= found.negation_start)
    # 很不好 is worse than 不好, but 不太好 is milder.
    is_softened = found.start[degree] >= found.negation_start
    factor = np.where(is_graded, np.where(is_softened, _SOFTENED, weight[degree]), 1)
    start = np.where(is_graded & ~is_softened, found.start[degree], found.negation_start)
    is_word = _stands_alone(codes, found, start)
    ends_clause = _is_among(codes[found.end], _CLAUSE_ENDS + _PARTICLES)
    is_judged = is_word & (is_graded | found.negated | ends_clause)
    is_own = is_word & (role == Role.OWN)
    counts = (role == Role.OPINION) | is_own | ((role == Role.GRADED) & is_judged)
    value = np.where(counts, weight, 0)

    noun = _latest(role == Role.MORE_IS_BETTER, clause)
    amount = np.where(role == Role.AMOUNT, weight, 0)
    amount[(role == Role.GRADED) & _is_among(codes[found.start], _LITTLE)] = -1
    is_measured = (amount != 0) & is_judged & _is_near(found, noun, start)
    value = np.where(is_measured, amount * weight[noun], value)

    denial = _latest(role == Role.DENIAL, clause)
    is_denied = _is_near(found, denial, start) & (found.end[denial] <= found.negation_start)
    is_denied &= _latest(value != 0, clause) < denial
    start = np.where(is_measured, found.start[noun], start)
    start = np.where(is_denied, np.minimum(start, found.start[denial]), start)
    negated = found.negated ^ is_denied
    value *= np.where(negated, np.where(value > 0, _DENIED_PRAISE, _DENIED_BLAME), 1)
    value = np.where((role == Role.WANTED) & negated & is_word, weight, value)

    value *= factor * _emphasis(role, weight, clause, sentence)
    kept = (value != 0) | is_own
    columns = found.word, found.row, start, found.end, value, ~negated & ~is_measured
    return Opinions(*(column[kept] for column in columns))


def _emphasis(
    role: np.ndarray, weight: np.ndarray, clause: np.ndarray, sentence: np.ndarray
) -> np.ndarray:
    """What follows 但是 counts more than what it follows, and what follows 如果 not at all."""
    is_turn = role == Role.TURNING
    frame = _latest(is_turn | (role == Role.SUPPOSING) | (role == Role.CONCEDING), clause)
    turn = _latest(is_turn, sentence)
    turns_later = _latest(is_turn[::-1], sentence[::-1])[::-1] >= 0
    framing = np.where((frame >= 0) & ~is_turn[frame], weight[frame], 1)
    return framing * np.where(turns_later, _BEFORE_A_TURN, np.where(turn >= 0, weight[turn], 1))


def _stands_alone(codes: np.ndarray, found: Matches, start: np.ndarray) -> np.ndarray:
    """False for one character that makes a word with its neighbour: 重 in 严重 or 重要."""
    single = np.flatnonzero(found.end - found.start == 1)
    at, alone = found.start[single], np.ones(len(start), dtype=bool)
    begins = _begins_a_word(codes, at) & ~_is_among(codes[at + 1], _PARTICLES + "的")
    alone[single] = ~(begins | (_begins_a_word(codes, at - 1) & (start[single] == at)))
    return alone


def _is_among(codes: np.ndarray, characters: str) -> np.ndarray:
    return np.isin(codes, code_points(characters))


def _begins_a_word(codes: np.ndarray, places: np.ndarray) -> np.ndarray:
    base, has_word = sys.maxunicode + 1, rjieba_instance().has_word
    pairs, which = np.unique(
        codes[places] * np.int64(base) + codes[places + 1], return_inverse=True
    )
    spelt = (chr(pair // base) + chr(pair % base) for pair in pairs.tolist())
    return np.array([pair.isalpha() and has_word(pair) for pair in spelt], dtype=bool)[which]


def _latest(is_wanted: np.ndarray, part: np.ndarray) -> np.ndarray:
    """For each match, the nearest wanted one before it in the same part of the text, or -1."""
    latest = np.maximum.accumulate(np.where(is_wanted, np.arange(len(part)), -1))
    latest = np.append(-1, latest)[:-1]
    return np.where(part[latest] == part, latest, -1)


def _is_near(found: Matches, earlier: np.ndarray, start: np.ndarray) -> np.ndarray:
    return (earlier >= 0) & (start - found.end[earlier] <= _REACH)
