"""The figures of PCA and factor analysis that a statistics course asks for."""

from dataclasses import dataclass, field, replace

import numpy as np
from Orange.data import Table

from ..core.reduction import METHODS, adequacy
from ..core.reduction.reducer import Reducer
from ..core.reduction.solution import Solution
from ..core.runtime.checks import check_choice
from ..core.runtime.progress import Progress, no_progress
from ..figures.scree import ScreeFigure
from ..tables.derived import derivation_of
from ..tables.history import records_on
from ..tables.loadings import encoded_columns
from .factor_cautions import of_data, of_solution, why_untested
from .reduction import Reduce

MOST_LISTED_COMPONENTS = 30


@dataclass(eq=False)
class FactorReport:
    """Arrays have a row for each of `features`, and a column for each of `components`.

    A figure that means nothing for the data is None, and `untested` says why.
    """

    solution: Solution
    step: Reduce
    features: np.ndarray
    term_kinds: list[str | None]
    components: list[str]
    has_categories: bool
    _chance: np.ndarray | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        solution = self.solution
        self.varies = solution.variances > 0
        self.variances = solution.variances[self.varies]
        self.is_standardised = bool(np.allclose(self.variances, 1))
        if not self.is_standardised:  # as statistics programs do, divided by n - 1
            self.variances = self.variances * solution.rows / (solution.rows - 1)
        self.correlation: np.ndarray | None = None
        self.eigenvalues: np.ndarray | None = None
        """Of the correlations, or of the covariances if the columns were not standardised."""
        if solution.covariance is not None:
            covariance = solution.covariance[np.ix_(self.varies, self.varies)]
            self.correlation = adequacy.correlations(covariance)
            scaled = self.correlation * np.sqrt(np.outer(self.variances, self.variances))
            self.eigenvalues = np.maximum(np.linalg.eigvalsh(scaled)[::-1], 0)[: solution.rows - 1]
        elif self.step.method == "pca":
            self.eigenvalues = self.sums_of_squares(self.unrotated)
        self.untested = why_untested(self)
        self.kmo: float | None = None
        self.kmo_by_feature: np.ndarray | None = None
        self.bartlett: adequacy.Sphericity | None = None
        if self.correlation is not None and not self.untested:
            self.kmo_by_feature = np.full(len(self.features), np.nan)
            self.kmo, self.kmo_by_feature[self.varies] = adequacy.kmo(self.correlation)
            self.bartlett = adequacy.bartlett(self.correlation, solution.rows)

    @property
    def unrotated(self) -> np.ndarray:
        return self.solution.extracted()

    @property
    def loadings(self) -> np.ndarray:
        """Correlations, after any rotation. After promax, the pattern: regression weights."""
        return self.solution.pattern()

    @property
    def structure(self) -> np.ndarray:
        return self.solution.structure()

    @property
    def factor_correlations(self) -> np.ndarray:
        return self.solution.factor_correlations()

    @property
    def communalities(self) -> np.ndarray:
        return self.solution.communalities()

    @property
    def rotation(self) -> str | None:
        """A single factor can't be rotated."""
        return self.step.rotation if len(self.components) > 1 else None

    @property
    def mean_eigenvalue(self) -> float | None:
        """The limit of the rule of 1, where that rule can be used."""
        if self.correlation is None or self.has_categories:
            return None
        return float(self.variances.mean())

    def sums_of_squares(self, loadings: np.ndarray) -> np.ndarray:
        """Each component's variance, in the unit of the eigenvalues."""
        return self.variances @ loadings[self.varies] ** 2

    def chance_eigenvalues(self, progress: Progress = no_progress) -> np.ndarray | None:
        """Parallel analysis: the 95th percentile of each eigenvalue in random tables."""
        if self._chance is None and self.mean_eigenvalue is not None:
            self._chance = adequacy.chance_eigenvalues(self.solution.rows, self.variances, progress)
        return self._chance

    def suggested_counts(self) -> tuple[int, int] | None:
        """How many components the rule of 1 keeps, and how many parallel analysis does."""
        values, mean, chance = self.eigenvalues, self.mean_eigenvalue, self.chance_eigenvalues()
        if values is None or mean is None or chance is None:
            return None
        return adequacy.leading_count(values, mean), adequacy.leading_count(values, chance)

    def cautions(self) -> list[str]:
        """Reasons to doubt the figures that are given."""
        return of_data(self) + of_solution(self)

    def figure(self) -> ScreeFigure | None:
        if self.eigenvalues is None:
            return None
        chance, shown = self.chance_eigenvalues(), slice(MOST_LISTED_COMPONENTS)
        return ScreeFigure(
            self.eigenvalues[shown], None if chance is None else chance[shown], self.mean_eigenvalue
        )


def factor_report(
    data: Table,
    method: str = "pca",
    n_components: int = Reduce.n_components,
    rotation: str | None = None,
    standardize: bool = True,
    kaiser: bool = Reduce.kaiser,
) -> FactorReport:
    """Of "pca" or "fa". As in SPSS, the correlations are analysed unless `standardize` is False."""
    check_choice("method", method, [key for key in METHODS if "rotation" in METHODS[key].settings])
    report = report_of(Reduce(method, n_components, standardize, rotation, kaiser=kaiser)(data))
    assert report is not None
    return report


def report_of(reduced: Table) -> FactorReport | None:
    """Of the PCA or FA that made the table's features, for the rows that it was fitted on."""
    columns = reduced.domain.attributes
    derivation = derivation_of(columns[0]) if columns else None
    if derivation is None or not isinstance(derivation.fitted, Reducer):
        return None
    encoding, solution = derivation.fitted.encoding, derivation.fitted.solution
    if solution is None:
        return None
    record = [each for each in records_on(columns[:1]) if each.step == Reduce.__name__][-1]
    step = record.unfitted()
    assert isinstance(step, Reduce)
    names = {
        column.compute_value.index: column.name
        for column in columns
        if getattr(derivation_of(column), "digest", None) == derivation.digest
    }
    count = len(solution.lengths)
    if step.method == "pca" and not step.rotation:
        # Only here are the components before a cut the same as a smaller solution.
        count = max(names) + 1
        solution = replace(
            solution, axes=solution.axes[:, :count], lengths=solution.lengths[:count]
        )
    prefix = METHODS[step.method].prefix
    components = [names.get(index, f"{prefix}{index + 1}") for index in range(count)]
    features, kinds = encoded_columns(derivation.features, encoding)
    return FactorReport(solution, step, features, kinds, components, bool(encoding.categories))
