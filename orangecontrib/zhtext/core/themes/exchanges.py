"""Merging two clusters and splitting a third, where that explains the documents better.

k-means and naive Bayes move one document at a time, so each stops at a partition near its start.
Which of several such partitions a run gives would be up to the seed.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..runtime.progress import Progress, stage
from ..runtime.threads import in_threads
from .kmeans import kmeans, members
from .naive_bayes import NaiveBayes, fits

_SAMPLED = 10_000
_PASSES, _SPLITS, _ROUNDS = 3, 7, 5
_LEAST_GAIN = 0.005
"""As a share of the fit. Smaller gains come and go with the sample."""


def after_exchanges(
    clusters: np.ndarray,
    rows: sp.csr_matrix,
    vectors: np.ndarray,
    random: np.random.Generator,
    progress: Progress,
) -> np.ndarray:
    """`vectors` are the rows on their principal axes. Exchanges are judged on a sample."""
    sample = random.permutation(len(clusters))[:_SAMPLED]
    if len(np.unique(clusters[sample])) <= max(clusters.max(), 2):
        return clusters
    bayes = NaiveBayes(rows[sample])
    units = normalize(vectors[sample])
    first = best = bayes.sharpen(clusters[sample], _ROUNDS)
    for done in range(_PASSES):
        # More rounds alone also raise the fit, so the clusters as they are get as many.
        unchanged, *offered = in_threads(
            partial(bayes.sharpen, rounds=_ROUNDS),
            [best.clusters, *_offers(best.clusters, units, random)],
            stage(progress, done / _PASSES, (done + 1) / _PASSES),
        )
        better = max(offered, key=lambda each: each.fit.mean(), default=unchanged)
        if better.fit.mean() <= unchanged.fit.mean() + _LEAST_GAIN * abs(unchanged.fit.mean()):
            break
        best = better
    if best is first:
        return clusters
    clusters = fits(rows, best.weights).argmax(axis=1)
    clusters[sample] = best.clusters
    return clusters


def _offers(
    clusters: np.ndarray, vectors: np.ndarray, random: np.random.Generator
) -> Iterator[np.ndarray]:
    """With the two most alike as one, and one of the most divided as two."""
    count = clusters.max() + 1
    sums = members(clusters, count) @ vectors
    products = sums @ sums.T
    lengths = np.sqrt(products.diagonal())
    first, second = np.triu_indices(count, 1)
    joined = np.sqrt(lengths[first] ** 2 + lengths[second] ** 2 + 2 * products[first, second])
    cheapest = np.argmin(lengths[first] + lengths[second] - joined)
    kept, freed = first[cheapest], second[cheapest]

    splits = []
    for cluster in np.setdiff1d(np.flatnonzero(np.bincount(clusters) > 1), [kept, freed]):
        own = np.flatnonzero(clusters == cluster)
        halves = kmeans(vectors[own], 2, 2, random)
        gain = np.linalg.norm(members(halves, 2) @ vectors[own], axis=1).sum() - lengths[cluster]
        splits.append((gain, own[halves == 1]))
    for _gain, half in sorted(splits, key=lambda split: -split[0])[:_SPLITS]:
        offer = np.where(clusters == freed, kept, clusters)
        offer[half] = freed
        yield offer
