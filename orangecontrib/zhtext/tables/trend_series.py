"""What a trend follows: the values of a column, codes, a score or words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from Orange.data import Domain, Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress
from ..core.runtime.remarks import Remarks
from ..core.trends.tally import CATEGORY, PRESENCE, SCORE, USES
from ..core.words.matching import Matches
from . import marks
from .documents import Documents
from .groups import categorical_columns
from .mentions import some_of, uses_of_names
from .shown_names import own_mark
from .trend_axes import categories

MOST_SERIES = 100
_OFTEN_NEGATED = 0.1


@dataclass
class Series:
    title: str
    kind: str
    names: list[str]
    values: np.ndarray
    """Rows by series."""
    known: np.ndarray
    """Whether each row has a value."""
    matches: Matches | None = None
    """For words: each use, with its series as `word`."""
    mark: str = ""
    """Of the column that is followed, if it is ours."""


def code_columns(domain: Domain) -> list[Variable]:
    return [column for column in categorical_columns(domain) if marks.CODE in column.attributes]


def _check_count(count: int) -> None:
    if count > MOST_SERIES:
        raise ZhTextError(
            _("That makes {count:,} things to follow. The most is {most}.").format(
                count=count, most=MOST_SERIES
            )
        )


def column_series(data: Table, column: Variable) -> Series:
    if column in code_columns(data.domain):
        return code_series(data, [column])
    mark = own_mark(column)
    if column.is_continuous:
        values = data.get_column(column).astype(float)
        known = np.isfinite(values)
        return Series(column.name, SCORE, [column.name], values[:, None], known, mark=mark)
    axis = categories(data, column)
    _check_count(len(axis.labels))
    values = axis.slots[:, None] == np.arange(len(axis.labels))
    return Series(column.name, CATEGORY, axis.labels, values, axis.slots >= 0, mark=mark)


def code_series(data: Table, columns: Sequence[Variable]) -> Series:
    if not columns:
        raise ZhTextError(_("The data has no codes. Put Code Texts before this widget."))
    _check_count(len(columns))
    values = np.column_stack([data.get_column(column).astype(float) for column in columns])
    names = [column.name for column in columns]
    title = names[0] if len(names) == 1 else _("Codes")
    known = ~np.isnan(values).any(axis=1)
    return Series(title, PRESENCE, names, values == 1, known, mark=marks.CODE)


def word_series(
    documents: Documents,
    words: Mapping[str, Sequence[str]],
    skip_negated: bool,
    remarks: Remarks,
    progress: Progress,
) -> Series:
    """`words` gives each name's spellings. A stretch of text counts for the longest that fits."""
    if not words:
        raise ZhTextError(_("Type the words to follow."))
    if not documents.text_columns:
        raise ZhTextError(_("The data has no text column. Load documents with Load Texts."))
    _check_count(len(words))
    names = np.array(list(words), dtype=object)
    found = uses_of_names(documents, words, remarks, progress)
    if skip_negated:
        found = found[~found.negated]
    if len(words) == 1 and len(spellings := {names[0], *words[names[0]]}) > 1:
        remarks.notes.append(
            _("These count as one word: {}. Give each its own line to compare them.").format(
                some_of(sorted(spellings))
            )
        )
    uses = np.bincount(found.word, minlength=len(words))
    if (denied := np.bincount(found.word, found.negated, len(words)) > _OFTEN_NEGATED * uses).any():
        remarks.warnings.append(
            _(
                "These words often follow a negation, as in 不干净, and those uses count too: {}. "
                "Tick “Leave out negated uses” if they shouldn't."
            ).format(some_of(list(names[denied])))
        )
    rows = len(documents.data)
    values = np.bincount(found.row * len(words) + found.word, minlength=rows * len(words))
    title = names[0] if len(names) == 1 else _("Words")
    return Series(title, USES, list(names), values.reshape(rows, -1), np.ones(rows, bool), found)
