"""Themes as a table to read, report or save."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from Orange.data import DiscreteVariable, Table

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import no_progress
from ..tables.building import listing
from ..tables.documents import Documents
from ..tables.excerpts import opening
from ..tables.group_reading import GroupReading
from ..tables.groups import group_numbers
from ..tables.naming import GroupWord
from ..tables.theme_columns import theme_column, themes_behind

LISTED_WORDS = 10
TYPICAL_DOCUMENTS = 3
_TYPICAL_CHARACTERS = 300


@dataclass
class Theme:
    name: str
    rows: np.ndarray
    """The most typical first."""
    words: list[GroupWord]
    stability: float
    is_weak: bool

    def words_with_shares(self) -> str:
        return ", ".join(f"{word.text} {word.share:.0%}" for word in self.words[:LISTED_WORDS])


def theme_table(data: Table) -> Table:
    """A row for each value of the Theme column. Sizes and shares are of the rows in `data`."""
    column = theme_column(data.domain)
    if column is None:
        raise ZhTextError(_("The data has no themes. Put Themes before this widget."))
    documents = Documents(data)
    return listed(themes_in(documents, column), documents)


def themes_in(documents: Documents, column: DiscreteVariable) -> list[Theme]:
    """One for each value. Only those that Themes found have a stability."""
    data, fitted = documents.data, themes_behind(column)
    reading = GroupReading(documents, no_progress, data.domain.attributes)
    groups, count = group_numbers(data, column), len(column.values)
    described = zip(
        column.values,
        reading.typical_first(groups, count),
        reading.words(groups, count, LISTED_WORDS, fitted),
        fitted.stability if fitted else [np.nan] * count,
        fitted.is_weak if fitted else [False] * count,
        strict=True,
    )
    return [
        Theme(name, rows, reading.with_shares(words, rows), stability, is_weak)
        for name, rows, words, stability, is_weak in described
    ]


def listed(themes: Sequence[Theme], documents: Documents) -> Table:
    texts = {
        "theme": [theme.name for theme in themes],
        "weak": ["yes" if theme.is_weak else "no" for theme in themes],
        "words": [theme.words_with_shares() for theme in themes],
    }
    for rank in range(TYPICAL_DOCUMENTS):
        texts[f"typical {rank + 1}"] = [
            opening(documents.texts().originals[theme.rows[rank]], _TYPICAL_CHARACTERS)
            if rank < len(theme.rows)
            else ""
            for theme in themes
        ]
    sizes = np.array([len(theme.rows) for theme in themes], dtype=int)
    numbers = {
        "size": sizes,
        "share": sizes / max(len(documents.data), 1),
        "stability": np.array([theme.stability for theme in themes], dtype=float),
    }
    return listing("themes", texts, numbers)
