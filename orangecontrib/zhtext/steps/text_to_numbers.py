"""Amounts typed as text into numeric columns, and the lengths of texts."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from Orange.data import Domain, Table, Variable

from ..core.reading.cells import kinds
from ..core.reading.cells.amounts import is_placeholder
from ..core.reading.cells.column import Column, Reading
from ..core.reading.cells.conversions import Amounts, Lengths
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..tables import marks
from ..tables.building import rebuild, unused_names
from ..tables.derived import Derivation, DerivedColumn
from ..tables.history import Lineage
from ..tables.step import Result, Step
from ..tables.text_columns import column_texts, text_columns
from ..tables.typed_columns import number_variable, unread_remarks

_LISTED_CELLS = 1_000


@dataclass
class Converted(Result):
    readings: dict[str, Reading]
    """By the name of each converted column."""
    originals: dict[str, Column]
    lengths: list[str]
    """The names of the added length columns."""
    unread: list[tuple[str, str, int]]
    """Column, cell and count for the commonest cells that became missing."""
    unread_count: int


@dataclass
class TextToNumbers(Step):
    """Makes numeric features of columns typed like 1.2万, 1.5w, 1,024 or 35%, keeping their names.

    `columns` names the columns to convert; None finds them. `lengths` names the texts that get a
    feature with their number of characters.
    """

    columns: Sequence[str] | None = None
    lengths: Sequence[str] = ()
    m_is_million: bool = option(
        False,
        _("A small m means million"),
        _("Leave this off where 100m is a distance or a time. A capital M always means million."),
    )

    learns = False

    def run(self, data: Table, progress: Progress = no_progress) -> Converted:
        progress(0)
        originals = self._columns_to_convert(data, stage(progress, 0, 0.2))
        texts = _named(data.domain, self.lengths)
        resolved = {"columns": list(originals), "lengths": [text.name for text in texts]}
        lineage = Lineage.of(self, data, ()).completed(resolved)
        amounts = Amounts(self.m_is_million)
        readings, remarks, added, count = {}, Remarks(), [], len(originals)
        for number, (name, column) in enumerate(originals.items()):
            step = stage(stage(progress, 0.2, 0.9), number / count, (number + 1) / count)
            readings[name] = reading = column.read(amounts.read, step)
            remarks += unread_remarks(name, reading)
            added.append(
                _derive(lineage.derivation(amounts, [data.domain[name]]), name, reading.values)
            )
        proposed = [f"{text.name} length" for text in texts]
        everything = data.domain.variables + data.domain.metas
        length_names = unused_names(proposed, everything)
        for text, name in zip(texts, length_names, strict=True):
            progress(0.9)
            lengths = lineage.derivation(Lengths(), [text])
            added.append(_derive(lengths, name, lengths(data)[:, 0]))
            marks.named(added[-1][0])
        if not originals and self.columns is None:
            remarks.notes.append(_("No column holds numbers typed as text."))

        kept = [i for i, old in enumerate(data.domain.attributes) if old.name not in originals]
        blocks = [data.X[:, kept], *(values[:, np.newaxis] for _variable, values in added)]
        table = rebuild(
            data,
            [data.domain.attributes[i] for i in kept] + [variable for variable, _values in added],
            sp.hstack(blocks, "csr") if sp.issparse(data.X) else np.hstack(blocks),
            drop_metas=[data.domain[name] for name in originals],
            lineage=lineage,
        )
        unread = [(name, *pair) for name in readings for pair in readings[name].unread.items()]
        commonest = heapq.nlargest(_LISTED_CELLS, unread, key=lambda entry: entry[2])
        total = sum(count for _name, _cell, count in unread)
        return Converted(table, remarks, readings, originals, length_names, commonest, total)

    def _columns_to_convert(self, data: Table, progress: Progress) -> dict[str, Column]:
        if self.columns is not None:
            # One that another file has typed as numeric is already what was asked for.
            chosen = [v for v in _named(data.domain, self.columns) if not v.is_continuous]
            if targets := [v.name for v in chosen if v in data.domain.class_vars]:
                raise ZhTextError(
                    _("“{}” is the target. Make it a meta column to convert it.").format(targets[0])
                )
            return {variable.name: _typed_cells(data, variable) for variable in chosen}
        found, candidates = {}, convertible_columns(data.domain)
        for number, variable in enumerate(candidates):
            progress(number / len(candidates))
            if marks.TEXT in variable.attributes:
                continue
            column = _typed_cells(data, variable)
            is_coded = variable.is_discrete and _is_coded(column)
            if kinds.holds_amounts(column, self.m_is_million) and not is_coded:
                found[variable.name] = column
        return found


def convertible_columns(domain: Domain) -> list[Variable]:
    """The features and metas that hold strings or labels."""
    return [column for column in text_columns(domain) if column not in domain.class_vars]


def _is_coded(column: Column) -> bool:
    """Classes numbered 0, 1, 2 are categories on purpose."""
    return kinds.holds_plain_numbers(column) and not any(map(is_placeholder, column.sample))


def _named(domain: Domain, names: Sequence[str]) -> list[Variable]:
    names = [names] if isinstance(names, str) else list(dict.fromkeys(names))
    for name in names:
        if name not in domain:
            raise ZhTextError(
                _("The data has no column “{}”. Choose one that it has.").format(name)
            )
    return [domain[name] for name in names]


def _typed_cells(data: Table, variable: Variable) -> Column:
    return Column(variable.name, column_texts(data, variable))


def _derive(derivation: Derivation, name: str, values: np.ndarray) -> tuple[Variable, np.ndarray]:
    return number_variable(name, values, DerivedColumn(derivation, 0)), values
