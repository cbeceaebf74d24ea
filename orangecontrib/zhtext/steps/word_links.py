"""The network of words that occur together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from Orange.data import Table

from ..core.network import association, units
from ..core.network.association import JACCARD
from ..core.network.graph import Network
from ..core.network.units import DOCUMENT, PARAGRAPH, SENTENCE, WINDOW
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import UNBOUNDED, check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.splitting.sentences import paragraphs, sentences
from ..core.tokenizing.word_lists import parse_names, parse_stop_words
from ..core.words.keyness import co_occurrences
from ..figures.word_graph import WordGraph
from ..tables.documents import Documents
from ..tables.history import record_summary
from ..tables.mentions import MOST_WORDS, Mentions, content_words, listed_keywords, own_words
from ..tables.network_tables import links_table, network_of, words_table
from ..tables.step import Result, Step, table_for_script
from ..tables.token_columns import tokens_column
from .network_views import MEASURES, figure_of, remarks_on

AUTO = "auto"
LEAVE_OUT, KEEP = "leave out", "keep"
WITHIN = {
    AUTO: _("Automatic"),
    DOCUMENT: _("A document"),
    PARAGRAPH: _("A paragraph"),
    SENTENCE: _("A sentence"),
    WINDOW: _("A window of words"),
}
LONG, LONG_FOR_OWN_WORDS = 150, 600
"""In tokens. In longer units, the words all meet each other."""
FEW_UNITS = 500
"""With fewer, hardly any link can be told from chance, and the doubtful ones are shown as such."""


@dataclass
class NetworkResult(Result):
    network: Network
    words: Table
    mentions: Mentions
    units: units.Units
    within: str
    """What `AUTO` came to."""

    def figure(self) -> WordGraph | None:
        return figure_of(self.network, self.table)


@dataclass
class WordNetwork(Step):
    """`words` keeps the network to your own: lines such as "宝玉, 宝二爷", or a dict of such lists.

    `without` lists frequent words to leave out. `keywords` takes the authors' keywords from the
    column that a literature export has for them.
    """

    top: int = option(50, _("Number of words"), bounds=(2, MOST_WORDS))
    within: str = option(
        AUTO,
        _("Together in"),
        _("Automatic takes short documents whole, and long ones in parts."),
        choices=WITHIN,
    )
    window: int = option(5, _("Words in a window"), bounds=(2, 20))
    measure: str = option(
        JACCARD,
        _("Strength"),
        _(
            "Jaccard: of the places with either word, the share with both. Normalised PMI favours "
            "rarer words that belong together. Count favours frequent words."
        ),
        choices=MEASURES,
    )
    drawn: int = option(
        2,
        _("Links drawn for a word"),
        _("Each word shows its strongest links. The tables and the centralities have all links."),
        bounds=(0, MOST_WORDS),
        zero=_("All"),
    )
    least: int = option(2, _("Least times together"), bounds=(1, UNBOUNDED))
    chance: str = option(
        AUTO,
        _("Links that may be chance"),
        _(
            "Frequent words often meet by chance. Automatic leaves such links out, but dashes them "
            "among your own words, and where there is too little text to tell."
        ),
        choices={AUTO: _("Automatic"), LEAVE_OUT: _("Leave out"), KEEP: _("Keep")},
    )
    negation: bool = option(True, _("Keep negation"), _("Counts 不干净 apart from 干净."))
    words: str | Sequence[str] | Mapping[str, Sequence[str]] = ()
    without: str | Sequence[str] = ()
    keywords: bool = False

    learns = False

    def run(
        self, data: Table, progress: Progress = no_progress, documents: Documents | None = None
    ) -> NetworkResult:
        check_options(self)
        tokens_column(data.domain)
        if not len(data):
            raise ZhTextError(_("There are no documents. Check the widgets before this one."))
        documents, remarks = documents or Documents(data), Remarks()
        mentions = self._mentions(documents, remarks, stage(progress, 0, 0.6))
        within, counted = self._units(mentions, stage(progress, 0.6, 0.8))
        tested = counted
        if within == WINDOW:  # those that overlap are no separate evidence
            tested = units.windows(documents.texts(), mentions.tokens, self.window, sliding=False)
        mentions = mentions.leading(MOST_WORDS if mentions.are_own else self.top, tested)
        table = self._links(mentions, within, counted, tested)
        progress(0.9)
        self._record(table, mentions, data, within, self._keeps_doubtful(mentions, tested))
        network = network_of(table)
        remarks += remarks_on(network)
        return NetworkResult(
            table, remarks, network, words_table(network), mentions, counted, within
        )

    def _record(
        self, table: Table, mentions: Mentions, data: Table, within: str, keeps_doubtful: bool
    ) -> None:
        chance = KEEP if keeps_doubtful else LEAVE_OUT
        resolved: dict[str, Any] = {"within": within, "chance": chance, "words": self._names()}
        resolved["keywords"] = mentions.column is not None
        record_summary(table, data, self, resolved, ["networkx"])

    def _keeps_doubtful(self, mentions: Mentions, tested: units.Units) -> bool:
        describes = self.chance == AUTO and (len(tested.row) < FEW_UNITS or mentions.are_own)
        return describes or self.chance == KEEP

    def _mentions(self, documents: Documents, remarks: Remarks, progress: Progress) -> Mentions:
        if names := self._names():
            return own_words(documents, names, remarks, progress)
        without = parse_stop_words(_lines(self.without))
        if self.keywords:
            if listed := listed_keywords(documents.data, without):
                return listed
            remarks.notes.append(
                _("The data has no column of keywords, so its most common words are linked.")
            )
        return content_words(documents, without, self.negation, progress)

    def _names(self) -> Mapping[str, Sequence[str]]:
        if isinstance(self.words, Mapping):
            return {word: _lines(names) for word, names in self.words.items()}
        return parse_names(_lines(self.words))

    def _units(self, mentions: Mentions, progress: Progress) -> tuple[str, units.Units]:
        """What `within` comes to. Automatic takes the widest kind that is mostly not long."""
        texts, tokens = mentions.documents.texts(), mentions.tokens
        if mentions.column:
            return DOCUMENT, units.whole_documents(texts)
        if self.within == WINDOW:
            return WINDOW, units.windows(texts, tokens, self.window)
        kinds, most = [DOCUMENT, SENTENCE], LONG
        if mentions.are_own:
            kinds, most = [DOCUMENT, PARAGRAPH, SENTENCE], LONG_FOR_OWN_WORDS
        for kind in kinds if self.within == AUTO else [self.within]:
            if kind == DOCUMENT:
                found = units.whole_documents(texts)
            else:
                found = units.parts(texts, sentences if kind == SENTENCE else paragraphs, progress)
            lengths = found.lengths(tokens)
            if 2 * lengths[lengths > most].sum() <= lengths.sum():
                break
        return kind, found

    def _links(
        self, mentions: Mentions, within: str, counted: units.Units, tested: units.Units
    ) -> Table:
        uses, size, texts = mentions.uses, len(mentions.words), mentions.documents.texts()
        holding = counted.holding(uses, size)
        upper = np.triu_indices(size, 1)
        counts = co_occurrences(holding)
        together = counts[upper]
        strength = association.strengths(counts, len(counted.row), self.measure)[upper]
        apart = holding if tested is counted else tested.holding(uses, size)
        p = association.p_values(apart, tested.lengths(mentions.tokens))[upper]
        sure = association.discoveries(p)

        keeps_doubtful = self._keeps_doubtful(mentions, tested)
        kept = np.flatnonzero((together >= self.least) & (strength > 0) & (sure | keeps_doubtful))
        kept = kept[np.argsort(-strength[kept], kind="stable")]
        pairs = np.column_stack(upper)[kept]
        network = Network(
            mentions.words,
            units.whole_documents(texts).holding(uses, size).getnnz(axis=0),
            np.bincount(uses.word, minlength=size),
            pairs,
            association.documents_shared(holding, counted.row, pairs),
            strength[kept],
            sure[kept],
            self.chance == KEEP,
            int(self.drawn),
        )
        facts = {"within": within, "window": int(self.window), "measure": self.measure}
        facts |= {"units": len(counted.row)}
        return links_table(network, together[kept], p[kept], facts)


def _lines(typed: str | Sequence[str]) -> Sequence[str]:
    return typed.splitlines() if isinstance(typed, str) else typed


def word_network(data: Table, top: int = WordNetwork.top, **options: Any) -> Table:
    """A row for each link, the strongest first. The options are those of `WordNetwork`."""
    return table_for_script(WordNetwork(top, **options).run(data))
