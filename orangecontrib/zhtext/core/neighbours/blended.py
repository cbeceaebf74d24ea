"""Neighbours by topic for embeddings: each row is first blended with its nearest.

That takes out what is peculiar to one text, and leaves what its subject's texts share.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays.matrices import Matrix, unit_rows
from ..arrays.spectrum import leading_eigenpairs
from ..runtime.progress import Progress, no_progress, stage
from .graph import Graph
from .latent import BLENDED_NEIGHBOURS, OWN_WEIGHT
from .search import Search, euclidean_search, without_self

DIMENSIONS = 128
"""More make the searches slower, and the maps no better."""
EXACT_ROWS = 12_000


@dataclass(eq=False)
class BlendedSearch:
    """Euclidean distance between the blends of dense unit rows."""

    mean: np.ndarray
    axes: np.ndarray
    projected: np.ndarray
    """The rows on the axes, before blending."""
    by_rows: Search
    centre: np.ndarray
    by_blends: Search

    @classmethod
    def of(
        cls, rows: np.ndarray, count: int, approximate: bool, seed: int, progress: Progress
    ) -> tuple["BlendedSearch", np.ndarray]:
        """The search and the rows' vectors."""
        mean = rows.mean(axis=0).astype(np.float32)
        centred = rows.astype(np.float32) - mean
        axes = leading_eigenpairs(centred.T @ centred, min(DIMENSIONS, len(mean)))[1].copy()
        projected = unit_rows(centred @ axes)
        by_rows = euclidean_search(projected, BLENDED_NEIGHBOURS + 1, approximate, seed, EXACT_ROWS)
        nearest = by_rows.query(projected, BLENDED_NEIGHBOURS + 1, stage(progress, 0, 0.95))
        blends = _blends(projected, without_self(nearest), projected)
        centre = blends.mean(axis=0)
        vectors = unit_rows(blends - centre)
        by_blends = euclidean_search(vectors, count, approximate, seed, EXACT_ROWS)
        return cls(mean, axes, projected, by_rows, centre, by_blends), vectors

    @property
    def exact(self) -> bool:
        return self.by_rows.exact and self.by_blends.exact

    def query(self, rows: Matrix, count: int, progress: Progress = no_progress) -> Graph:
        # In double precision, so that rounding in the search doesn't vary with the batch.
        projected = unit_rows((rows.astype(float) - self.mean) @ self.axes)
        nearest = self.by_rows.query(projected, BLENDED_NEIGHBOURS)
        vectors = unit_rows(_blends(projected, nearest, self.projected) - self.centre)
        return self.by_blends.query(vectors, count, progress)


def _blends(rows: np.ndarray, nearest: Graph, known: np.ndarray) -> np.ndarray:
    cosines = np.maximum(1 - nearest.distances**2 / 2, 1e-6).astype(np.float32)
    weights = nearest.as_matrix(cosines / cosines.sum(axis=1, keepdims=True), len(known))
    return weights @ known + OWN_WEIGHT * rows
