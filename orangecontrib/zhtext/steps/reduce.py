"""Dimensionality reduction of any table."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
import scipy.sparse as sp
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table

from ..core.errors import ZhTextError
from ..core.i18n import _
from ..core.progress import Progress, no_progress
from ..core.reduction import METHODS
from ..core.reduction.encoding import Encoding, learn_encoding
from ..core.reduction.fitting import (
    MapFit,
    NeighbourMemo,
    checked_method,
    default_metric,
    fit,
)
from ..core.reduction.model import Features, LinearFit, Matrix, Options
from ..core.remarks import Remarks
from . import marks
from .base import Result, Step
from .chain import steps_behind
from .derived import Derivation, DerivedColumn, feature_matrix
from .loadings import Loadings
from .tables import rebuild, unused_names


@dataclass
class _MethodFirst:
    # As good a map as UMAP's, with no wait for a compiler after installing.
    method: str = "tsne"


@dataclass
class Reduce(Options, _MethodFirst, Step):
    """Replaces the features with `n_components` components. `Options` has the other settings."""

    def run(
        self, data: Table, progress: Progress = no_progress, memo: NeighbourMemo | None = None
    ) -> "Reduced":
        """Runs that share a `memo` share their neighbour search."""
        progress(0)
        options = Options(**{field.name: getattr(self, field.name) for field in fields(Options)})
        method = checked_method(self.method, options)
        if self in steps_behind(data.domain.attributes[:1]):
            raise ZhTextError(
                _("The data is already reduced in this way. Give the table from before that step.")
            )
        remarks = Remarks()
        encoding, features = _encode(data, self.standardize, remarks)
        fitted = fit(method, features, options, memo or NeighbourMemo(), progress)
        return Reduced.build(data, self, encoding, fitted, remarks + fitted.remarks)


def _encode(data: Table, standardize: bool | None, remarks: Remarks) -> tuple[Encoding, Features]:
    columns = data.domain.attributes
    if not columns:
        raise ZhTextError(
            _("There are no features to reduce. For texts, put TF-IDF Matrix before this widget.")
        )
    if len(data) < 2:
        raise ZhTextError(_("A reduction needs at least two rows. Add more rows."))
    categories = {
        position: len(column.values)
        for position, column in enumerate(columns)
        if isinstance(column, DiscreteVariable)
    }
    encoding = learn_encoding(data.X, categories, standardize, remarks)
    is_term = np.zeros(len(encoding.fill), dtype=bool)
    is_term[: len(columns) - len(categories)] = [
        marks.TERM in column.attributes
        for position, column in enumerate(columns)
        if position not in categories
    ]
    return encoding, Features(encoding.apply(data.X), is_term)


def model_input(data: Table) -> tuple[Matrix, str]:
    """The numbers and the metric that the methods see by default."""
    features = _encode(data, None, Remarks())[1]
    return features.matrix, default_metric(features)


class Placing(Derivation):
    """Gives the components of new rows, and after them a 1 for each row that has no place."""

    def __init__(
        self, step: Reduce, source: Domain, encoding: Encoding, fitted: LinearFit | MapFit
    ) -> None:
        self.step, self.encoding, self.projection = replace(step), encoding, fitted.projection
        self.variance = fitted.variance if isinstance(fitted, LinearFit) else None
        self.can_fail = isinstance(fitted, MapFit)
        super().__init__(
            source, step.method, encoding.fill, encoding.scale, *self.projection.state()
        )

    def __call__(self, data: Table) -> np.ndarray:
        matrix = feature_matrix(data, self.source.attributes)
        return self.finish(self.projection.place(self.encoding.apply(matrix)), matrix)

    def finish(self, coordinates: np.ndarray, matrix: Matrix) -> np.ndarray:
        unplaced = np.isnan(coordinates).any(axis=1)
        if self.can_fail and not sp.issparse(matrix):
            unplaced |= np.isnan(matrix).all(axis=1)
        return np.column_stack([np.where(unplaced[:, None], np.nan, coordinates), unplaced])


@dataclass
class Reduced(Result):
    placing: Placing
    fitted: LinearFit | MapFit

    @classmethod
    def build(
        cls,
        data: Table,
        step: Reduce,
        encoding: Encoding,
        fitted: LinearFit | MapFit,
        remarks: Remarks,
    ) -> "Reduced":
        placing = Placing(step, data.domain, encoding, fitted)
        values = placing.finish(fitted.coordinates, data.X)
        count = fitted.coordinates.shape[1]
        stale = [column for column in data.domain.metas if marks.UNPLACED in column.attributes]
        kept = [column for column in data.domain.metas if column not in stale]
        prefix = METHODS[step.method].prefix
        *names, flag_name = unused_names(
            [*(f"{prefix}{number + 1}" for number in range(count)), "unplaced"],
            [*data.domain.class_vars, *kept],
        )
        components = [
            ContinuousVariable(name, compute_value=DerivedColumn(placing, index))
            for index, name in enumerate(names)
        ]
        for component in components:
            component.attributes[marks.METHOD] = step.method
        flags = []
        if placing.can_fail:
            flag = DiscreteVariable(flag_name, ("no", "yes"), DerivedColumn(placing, count))
            flag.attributes[marks.UNPLACED] = True
            flags.append((flag, values[:, count]))
        if unplaced := int(values[:, count].sum()):
            remarks.notes.append(
                _(
                    "Rows with no place, as they are empty or share no term with another: {}. "
                    "They stay in the output, flagged in the column “{}”."
                ).format(unplaced, flag_name)
            )
        table = rebuild(
            data, components, values[:, :count].copy(), add_metas=flags, drop_metas=stale
        )
        return cls(table, remarks, placing, fitted)

    @cached_property
    def loadings(self) -> Loadings | None:
        """What each component is made of. Neighbour methods have no such thing."""
        if not isinstance(self.fitted, LinearFit):
            return None
        names = [component.name for component in self.table.domain.attributes]
        return Loadings.of(self.placing.source, self.placing.encoding, self.fitted, names)
