"""Dimensionality reduction of any table."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, Table
from scipy.sparse import issparse

from ..core.arrays.matrices import Features, Matrix
from ..core.neighbours.memo import LayoutMemo as LayoutMemo
from ..core.neighbours.memo import NeighbourMemo
from ..core.reduction import METHODS
from ..core.reduction.fitting import MapFit, checked_method, default_metric, fit
from ..core.reduction.linear import LinearFit
from ..core.reduction.options import ReductionOptions
from ..core.reduction.preparation import Encoding, learn_encoding, missing_cells
from ..core.reduction.reducer import Reducer
from ..core.reduction.rotation import is_normalised
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import option
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..figures.colouring import automatic_colour, colour_by
from ..figures.map_figure import MapFigure, first_two
from ..tables import marks
from ..tables.building import rebuild, unused_names
from ..tables.derived import Derivation, DerivedColumn
from ..tables.history import Lineage, has_been_through
from ..tables.loadings import Loadings
from ..tables.shown_names import shown_name
from ..tables.step import Result, Step


@dataclass
class _MethodFirst:
    # As good a map as UMAP's, with no wait for a compiler after installing.
    method: str = option(
        "tsne", _("Method"), choices={key: each.label for key, each in METHODS.items()}
    )


@dataclass
class Reduce(ReductionOptions, _MethodFirst, Step):
    """Replaces the features with `n_components` components. See `ReductionOptions`."""

    def run(
        self, data: Table, progress: Progress = no_progress, memo: NeighbourMemo | None = None
    ) -> "Reduced":
        """A `memo` keeps the neighbour search for later runs, and for other steps."""
        progress(0)
        options = ReductionOptions(
            **{field.name: getattr(self, field.name) for field in fields(ReductionOptions)}
        )
        method = checked_method(self.method, options)
        lineage = Lineage.of(self, data, data.domain.attributes)
        if has_been_through(self, data.domain.attributes[:1]):
            raise ZhTextError(
                _("The data is already reduced in this way. Give the table from before that step.")
            )
        remarks = Remarks()
        standardize = self.standardize
        if standardize is None and method.wants_correlations(options) and _is_ordinary(data):
            standardize = True
            remarks.notes.append(_("Columns are standardised, as is usual in factor analysis."))
        encoding, features = encode(data, standardize, remarks)
        fitted = fit(method, features, options, memo or NeighbourMemo(), progress)
        return Reduced.build(data, self, lineage, encoding, fitted, remarks + fitted.remarks)


def _is_ordinary(data: Table) -> bool:
    columns = data.domain.attributes
    return not (
        issparse(data.X) or any(marks.term_kind(c) or marks.is_embedding(c) for c in columns)
    )


def encode(
    data: Table, standardize: bool | str | None, remarks: Remarks
) -> tuple[Encoding, Features]:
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
    is_embedding = all(map(marks.is_embedding, columns))
    if is_embedding and standardize is not True:
        standardize = False
    encoding = learn_encoding(data.X, categories, standardize, remarks)
    is_term = np.zeros(len(encoding.fill), dtype=bool)
    is_term[: len(columns) - len(categories)] = [
        marks.TERM in column.attributes
        for position, column in enumerate(columns)
        if position not in categories
    ]
    return encoding, Features(encoding.apply(data.X), is_term, is_embedding)


def model_input(data: Table) -> tuple[Matrix, str]:
    """The numbers and the metric that the methods see by default."""
    features = encode(data, None, Remarks())[1]
    return features.matrix, default_metric(features)


@dataclass
class Reduced(Result):
    derivation: Derivation
    fitted: LinearFit | MapFit

    @classmethod
    def build(
        cls,
        data: Table,
        step: Reduce,
        lineage: Lineage,
        encoding: Encoding,
        fitted: LinearFit | MapFit,
        remarks: Remarks,
    ) -> "Reduced":
        variance = fitted.variance if isinstance(fitted, LinearFit) else None
        solution = fitted.solution if isinstance(fitted, LinearFit) else None
        solution = solution and replace(solution, missing=missing_cells(data.X))
        reducer = Reducer(encoding, fitted.projection, variance, solution)
        values = reducer.flagged(fitted.coordinates, data.X)
        count = fitted.coordinates.shape[1]
        unplaced = int(values[:, count].sum())
        has_terms = any(map(marks.term_kind, data.domain.attributes))
        lineage = lineage.completed(
            {"n_components": count, "standardize": encoding.scale is not None}
            | {"kaiser": is_normalised(step, len(encoding.fill))}
            | {"limit_communality": step.limit_communality and has_terms}
            | (fitted.resolved if isinstance(fitted, MapFit) else {}),
            METHODS[step.method].libraries,
            features=len(data.domain.attributes),
            unplaced=unplaced,
            variance=None if variance is None else variance.sum(),
        )
        derivation = lineage.derivation(reducer, features=data.domain.attributes)
        stale = [column for column in data.domain.metas if marks.UNPLACED in column.attributes]
        kept = [column for column in data.domain.metas if column not in stale]
        prefix = METHODS[step.method].prefix
        *names, flag_name = unused_names(
            [*(f"{prefix}{number + 1}" for number in range(count)), "unplaced"],
            [*data.domain.class_vars, *kept],
        )
        components = [
            ContinuousVariable(name, compute_value=DerivedColumn(derivation, index))
            for index, name in enumerate(names)
        ]
        for component in components:
            component.attributes[marks.METHOD] = step.method
        flags = []
        if reducer.can_fail:
            flag = DiscreteVariable(flag_name, ("no", "yes"), DerivedColumn(derivation, count))
            flag.attributes[marks.UNPLACED] = True
            flags.append((flag, values[:, count]))
        if unplaced:
            remarks.notes.append(
                _(
                    "Rows with no place, as they are empty or share no term with another: {}. "
                    "They stay in the output, flagged in the column “{}”."
                ).format(unplaced, shown_name(flag))
            )
        table = rebuild(
            data,
            components,
            values[:, :count].copy(),
            add_metas=flags,
            drop_metas=stale,
            lineage=lineage,
        )
        return cls(table, remarks, derivation, fitted)

    def figure(self) -> MapFigure:
        """The first two components, coloured by the target."""
        domain = self.table.domain
        colouring = colour_by(self.table, automatic_colour(domain))
        names = [component.name for component in domain.attributes[:2]]
        return MapFigure(first_two(self.table.X), colouring, axis_names=names)

    @cached_property
    def loadings(self) -> Loadings | None:
        """What each component is made of. Neighbour methods have no such thing."""
        if not isinstance(self.fitted, LinearFit):
            return None
        names = [component.name for component in self.table.domain.attributes]
        return Loadings.of(
            self.derivation.features, self.derivation.fitted.encoding, self.fitted, names
        )
