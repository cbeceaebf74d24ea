"""Finding many phrases in texts at once, and whether each is denied where it stands."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import chain

import numpy as np
from ahocorasick_rs import AhoCorasick

from ..arrays.code_points import code_points
from ..runtime.progress import Progress, no_progress
from ..tokenizing.parts_of_speech import kind_of
from ..tokenizing.tokenizer_options import default_stop_words
from ..tokenizing.word_lists import follow_chains
from .alignment import Occurrences
from .negation import DEGREE, denials
from .passages import Texts, folding_of

# What a segmenter glues to a word without making another word of it: 太贵, 贵了.
_PADDING = re.compile(f"(?:{DEGREE}|[真最更极超也都还又就]|[了的啊呀吧])*")


@dataclass
class Matches(Occurrences):
    """`word` is the phrase's place in the list that was given."""

    negated: np.ndarray
    """Two negations cancel: 不是不干净 doesn't deny 干净."""
    negation_start: np.ndarray
    """Where the negation begins; `start` if there is none."""

    def __getitem__(self, kept: np.ndarray) -> "Matches":
        return Matches(*(getattr(self, field.name)[kept] for field in fields(self)))


def as_matched(phrases: Iterable[str]) -> list[str]:
    """Phrases that come out equal here match the same places."""
    typed = list(phrases)
    folding = folding_of("".join(typed)) | {ord("_"): " "}
    return [" ".join(_encodable(phrase).translate(folding).split()) for phrase in typed]


class PhraseMatcher:
    """Script, width and case don't count. A Latin word or a number is not found in a longer one."""

    def __init__(self, phrases: Iterable[str]) -> None:
        spelt = as_matched(phrases)
        self._numbers = np.flatnonzero([bool(phrase) for phrase in spelt])
        self._automaton = AhoCorasick(filter(None, spelt))

    def find(
        self,
        texts: Texts,
        overlapping: bool = False,
        tokens: Occurrences | None = None,
        progress: Progress = no_progress,
    ) -> Matches:
        """In reading order, the longest phrase at each place, or with `overlapping` all of them.

        Given where the `tokens` stand, a match that only borrows a character of one is skipped.
        """
        blocks = [np.empty((5, 0), dtype=np.int64)]
        for first, last in texts.blocks(progress):
            offset = texts.offsets[first]
            text = _encodable("\n".join([*texts.folded[first:last], ""]))
            word, start, end = self._all_in(text)
            negated, begins = denials(text, start)
            block = np.array([word, start, end, negated, begins])
            if tokens is not None:
                near = slice(*np.searchsorted(tokens.row, [first, last]))
                spans = tokens.start[near] - offset, tokens.end[near] - offset
                block = block[:, ~_are_accidents(text, start, end, negated, *spans)]
            if not overlapping:
                block = block[:, _without_overlaps(block[1], block[2])]
            block[[1, 2, 4]] += offset
            blocks.append(block)
        word, start, end, negated, begins = np.hstack(blocks)
        rows = np.asarray(np.searchsorted(texts.offsets[1:], start, side="right"))
        return Matches(word, rows, start, end, negated.astype(bool), begins)

    def _all_in(self, text: str) -> np.ndarray:
        """Phrases, starts and ends; at one place, the longest comes first."""
        hits = self._automaton.find_matches_as_indexes(text.replace("_", " "), overlapping=True)
        found = np.fromiter(chain.from_iterable(hits), np.int64, 3 * len(hits)).reshape(-1, 3).T
        found[0] = self._numbers[found[0]]
        codes, edges = code_points(text), found[1:]
        before, after = codes[edges - 1], codes[edges]
        inside = np.zeros(edges.shape, dtype=bool)
        for low, high in map(code_points, ("az", "09")):
            inside |= (low <= before) & (before <= high) & (low <= after) & (after <= high)
        found = found[:, ~inside.any(axis=0)]
        return found[:, np.lexsort((found[0], -found[2], found[1]))]


def with_stop_words(
    tokens: Occurrences, texts: Texts, progress: Progress = no_progress
) -> Occurrences:
    """The tokens, and between them the stop words that were removed: they hide matches too."""
    tokens = tokens[tokens.end > tokens.start]
    stops = PhraseMatcher(word for word in default_stop_words() if len(word) > 1).find(
        texts, progress=progress
    )
    following = np.searchsorted(tokens.end, stops.start, side="right")
    stops = stops[stops.end <= np.append(tokens.start, texts.offsets[-1])[following]]
    both = Occurrences(
        np.append(tokens.word, np.full(len(stops.word), -1)),
        np.append(tokens.row, stops.row),
        np.append(tokens.start, stops.start),
        np.append(tokens.end, stops.end),
    )
    return both[np.argsort(both.start, kind="stable")]


def with_synonyms(
    phrases: Sequence[str], synonyms: Mapping[str, str]
) -> tuple[list[str], np.ndarray]:
    """The phrases and then the words that they replace, with the phrase that each stands for."""
    final = follow_chains({old: new for old, new in synonyms.items() if old and new})
    variants = defaultdict(list)
    for variant, word in zip(as_matched(final), as_matched(final.values()), strict=True):
        if word not in variant:  # 黛玉 is found in 林黛玉 as it is
            variants[word].append(variant)
    spellings, numbers = list(phrases), list(range(len(phrases)))
    for number, phrase in enumerate(as_matched(phrases)):
        spellings += variants[phrase]
        numbers += [number] * len(variants[phrase])
    return spellings, np.array(numbers, dtype=np.int64)


def _encodable(text: str) -> str:
    """Rust refuses half of a surrogate pair."""
    return text.encode(errors="replace").decode()


def _without_overlaps(start: np.ndarray, end: np.ndarray) -> list[int]:
    kept, reached = [], 0
    for index, (begins, ends) in enumerate(zip(start.tolist(), end.tolist(), strict=True)):
        if begins >= reached:
            kept.append(index)
            reached = ends
    return kept


def _are_accidents(
    text: str,
    start: np.ndarray,
    end: np.ndarray,
    negated: np.ndarray,
    token_start: np.ndarray,
    token_end: np.ndarray,
) -> np.ndarray:
    """Whether a match takes just one character of a longer word: 和服务, 好像, but not 林黛玉.

    Only the dictionary's words count, since the segmenter's guesses are often wrong (平儿忙).
    """
    accidents = np.zeros(len(start), dtype=bool)
    token_start, token_end = np.append(-1, token_start), np.append(-1, token_end)
    verdicts: dict[tuple[str, int, bool], bool] = {}
    for character in (start, end - 1):
        token = np.searchsorted(token_start, character, side="right") - 1
        left, right = token_start[token], token_end[token]
        shared = np.minimum(end, right) - np.maximum(start, left)
        doubted = np.flatnonzero((character < right) & (shared == 1) & (right - left > 1))
        cases = (column[doubted].tolist() for column in (left, right, character, negated))
        for index, low, high, at, denied in zip(doubted.tolist(), *cases, strict=True):
            case = text[low:high], at - low, denied
            if case not in verdicts:
                verdicts[case] = _is_another_word(*case)
            accidents[index] |= verdicts[case]
    return accidents


def _is_another_word(token: str, at: int, negated: bool) -> bool:
    # What stands before a denied character is its negation: 不贵.
    rest = token[at + 1 :] if negated else token[:at] + token[at + 1 :]
    return not _PADDING.fullmatch(rest) and kind_of(token, unknown="guess") != "guess"
