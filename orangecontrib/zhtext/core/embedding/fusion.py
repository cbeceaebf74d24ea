"""The fitted state of embedding columns: a model's vectors, alone or joined to the terms' axes.

The model knows what words mean beyond the corpus, and the terms know the corpus's own names and
jargon. Together they beat either.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Features, Matrix, unit_rows
from ..arrays.spectrum import leading_eigenpairs
from ..neighbours import latent
from ..neighbours.blended import BlendedSearch
from ..neighbours.neighbourhood import Space, fingerprints
from ..reduction.preparation import Encoding
from ..runtime.fitted import Texts
from ..runtime.progress import Progress, no_progress, stage
from ..runtime.threads import one_blas_thread
from ..tokenizing.markup import Stripper
from ..tokenizing.tokenization import joined, required
from ..tokenizing.tokenizer_options import TokenizerOptions
from .language_model import LanguageModel

TERMS_WEIGHT = 0.8
"""The length of the terms' part of a row, where the model's is 1."""
_TEXTS_AT_ONCE = 2000
_FIRST_AXES, _AXES = 40, 32
"""Of the terms by themselves, and once the model has helped."""
_DOUBT = 1
"""Added to a term's total weight, so that one which few documents have counts for less."""


@dataclass(frozen=True)
class Fusion:
    """It holds no training row."""

    encoding: Encoding
    space: Space
    axes: np.ndarray
    """Terms by axes."""
    terms_centre: np.ndarray
    model_centre: np.ndarray

    def __call__(self, vectors: np.ndarray, numbers: Matrix) -> np.ndarray:
        return self.of_rows(vectors, self.space.prepare(self.encoding.apply(numbers)))

    def of_rows(self, vectors: np.ndarray, rows: sp.csr_matrix) -> np.ndarray:
        parts = _centred(vectors, self.model_centre), _centred(rows @ self.axes, self.terms_centre)
        return unit_rows(np.hstack([parts[0], TERMS_WEIGHT * parts[1]]))


def _centred(rows: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """What all texts have in common would make them all look alike. An empty row stays empty."""
    return unit_rows(unit_rows(rows) - centre) * rows.any(axis=1, keepdims=True)


def _centre(rows: np.ndarray) -> np.ndarray:
    """Drawn a little towards zero, so that a corpus of one text doesn't vanish."""
    total = unit_rows(rows).sum(axis=0, dtype=float)
    return (total / (rows.any(axis=1).sum() + 1)).astype(np.float32)


@one_blas_thread()
def fit_fusion(
    encoding: Encoding, features: Features, vectors: np.ndarray, progress: Progress = no_progress
) -> Fusion:
    """Copies count once, and the order of the rows makes no difference."""
    keys = fingerprints(features.matrix) + fingerprints(vectors[:, :8])
    distinct = np.unique(keys, return_index=True)[1]
    matrix = sp.csr_matrix(features.matrix[distinct])
    space = Space(True, True, latent.rarity_weights(matrix, features.is_term))
    rows = space.prepare(matrix)
    vectors = vectors[distinct]

    def fusion_by(axes: np.ndarray) -> Fusion:
        axes = np.ascontiguousarray(axes, np.float32)
        return Fusion(encoding, space, axes, _centre(rows @ axes), _centre(vectors))

    first = fusion_by(latent.term_axes(rows, stage(progress, 0, 0.5))[:, :_FIRST_AXES])
    if len(distinct) < latent.FEWEST_DOCUMENTS:
        return first
    # Then each term goes where its documents are, now that the model has helped to place them.
    fused = first.of_rows(vectors, rows)
    places = BlendedSearch.of(fused, 1, True, 0, stage(progress, 0.5, 1))[1]
    places = unit_rows(places @ leading_eigenpairs(places.T @ places, _AXES)[1])
    return fusion_by(rows.T @ places / (abs(rows).sum(axis=0).A.T + _DOUBT))


@dataclass(frozen=True)
class Embedding:
    model: LanguageModel
    cleaning: TokenizerOptions
    """The model reads whole sentences, but not the markup and boilerplate that these remove."""
    fusion: Fusion | None

    def __call__(self, texts: Texts, numbers: Matrix) -> np.ndarray:
        return self.fused(self.model_vectors(texts), numbers)

    def model_vectors(self, texts: Texts, progress: Progress = no_progress) -> np.ndarray:
        strip, raw, cleaned = Stripper(self.cleaning).strip, joined(required(texts)), list[str]()
        for start in range(0, len(raw), _TEXTS_AT_ONCE):
            progress(0)
            cleaned += map(strip, raw[start : start + _TEXTS_AT_ONCE])
        return self.model.vectors(cleaned, progress)

    def fused(self, vectors: np.ndarray, numbers: Matrix) -> np.ndarray:
        if self.fusion is None:
            return vectors.astype(float)
        if not len(vectors):
            return np.empty((0, self.model.width + self.fusion.axes.shape[1]))
        return self.fusion(vectors, numbers).astype(float)
