"""Where the tests of a factor analysis mean nothing, and when to doubt its figures."""

from typing import TYPE_CHECKING

import numpy as np

from ..core.reduction import adequacy
from ..core.reduction.solution import MOST_TESTED_COLUMNS
from ..core.runtime.i18n import _

if TYPE_CHECKING:
    from .factors import FactorReport

ENOUGH_ROWS, ENOUGH_ROWS_PER_COLUMN = 100, 5
_MOST_NAMED = 8


def why_untested(report: "FactorReport") -> str:
    rows, columns = report.solution.rows, len(report.variances)
    if report.correlation is None:
        reason = (
            _(
                "KMO, Bartlett's test and the rules for the number of factors mean nothing "
                "on {columns:,} terms, most of which are rare. To have them, keep a few dozen "
                "common terms with Feature Filter."
            )
            if any(report.term_kinds)
            else _(
                "KMO, Bartlett's test and the rules for the number of factors are given for "
                "up to {most} columns, and there are {columns:,}. Keep fewer."
            )
        )
        return reason.format(columns=len(report.features), most=MOST_TESTED_COLUMNS)
    if report.has_categories:
        return _(
            "KMO, Bartlett's test and the rules for the number of factors mean nothing with "
            "categorical columns. Leave those out with Select Columns, or make ratings "
            "numeric with Edit Domain."
        )
    if columns < 2:
        return _("KMO and Bartlett's test need at least two columns that vary.")
    if rows <= columns:
        return _(
            "KMO and Bartlett's test need more rows than columns, and there are {rows:,} rows "
            "for {columns:,} columns. Add rows, or keep fewer columns."
        ).format(rows=rows, columns=columns)
    if len(dependent := adequacy.dependent_columns(report.correlation)):
        return _(
            "KMO and Bartlett's test mean nothing, as the correlation matrix is singular (not "
            "positive definite). Leave out the copies or totals among: {}."
        ).format(_named(report.features[report.varies][dependent]))
    return ""


def of_data(report: "FactorReport") -> list[str]:
    rows, columns = report.solution.rows, len(report.variances)
    is_tested, said = not report.untested, []
    if is_tested and rows < max(ENOUGH_ROWS, ENOUGH_ROWS_PER_COLUMN * columns):
        said.append(
            _(
                "With {rows:,} rows for {columns:,} columns the figures are unsteady. "
                "Textbooks ask for 100 rows or more, and 5 for each column."
            ).format(rows=rows, columns=columns)
        )
    if report.correlation is not None and any(report.term_kinds):
        said.append(
            _(
                "Term weights are mostly zero and far from normal, so Bartlett's test and "
                "parallel analysis often find a pattern where there is none. Go by KMO."
            )
        )
    if report.solution.missing:
        said.append(
            _(
                "Missing values, replaced by their column's mean: {:,}. This weakens the "
                "correlations. SPSS drops those rows by default; Impute can do that first."
            ).format(report.solution.missing)
        )
    if not report.varies.all():
        said.append(
            _("Left out, as they never vary: {}.").format(_named(report.features[~report.varies]))
        )
    return said


def of_solution(report: "FactorReport") -> list[str]:
    columns, count, said = len(report.variances), len(report.components), []
    if report.step.method == "fa" and (columns - count) ** 2 < columns + count:
        said.append(
            _(
                "Too many factors for {} columns: other loadings would fit just as well. "
                "Lower Components, or use PCA."
            ).format(columns)
        )
    if report.step.method == "fa" and (whole := report.communalities > 0.995).any():
        said.append(
            _(
                "The factors leave no noise in these columns (a Heywood case), so read the "
                "solution with care: {}."
            ).format(_named(report.features[whole]))
        )
    return said


def _named(names: np.ndarray) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ("…" if len(names) > _MOST_NAMED else "")
