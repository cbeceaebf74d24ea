"""Building a table in which each row is a part of a document."""

import copy
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from Orange.data import Domain, StringVariable, Table, Variable

from ..core.splitting.parts import Part
from . import marks
from .building import rebuild, unused_names
from .history import Lineage

Column = tuple[Variable, Any]


def table_of_parts(
    data: Table, column: Variable, parts: Sequence[Part], added: Sequence[Column], lineage: Lineage
) -> Table:
    """The parts take the place of `column`. The rows get new ids, since they are new rows."""
    roles = data.domain.attributes, data.domain.class_vars, data.domain.metas
    others = Domain(*([_unmarked(other) for other in role if other != column] for role in roles))
    source = data.transform(others)
    starts = np.array([part.rows.start for part in parts], dtype=int)
    lasts = np.array([part.rows[-1] for part in parts], dtype=int)
    blocks = source.X, source.Y.reshape(len(data), len(others.class_vars)), source.metas
    repeated = Table.from_numpy(
        others,
        *(
            _agreed(block, columns, starts, lasts)
            for block, columns in zip(
                blocks, (others.attributes, others.class_vars, others.metas), strict=True
            )
        ),
        source.W[starts],
        data.attributes,
    )
    repeated.name = data.name
    text = StringVariable(column.name)
    text.attributes = copy.deepcopy(column.attributes)
    text.attributes.setdefault(marks.TEXT, 1)
    taken = [*data.domain.variables, *data.domain.metas]
    names = unused_names([new.name for new, _values in added], taken)
    metas = [(text, [part.text for part in parts])]
    metas += [
        (marks.named(new.copy(name=name)), cells)
        for (new, cells), name in zip(added, names, strict=True)
    ]
    return rebuild(repeated, add_metas=metas, lineage=lineage)


def document_column(domain: Domain) -> Variable | None:
    """Of the first split, which has the largest documents. By name, so it outlasts a CSV file."""

    def named(name: str) -> list[Variable]:
        columns = [column for column in domain.metas + domain.variables if not column.sparse]
        return [column for column in columns if re.fullmatch(rf"{name}( \(\d+\))?", column.name)]

    documents, splits = named("document"), len(named("position"))
    # Before those of the splits may come a column of that name that the data had.
    return documents[-splits:][0] if documents and splits else None


def _unmarked(column: Variable) -> Variable:
    """Analysed with each part, a title would make all parts of its document look alike."""
    if marks.TEXT not in column.attributes:
        return column
    plain = column.copy(compute_value=column.compute_value)
    del plain.attributes[marks.TEXT]
    return plain


def _agreed(block: Any, columns: Sequence[Variable], starts: np.ndarray, lasts: np.ndarray) -> Any:
    """A part that joins several rows has only the values on which they agree."""
    values = block[starts]
    if sp.issparse(block) or (starts == lasts).all():
        return values
    for place, column in enumerate(columns):
        codes = pd.factorize(block[:, place])[0]
        changes = np.append(0, np.cumsum(codes[1:] != codes[:-1]))
        values[changes[starts] != changes[lasts], place] = "" if column.is_string else np.nan
    return values
