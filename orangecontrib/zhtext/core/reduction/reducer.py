"""The fitted state of a reduction."""

from dataclasses import dataclass, field

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Matrix
from ..runtime.fitted import Texts
from .linear import Projection
from .out_of_sample import NeighbourMap
from .preparation import Encoding
from .solution import Solution


@dataclass(frozen=True)
class Reducer:
    """Gives the components of rows, and after them a 1 for each row that has no place."""

    encoding: Encoding
    projection: Projection | NeighbourMap
    variance: np.ndarray | None
    """Each component's share of the total, for the methods that have one."""
    solution: Solution | None = field(default=None, compare=False)
    """For the report of PCA or FA. A model of release 0.1 has none."""

    @property
    def can_fail(self) -> bool:
        return isinstance(self.projection, NeighbourMap)

    def __call__(self, texts: Texts, numbers: Matrix) -> np.ndarray:
        return self.flagged(self.projection.place(self.encoding.apply(numbers)), numbers)

    def flagged(self, coordinates: np.ndarray, matrix: Matrix) -> np.ndarray:
        unplaced = np.isnan(coordinates).any(axis=1)
        if self.can_fail and not sp.issparse(matrix):
            unplaced |= np.isnan(matrix).all(axis=1)
        return np.column_stack([np.where(unplaced[:, None], np.nan, coordinates), unplaced])
