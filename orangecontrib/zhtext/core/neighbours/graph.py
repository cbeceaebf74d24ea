"""The result of a neighbour search."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp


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
