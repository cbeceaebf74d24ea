"""How much of the variance each component explains, and the data reduced at a cut."""

from dataclasses import dataclass

import numpy as np
from Orange.data import ContinuousVariable, Table

from ..core.reduction import METHODS
from ..core.reduction.options import MOST_COMPONENTS
from ..core.reduction.reducer import Reducer
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import option
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..figures.curves import CurvesFigure
from ..tables import marks
from ..tables.building import listing
from ..tables.derived import derivation_of
from ..tables.step import Result, table_for_script
from .first_components import FirstComponents
from .reduction import Reduce

# Up to so many rows or columns, the whole curve takes about a second.
WHOLE_CURVE_SIDE = 1500
USUAL_COMPONENTS = 200
USUAL_FACTORS = 10


@dataclass
class CurveOptions:
    method: str = option(
        "pca",
        _("Method"),
        choices={key: each.label for key, each in METHODS.items() if each.explains_variance},
    )
    n_components: int = option(
        0, _("Components to compute"), bounds=(0, MOST_COMPONENTS), zero=_("Automatic")
    )
    """0 is as many as are quick to find."""


@dataclass
class Curve(Result):
    method: str
    shares: np.ndarray
    reduced: Table
    """With every component of the curve."""

    def figure(self, cut: int | None = None) -> CurvesFigure:
        return CurvesFigure(
            _("Variance explained by the components of {}").format(METHODS[self.method].label),
            _("Components"),
            np.arange(1, len(self.shares) + 1),
            {_("Cumulative"): np.cumsum(self.shares), _("Each component"): self.shares},
            cut,
            are_shares=True,
        )

    def cut(self, count: int) -> "Cut":
        count = min(count, len(self.shares))
        table = FirstComponents(count)(self.reduced)
        return Cut(table, self.remarks + Remarks(), self, count)

    def cut_at(self, target: float) -> "Cut":
        """With the fewest components that explain the share `target`."""
        count = int(np.searchsorted(np.cumsum(self.shares), target - 1e-9)) + 1
        cut = self.cut(count)
        if cut.count < count:
            cut.remarks.warnings.append(
                _(
                    "{target:.1%} is out of reach: all {count} components explain {share:.1%}. "
                    "Compute more components, or lower the target."
                ).format(target=target, count=cut.count, share=self.shares.sum())
            )
        return cut


@dataclass
class Cut(Result):
    curve: Curve
    count: int

    def figure(self) -> CurvesFigure:
        return self.curve.figure(self.count)


def explained_variance(
    data: Table,
    method: str = CurveOptions.method,
    n_components: int | None = None,
    standardize: bool | None = None,
) -> Table:
    """Columns `component`, `variance` and `cumulative`, as shares of the total variance.

    `data` is a matrix, or the result of `Reduce`, whose own curve is then given.
    """
    return table_for_script(variance_curve(data, method, n_components, standardize))


def reduction_behind(data: Table) -> str | None:
    """The method's key, if every feature is a component of one reduction."""
    columns = data.domain.attributes
    if columns and all(marks.METHOD in column.attributes for column in columns):
        return columns[0].attributes[marks.METHOD]
    return None


def variance_curve(
    data: Table,
    method: str = CurveOptions.method,
    n_components: int | None = None,
    standardize: bool | None = None,
    progress: Progress = no_progress,
) -> Curve:
    """By one decomposition. With `n_components` None, as many as are quick to find."""
    earlier = reduction_behind(data)
    key = earlier or method
    if key in METHODS and not METHODS[key].explains_variance:
        raise ZhTextError(
            _("{} has no explained variance. Use PCA, SVD or FA to see it.").format(
                METHODS[key].label
            )
        )
    remarks = Remarks()
    if earlier is None:
        count = n_components or _usual_count(data, key)
        result = Reduce(key, count, standardize, up_to_rank=not n_components).run(data, progress)
        data, remarks = result.table, result.remarks
    shares = np.array([_share(component) for component in data.domain.attributes])
    figures = {
        "component": np.arange(1, len(shares) + 1),
        "variance": shares,
        "cumulative": np.minimum(np.cumsum(shares), 1),
    }
    return Curve(listing("explained variance", {}, figures), remarks, key, shares, data)


def _usual_count(data: Table, method: str) -> int:
    if method == "fa":
        # More factors than half the columns cannot be told apart from noise.
        return min(USUAL_FACTORS, max(data.X.shape[1] // 2, 1))
    return WHOLE_CURVE_SIDE if min(data.X.shape) <= WHOLE_CURVE_SIDE else USUAL_COMPONENTS


def _share(component: ContinuousVariable) -> float:
    reducer = getattr(derivation_of(component), "fitted", None)
    if isinstance(reducer, Reducer) and reducer.variance is not None:
        return reducer.variance[component.compute_value.index]
    raise ZhTextError(
        _(
            "These components were saved or changed, so the variance that they explain is "
            "unknown. Link the matrix, or Dimensionality Reduction, directly."
        )
    )
