"""The words that set each group, or each document, apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from Orange.data import DiscreteVariable, Domain, Table
from Orange.data.util import get_unique_names

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import UNBOUNDED, check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.words import keyness
from ..core.words.expressions import Expressions
from ..core.words.overuse import overuse
from ..tables.building import listing
from ..tables.documents import Documents
from ..tables.found_groups import default_groups
from ..tables.groups import categorical_column, group_numbers
from ..tables.history import record_summary
from ..tables.step import table_for_script
from ..tables.token_columns import tokens_column
from .keyword_result import CORPUS, COUNT, DOCUMENT, GROUP, KEYNESS, TF_IDF, KeywordsResult

DISTINCTIVE, FREQUENT = "distinctive", "frequent"
MOST_CO_OCCURRING = 200
_IN_ITS_PHRASE = 0.8
"""A word with this share of its uses in one phrase is listed only as that phrase."""


@dataclass
class Keywords:
    """`group` names a categorical column.

    By default it is the themes or clusters that were found last, or else the target. With neither,
    all rows are one group.
    """

    group: str | None = None
    top: int = option(10, _("Words to list"), bounds=(1, UNBOUNDED))
    rank_by: str = option(
        DISTINCTIVE,
        _("Words"),
        _(
            "Distinctive words are those that a group uses more often than the other groups, "
            "or for one document those with the highest TF-IDF."
        ),
        choices={DISTINCTIVE: _("Distinctive words"), FREQUENT: _("Frequent words")},
    )
    per: str = option(
        GROUP,
        _("Keywords of"),
        choices={GROUP: _("Each group"), DOCUMENT: _("Each document"), CORPUS: _("All documents")},
    )
    content_only: bool = option(False, _("No function words or numbers"))
    phrases: bool = option(
        True,
        _("Keep negation and phrases"),
        _("Counts 不干净 apart from 干净, and lists phrases such as 隔音差."),
    )
    beyond_chance: bool = option(
        True,
        _("Leave out what chance explains"),
        _("Groups drawn at random also differ in some words. Only larger differences are listed."),
    )
    ties_by_first_use: bool = option(
        False,
        _("Ties in order of first use"),
        _("As in older workflows. Sorting the rows may then change the lists."),
    )
    cloud_top: int = option(50, _("Words in a cloud"), bounds=(5, 200))

    def run(self, data: Table | Documents, progress: Progress = no_progress) -> KeywordsResult:
        check_options(self)
        documents = data if isinstance(data, Documents) else Documents(data)
        tokens_column(documents.data.domain)
        remarks = Remarks()
        column = self._column(documents.data.domain)
        names, groups = self._groups(documents.data, column, remarks)
        words = documents.expressions(stage(progress, 0, 0.8), self.phrases)
        wanted = words.is_content | (not self.content_only)
        if not wanted[words.counts.indices].any():
            raise ZhTextError(
                _("The documents have no words to list. Check the filters in Chinese Tokenizer.")
            )
        score = self._score(groups, remarks)
        ranking = self._rank(words, wanted, groups, score, remarks)
        progress(0.9)
        short = ranking[ranking.ranks() < self.top]
        table = _listing("keywords", short, names, words, score, {})
        members = keyness.membership(groups, len(names))
        sizes = members.getnnz(axis=1)
        shares = {
            "share of words": ranking.count / (members @ words.lengths)[ranking.group],
            "share of documents": ranking.documents / sizes[ranking.group],
        }
        top_words = _listing("top words", ranking, names, words, score, shares)
        by_name = {} if self.per == DOCUMENT else dict(zip(names, sizes, strict=True))
        for each, top in (table, self.top), (top_words, max(self.top, self.cloud_top)):
            resolved = {"group": column and column.name, "top": top}
            record_summary(each, documents.data, self, resolved, score=score, sizes=by_name)
        return KeywordsResult(
            table,
            remarks,
            documents,
            words,
            ranking,
            top_words,
            self.per,
            column,
            names,
            groups,
            _co_occurrence(words, short, remarks),
            score,
            self.top,
            self.cloud_top,
        )

    def _column(self, domain: Domain) -> DiscreteVariable | None:
        if self.per != GROUP:
            return None
        if self.group is None:
            return default_groups(domain)
        return categorical_column(domain, self.group)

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

    def _score(self, groups: np.ndarray, remarks: Remarks) -> str:
        if self.rank_by == FREQUENT or self.per == CORPUS:
            return COUNT
        if len(np.unique(groups[groups >= 0])) < 2:
            remarks.notes.append(
                _("With no other group to contrast with, the most frequent words are listed.")
            )
            return COUNT
        return TF_IDF if self.per == DOCUMENT else KEYNESS

    def _rank(
        self,
        words: Expressions,
        wanted: np.ndarray,
        groups: np.ndarray,
        score: str,
        remarks: Remarks,
    ) -> keyness.Ranking:
        every = keyness.tally(words.counts, groups)
        listed = wanted[every.word]
        if score == TF_IDF:
            every.score = every.count * keyness.rarity(words.counts)[every.word]
        elif score == KEYNESS:
            every.score, beyond_chance = overuse(every, words.counts, words.lengths, groups)
            listed &= beyond_chance | (not self.beyond_chance)
        every = _without_parts(every[listed & (every.score > 0)], words)
        ties = words.first_uses() if self.ties_by_first_use else None
        ranking = keyness.best(every, max(self.top, self.cloud_top), ties)
        silent = len(np.unique(groups[groups >= 0])) - len(np.unique(ranking.group))
        if silent and score == KEYNESS and self.beyond_chance:
            (remarks.notes if len(ranking.word) else remarks.warnings).append(
                _(
                    "Groups whose words differ no more than chance explains: {:,}. Add documents, "
                    "or untick “Leave out what chance explains” to see weak leads."
                ).format(silent)
            )
        elif silent:
            remarks.notes.append(_("Groups that no word sets apart: {:,}").format(silent))
        return ranking


def _listing(
    title: str,
    ranking: keyness.Ranking,
    names: Sequence[str],
    words: Expressions,
    score: str,
    more: dict[str, np.ndarray],
) -> Table:
    table = listing(
        title,
        {
            "group": np.array(names, dtype=object)[ranking.group],
            "word": np.array(words.words, dtype=object)[ranking.word],
        },
        {
            "rank": ranking.ranks() + 1,
            "score": ranking.score.astype(float),
            "count": ranking.count.astype(int),
            "documents": ranking.documents.astype(int),
        }
        | more,
    )
    table.domain["score"].attributes["measure"] = score
    return table


def _without_parts(every: keyness.Ranking, words: Expressions) -> keyness.Ranking:
    """Without the words that a group uses in hardly more than one listed phrase."""
    keys = every.group.astype(np.int64) * len(words.words) + every.word
    phrases = np.flatnonzero(words.parts[every.word, 0] >= 0)
    kept = np.ones(len(keys), dtype=bool)
    for part in words.parts[every.word[phrases]].T:
        sought = keys[phrases] - every.word[phrases] + part
        at = np.searchsorted(keys, sought).clip(max=len(keys) - 1)
        covered = every.count[phrases] >= _IN_ITS_PHRASE * every.count[at]
        kept[at[(keys[at] == sought) & covered]] = False
    return every[kept]


def _co_occurrence(words: Expressions, ranking: keyness.Ranking, remarks: Remarks) -> Table:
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
    # "word" is itself a word that a text may hold.
    heading = get_unique_names(names, "top word" if "word" in names else "word")
    return listing("co-occurrence", {heading: names}, dict(zip(names, together, strict=True)))


def keywords(
    data: Table,
    group: str | None = None,
    top: int = Keywords.top,
    *,
    rank_by: str = Keywords.rank_by,
    per: str = Keywords.per,
    content_only: bool = Keywords.content_only,
    phrases: bool = Keywords.phrases,
    beyond_chance: bool = Keywords.beyond_chance,
) -> Table:
    """A row for each top word of each group. `Keywords` explains the options."""
    options = Keywords(group, top, rank_by, per, content_only, phrases, beyond_chance)
    return table_for_script(options.run(data))


def co_occurrence(data: Table, group: str | None = None, top: int = Keywords.top) -> Table:
    """For each pair of the words that `keywords` lists, the documents that hold both."""
    return Keywords(group, top).run(data).co_occurrence
