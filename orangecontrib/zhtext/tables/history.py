"""The record of the steps behind a table.

The table's attributes hold the records of all that its rows went through. A column that a step made
or chose holds the records behind it, which follow it where a stock widget joins two branches.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from Orange.data import Table, Variable

from ..saved import kind_of
from . import marks
from .derived import ChosenColumn, Derivation, DerivedColumn, making_many_columns
from .records import Record, options_of
from .shown_names import own_marks
from .step import Step

_RECORD = "zhtext-step-"
_GIVEN_COLUMNS = "zhtext-given-columns"
"""The names of the columns that the table had before any step learnt from it."""


@dataclass(frozen=True)
class Lineage:
    """A step's own record, last, after those of the steps behind the columns that it read."""

    records: tuple[Record, ...]

    @classmethod
    def of(
        cls, step: Step, data: Table, reads: Sequence[Variable], by_target: bool = False
    ) -> "Lineage":
        earlier = records_behind(data, reads)
        own = Record.of(
            kind_of(step),
            options_of(step),
            after=_latest(earlier),
            rows=len(data),
            learns=step.learns,
            by_target=by_target,
        )
        return cls((*earlier, own))

    def completed(
        self, resolved: Mapping[str, Any], libraries: Sequence[str] = (), **found: Any
    ) -> "Lineage":
        """See `Record.completed`. It comes before any column is made."""
        *earlier, own = self.records
        return Lineage((*earlier, own.completed(resolved, libraries, **found)))

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(record.text for record in self.records)

    def derivation(
        self, fitted: Any, texts: Sequence[Variable] = (), features: Sequence[Variable] = ()
    ) -> Derivation:
        return Derivation(fitted, tuple(texts), tuple(features), self.texts)

    @making_many_columns()
    def chosen(self, columns: Sequence[Variable]) -> list[Variable]:
        """Copies, equal to `columns`, that know of this step."""
        history, derivations = self.texts, {}
        copies = []
        for column in columns:
            source = column.compute_value
            if isinstance(source, DerivedColumn):
                if (key := id(source.compute_shared)) not in derivations:
                    derivations[key] = replace(source.compute_shared, history=history)
                copies.append(column.copy(DerivedColumn(derivations[key], source.index)))
            else:
                copies.append(column.copy(ChosenColumn(column, history)))
        return copies

    def write(self, table: Table, data: Table) -> None:
        """Put the records on `table`, which the step has made of `data`."""
        for record in self.records:
            note(table, record)
        if self.records[-1].learns and _GIVEN_COLUMNS not in table.attributes:
            given = [column.name for column in (*data.domain.variables, *data.domain.metas)]
            table.attributes[_GIVEN_COLUMNS] = json.dumps(given)


def has_been_through(step: Step, columns: Iterable[Variable]) -> bool:
    own = kind_of(step), options_of(step)
    return any((record.step, record.options) == own for record in records_on(columns))


def forget_learning(table: Table) -> None:
    """For a table whose features are about to be made anew."""
    for record in filter(lambda record: record.learns, _noted(table)):
        del table.attributes[_RECORD + record.key]


def note(table: Table, record: Record) -> None:
    table.attributes[_RECORD + record.key] = record.text


def record_summary(
    table: Table,
    data: Table,
    step: Any,
    resolved: Mapping[str, Any],
    libraries: Sequence[str] = (),
    **found: Any,
) -> None:
    """For a `table` that sums up `data`, as keywords do. `step` is a dataclass of options."""
    earlier = history(data)
    facts = {"after": _latest(earlier), "rows": len(data), "is_summary": True}
    own = Record.of(type(step).__name__, options_of(step), **facts)
    for record in *earlier, own.completed(resolved, libraries, **found):
        note(table, record)
    table.attributes[marks.OWN_COLUMNS] = json.dumps(own_marks(data))


def history(table: Table) -> list[Record]:
    """Every step behind the table, on every branch, each after those whose results it used."""
    columns = (*table.domain.metas, *table.domain.variables)
    return list(dict.fromkeys([*_noted(table), *records_on(columns)]))


def records_on(columns: Iterable[Variable]) -> list[Record]:
    """The records that the columns carry."""
    return _traced(columns)[0]


def records_behind(data: Table, columns: Sequence[Variable]) -> list[Record]:
    """The steps that made or chose these columns of `data`, those of other widgets included."""
    records, unexplained = _traced(columns)
    if unexplained and _GIVEN_COLUMNS in data.attributes:
        given = set(json.loads(data.attributes[_GIVEN_COLUMNS]))
        if foreign := [column for column in unexplained if column.name not in given]:
            # What another widget read is unknown, so it may be all that came before.
            noted = _noted(data)
            other = Record.of(_maker(foreign[0]), None, after=_latest(noted), learns=True)
            records = list(dict.fromkeys([*noted, *records, other]))
    return records


def ancestors(record: Record, records: Sequence[Record]) -> list[Record]:
    keys = set(record.after)
    for other in reversed(records):
        if other.key in keys:
            keys.update(other.after)
    return [other for other in records if other.key in keys]


def _noted(table: Table) -> list[Record]:
    return [Record(text) for key, text in table.attributes.items() if str(key).startswith(_RECORD)]


def _latest(records: Sequence[Record]) -> list[str]:
    used = {key for record in records for key in record.after}
    return [record.key for record in records if record.key not in used]


def _traced(columns: Iterable[Variable]) -> tuple[list[Record], list[Variable]]:
    """The columns' records, and the origins of those that have none."""
    histories: dict[int, tuple[str, ...]] = {}
    unexplained = []
    latest = None
    for column in columns:
        source = column.compute_value
        if type(source) is DerivedColumn and source.compute_shared is latest:
            continue
        # Orange's own transformations of one column, such as imputing, name that column.
        while not isinstance(source, ChosenColumn) and getattr(source, "variable", None):
            column = source.variable
            source = column.compute_value
        if isinstance(source, DerivedColumn):
            latest = source.compute_shared
            histories[id(latest.history)] = latest.history
        elif isinstance(source, ChosenColumn):
            histories[id(source.history)] = source.history
        else:
            unexplained.append(column)
    texts = dict.fromkeys(text for history in histories.values() for text in history)
    return list(map(Record, texts)), unexplained


def _maker(column: Variable) -> str:
    """The column's name, after that of its method if Orange keeps it."""
    shared = getattr(column.compute_value, "compute_shared", None)
    method = getattr(getattr(shared, "projection", None), "name", None)
    return f"{method} ({column.name})" if method else column.name
