"""Splitting each document into parts, a row each."""

from dataclasses import KW_ONLY, dataclass
from itertools import pairwise

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, StringVariable, Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import UNBOUNDED, check_options, option
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..core.splitting.folds import deal_into_folds
from ..core.splitting.parts import UNITS, Part, are_lines_of_a_book, split_document
from ..tables import marks
from ..tables.history import Lineage
from ..tables.parts import Column, table_of_parts
from ..tables.shown_names import shown_name
from ..tables.step import Result, Step
from ..tables.text_columns import column_texts, find_text_column, guess_text_columns, text_columns

MOST_CATEGORIES = 100
"""With more documents than this, their names are text: Orange is slow with many categories."""

_FOLD = "zhtext-fold"
_ROWS = {
    "auto": _("Find out"),
    "documents": _("A document"),
    "lines": _("A line of a longer document"),
}


@dataclass
class Split(Result):
    column: str
    """The name of the column that was split."""

    names: list[str]
    """Of the documents."""
    texts: list[str]
    lengths: np.ndarray
    documents: np.ndarray
    """For each part, its document's place in `names`."""
    positions: np.ndarray


@dataclass
class SplitTexts(Step):
    """A row for each part, with its "document", its "position" in it, and the other columns.

    It changes the rows, so a Preprocessor never repeats it. Split new documents likewise.
    """

    by: str = option("paragraph", _("Split by"), choices=UNITS)
    by_name: KW_ONLY
    length: int = option(
        500,
        _("Most characters"),
        _("A part ends with a whole sentence where it can."),
        bounds=(1, UNBOUNDED),
        step=50,
    )
    rows: str = option(
        "auto",
        _("Each row is"),
        _("A book in one .txt is loaded a row a line. Its lines are joined again for splitting."),
        choices=_ROWS,
    )
    folds: int = option(
        5,
        _("Folds"),
        _(
            "Adds the column “fold”, which is the same for all parts of a document. Choose it "
            "under “Cross validation by feature” in Test and Score."
        ),
        bounds=(0, 100),
        zero=_("None"),
    )
    column: str | None = None
    """None takes the text to analyse."""

    learns = False

    def run(self, data: Table, progress: Progress = no_progress) -> Split:
        check_options(self)
        status = _("Splitting texts")
        progress(0, status)
        remarks = Remarks()
        column = self._column_in(data, remarks)
        texts = column_texts(data, column)
        documents = self._documents(data, column, texts, remarks)
        parts: list[Part] = []
        counts = np.zeros(len(documents), dtype=int)
        for number, rows in enumerate(documents):
            progress(0.9 * number / len(documents), status)
            found = split_document(texts, rows, self.by, self.length)
            parts += found
            counts[number] = len(found)
        owners = np.repeat(np.arange(len(documents)), counts)
        positions = np.arange(len(parts)) - (np.cumsum(counts) - counts)[owners] + 1
        names = _names(data, column, documents)

        added = [_document_column(names, owners)]
        added.append((ContinuousVariable("position", number_of_decimals=0), positions))
        if self.by == "chapter":
            added.append((StringVariable("heading"), [part.heading for part in parts]))
        added += self._fold_column(data, texts, documents, owners)
        rows_are = "lines" if len(documents) < len(data) else "documents"
        folds = sum(len(new.values) for new, _cells in added if _FOLD in new.attributes)
        lineage = Lineage.of(self, data, ()).completed(
            {"column": column.name, "rows": rows_are, "folds": folds},
            documents=len(documents),
            rows_made=len(parts),
        )
        table = table_of_parts(data, column, parts, added, lineage)
        remarks += self._remarks(texts, parts, owners, names)
        cells = [part.text for part in parts]
        lengths = np.array(list(map(len, cells)), dtype=int)
        return Split(table, remarks, shown_name(column), names, cells, lengths, owners, positions)

    def _column_in(self, data: Table, remarks: Remarks) -> Variable:
        if any(marks.TOKENS in column.attributes for column in data.domain.metas):
            raise ZhTextError(
                _(
                    "These texts are already cut into words, and each part would get the words "
                    "of its whole document. Put Split Texts before Chinese Tokenizer."
                )
            )
        if self.column is not None:
            return find_text_column(data.domain, self.column)
        guessed = guess_text_columns(data)
        if not guessed:
            raise ZhTextError(_("The data has no text column. Load documents with Load Texts."))
        *others, longest = sorted(guessed, key=lambda c: sum(map(len, column_texts(data, c))))
        if others:
            remarks.notes.append(
                _(
                    "The longest text, “{column}”, is split. These stay beside each part, and are "
                    "no longer analysed: {others}"
                ).format(column=shown_name(longest), others=", ".join(map(shown_name, others)))
            )
        return longest

    def _documents(
        self, data: Table, column: Variable, texts: list[str], remarks: Remarks
    ) -> list[range]:
        """The rows of each document."""
        joins = self.rows == "lines"
        if self.rows == "auto" and self.by in ("chapter", "length"):
            # Whoever asks for chapters has a book. Whoever asks for lengths may have anything.
            joins = are_lines_of_a_book(texts, beyond_doubt=self.by == "length")
        if not joins or not texts:
            return [range(row, row + 1) for row in range(len(texts))]
        remarks.notes.append(
            _(
                "The {:,} rows were joined as the lines of a book. If each is a document, say so "
                "under “Each row is”."
            ).format(len(texts))
        )
        for other in _other_texts(data, column):
            books = _runs(column_texts(data, other))
            if books and all(are_lines_of_a_book(texts[b.start : b.stop]) for b in books):
                return books
        return [range(len(texts))]

    def _fold_column(
        self, data: Table, texts: list[str], documents: list[range], owners: np.ndarray
    ) -> list[Column]:
        """An earlier split's folds stay, since they hold the larger documents together."""
        if self.folds < 2 or any(_FOLD in column.attributes for column in data.domain.metas):
            return []
        classes = np.zeros(len(documents))
        if data.domain.has_discrete_class:
            classes = data.Y[[rows.start for rows in documents]]
        wholes = ["\n".join(texts[rows.start : rows.stop]) for rows in documents]
        folds = deal_into_folds(wholes, classes, self.folds)
        if folds.max(initial=0) == 0:
            return []
        fold = DiscreteVariable("fold", [str(number + 1) for number in range(folds.max() + 1)])
        fold.attributes[_FOLD] = True
        return [(fold, folds[owners].astype(float))]

    def _remarks(
        self, texts: list[str], parts: list[Part], owners: np.ndarray, names: list[str]
    ) -> Remarks:
        remarks = Remarks()
        if empty := sum(not part.text for part in parts):
            remarks.notes.append(_("Rows with no text, kept as they are: {:,}").format(empty))
        if self.by != "chapter":
            return remarks
        has_text = np.array([bool(part.text) for part in parts], dtype=bool)
        has_heading = np.array([bool(part.heading) for part in parts], dtype=bool)
        if len(whole := np.setdiff1d(owners[has_text], owners[has_heading])):
            remarks.warnings.append(
                _(
                    "Documents left whole for want of headings: {count:,}, such as “{name}”. A "
                    "heading is a short line like 第一章 or 一、. Try splitting by length."
                ).format(count=len(whole), name=names[whole[0]])
            )
        if dropped := _count_lines(texts) - _count_lines([part.text for part in parts]):
            remarks.notes.append(
                _("Lines left out as a table of contents or a repeated heading: {:,}").format(
                    dropped
                )
            )
        return remarks


def _count_lines(texts: list[str]) -> int:
    return sum(bool(line.strip()) for text in texts for line in text.splitlines())


def _other_texts(data: Table, column: Variable) -> list[Variable]:
    return [other for other in text_columns(data.domain) if other != column]


def _runs(cells: list[str]) -> list[range]:
    """The rows of each value, if there are several and each has its rows together."""
    starts = [row for row, cell in enumerate(cells) if not row or cell != cells[row - 1]]
    if len(starts) < 2 or len(starts) > len(set(cells)):
        return []
    return [range(start, end) for start, end in pairwise([*starts, len(cells)])]


def _names(data: Table, column: Variable, documents: list[range]) -> list[str]:
    """File names, or what tells joined books apart; otherwise the numbers of the rows."""
    joined = len(documents) < len(data)
    for other in _other_texts(data, column):
        if other.name in ("file", "heading") or (joined and len(documents) > 1):
            cells = column_texts(data, other)
            names = [cells[rows.start] for rows in documents]
            whole = all(cells[rows.start] == cells[rows.stop - 1] for rows in documents)
            if whole and all(names) and len(set(names)) == len(names):
                return names
    if joined and len(documents) == 1 and data.name:
        return [data.name]
    return [str(number + 1) for number in range(len(documents))]


def _document_column(names: list[str], owners: np.ndarray) -> Column:
    if len(names) <= MOST_CATEGORIES:
        return DiscreteVariable("document", names), owners.astype(float)
    return StringVariable("document"), np.array(names, dtype=object)[owners]
