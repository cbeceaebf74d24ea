"""Finding words that the dictionary lacks: tokens that stick together among varied neighbours."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress, stage
from .tokenizer import Tokenizer
from .tokenizer_options import TokenizerOptions, default_stop_words

SAMPLE_CHARACTERS = 1_000_000
MOST = 200
_MIN_COUNT = 3
_MAX_LENGTH = 6
_MIN_COHESION = 0.6
_MIN_VARIETY = 1.0

Parts = tuple[str, ...]


@dataclass
class Suggestion:
    word: str
    parts: Parts
    count: int
    cohesion: float
    """Normalised pointwise mutual information at the weakest joint: 1 if never apart."""

    variety: float
    """Entropy of the neighbours on the less varied side: 0 for a fragment of a longer word."""


def suggest_words(
    texts: Sequence[str], options: TokenizerOptions, progress: Progress = no_progress
) -> list[Suggestion]:
    """The best first. `options` is a snapshot; its user words are not suggested again."""
    tokenizer = Tokenizer(replace(options, mode="precise"))
    pieces = tokenizer.map_pieces(tokenizer.cutter.cut, _sample(texts), stage(progress, 0, 0.2))
    tokens = ["", *(token for piece in pieces for token in piece), ""]
    frequent = {
        token: count
        for token, count in Counter(tokens).items()
        if count >= _MIN_COUNT and "\u3400" <= token < "\ua000"
    }
    usable = frequent.keys() - default_stop_words()
    counts: Counter[Parts] = Counter({(token,): frequent[token] for token in usable})
    counts.update(parts for _start, parts in _sequences(tokens, usable, stage(progress, 0.2, 0.6)))

    cohesions = {
        parts: cohesion
        for parts, count in counts.items()
        if count >= _MIN_COUNT
        and len(parts) > 1
        and not tokenizer.cutter.engine.knows("".join(parts))
        and (cohesion := _cohesion(parts, counts, len(tokens))) >= _MIN_COHESION
    }
    neighbours: dict[Parts, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for start, parts in _sequences(tokens, usable, stage(progress, 0.6, 1)):
        if parts in cohesions:
            neighbours[parts][0].append(tokens[start - 1])
            neighbours[parts][1].append(tokens[start + len(parts)])
    found = [
        Suggestion("".join(parts), parts, counts[parts], cohesions[parts], variety)
        for parts, sides in neighbours.items()
        if (variety := min(map(_entropy, sides))) >= _MIN_VARIETY
    ]
    return sorted(found, key=lambda s: -(s.cohesion**2) * math.log(s.count))[:MOST]


def _sample(texts: Sequence[str]) -> list[str]:
    # Copies of a document would make any phrase in it look frequent.
    distinct = list(dict.fromkeys(texts))
    step = math.ceil(sum(map(len, distinct)) / SAMPLE_CHARACTERS) or 1
    sample = distinct[::step]
    return [text[: max(SAMPLE_CHARACTERS // len(sample), 20_000)] for text in sample]


def _sequences(
    tokens: list[str], usable: set[str], progress: Progress
) -> Iterator[tuple[int, Parts]]:
    """Two or three usable tokens in a row, with where they start."""
    in_a_row = 0
    for end, token in enumerate(tokens, 1):
        if end % 20_000 == 0:
            progress(end / len(tokens), _("Looking for new words"))
        in_a_row = in_a_row + 1 if token in usable else 0
        if in_a_row < 2:
            continue
        for size in range(2, min(in_a_row, 3) + 1):
            parts = tuple(tokens[end - size : end])
            if sum(map(len, parts)) <= _MAX_LENGTH:
                yield end - size, parts


def _cohesion(parts: Parts, counts: Counter[Parts], total: int) -> float:
    apart = max(counts[parts[:joint]] * counts[parts[joint:]] for joint in range(1, len(parts)))
    return math.log(counts[parts] * total / apart) / math.log(total / counts[parts])


def _entropy(neighbours: list[str]) -> float:
    """Each punctuation mark or end of a text counts as a neighbour of its own."""
    total = len(neighbours)
    words = Counter(filter(str.isalnum, neighbours))
    return math.log(total) - sum(count * math.log(count) for count in words.values()) / total
