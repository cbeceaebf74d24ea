"""The few words that name a group of documents."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .content_words import legibility
from .expressions import Expressions
from .keyness import membership

Aptness = Callable[[np.ndarray, list[str]], np.ndarray]
"""From a mask of a group's rows, a weight for how well each of some words fits their meaning."""

_CANDIDATES = 40
_NAME_COVERS = 0.6
_VERDICT_COVERS = 0.25
"""A phrase takes a word's place if it is in this share of the group's documents with the word."""
_COMMON_VERDICT = 0.15
"""Of the group. A rarer verdict needs the cover of a name."""


@dataclass(frozen=True)
class GroupWord:
    text: str
    share: float
    """Of the group's documents that have it."""


def name_groups(
    said: Expressions, groups: np.ndarray, count: int, top: int, aptness: Aptness | None = None
) -> list[list[GroupWord]]:
    """A word's score is how common it is in the group, times the square of how much its own.

    Log-likelihood alone would favour a word that 5% of the group have and no other document.
    """
    members = membership(groups, count)
    sizes, lengths = members.getnnz(axis=1), members @ said.lengths
    damped = said.counts.astype(float)
    damped.data = np.log2(1 + damped.data)
    uses, documents, common = (members @ m for m in (said.counts, said.counts.sign(), damped))
    # Rows with no group are among the others: what they say too is not the group's own.
    everywhere = np.asarray(said.counts.sum(axis=0)).ravel()
    weight = said.is_content * legibility(said.words)
    names = []
    for group in range(count):
        inside, holding = uses[group].toarray()[0], documents[group].toarray()[0]
        other_length = said.lengths.sum() - lengths[group]
        rate = np.maximum(inside, 1) / max(lengths[group], 1)
        own = np.maximum(1 - (everywhere - inside) / max(other_length, 1) / rate, 0)
        # Rounding hides the last digits of the sums, which depend on the order of the rows.
        score = (common[group].toarray()[0] * own**2 * weight).round(8)
        if (score[holding > 1] > 0).any():
            score[holding < 2] = 0
        used = np.flatnonzero(score)
        best = used[np.argsort(-score[used], kind="stable")[: top + _CANDIDATES]]
        if aptness is not None:
            apt = aptness(groups == group, [said.words[column] for column in best])
            best = best[np.argsort(-(score[best] * apt).round(6), kind="stable")]
        shares = holding / max(sizes[group], 1)
        chosen = _unlike_each_other(said, best, shares, score > 0, top)
        names.append([GroupWord(said.words[c], float(shares[c])) for c in chosen])
    return names


def _unlike_each_other(
    said: Expressions, best: np.ndarray, shares: np.ndarray, apart: np.ndarray, top: int
) -> list[int]:
    """Each word, or the phrase that it mostly stands in, unless it repeats an earlier one."""
    phrases = np.flatnonzero((said.parts[:, 0] >= 0) & apart)
    common_verdict = said.is_verdict[phrases] & (shares[phrases] >= _COMMON_VERDICT)
    needed = np.where(common_verdict, _VERDICT_COVERS, _NAME_COVERS)
    chosen: list[int] = []
    for column in best.tolist():
        covers = shares[phrases] >= needed * shares[column]
        fuller = phrases[(said.parts[phrases] == column).any(axis=1) & covers]
        if len(fuller):
            column = int(fuller[shares[fuller].argmax()])
        if not any(_alike(said, column, other) for other in chosen):
            chosen.append(column)
            if len(chosen) == top:
                break
    return chosen


def _alike(said: Expressions, one: int, other: int) -> bool:
    # Two verdicts may share their judgement: 隔音差 and 服务差.
    ours, theirs = ({c, *said.parts[c, : 2 - said.is_verdict[c]]} - {-1} for c in (one, other))
    first, second = said.words[one], said.words[other]
    return bool(ours & theirs) or (not first.isascii() and (first in second or second in first))
