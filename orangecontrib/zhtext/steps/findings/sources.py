"""The linked tables, sorted by what they hold."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from Orange.data import Table, Variable

from ...core.runtime.i18n import _
from ...tables import marks
from ...tables.documents import Documents
from ...tables.excerpts import opening
from ...tables.groups import plain_columns
from ...tables.history import Record, history
from ...tables.shown_names import shown_cell, shown_names
from ...tables.text_columns import marked_texts, text_columns
from .paper import Column, Paper

QUOTED_CHARACTERS = 150
_CANDIDATES = 30

Found = TypeVar("Found", bound=Hashable)


class Study:
    def __init__(
        self, tables: Sequence[Table], ticked: Sequence[str] | None = None, quotes: int = 0
    ) -> None:
        self.tables, self._most_quotes = list(tables), quotes
        self.corpora: list[Documents] = []
        self.unused: list[Table] = []
        self._summaries: list[tuple[Record, Table]] = []
        for table in tables:
            records = history(table)
            if records and records[-1].is_summary:
                self._summaries.append((records[-1], table))
            elif len(table) and (records or Documents(table).tokens is not None):
                self.corpora.append(Documents(table))
            else:
                self.unused.append(table)
        self.ticked = self.texts() if ticked is None else ticked

    def summaries(self, step: str) -> list[tuple[Record, Table]]:
        return list(dict(each for each in self._summaries if each[0].step == step).items())

    def having(
        self, find: Callable[[Documents], Found | None]
    ) -> Iterator[tuple[Documents, Found]]:
        """The tables in which something is found, unless an earlier one has it on the same rows."""
        seen = set()
        for documents in self.corpora:
            found = find(documents)
            # Not by the rows' ids, which are new in a table that was saved and read again.
            if found and (key := (found, *sorted(documents.texts().originals))) not in seen:
                seen.add(key)
                yield documents, found

    def columns(self) -> dict[str, str]:
        """Those that can stand in a table of quotes, the texts first, with their shown names."""
        names = shown_names(column for each in self.corpora for column in _quotable(each.data))
        return {name: name for name in self.texts()} | names

    def texts(self) -> list[str]:
        """The columns that were analysed as text. None is guessed: it might hold names."""
        columns = (
            column
            for each in self.corpora
            for column in (each.text_columns if each.tokens else marked_texts(each.data.domain))
            if column is not each.tokens
        )
        return list(dict.fromkeys(column.name for column in columns))

    def quote(self, paper: Paper, caption: str, documents: Documents, groups: Column) -> None:
        """A table of the ticked columns. `groups` has each one's name with its rows, best first.

        This is the one place where a document's cells are written.
        """
        data, texts = documents.data, documents.texts().originals
        offered = {column.name: column for column in _quotable(data)}
        names, rows = list[str](), list[int]()
        for name, typical in groups.cells:
            # A text that is cut short may lack the very words that make it typical.
            whole = sorted(typical[:_CANDIDATES], key=lambda r: len(texts[r]) > QUOTED_CHARACTERS)
            rows += whole[: self._most_quotes]
            names += [name] * (len(rows) - len(names))
        headers = shown_names(offered.values())
        columns = [
            Column(headers[name], [_cell(offered[name], v) for v in data.get_column(name)[rows]])
            for name in self.ticked
            if name in offered
        ]
        if columns and rows:
            said = _(
                "The documents were chosen by how typical their words are of the group, with a "
                "preference for those of up to {} characters."
            ).format(QUOTED_CHARACTERS)
            paper.say(_("{} quotes typical documents.").format(paper.next_table()))
            paper.table(caption, [Column(groups.header, names), *columns], said)


def _quotable(data: Table) -> list[Variable]:
    ours = {marks.METHOD, marks.UNPLACED, marks.EMBEDDING}
    columns = dict.fromkeys([*text_columns(data.domain), *plain_columns(data.domain)])
    return [column for column in columns if ours.isdisjoint(column.attributes)]


def _cell(column: Variable, value: object) -> str:
    if column.is_string:
        text = value if isinstance(value, str) else ""
    else:
        text = "" if np.isnan(value) else shown_cell(column, value)  # type: ignore[call-overload]
    return opening(" ".join(text.split()), QUOTED_CHARACTERS)
