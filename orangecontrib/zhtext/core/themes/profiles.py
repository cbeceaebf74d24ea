"""What groups of documents are like: their leading columns, coherence and typical members."""

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..arrays.matrices import Matrix, as_array, column_means
from ..neighbours.neighbourhood import fingerprints
from .kmeans import members
from .space import distinct_rows

COHERENT_WORDS = 10


def profiles(matrix: Matrix, groups: np.ndarray, count: int) -> np.ndarray:
    """Groups by columns: how much more than the average row each group's rows have of each."""
    each = members(groups, count)
    sizes = each.getnnz(axis=1)[:, None]
    return (as_array(each @ matrix) - sizes * column_means(matrix)) / np.maximum(sizes, 1)


def weighted(counts: sp.csr_matrix) -> sp.csr_matrix:
    """Counts of words as unit rows, in which a word that is everywhere counts for little."""
    rarity = np.log((2 + counts.shape[0]) / (1 + counts.getnnz(axis=0)))
    rows = (counts.astype(float).log1p() @ sp.diags(rarity)).tocsr()
    return normalize(rows.sorted_indices()) if all(rows.shape) else rows


class Coherence:
    """How often each group's leading words share a document: their mean NPMI."""

    def __init__(self, rows: sp.csr_matrix) -> None:
        """`rows` are `weighted` words."""
        self._rows, self._held = rows, rows.astype(bool).astype(np.float32).T.tocsr()

    def __call__(self, groups: np.ndarray, count: int) -> float:
        words, rows = self._held.shape
        if words < 2:
            return np.nan
        each, most = profiles(self._rows, groups, count), min(COHERENT_WORDS, words)
        leading = np.argpartition(-each, most - 1, axis=1)[:, :most]
        scores = []
        for profile, best in zip(each, leading, strict=True):
            best = best[np.argsort(-profile[best], kind="stable")]
            held = self._held[best[: max(np.count_nonzero(profile[best] > 0), 2)]].toarray()
            together = (held @ held.T).astype(float) / rows
            alone = np.maximum(together.diagonal(), 1e-9)
            # Half a document is added, or one pair that never meets would outweigh all others.
            together = np.minimum(together + 0.5 / rows, 1 - 1e-6)
            npmi = np.log(together / np.outer(alone, alone)) / -np.log(together)
            scores.append(npmi[np.triu_indices(len(alone), 1)].clip(-1, 1).mean())
        return float(np.mean(scores))


def typical_first(matrix: Matrix, groups: np.ndarray, count: int) -> list[np.ndarray]:
    """Each group's rows, from the most typical on. Repeats come after all the different rows.

    A sparse matrix holds `weighted` words. In a dense one, typical rows are near the mean.
    """
    keys, repeats = fingerprints(matrix), np.ones(len(groups), dtype=bool)
    overall, ordered = column_means(matrix), []
    for group in range(count):
        rows = np.flatnonzero(groups == group)
        if len(rows):
            own = matrix[rows]
            distinct = distinct_rows(own)
            repeats[rows[distinct]] = False
            mean = column_means(own[distinct])
            if sp.issparse(matrix):
                distance = own @ (overall - mean)
            else:
                distance = np.linalg.norm(own - mean, axis=1)
            rows = rows[np.lexsort([keys[rows], distance.round(9), repeats[rows]])]
        ordered.append(rows)
    return ordered
