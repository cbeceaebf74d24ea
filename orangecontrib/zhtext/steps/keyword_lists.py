"""The words that set each group, or each document, apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from Orange.data import DiscreteVariable, Table

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import UNBOUNDED, check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.words import keyness
from ..core.words.passages import pattern_for
from ..tables.building import listing
from ..tables.documents import Documents, Words
from ..tables.groups import categorical_column, group_numbers
from ..tables.step import Result, table_for_script
from ..tables.token_columns import tokens_column

DISTINCTIVE, FREQUENT = "distinctive", "frequent"
GROUP, DOCUMENT, CORPUS = "group", "document", "corpus"
MOST_CO_OCCURRING = 200


@dataclass
class KeywordsResult(Result):
    documents: Documents
    words: Words
    ranking: keyness.Ranking
    per: str
    column: DiscreteVariable | None
    group_names: Sequence[str]
    groups: np.ndarray
    """Each row's group, or -1."""
    co_occurrence: Table

    def entry(self, position: int) -> tuple[str, str]:
        """The group's name and the word in a row of the table."""
        group, word = self.ranking.group[position], self.ranking.word[position]
        return self.group_names[group], self.words.words[word]

    def position(self, group: str, word: str) -> int | None:
        """The row of the table that lists the word for the group of that name."""
        if group not in self.group_names:
            return None
        span = self.ranking.span(self.group_names.index(group))
        return next((i for i in range(span.start, span.stop) if self.entry(i)[1] == word), None)

    def rows_with(self, word: str, group: int | None = None) -> np.ndarray:
        """The rows that hold the word: all, or those of a group."""
        holding = self.words.holding(word)
        return np.flatnonzero(holding if group is None else holding & (self.groups == group))

    def in_context(self, word: str, rows: np.ndarray) -> list[tuple[str, str, str]]:
        """For each row: the text before the word, the word as typed, and the text after it."""
        texts, pattern = self.documents.texts(), pattern_for([word])
        return [texts.context(row, pattern) for row in rows]


@dataclass
class Keywords:
    """`group` names a categorical column; by default it is the target, or else all rows are one."""

    group: str | None = None
    top: int = option(10, _("Words to list"), bounds=(1, UNBOUNDED))
    rank_by: str = option(
        DISTINCTIVE,
        _("Words"),
        _(
            "Distinctive words are in more of a group's documents than chance would have it "
            "(log-likelihood), or for one document have the highest TF-IDF."
        ),
        choices={DISTINCTIVE: _("Distinctive words"), FREQUENT: _("Frequent words")},
    )
    per: str = option(
        GROUP,
        _("Keywords of"),
        choices={GROUP: _("Each group"), DOCUMENT: _("Each document"), CORPUS: _("All documents")},
    )
    content_only: bool = option(False, _("No function words or numbers"))

    def run(self, documents: Documents, progress: Progress = no_progress) -> KeywordsResult:
        check_options(self)
        tokens_column(documents.data.domain)
        remarks = Remarks()
        column = (
            categorical_column(documents.data.domain, self.group) if self.per == GROUP else None
        )
        names, groups = self._groups(documents.data, column, remarks)
        words = documents.words(stage(progress, 0, 0.8))
        if self.content_only:
            words = words.only(words.is_content)
        if not words.counts.nnz:
            raise ZhTextError(
                _("The documents have no words to list. Check the filters in Chinese Tokenizer.")
            )
        ranking = self._rank(words, groups, remarks)
        progress(0.9)
        table = listing(
            "keywords",
            {
                "group": np.array(names, dtype=object)[ranking.group],
                "word": np.array(words.words, dtype=object)[ranking.word],
            },
            {
                "rank": ranking.ranks() + 1,
                "score": ranking.score,
                "count": ranking.count,
                "documents": ranking.documents,
            },
        )
        pairs = _co_occurrence(words, ranking, remarks)
        return KeywordsResult(
            table, remarks, documents, words, ranking, self.per, column, names, groups, pairs
        )

    def _groups(
        self, data: Table, column: DiscreteVariable | None, remarks: Remarks
    ) -> tuple[Sequence[str], np.ndarray]:
        if self.per == DOCUMENT:
            return [str(row + 1) for row in range(len(data))], np.arange(len(data))
        if column is None:
            return ["all"], np.zeros(len(data), dtype=int)
        groups = group_numbers(data, column)
        if missing := np.count_nonzero(groups < 0):
            remarks.notes.append(_("Rows left out for having no group: {:,}").format(missing))
        return column.values, groups

    def _rank(self, words: Words, groups: np.ndarray, remarks: Remarks) -> keyness.Ranking:
        contrast = self.rank_by == DISTINCTIVE and self.per != CORPUS
        present = len(np.unique(groups[groups >= 0]))
        if contrast and present < 2:
            contrast = False
            remarks.notes.append(
                _("With no other group to contrast with, the most frequent words are listed.")
            )
        if contrast and self.per == DOCUMENT:
            ranking = keyness.rank_in_documents(
                words.counts, keyness.rarity(words.counts), self.top
            )
        else:
            ranking = keyness.rank_in_groups(words.counts, groups, self.top, contrast)
        if silent := present - len(np.unique(ranking.group)):
            remarks.notes.append(_("Groups that no word sets apart: {:,}").format(silent))
        return ranking


def _co_occurrence(words: Words, ranking: keyness.Ranking, remarks: Remarks) -> Table:
    listed, first, times = np.unique(ranking.word, return_index=True, return_counts=True)
    if len(listed) > MOST_CO_OCCURRING:
        remarks.notes.append(
            _("The co-occurrence table has the leading {most} of the {count:,} words.").format(
                most=MOST_CO_OCCURRING, count=len(listed)
            )
        )
    leading = np.lexsort((ranking.ranks()[first], -times))[:MOST_CO_OCCURRING]
    columns = ranking.word[np.sort(first[leading])]
    names = [words.words[column] for column in columns]
    together = keyness.co_occurrences(words.counts[:, columns])
    # "word" is itself a word that a text may hold, and no token has a space in it.
    heading = "top word" if "word" in names else "word"
    return listing("co-occurrence", {heading: names}, dict(zip(names, together, strict=True)))


def keywords(
    data: Table,
    group: str | None = None,
    top: int = Keywords.top,
    *,
    rank_by: str = Keywords.rank_by,
    per: str = Keywords.per,
    content_only: bool = Keywords.content_only,
) -> Table:
    """A row for each top word of each group. `Keywords` explains the options."""
    options = Keywords(group, top, rank_by, per, content_only)
    return table_for_script(options.run(Documents(data)))


def co_occurrence(data: Table, group: str | None = None, top: int = Keywords.top) -> Table:
    """For each pair of the words that `keywords` lists, the documents that hold both."""
    return Keywords(group, top).run(Documents(data)).co_occurrence
