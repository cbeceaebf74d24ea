"""Themes by latent Dirichlet allocation, in which each document is a mixture of them."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from ..runtime.errors import ZhTextError
from ..runtime.fitted import Texts
from ..runtime.i18n import _
from ..runtime.progress import Progress, stage
from ..runtime.workers import WORKERS
from ..terms.counting import numbered
from ..words.tokens import count_words
from .stability import Draw, Trial

SWEEPS, _TRIAL_SWEEPS = 500, 150
_SWEEPS_AT_ONCE = 10
_SHARE_ROUNDS = 25
_PROBED_WORDS = 50_000
_FEWEST_PROBED = 60
_BATCH_ROWS = 2000


@dataclass(frozen=True)
class LdaModel:
    """Reads the tokens. It needs no library, so a saved model outlasts the library's formats."""

    words: list[str]
    weights: np.ndarray
    """Words by themes; each theme's sum to 1."""
    prior: np.ndarray

    def __call__(self, texts: Texts, numbers: np.ndarray) -> np.ndarray:
        """Each row's largest theme or -1, then its share of every theme."""
        (cells,) = texts.values()
        result = np.full((numbers.shape[0], 1 + len(self.prior)), np.nan)
        result[:, 0] = -1
        if cells is not None and len(cells):
            counts = count_words(cells).in_columns(numbered(self.words))
            known = counts.getnnz(axis=1) > 0
            shares = _shares(counts, self.weights, self.prior)[known]
            result[known] = np.column_stack([shares.argmax(axis=1), shares])
        return result


class Lda:
    """The method, on one table."""

    trials = 3

    def __init__(self, words: list[str], counts: sp.csr_matrix, originals: np.ndarray) -> None:
        shared = np.flatnonzero(counts[originals].getnnz(axis=0) > 1)
        self._words = [words[column] for column in shared]
        self.originals = originals[counts[originals][:, shared].getnnz(axis=1) > 0]
        if not len(self.originals):
            raise ZhTextError(
                _(
                    "LDA needs words that several documents share. Keep the tokens column of "
                    "Chinese Tokenizer, or choose the other Method."
                )
            )
        self._counts = counts[self.originals][:, shared].sorted_indices()
        length = self._counts.sum() / len(self.originals)
        self.probed = max(int(_PROBED_WORDS / length), _FEWEST_PROBED)

    def try_count(
        self, count: int, draws: list[Draw], probe: np.ndarray, progress: Progress
    ) -> list[Trial]:
        return [
            self._trial(count, draw, probe, stage(progress, at / len(draws), (at + 1) / len(draws)))
            for at, draw in enumerate(draws)
        ]

    def _trial(self, count: int, draw: Draw, probe: np.ndarray, progress: Progress) -> Trial:
        learn, seed = draw
        learnt = WORKERS.run(
            _sample, self._counts[learn], count, _TRIAL_SWEEPS, seed, progress=progress
        )
        held_out = self._counts[np.setdiff1d(probe, learn)]
        themes = _shares(self._counts[probe], *learnt).argmax(axis=1)
        return Trial(themes, _perplexity(held_out, *learnt))

    def fit(self, count: int, seed: int, progress: Progress) -> LdaModel:
        learnt = WORKERS.run(_sample, self._counts, count, SWEEPS, seed, progress=progress)
        return LdaModel(self._words, *learnt)


def _sample(
    counts: sp.csr_matrix, count: int, sweeps: int, seed: int, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """The word weights and the prior, by tomotopy's collapsed Gibbs sampling."""
    import tomotopy

    model = tomotopy.LDAModel(k=count, seed=seed)
    for start, end in zip(counts.indptr, counts.indptr[1:], strict=False):
        words = np.repeat(counts.indices[start:end], counts.data[start:end].astype(int))
        model.add_doc(list(map(str, words.tolist())))
    for done in range(0, sweeps, _SWEEPS_AT_ONCE):
        progress(done / sweeps)
        model.train(
            _SWEEPS_AT_ONCE, workers=1
        )  # more workers would make the seed count for nothing
    weights = np.zeros((counts.shape[1], count))
    weights[list(map(int, model.used_vocabs))] = np.transpose(
        [model.get_topic_word_dist(theme) for theme in range(count)]
    )
    return weights, np.array(model.alpha, dtype=float)


def _shares(counts: sp.csr_matrix, weights: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Rows by themes, by expectation maximisation with the word weights held fixed."""
    shares = np.ones((counts.shape[0], len(prior)))
    for start in range(0, len(shares), _BATCH_ROWS):
        batch = counts[start : start + _BATCH_ROWS].astype(float).sorted_indices()
        own, uses, ratios = (
            shares[start : start + _BATCH_ROWS],
            weights[batch.indices],
            batch.copy(),
        )
        for _round in range(_SHARE_ROUNDS):
            chances = np.einsum("ij,ij->i", np.repeat(own, np.diff(batch.indptr), axis=0), uses)
            ratios.data = batch.data / np.maximum(chances, 1e-100)
            own[:] = own * (ratios @ weights) + prior
    return shares / shares.sum(axis=1, keepdims=True)


def _perplexity(counts: sp.csr_matrix, weights: np.ndarray, prior: np.ndarray) -> float:
    """Of half the words of documents that were left out, given the other half. Lower is better."""
    counts = counts @ sp.diags(weights.any(axis=1).astype(float))
    given = counts.copy()
    given.data = np.random.default_rng(0).binomial(counts.data.astype(int), 0.5).astype(float)
    asked = (counts - given).tocoo()
    if not asked.sum():
        return np.nan
    shares = _shares(given, weights, prior)
    chances = np.einsum("ij,ij->i", shares[asked.row], weights[asked.col])
    return float(np.exp(-np.average(np.log(chances), weights=asked.data)))
