"""The documents from which themes are learnt, in an order that owes nothing to the table's."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..arrays.matrices import Features, Matrix
from ..neighbours import latent
from ..neighbours.blended import BlendedSearch
from ..neighbours.memo import NeighbourMemo
from ..neighbours.neighbourhood import (
    USUAL_NEIGHBOURS,
    Neighbourhood,
    SearchOptions,
    fingerprints,
    is_empty,
)
from ..runtime.errors import ZhTextError
from ..runtime.progress import Progress, no_progress

NEAR_COPY_OVERLAP = 0.8
"""Two texts are near copies if this share of the terms in either is in both."""
_NEAR_COPY_DISTANCE = 0.1
_PAIRS_AT_ONCE = 50_000
_FEW_ROWS = 3000


@dataclass(frozen=True)
class UnitRows:
    """Turns features into rows of length 1: the terms if there are any, else all, less `centre`."""

    is_term: np.ndarray
    centre: np.ndarray | None
    is_word: np.ndarray | None = None
    """Where given, a row needs one of these terms: a stray character says nothing of a subject."""
    zeros_are_empty: bool = False

    @classmethod
    def of(cls, features: Features, is_word: np.ndarray, distinct: np.ndarray) -> "UnitRows":
        if features.is_text or sp.issparse(features.matrix):
            has_word = _has_any(features.matrix[distinct], is_word)
            usual = 2 * has_word.sum() > len(distinct)
            return cls(features.is_term | (not features.is_text), None, is_word if usual else None)
        centre = features.matrix[distinct].mean(axis=0)
        return cls(features.is_term, centre, None, features.is_embedding)

    def __call__(self, matrix: Matrix) -> Matrix:
        if self.centre is not None:
            centred = np.asarray(matrix - self.centre)
            # A row with every value missing has been filled with the means, and says nothing.
            centred[np.isclose(centred, 0, atol=1e-12).all(axis=1)] = 0
            if self.zeros_are_empty:
                centred[is_empty(matrix)] = 0
            return normalize(centred)
        terms = sp.csr_matrix(matrix, dtype=np.float32)[:, np.flatnonzero(self.is_term)].maximum(0)
        if self.is_word is not None:
            terms.data *= np.repeat(_has_any(matrix, self.is_word), np.diff(terms.indptr))
            terms.eliminate_zeros()
        terms.sort_indices()
        return normalize(terms)


def _has_any(matrix: Matrix, columns: np.ndarray) -> np.ndarray:
    return abs(matrix) @ columns > 0


@dataclass
class ThemeSpace:
    """One of each set of copies and near copies, without the rows that are empty."""

    originals: np.ndarray
    """Their rows in the table."""
    unit_rows: UnitRows
    rows: Matrix
    vectors: np.ndarray
    """On their principal axes, the strongest first."""
    blended: bool

    def vectors_from(self, some: np.ndarray, seed: int) -> np.ndarray:
        """Those of some rows, had there been no others.

        Axes that were found in few rows hold much that is chance, and would make it look stable.
        In many rows they hardly change, and are not found again.
        """
        if len(self.originals) > _FEW_ROWS:
            return self.vectors[some]
        rows = self.rows[some]
        if self.blended and len(some) > latent.BLENDED_NEIGHBOURS:
            if not sp.issparse(rows):
                return _principal(BlendedSearch.of(rows, 1, True, seed, no_progress)[1])
            return _principal(
                latent.LatentSearch.of(rows, [len(some)], 1, True, seed, no_progress)[1]
            )
        return _principal(_leading_axes(rows, seed))


def distinct_rows(matrix: Matrix) -> np.ndarray:
    """The first of each set of equal rows, in the order of their fingerprints."""
    return np.unique(fingerprints(matrix), return_index=True)[1]


def theme_space(
    features: Features,
    is_word: np.ndarray,
    counts: sp.csr_matrix,
    seed: int,
    memo: NeighbourMemo,
    progress: Progress,
) -> ThemeSpace:
    """Near copies are known by their terms, and among embeddings by the `counts` of their words."""
    distinct = distinct_rows(features.matrix)
    unit_rows = UnitRows.of(features, is_word, distinct)
    rows = unit_rows(features.matrix[distinct])
    terms = counts[distinct] if features.is_embedding else rows
    found = _blended(features, len(distinct), seed, memo, progress)
    if found is None:
        kept = np.flatnonzero(~is_empty(rows))
        if _is_of_texts(features) and len(kept) < latent.FEWEST_DOCUMENTS:
            kept = kept[~_are_near_copies(terms[kept], *np.tril_indices(len(kept), -1))]
        vectors = _leading_axes(rows[kept], seed)
    else:
        graph = found.graph
        earlier = graph.indices < np.arange(len(found.linked))[:, None]
        row, place = np.nonzero(earlier & (graph.distances < _NEAR_COPY_DISTANCE))
        copies = _are_near_copies(terms[found.linked], row, graph.indices[row, place])
        own = ~(copies | is_empty(rows)[found.linked])
        kept, vectors = found.linked[own], found.vectors[own]
    vectors = _principal(vectors) if len(kept) else vectors
    return ThemeSpace(distinct[kept], unit_rows, rows[kept], vectors, found is not None)


def _is_of_texts(features: Features) -> bool:
    return features.is_text or features.is_embedding


def _principal(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors - vectors.mean(axis=0)
    return (vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1]).astype(np.float32)


def _blended(
    features: Features, distinct: int, seed: int, memo: NeighbourMemo, progress: Progress
) -> Neighbourhood | None:
    """The search that the maps make by default, where it blends texts with their neighbours."""
    if not _is_of_texts(features) or distinct < latent.FEWEST_DOCUMENTS:
        return None
    options = SearchOptions("cosine", USUAL_NEIGHBOURS, True, True, seed)
    try:
        return memo.find(features, options, progress)
    except ZhTextError:  # hardly any rows share a term
        return None


def _leading_axes(rows: Matrix, seed: int) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd

    if not rows.shape[0]:
        return np.empty((0, 1))
    left, values, _right = randomized_svd(
        rows, min(latent.DIMENSIONS, *rows.shape), random_state=seed
    )
    return left * values


def _are_near_copies(rows: sp.csr_matrix, row: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Whether each row nearly repeats one of the others that it is paired with."""
    held, sizes = rows.astype(bool), rows.getnnz(axis=1)
    alike = np.minimum(sizes[row], sizes[other]) >= NEAR_COPY_OVERLAP * np.maximum(
        sizes[row], sizes[other]
    )
    alike &= sizes[row] > 0
    row, other = row[alike], other[alike]
    repeats = np.zeros(rows.shape[0], dtype=bool)
    for start in range(0, len(row), _PAIRS_AT_ONCE):
        first, second = row[start : start + _PAIRS_AT_ONCE], other[start : start + _PAIRS_AT_ONCE]
        both = held[first].multiply(held[second]).getnnz(axis=1)
        repeats[first[both >= NEAR_COPY_OVERLAP * (sizes[first] + sizes[second] - both)]] = True
    # Where most texts are so alike, as forms are, that is how the corpus is written.
    return repeats & (2 * repeats.sum() <= len(repeats))
