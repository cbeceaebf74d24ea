"""Turning a table's features into plain numbers: missing values, categories and scale."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Matrix, as_array, column_means, column_variances
from ..runtime.i18n import _
from ..runtime.remarks import Remarks
from .options import IF_UNEVEN

# Beyond this ratio of ranges, the columns with the large unit would decide the result alone.
WIDELY_DIFFERENT = 10


@dataclass(frozen=True)
class Encoding:
    categories: dict[int, int]
    """The position of each categorical column, with its number of values."""

    fill: np.ndarray
    """What stands for a missing value in each encoded column: the mean, or a category's share."""

    scale: np.ndarray | None

    def apply(self, matrix: Matrix) -> Matrix:
        filled = _filled(_one_hot(matrix, self.categories), self.fill)
        if self.scale is None:
            return filled
        return filled @ sp.diags(self.scale) if sp.issparse(filled) else filled * self.scale

    def origins(self) -> list[tuple[int, int | None]]:
        """For each encoded column, the position of its source and the category that it marks."""
        width = len(self.fill) - sum(self.categories.values()) + len(self.categories)
        numeric = [(i, None) for i in range(width) if i not in self.categories]
        return [*numeric, *((i, v) for i, n in self.categories.items() for v in range(n))]


def learn_encoding(
    matrix: Matrix, categories: dict[int, int], standardize: bool | str | None, remarks: Remarks
) -> Encoding:
    encoded = _one_hot(matrix, categories)
    rows, columns = encoded.shape
    if categories:
        remarks.notes.append(
            _("Categorical columns, each turned into a 0/1 column for every value: {}.").format(
                len(categories)
            )
        )
    fill = np.zeros(columns)
    known = _filled(encoded, fill)
    if known is not encoded:
        gaps = column_means(encoded != encoded) * rows
        fill = column_means(known) * rows / np.maximum(rows - gaps, 1)
        remarks.notes.append(_("Missing values are replaced by their column's mean."))
        known = _filled(encoded, fill)
    numeric = columns - sum(categories.values())
    if standardize in (None, IF_UNEVEN):
        standardize = not sp.issparse(known) and _differ_widely(known)
        if standardize:
            remarks.notes.append(_("Columns are standardised, as they differ widely in scale."))
    if not standardize:
        return Encoding(categories, fill, None)
    means = column_means(known)
    spreads = np.sqrt(column_variances(known, means))
    # Standardising a rare category would let its few rows dominate.
    spreads[numeric:] = 1
    spreads[spreads <= 1e-12 * np.abs(means)] = 1
    return Encoding(categories, fill, 1 / spreads)


def missing_cells(matrix: Matrix) -> int:
    return int(np.isnan(matrix.data if sp.issparse(matrix) else matrix).sum())


def _differ_widely(matrix: np.ndarray) -> bool:
    ranges = np.ptp(matrix, axis=0)
    ranges = ranges[ranges > 0]
    return len(ranges) > 1 and (
        ranges.max() > WIDELY_DIFFERENT * np.quantile(ranges, 0.25, method="lower")
    )


def _one_hot(matrix: Matrix, categories: dict[int, int]) -> Matrix:
    matrix = sp.csr_matrix(matrix, dtype=float) if sp.issparse(matrix) else matrix
    if not categories:
        return matrix
    blocks = [matrix[:, [i for i in range(matrix.shape[1]) if i not in categories]]]
    for position, count in categories.items():
        codes = as_array(matrix[:, [position]])
        blocks.append(np.where(np.isnan(codes), np.nan, codes == np.arange(count)))
    if sp.issparse(matrix):
        return sp.hstack([sp.csr_matrix(block) for block in blocks], "csr")
    return np.hstack(blocks)


def _filled(matrix: Matrix, fill: np.ndarray) -> Matrix:
    """`matrix` itself if nothing is missing."""
    missing = np.isnan(matrix.data if sp.issparse(matrix) else matrix)
    if not missing.any():
        return matrix
    if not sp.issparse(matrix):
        return np.where(missing, fill, matrix)
    values = np.where(missing, fill[matrix.indices], matrix.data)
    return sp.csr_matrix((values, matrix.indices, matrix.indptr), shape=matrix.shape)
