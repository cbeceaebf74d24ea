"""The rows summed by document and by group."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

CATEGORY, PRESENCE, USES, SCORE = "category", "presence", "uses", "score"
"""A row has one series, any number of them, each so many times, or a number."""


def sum_by(keys: np.ndarray, count: int, values: np.ndarray) -> np.ndarray:
    rows = np.arange(len(keys))
    return sp.csc_matrix((np.ones(len(keys)), (keys, rows)), (count, len(keys))) @ values


@dataclass
class Tally:
    """A piece is what one unit has in one group. Units, such as documents, are independent."""

    kind: str
    values: np.ndarray
    """Pieces by series."""
    sizes: np.ndarray
    """Each piece's rows, or for `USES` its characters."""
    groups: np.ndarray
    """From 0, with none empty."""
    units: np.ndarray

    def __post_init__(self) -> None:
        self.pieces = np.bincount(self.groups)
        self.counts = self.by_group(self.values)
        self.totals = self.by_group(self.sizes[:, None])
        self.overall = self.counts.sum(axis=0) / self.totals.sum()
        self.expected = self.totals * self.overall

    @classmethod
    def of(
        cls, kind: str, values: np.ndarray, sizes: np.ndarray, groups: np.ndarray, units: np.ndarray
    ) -> "Tally":
        """From arrays with an entry for each row."""
        count = groups.max() + 1
        keys, piece = np.unique(units.astype(np.int64) * count + groups, return_inverse=True)
        sums = (sum_by(piece, len(keys), each) for each in (values, sizes))
        return cls(kind, next(sums), next(sums), keys % count, keys // count)

    def by_group(self, values: np.ndarray) -> np.ndarray:
        return sum_by(self.groups, len(self.pieces), values)

    @cached_property
    def is_plain(self) -> bool:
        """Whether each row is a document of its own that counts once, as textbook tests assume."""
        alone = len(np.unique(self.units)) == self.sizes.sum()
        return bool(self.kind != USES and alone)

    def residuals(self, rates: np.ndarray) -> np.ndarray:
        return self.values - self.sizes[:, None] * rates
