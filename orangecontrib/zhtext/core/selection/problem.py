"""Columns and a target, in the form that scores and models take."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Matrix, as_array
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from .columns import Columns, imputed, statistics_of

QUANTILES = 5
MOST_CLASSES = 1000
MOST_CATEGORIES = 100
"""Of a column with more, such as user names, the rarer ones count as one."""


@dataclass
class Target:
    values: np.ndarray
    categorical: bool


@dataclass
class Problem:
    """Has no missing values. A nominal column is spread over one input for each category."""

    inputs: Matrix
    owners: np.ndarray
    """For each input, the column that it belongs to. Sorted, and with no column left out."""
    y: np.ndarray
    categorical: bool

    @property
    def width(self) -> int:
        return int(self.owners[-1]) + 1

    def rows(self, rows: np.ndarray) -> "Problem":
        return replace(self, inputs=self.inputs[rows], y=self.y[rows])

    def at(self, columns: np.ndarray) -> "Problem":
        """Only these columns, renumbered in increasing order."""
        inputs = np.flatnonzero(np.isin(self.owners, columns))
        owners = np.unique(self.owners[inputs], return_inverse=True)[1]
        return replace(self, inputs=self.inputs[:, inputs], owners=owners)

    def total(self, per_input: np.ndarray) -> np.ndarray:
        return np.bincount(self.owners, per_input)

    def classes(self) -> sp.csr_matrix:
        """An indicator for each class present. A numeric target is cut at its quantiles."""
        y = self.y
        if not self.categorical and len(np.unique(y)) > QUANTILES:
            y = np.searchsorted(np.quantile(y, np.arange(1, QUANTILES) / QUANTILES), y)
        return _indicators(y)

    def outputs(self) -> np.ndarray:
        """What a linear model is fitted to, scaled to a total variance of 1."""
        outputs = self.classes().toarray() if self.categorical else self.y[:, None]
        return outputs / np.sqrt(outputs.var(axis=0).sum() or 1)

    def standardised(self) -> "Problem":
        """So that no unit sways a model. Term weights, which are sparse, share one scale."""
        if not isinstance(self.inputs, np.ndarray):
            return self
        statistics = statistics_of(self.inputs)
        spread = np.sqrt(np.where(statistics.variance, statistics.variance, np.inf))
        return replace(self, inputs=(self.inputs - statistics.mean) / spread)


def pose(columns: Columns, target: Target) -> Problem:
    """Rows with no target are left out."""
    known = np.flatnonzero(~np.isnan(target.values))
    if not can_guide(target):
        raise ZhTextError(
            _(
                "The target needs at least three known values, not all the same, and at most {:,} "
                "classes. Choose another target, or switch off the selection by target."
            ).format(MOST_CLASSES)
        )
    if len(known) < len(target.values):
        columns = Columns(columns.matrix[known], columns.categories)
    inputs, owners = columns.matrix, np.arange(len(columns.categories))
    if columns.nominal.any():
        numeric, nominal = owners[~columns.nominal], owners[columns.nominal]
        spread = [_indicators(_pooled(columns.values(position))) for position in nominal]
        owners = np.append(numeric, np.repeat(nominal, [block.shape[1] for block in spread]))
        order = np.argsort(owners, kind="stable")
        joined = sp.hstack([sp.csr_matrix(inputs[:, numeric]), *spread], "csr")[:, order]
        inputs, owners = joined if sp.issparse(inputs) else as_array(joined), owners[order]
    return Problem(imputed(inputs), owners, target.values[known], target.categorical)


def can_guide(target: Target) -> bool:
    known = target.values[~np.isnan(target.values)]
    most = MOST_CLASSES if target.categorical else len(known)
    return len(known) >= 3 and 1 < len(np.unique(known)) <= most


def _pooled(codes: np.ndarray) -> np.ndarray:
    present, counts = np.unique(codes[~np.isnan(codes)], return_counts=True)
    rare = present[np.argsort(-counts, kind="stable")[MOST_CATEGORIES:]]
    return np.where(np.isin(codes, rare), -1, codes)


def _indicators(codes: np.ndarray) -> sp.csr_matrix:
    rows = np.flatnonzero(~np.isnan(codes))
    present, columns = np.unique(codes[rows], return_inverse=True)
    return sp.csr_matrix(
        (np.ones(len(rows)), (rows, columns)), shape=(len(codes), max(len(present), 1))
    )
