"""The network of words that occur together."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from Orange.data import Table

from ..core.network import association, units
from ..core.network.association import COUNT, JACCARD, NPMI
from ..core.network.graph import Network
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import UNBOUNDED, check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.runtime.writing import write_file
from ..core.splitting.sentences import paragraphs, sentences
from ..core.tokenizing.word_lists import parse_names, parse_stop_words
from ..core.words.keyness import co_occurrences
from ..figures.figure import COLOURS
from ..figures.word_graph import WordGraph
from ..tables.documents import Documents
from ..tables.history import Lineage, history, note
from ..tables.mentions import MOST_WORDS, Mentions, frequent_words, own_words, some_of
from ..tables.network_tables import facts_of, links_table, network_of, words_table
from ..tables.step import Result, Step, table_for_script
from ..tables.token_columns import tokens_column

AUTO, DOCUMENT, PARAGRAPH, SENTENCE, WINDOW = "auto", "document", "paragraph", "sentence", "window"
WITHIN = {
    AUTO: _("Automatic"),
    DOCUMENT: _("A document"),
    PARAGRAPH: _("A paragraph"),
    SENTENCE: _("A sentence"),
    WINDOW: _("A window of words"),
}
MEASURES = {JACCARD: _("Jaccard"), NPMI: _("Normalised PMI"), COUNT: _("Count")}
LONG_DOCUMENT = 150
"""In tokens. In longer documents, frequent words all meet each other."""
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
        return _figure(self.network, self.table)


@dataclass
class WordNetwork(Step):
    """`words` keeps the network to your own: lines such as "宝玉, 宝二爷", or a dict of such lists.

    `without` lists frequent words to leave out.
    """

    top: int = option(50, _("Most used words"), bounds=(2, MOST_WORDS))
    within: str = option(
        AUTO,
        _("Together in"),
        _("Automatic takes short documents whole, and long ones a sentence at a time."),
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
    links: int = option(
        2,
        _("Links for each word"),
        _("Each word keeps its strongest links. It has more if other words keep theirs to it."),
        bounds=(0, MOST_WORDS),
        zero=_("All"),
    )
    least: int = option(2, _("Least times together"), bounds=(1, UNBOUNDED))
    beyond_chance: bool = option(
        True,
        _("Leave out what chance explains"),
        _("Frequent words often meet by chance. Only words that meet more often are linked."),
    )
    negation: bool = option(True, _("Keep negation"), _("Counts 不干净 apart from 干净."))
    words: str | Sequence[str] | Mapping[str, Sequence[str]] = ()
    without: str | Sequence[str] = ()

    learns = False

    def run(
        self, data: Table, progress: Progress = no_progress, documents: Documents | None = None
    ) -> NetworkResult:
        check_options(self)
        tokens = tokens_column(data.domain)
        if not len(data):
            raise ZhTextError(_("There are no documents. Check the widgets before this one."))
        remarks = Remarks()
        mentions = self._mentions(documents or Documents(data), remarks, stage(progress, 0, 0.6))
        within = self._within(mentions)
        counted, tested = self._units(within, mentions, stage(progress, 0.6, 0.8))
        table = self._links(mentions, within, counted, tested)
        progress(0.9)
        for record in history(data):
            note(table, record)
        Lineage.of(self, data, [tokens]).write(table, data)
        network = network_of(table)
        remarks += self._remarks(network)
        return NetworkResult(
            table, remarks, network, words_table(network), mentions, counted, within
        )

    def _mentions(self, documents: Documents, remarks: Remarks, progress: Progress) -> Mentions:
        if names := self._names():
            return own_words(documents, names, remarks, progress)
        without = parse_stop_words(_lines(self.without))
        return frequent_words(documents, self.top, without, self.negation, progress)

    def _names(self) -> Mapping[str, Sequence[str]]:
        if isinstance(self.words, Mapping):
            return {word: _lines(names) for word, names in self.words.items()}
        return parse_names(_lines(self.words))

    def _within(self, mentions: Mentions) -> str:
        if self.within != AUTO:
            return self.within
        rows = mentions.tokens.row
        in_long = np.count_nonzero(np.bincount(rows)[rows] > LONG_DOCUMENT)
        return SENTENCE if 2 * in_long > len(rows) else DOCUMENT

    def _units(
        self, within: str, mentions: Mentions, progress: Progress
    ) -> tuple[units.Units, units.Units]:
        """Those that are counted, and those that are tested, which must not overlap."""
        texts = mentions.documents.texts()
        if within == WINDOW:
            windows = partial(units.windows, texts, mentions.tokens, self.window)
            return windows(sliding=True), windows(sliding=False)
        if within == DOCUMENT:
            found = units.whole_documents(texts)
        else:
            found = units.parts(texts, sentences if within == SENTENCE else paragraphs, progress)
        return found, found

    def _links(
        self, mentions: Mentions, within: str, counted: units.Units, tested: units.Units
    ) -> Table:
        uses, size = mentions.uses, len(mentions.words)
        holding = counted.holding(uses, size)
        upper = np.triu_indices(size, 1)
        counts = co_occurrences(holding)
        together = counts[upper]
        strength = association.strengths(counts, len(counted.row), self.measure)[upper]
        apart = holding if tested is counted else tested.holding(uses, size)
        p = association.p_values(apart, tested.lengths(mentions.tokens))[upper]
        sure = association.discoveries(p)

        keeps_doubtful = not self.beyond_chance or len(tested.row) < FEW_UNITS
        kept = np.flatnonzero((together >= self.least) & (strength > 0) & (sure | keeps_doubtful))
        kept = kept[np.argsort(-strength[kept], kind="stable")]
        pairs = np.column_stack(upper)
        if self.links:
            kept = kept[association.leading(pairs[kept], self.links)]
        network = Network(
            mentions.words,
            units.whole_documents(mentions.documents.texts()).holding(uses, size).getnnz(axis=0),
            np.bincount(uses.word, minlength=size),
            pairs[kept],
            association.documents_shared(holding, counted.row, pairs[kept]),
            strength[kept],
            sure[kept],
            not self.beyond_chance,
        )
        facts = {"within": within, "window": int(self.window), "measure": self.measure}
        facts |= {"links": int(self.links), "units": len(counted.row)}
        return links_table(network, together[kept], p[kept], facts)

    def _remarks(self, network: Network) -> Remarks:
        remarks = Remarks()
        doubtful, links = np.count_nonzero(~network.beyond_chance), len(network.pairs)
        alone = [network.words[word] for word in np.flatnonzero(network.degree == 0)]
        if not links:
            remarks.warnings.append(
                _(
                    "No two words meet often enough to be linked. Add documents, widen “Together "
                    "in”, or untick “Leave out what chance explains” to see weak leads."
                )
            )
        elif alone:
            remarks.notes.append(
                _("Words with no link, which are not drawn: {:,} ({})").format(
                    len(alone), some_of(alone)
                )
            )
        if doubtful:
            (remarks.warnings if 2 * doubtful > links else remarks.notes).append(
                _(
                    "Dotted links, which chance could explain: {:,} of {:,}. They describe these "
                    "documents, but may not hold for others."
                ).format(doubtful, links)
            )
        return remarks


def _lines(typed: str | Sequence[str]) -> Sequence[str]:
    return typed.splitlines() if isinstance(typed, str) else typed


def _figure(network: Network, links: Table) -> WordGraph | None:
    facts = facts_of(links)
    unit = {
        DOCUMENT: _("Words that occur together in a document (documents: {units:,})."),
        PARAGRAPH: _("Words that occur together in a paragraph (paragraphs: {units:,})."),
        SENTENCE: _("Words that occur together in a sentence (sentences: {units:,})."),
        WINDOW: _("Words that occur together in a window of {window} words."),
    }[facts["within"]]
    caption = [
        unit.format(**facts),
        _("A larger dot is a word used more often, and a thicker line a stronger link ({}).").format(
            MEASURES[facts["measure"]]
        ),
    ]
    if facts["links"]:
        caption.append(_("Each word keeps its {links} strongest links.").format(**facts))
    if network.community.max() >= 0:
        caption.append(_("Dots that look alike form a community, by the Louvain method."))
    if not network.beyond_chance.all():
        caption.append(_("Chance could explain the dotted links."))
    return WordGraph(network, " ".join(caption)) if len(network.pairs) else None


def word_network(data: Table, top: int = WordNetwork.top, **options: Any) -> Table:
    """A row for each link, the strongest first. The options are those of `WordNetwork`."""
    return table_for_script(WordNetwork(top, **options).run(data))


def network_words(links: Table) -> Table:
    """A row for each word behind a table of links, with its community and centralities."""
    return words_table(network_of(links))


def network_figure(links: Table) -> WordGraph | None:
    """None if there are no links."""
    return _figure(network_of(links), links)


def save_for_gephi(links: Table, path: str | os.PathLike) -> None:
    """As GEXF."""
    write_file(path, network_of(links).gexf(COLOURS))
