"""What goes into a reduction and what comes out."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp

from ..remarks import Remarks

Matrix: TypeAlias = Any
"""A numpy array or a CSR matrix."""


@dataclass(frozen=True)
class Features:
    """Numbers with none missing."""

    matrix: Matrix
    is_term: np.ndarray
    """For each column, whether it weighs a term."""

    @property
    def is_text(self) -> bool:
        return bool(self.is_term.any())


@dataclass
class Options:
    """A method reads the options that its row in `METHODS` lists, and ignores the others."""

    n_components: int = 2
    standardize: bool | None = None
    """None does it for an ordinary table whose columns differ widely in scale."""

    rotation: str | None = None
    limit_communality: bool = True
    metric: str | None = None
    """None is cosine for sparse tables and term matrices, and Euclidean for the rest."""

    n_neighbors: int = 15
    perplexity: float = 15
    min_dist: float = 0.05
    by_topic: bool = True
    approximate: bool = True
    """Allows the shortcuts for large data: in the spectrum, the search and Isomap's paths."""

    seed: int = 0
    up_to_rank: bool = False
    """Makes `n_components` an upper limit, so that finding fewer needs no note."""


@dataclass(frozen=True)
class Projection:
    """Places rows by a linear map. The centring is in `offset`, so sparse rows stay sparse."""

    weights: np.ndarray
    offset: np.ndarray

    def place(self, matrix: Matrix) -> np.ndarray:
        return matrix @ self.weights - self.offset

    def state(self) -> tuple[np.ndarray, ...]:
        return self.weights, self.offset


@dataclass
class LinearFit:
    projection: Projection
    coordinates: np.ndarray
    loadings: np.ndarray
    """Columns by components."""

    variance: np.ndarray | None = None
    """Each component's share of the total variance."""

    column_figures: dict[str, np.ndarray] = field(default_factory=dict)
    remarks: Remarks = field(default_factory=Remarks)


@dataclass(frozen=True)
class Graph:
    """Each row's nearest others, nearest first. An infinite distance pads a short list."""

    indices: np.ndarray
    distances: np.ndarray

    def nearest(self, count: int) -> "Graph":
        return Graph(self.indices[:, :count], self.distances[:, :count])

    def as_matrix(self, values: np.ndarray, columns: int | None = None) -> sp.csr_matrix:
        """`values`, one for each neighbour, in that neighbour's column. Square by default."""
        real = np.isfinite(self.distances)
        starts = np.concatenate([[0], np.cumsum(real.sum(axis=1))])
        shape = (len(real), columns or len(real))
        return sp.csr_matrix((values[real], self.indices[real], starts), shape=shape)
