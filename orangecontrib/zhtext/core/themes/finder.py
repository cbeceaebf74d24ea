"""Finding themes with either method, with the evidence for their number and for each of them."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import scipy.sparse as sp

from ..runtime.progress import Progress, stage
from ..runtime.threads import one_blas_thread
from .profiles import Coherence, weighted
from .stability import LEARNT_SHARE, WEAK, Draw, Trial, agreement, stabilities

COUNTS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20)
"""Those that are tried when none is given."""
_ROWS_FOR_A_THEME = 3
_CLEAR, _NEARLY_AS_GOOD = 0.92, 0.75
_BY_CHANCE = 0.45
"""About the stability that is left when there are far too many themes."""


class Method(Protocol):
    trials: int
    probed: int
    """The most documents that the trials use."""
    originals: np.ndarray
    """The rows that it learns from. A draw's rows and `probe` are positions among them."""

    def try_count(
        self, count: int, draws: list[Draw], probe: np.ndarray, progress: Progress
    ) -> list[Trial]: ...

    def fit(self, count: int, seed: int, progress: Progress) -> Any:
        """A `Fitted` whose first column is each row's theme, or -1."""


@dataclass(frozen=True)
class Curve:
    """How good the themes are at each count. What can't be measured is missing."""

    counts: np.ndarray
    stability: np.ndarray
    coherence: np.ndarray
    perplexity: np.ndarray

    def proposed(self) -> int:
        """The count with the most to show for it: many themes, stable and coherent."""
        coherence = np.maximum(np.nan_to_num(self.coherence), 0.01)
        merit = (self.stability - _BY_CHANCE) * coherence * np.sqrt(self.counts)
        merit[self.stability < WEAK] = 0
        best = np.argmax(merit if merit.any() else self.stability)
        if merit.any() and self.stability[best] < _CLEAR:
            # On a flat curve chance picks the peak, and more themes say more than two halves do.
            best = np.flatnonzero(merit >= _NEARLY_AS_GOOD * merit[best])[-1]
        return int(self.counts[best])


class ThemeFinder:
    """Remembers its trials, so that another count costs only what is new."""

    def __init__(self, method: Method, counts: sp.csr_matrix, seed: int) -> None:
        """`counts` are those of the table's words."""
        self.method, self._seed = method, seed
        self._probe = np.random.default_rng(seed).permutation(len(method.originals))
        self._probe = self._probe[: method.probed]
        probed = counts[method.originals[self._probe]]
        self._coherence = Coherence(weighted(probed[:, probed.getnnz(axis=0) > 1]))
        self._trials: dict[int, list[Trial]] = {}
        self._models: dict[int, Any] = {}
        self._curve: Curve | None = None

    @one_blas_thread()
    def curve(self, progress: Progress) -> Curve:
        self._curve = self._curve or self._measure(progress)
        return self._curve

    def _measure(self, progress: Progress) -> Curve:
        rows = len(self._probe)
        most = max(2, min(rows // _ROWS_FOR_A_THEME, np.sqrt(1.5 * rows)))
        counts, scores = [count for count in COUNTS if count <= most], []
        for done, count in enumerate(counts):
            trials = self._tried(
                count, stage(progress, done / len(counts), (done + 1) / len(counts))
            )
            coherent = [self._coherence(trial.themes, count) for trial in trials[:3]]
            perplexity = np.mean([trial.perplexity for trial in trials])
            scores.append((agreement(trials, count), np.mean(coherent), perplexity))
        return Curve(np.array(counts), *np.array(scores).T)

    @one_blas_thread()
    def fit(self, count: int, progress: Progress) -> Any:
        if count not in self._models:
            self._tried(count, stage(progress, 0, 0.4))
            self._models = {count: self.method.fit(count, self._seed, stage(progress, 0.4, 1))}
        return self._models[count]

    def stabilities(self, themes: np.ndarray, merged_into: np.ndarray) -> np.ndarray:
        """Of the merged themes, from the table's `themes` as `fit` found them."""
        probed, count = themes[self.method.originals[self._probe]], len(merged_into)
        each = stabilities(probed, count, self._trials[count])
        sizes = np.bincount(probed + 1, minlength=count + 1)[1:] + 1e-9
        return np.bincount(merged_into, each * sizes) / np.bincount(merged_into, sizes)

    def _tried(self, count: int, progress: Progress) -> list[Trial]:
        if count not in self._trials:
            random, total = np.random.default_rng(self._seed), self.method.trials
            size = max(int(LEARNT_SHARE * len(self._probe)), count)
            draws = [
                Draw(random.permutation(self._probe)[:size], int(random.integers(2**31)))
                for _trial in range(total)
            ]
            self._trials[count] = self.method.try_count(count, draws, self._probe, progress)
        return self._trials[count]
