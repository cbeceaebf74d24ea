"""What Keywords found, as tables, figures and words in context."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from Orange.data import DiscreteVariable, Table

from ..core.runtime.i18n import _
from ..core.words.alignment import Occurrences
from ..core.words.expressions import Expressions
from ..core.words.keyness import Ranking
from ..figures.colouring import colour_by
from ..figures.word_bars import WordBars
from ..figures.word_cloud import WordCloud
from ..figures.word_panels import Entry, Panel
from ..tables.building import listing
from ..tables.documents import Documents
from ..tables.shown_names import shown_values
from ..tables.step import Result

GROUP, DOCUMENT, CORPUS = "group", "document", "corpus"
KEYNESS, TF_IDF, COUNT = "keyness", "tf-idf", "count"
SCORES = {KEYNESS: _("Keyness (adjusted G²)"), TF_IDF: _("TF-IDF weight"), COUNT: _("Count")}

MOST_CHARTS, MOST_CLOUDS = 60, 20
MOST_BARS, MOST_BARS_IN_A_CHART = 600, 100
_FORMS_NAMED = 3


def uses_in_documents(uses: int, documents: int) -> str:
    return _("Uses: {uses:,} · Documents: {documents:,}").format(uses=uses, documents=documents)


@dataclass
class KeywordsResult(Result):
    documents: Documents
    words: Expressions
    ranking: Ranking
    """The rows of `top_words`, to which positions refer."""
    top_words: Table
    """Longer lists than `table`, for the clouds, and with shares."""
    per: str
    column: DiscreteVariable | None
    group_names: Sequence[str]
    groups: np.ndarray
    """Each row's group, or -1."""
    co_occurrence: Table
    score: str
    """A key of `SCORES`."""
    top: int
    cloud_top: int

    @property
    def shown_names(self) -> np.ndarray:
        names = self.group_names if self.column is None else shown_values(self.column)
        return np.array(names, dtype=object)

    def entry(self, position: int) -> tuple[str, str]:
        """The group's name and the word."""
        group, word = self.ranking.group[position], self.ranking.word[position]
        return self.group_names[group], self.words.words[word]

    def position(self, group: str, word: str) -> int | None:
        """Where the word is listed for the group of that name."""
        if group not in self.group_names:
            return None
        span = self.ranking.span(self.group_names.index(group))
        return next((i for i in range(span.start, span.stop) if self.entry(i)[1] == word), None)

    def uses(self, position: int, within_group: bool) -> Occurrences:
        """Each use of a listed word, in reading order."""
        uses = self.words.uses_of(self.ranking.word[position])
        uses = uses[np.argsort(uses.start, kind="stable")]
        return uses[self.groups[uses.row] == self.ranking.group[position]] if within_group else uses

    def how_counted(self, position: int) -> str:
        """Why the word's count in all documents is not the tokenizer's; empty if it is."""
        word = self.ranking.word[position]
        parts = (
            (_("In all documents, counted as this word: {}."), self.words.counted_with(word)),
            (_("In all documents, counted apart from it: {}."), self.words.counted_apart(word)),
        )
        return " ".join(text.format(_some_of(forms)) for text, forms in parts if forms)

    def in_context(self, uses: Occurrences) -> Table:
        """A row for each use: its document, and the word as typed with the text on either side."""
        texts, names = self.documents.texts(), self.documents.names
        places = zip(uses.row.tolist(), uses.start.tolist(), uses.end.tolist(), strict=True)
        lines = np.array([texts.context(*place) for place in places], dtype=object).reshape(-1, 3)
        columns = {"document": [names[row] or f"#{row + 1}" for row in uses.row.tolist()]}
        columns |= zip(("before", "word", "after"), lines.T, strict=True)
        return listing("concordance", columns, {"row": uses.row + 1})

    def figure(self) -> WordBars:
        """A bar chart for each group."""
        groups = self._drawn[:MOST_CHARTS]
        top = min(self.top, MOST_BARS_IN_A_CHART, MOST_BARS // max(len(groups), 1))
        said = [_("A bar shows how many times the word is used.")]
        if self.score != COUNT:
            said.append(_("The words are in order of: {}.").format(SCORES[self.score]))
        if top < min(self.top, self.ranking.ranks().max(initial=0) + 1):
            said.append(_("Each chart has the first {} words.").format(top))
        panels = self._panels(groups, top, self.ranking.count)
        return WordBars(panels, self._caption(said, groups))

    def cloud(self) -> WordCloud:
        """A word cloud for each group."""
        groups = self._drawn[:MOST_CLOUDS]
        if self.score == COUNT:
            said = [_("The larger a word, the more often it is used.")]
        else:
            said = [_("The larger a word, the higher its score: {}.").format(SCORES[self.score])]
        # Among words of all sizes, a bare 1 or 不 would read as part of its neighbour.
        sizes = self.ranking.score * ~self.words.scraps()[self.ranking.word]
        if not sizes.all():
            said.append(_("Single digits and function words of one character are left out."))
        panels = self._panels(groups, self.cloud_top, sizes)
        return WordCloud(panels, self._caption(said, groups))

    @cached_property
    def _drawn(self) -> np.ndarray:
        """A group with no keyword gets a panel that says so; a document with none doesn't."""
        is_document = self.per == DOCUMENT
        return np.unique(self.ranking.group if is_document else self.groups[self.groups >= 0])

    def _caption(self, said: list[str], groups: np.ndarray) -> str:
        if len(groups) < len(self._drawn):
            said.append(
                _("Only the first {:,} of {:,} are drawn. The table has all.").format(
                    len(groups), len(self._drawn)
                )
            )
        return " ".join(said)

    def _panels(self, groups: np.ndarray, top: int, amounts: np.ndarray) -> list[Panel]:
        panels, colours = [], colour_by(self.documents.data, self.column).colours
        for group in groups.tolist():
            span, colour = self.ranking.span(group), colours[group % len(colours)]
            positions = range(span.start, span.stop)[:top]
            entries = [self._entry(at, amounts[at]) for at in positions if amounts[at]]
            panels.append(Panel(self._title(group), colour, entries, _("No word stands out.")))
        return panels

    def _title(self, group: int) -> str:
        name, documents = self.group_names[group], self.documents
        if self.per == DOCUMENT:
            return f"#{name} {documents.names[group] or documents.texts().originals[group][:60]}"
        name = _("All documents") if self.column is None else self.shown_names[group]
        return f"{name} ({np.count_nonzero(self.groups == group):,})"

    def _entry(self, position: int, amount: float) -> Entry:
        word, count = self.entry(position)[1], int(self.ranking.count[position])
        tip = [word, uses_in_documents(count, int(self.ranking.documents[position]))]
        if self.score != COUNT:
            tip.append(f"{SCORES[self.score]}: {self.ranking.score[position]:,.1f}")
        return Entry(position, word, float(amount), f"{count:,}", "\n".join(tip))


def _some_of(forms: list[tuple[str, int]]) -> str:
    named = ", ".join(f"{form} ({count:,})" for form, count in forms[:_FORMS_NAMED])
    others = sum(count for _form, count in forms[_FORMS_NAMED:])
    return _("{}, and {:,} more uses").format(named, others) if others else named
