"""A table's fitted steps, taken out of Orange."""

import numpy as np
from Orange.data import Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.fitted import Flow, Given, Stage
from ..core.runtime.i18n import _
from .derived import ChosenColumn, Derivation, DerivedColumn, derivation_of


def fitted_flow(table: Table, metas: bool = True) -> Flow:
    """A function from columns of strings to this table's features and derived `metas`."""
    stages: list[Stage] = []
    positions: dict[Derivation, int] = {}

    def locate(column: Variable) -> tuple[int, int]:
        column = _origin(column)
        if column.compute_value is None:
            given = Given(column.values if column.is_discrete else None)
            stages.append(Stage(given, {column.name: None}, located(())))
            return len(stages) - 1, 0
        derivation = column.compute_value.compute_shared
        if derivation not in positions:
            texts = {
                text.name: None if _origin(text).compute_value is None else locate(text)
                for text in derivation.texts
            }
            stages.append(Stage(derivation.fitted, texts, located(derivation.features)))
            positions[derivation] = len(stages) - 1
        return positions[derivation], column.compute_value.index

    def located(columns: tuple[Variable, ...]) -> np.ndarray:
        return np.array(list(map(locate, columns)), dtype=int).reshape(-1, 2)

    features = located(table.domain.attributes)
    derived = [meta for meta in table.domain.metas if metas and derivation_of(meta)]
    return Flow(stages, features, {meta.name: locate(meta) for meta in derived})


def _origin(column: Variable) -> Variable:
    while isinstance(column.compute_value, ChosenColumn):
        column = column.compute_value.variable
    if not (column.compute_value is None or isinstance(column.compute_value, DerivedColumn)):
        raise ZhTextError(
            _("“{}” is computed by another widget, and so only within Orange.").format(column.name)
        )
    return column
