"""What is made of a table of links: its words, its picture, and the file for Gephi."""

import os

import numpy as np
from Orange.data import Table

from ..core.network.association import COUNT, JACCARD, NPMI
from ..core.network.graph import Network
from ..core.network.units import DOCUMENT, PARAGRAPH, SENTENCE, WINDOW
from ..core.runtime.i18n import _, respoken
from ..core.runtime.remarks import Remarks
from ..core.runtime.writing import write_file
from ..figures.figure import COLOURS
from ..figures.word_graph import WordGraph
from ..tables.mentions import some_of
from ..tables.network_tables import facts_of, network_of, words_table

MEASURES = {JACCARD: _("Jaccard"), NPMI: _("Normalised PMI"), COUNT: _("Count")}


def network_words(links: Table) -> Table:
    """A row for each word behind a table of links, with its community and centralities."""
    return words_table(network_of(links))


def network_figure(links: Table) -> WordGraph | None:
    """None if there are no links."""
    return figure_of(network_of(links), links)


def save_for_gephi(links: Table, path: str | os.PathLike) -> None:
    """As GEXF."""
    write_file(path, network_of(links).gexf(COLOURS))


def _some_drawn(network: Network) -> str:
    return _("Each word's strongest links are drawn: {:,} of {:,}.").format(
        len(network.drawn), len(network.pairs)
    )


def figure_of(network: Network, links: Table) -> WordGraph | None:
    facts = facts_of(links)
    unit = {
        DOCUMENT: _("Words that occur together in a document (documents: {units:,})."),
        PARAGRAPH: _("Words that occur together in a paragraph (paragraphs: {units:,})."),
        SENTENCE: _("Words that occur together in a sentence (sentences: {units:,})."),
        WINDOW: _("Words that occur together in a window of {window} words."),
    }[facts["within"]]
    caption = [
        unit.format(**facts),
        _(
            "A larger dot is a word used more often, and a thicker line a stronger link ({})."
        ).format(respoken(MEASURES[facts["measure"]])),
    ]
    if len(network.drawn) < len(network.pairs):
        caption.append(_some_drawn(network))
    if network.community.max() >= 0:
        caption.append(_("Dots that look alike form a community, by the Louvain method."))
    if network.beyond_chance[network.drawn].all():
        caption.append(_("The links drawn are beyond chance, at a false discovery rate of 5%."))
    else:
        caption.append(_("Chance could explain the dashed links."))
    return WordGraph(network, " ".join(caption)) if len(network.pairs) else None


def remarks_on(network: Network) -> Remarks:
    remarks = Remarks()
    doubtful, links = np.count_nonzero(~network.beyond_chance[network.drawn]), len(network.drawn)
    alone = [network.words[word] for word in np.flatnonzero(network.degree == 0)]
    if not links:
        remarks.warnings.append(
            _(
                "No two words meet often enough to be linked. Add documents, widen “Together "
                "in”, or keep the links that may be chance, under “More settings”."
            )
        )
    elif alone:
        remarks.notes.append(
            _("Words with no link, which are not drawn: {:,} ({})").format(
                len(alone), some_of(alone)
            )
        )
    if links < len(network.pairs):
        remarks.notes.append(_some_drawn(network))
    if doubtful:
        (remarks.warnings if 2 * doubtful > links else remarks.notes).append(
            _(
                "Dashed links, which chance could explain: {:,} of {:,}. They describe these "
                "documents, but may not hold for others."
            ).format(doubtful, links)
        )
    return remarks
