"""What a language model adds to themes: a keener test for structure, and apter names.

A few short texts on one subject may share no word, yet their words mean similar things.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import unit_rows
from ..embedding.language_model import LanguageModel
from ..runtime.progress import Progress, stage
from ..runtime.threads import one_blas_thread
from .structure import SHUFFLES

FEW_DOCUMENTS = 2000
"""In more, the counts of words name themes well enough."""
_ROWS = 6, 400
_WORDS_IN_A_ROW = 20
_DEALS = 6


@dataclass(frozen=True)
class Meanings:
    model: LanguageModel
    words: list[str]
    """All content words in alphabetical order, as the model has also read those with no column."""
    counts: sp.csr_matrix
    vectors: np.ndarray | None
    """The model's own, of each document, if they are few."""

    def aptness(
        self, rows: np.ndarray | slice
    ) -> Callable[[np.ndarray, list[str]], np.ndarray] | None:
        """See `words.group_names.Aptness`; the masks are over `rows`."""
        if self.vectors is None:
            return None
        centred = self.vectors[rows] - self.vectors[rows].mean(axis=0)

        def weights(members: np.ndarray, words: list[str]) -> np.ndarray:
            direction = unit_rows(centred[members].sum(axis=0, keepdims=True))[0]
            return np.maximum(self.model.vectors(words) @ direction, 0.02) ** 2

        return weights

    @one_blas_thread()
    def structure(self, rows: np.ndarray, progress: Progress) -> float:
        """In standard deviations above corpora of the same words, shuffled.

        Each document's words are dealt into halves. Where there are subjects, documents that are
        close in meaning by one half are close by the other too. The vectors of whole texts can't
        be tested, as their columns are correlated even for nonsense.
        """
        random, counts = np.random.default_rng(0), self.counts
        rows = random.permutation(rows[counts.getnnz(axis=1)[rows] > 1])[: _ROWS[1]]
        if len(rows) < _ROWS[0]:
            return 0.0
        held = [random.permutation(counts[row].indices)[:_WORDS_IN_A_ROW] for row in rows]
        used, uses = np.unique(np.concatenate(held), return_inverse=True)
        vectors = self.model.vectors([self.words[at] for at in used], stage(progress, 0, 0.8))
        vectors = unit_rows(vectors - vectors[uses].mean(axis=0))
        owners = np.repeat(np.arange(len(rows)), list(map(len, held)))
        by_chance = []
        for done in range(SHUFFLES):
            progress(0.8 + 0.2 * done / SHUFFLES)
            by_chance.append(_agreement(owners, random.permutation(uses), vectors, random))
        excess = _agreement(owners, uses, vectors, random) - np.mean(by_chance)
        return float(excess / max(np.std(by_chance, ddof=1), 1e-9))


def _agreement(
    owners: np.ndarray, uses: np.ndarray, vectors: np.ndarray, random: np.random.Generator
) -> float:
    """The covariance, over pairs of documents, of their similarities by either half."""
    # Each word once: in both halves, it would agree with itself.
    owners, uses = np.unique([owners, uses], axis=1)
    shape, pairs, total = (owners[-1] + 1, len(vectors)), np.triu_indices(owners[-1] + 1, 1), 0.0
    for _deal in range(_DEALS):
        dealt, similarities = uses[np.lexsort((random.random(len(uses)), owners))], []
        for half in slice(0, None, 2), slice(1, None, 2):
            ones = np.ones(len(dealt[half]), np.float32)
            means = unit_rows(sp.csr_matrix((ones, (owners[half], dealt[half])), shape) @ vectors)
            means -= means.mean(axis=0)
            similarities.append((means @ means.T)[pairs])
        total += np.cov(*similarities)[0, 1]
    return total
