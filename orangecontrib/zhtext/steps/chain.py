"""The Preprocessor that a widget sends, and how it learns of the steps before its own.

A table's history is read from its columns, so it passes through stock widgets with them. A derived
column knows its step and that step's source columns; a filter signs the columns that it keeps.
"""

from collections.abc import Iterable, Sequence

from Orange.data import Table, Variable
from Orange.preprocess import Preprocess, PreprocessorList

from .base import Step
from .derived import Derivation, DerivedColumn, making_many_columns

_KEPT_BY = "zhtext_kept_by"


def chain(upstream: Preprocess | None, step: Step, data: Table | None) -> Preprocess:
    """The recipe that ends in `step`, whose widget received `upstream` and `data`.

    It includes the steps that made the features of `data`, linked as `upstream` or not.
    """
    if isinstance(upstream, PreprocessorList):
        earlier = list(upstream.preprocessors)
    else:
        earlier = [] if upstream is None else [upstream]
    if data is not None:
        unlinked = [past for past in steps_behind(data.domain.attributes) if past not in earlier]
        # Before any stock preprocessor at the end, which has nothing to work on without them.
        place = max((i + 1 for i, past in enumerate(earlier) if isinstance(past, Step)), default=0)
        earlier[place:place] = unlinked
    return PreprocessorList([*earlier, step]) if earlier else step


def steps_behind(columns: Iterable[Variable]) -> list[Step]:
    """The steps that made or chose these columns, in order. Of several histories, the longest."""
    latest = {id(trace): trace for trace in map(_latest_trace, columns)}
    return max(map(_history, latest.values()), key=len, default=[])


@making_many_columns()
def signed(columns: Sequence[Variable], steps: Sequence[Step]) -> list[Variable]:
    """Copies, equal to `columns`, for which `steps_behind` gives `steps`."""
    history = tuple(steps)
    copies = []
    for column in columns:
        # What `make_proxy` does, in a third of its time.
        copy = object.__new__(type(column))
        copy.__dict__ = {**vars(column), "attributes": dict(column.attributes), _KEPT_BY: history}
        copies.append(copy)
    return copies


def _latest_trace(column: Variable | None) -> tuple[Step, ...] | Derivation:
    while column is not None:
        if history := getattr(column, _KEPT_BY, None):
            return history
        if isinstance(column.compute_value, DerivedColumn):
            return column.compute_value.compute_shared
        # Orange's own transformations, such as imputing, name the column that they read.
        column = getattr(column.compute_value, "variable", None)
    return ()


def _history(trace: tuple[Step, ...] | Derivation) -> list[Step]:
    if isinstance(trace, tuple):
        return list(trace)
    return [] if trace.step is None else [*steps_behind(trace.source.attributes), trace.step]
