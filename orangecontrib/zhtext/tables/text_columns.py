"""Finding the columns that hold text, and reading them."""

from collections.abc import Sequence

import numpy as np
from Orange.data import Domain, Table, Variable

from ..core.reading.cells.column import Column
from ..core.reading.cells.prose import count_words, guess_texts
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.tokenizing.tokenization import joined, no_such_text
from . import marks

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 2000
_WORDS_IN_A_LABEL = 5


def text_columns(domain: Domain) -> list[Variable]:
    """The columns that can be cut. Orange types repetitive text as categorical."""
    return [
        column
        for column in domain.metas + domain.variables
        if (column.is_string or column.is_discrete) and marks.TOKENS not in column.attributes
    ]


def column_texts(data: Table, column: Variable) -> list[str]:
    """A string for each row; a missing value is an empty one."""
    metas = data.domain.metas
    # Orange's own look-up would first hash all the term columns.
    is_text_meta = column.is_string and column in metas
    values = data.metas[:, metas.index(column)] if is_text_meta else data.get_column(column)
    if column.is_discrete:
        labels = np.array([*column.values, ""], dtype=object)
        return labels[np.nan_to_num(values, nan=-1).astype(int)].tolist()
    if column.is_continuous:
        return ["" if np.isnan(value) else f"{value:.15g}" for value in values.astype(float)]
    return [value if isinstance(value, str) else "" for value in values.tolist()]


def joined_texts(data: Table, columns: Sequence[Variable]) -> list[str]:
    return joined(column_texts(data, column) for column in columns)


def find_text_column(domain: Domain, name: str) -> Variable:
    if name not in domain:
        raise no_such_text(name)
    if domain[name].is_continuous:
        raise ZhTextError(
            _("The column {} holds numbers, not text. Choose a text column.").format(name)
        )
    return domain[name]


def marked_texts(domain: Domain) -> list[Variable]:
    """The text to analyse, as it was chosen in Load Texts."""
    marked = [column for column in domain.metas if marks.TEXT in column.attributes]
    return sorted(marked, key=lambda column: str(column.attributes[marks.TEXT]))


def guess_text_columns(data: Table) -> list[Variable]:
    """The marked text; in a table from elsewhere, what Load Texts would have chosen.

    Empty if the table has no text.
    """
    if marked := marked_texts(data.domain):
        return marked
    samples = {
        variable: sample_of(column_texts(data, variable)) for variable in text_columns(data.domain)
    }
    columns = [
        Column(variable.name, sample)
        for variable, sample in samples.items()
        if variable not in data.domain.class_vars
        or count_words("\n".join(sample)) >= _WORDS_IN_A_LABEL * len(sample)
    ]
    categories = {variable.name for variable in samples if variable.is_discrete}
    return [data.domain[column.name] for column in guess_texts(columns, categories)]


def sample_of(texts: Sequence[str]) -> list[str]:
    """The beginnings of texts from all over the table."""
    step = max(1, len(texts) // _SAMPLE_ROWS)
    return [text[:_SAMPLE_CHARACTERS] for text in texts[::step]]
