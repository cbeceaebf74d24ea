"""Words that a code may have missed: those used like its own, with them, or spelt alike."""

from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp
from scipy.special import pdtrc
from sklearn.preprocessing import normalize

from ..runtime.progress import Progress, no_progress
from ..tokenizing.parts_of_speech import kind_of
from ..words.alignment import Occurrences
from ..words.content_words import legibility
from ..words.expressions import Expressions
from ..words.tokens import count_uses

_REACH = 2
_MOST_WORDS = 8000
_SPELLING_WEIGHT, _COMPANY_WEIGHT = 0.2, 0.2
_ABOVE_USUAL, _CHANCE = 2, 1e-3
_SHARE_OF_BEST, _LEAST_SCORE = 0.3, 0.025
_SHRINKING = 3
_TRUSTED_USES = 5
_NEGATING = set("不没有无")


class Relations:
    """A word is known by its neighbours, each weighed by how much likelier it is there (PPMI)."""

    def __init__(self, said: Expressions, progress: Progress = no_progress) -> None:
        self._said, uses = said, said.uses[np.arange(len(said.behind))]
        totals = np.bincount(uses.word, minlength=len(said.words))
        self._columns = np.argsort(-totals, kind="stable")[
            : min(_MOST_WORDS, np.count_nonzero(totals))
        ]
        size = len(self._columns)
        number = np.full(len(said.words), -1)
        number[self._columns] = np.arange(size)
        self._uses = Occurrences(number[uses.word], uses.row, uses.start, uses.end)
        word, after = self._uses.word, sp.csr_matrix((size, size))
        for step in range(1, _REACH + 1):
            progress(step / (_REACH + 1))
            left, right = word[:-step], word[step:]
            near = (uses.row[:-step] == uses.row[step:]) & (left >= 0) & (right >= 0)
            after += count_uses(left[near], right[near], (size, size)) / step
        # Keeping the sides apart finds words that can stand in each other's place.
        self._contexts = _unit_rows(_ppmi(sp.hstack([after, after.T]).tocoo()))
        self._words = [said.words[column] for column in self._columns.tolist()]
        self._letters = _unit_rows(_rare_letters(self._words))
        times = totals[self._columns]
        self._common = np.sqrt(times) / max(np.sqrt(times).sum(), 1)
        self._present = said.counts[:, self._columns].sign()
        self._trust = times / (times + _TRUSTED_USES)
        self._is_offered = said.is_content[self._columns] & np.fromiter(
            map(_stands_alone, self._words), bool
        )

    def like(self, caught: Occurrences, top: int) -> list[str]:
        """Words like those that were caught, in documents that were not; the likest first."""
        uses = self._uses
        # The first and the last word of each catch.
        at = np.unique(np.searchsorted(uses.start, np.append(caught.start + 1, caught.end)) - 1)
        own = uses.word[at[at >= 0]]
        seeds = np.sqrt(np.bincount(own[own >= 0], minlength=len(self._words)))
        if not seeds.any():
            return []
        seeds /= seeds.sum()
        is_caught = np.bincount(caught.row, minlength=len(self._said.lengths)) > 0
        inside, holding = self._present.T @ is_caught, self._present.getnnz(axis=0)
        spelt_alike = self._letters @ (self._letters.T @ seeds)
        score = self._used_alike(seeds) * self._trust * (1 + spelt_alike)
        # In few texts a word's neighbours say little, and its spelling decides.
        known = self._trust @ seeds
        score = known * score + (1 - known) * _SPELLING_WEIGHT * spelt_alike
        score += _COMPANY_WEIGHT * self._company(is_caught, inside, holding)
        score *= (inside < holding) & (seeds == 0) & self._is_offered
        score = score.round(8)
        best = np.argsort(-score, kind="stable")[:top]
        least = max(_SHARE_OF_BEST * score[best[0]], _LEAST_SCORE)
        return [self._words[at] for at in best if score[at] > least]

    def _used_alike(self, seeds: np.ndarray) -> np.ndarray:
        """Beyond what any two frequent words have in common, even in shuffled text."""
        own, usual = (self._contexts @ (self._contexts.T @ each) for each in (seeds, self._common))
        expected = usual * (usual @ seeds) / max(usual @ self._common, 1e-9)
        return np.maximum(own - _ABOVE_USUAL * expected, 0)

    def _company(
        self, is_caught: np.ndarray, inside: np.ndarray, holding: np.ndarray
    ) -> np.ndarray:
        """How far a word keeps to the caught documents, if that is well beyond chance."""
        lengths = self._said.lengths
        expected = holding * lengths[is_caught].sum() / lengths.sum()
        is_sure = (inside > 1) & (pdtrc(np.maximum(inside - 1, 0), expected) < _CHANCE)
        return is_sure * (inside - expected) / np.sqrt(holding * is_caught.sum())


def frequent_words(said: Expressions, rows: np.ndarray, top: int) -> list[str]:
    """The content words that most of these rows have."""
    holding = said.counts[rows].getnnz(axis=0)
    score = holding * said.is_content * legibility(said.words)
    return [said.words[at] for at in np.argsort(-score, kind="stable")[:top] if score[at]]


def _stands_alone(word: str) -> bool:
    """One character is mostly a scrap of a word, but for such as 贵 and 脏."""
    return len(word) > 1 or kind_of(word) == "adjective"


def _ppmi(pairs: sp.coo_matrix) -> sp.csr_matrix:
    words = np.bincount(pairs.row, pairs.data, pairs.shape[0])
    contexts = np.bincount(pairs.col, pairs.data, pairs.shape[1]) ** 0.75
    lift = pairs.data * contexts.sum() / (words[pairs.row] * contexts[pairs.col])
    weights = np.maximum(np.log(lift), 0) * np.sqrt(pairs.data / (pairs.data + _SHRINKING))
    return sp.csr_matrix((weights, (pairs.row, pairs.col)), pairs.shape)


def _rare_letters(words: Sequence[str]) -> sp.csr_matrix:
    """Words by their Chinese characters, of which a rare one weighs more."""
    pairs = [
        (at, ord(c))
        for at, word in enumerate(words)
        for c in set(word) - _NEGATING
        if c >= "\u3400"
    ]
    rows, codes = np.array(pairs, dtype=int).reshape(-1, 2).T
    _letters, columns, holding = np.unique(codes, return_inverse=True, return_counts=True)
    weights = np.log(len(words) / holding)[columns]
    return sp.csr_matrix((weights, (rows, columns)), (len(words), len(holding)))


def _unit_rows(matrix: sp.csr_matrix) -> sp.csr_matrix:
    return normalize(matrix) if matrix.nnz else matrix
