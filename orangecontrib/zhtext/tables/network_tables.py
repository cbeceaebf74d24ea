"""A word network as tables. The table of links carries all that is needed to draw it again."""

import json

import numpy as np
from Orange.data import Table

from ..core.network.graph import Network
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from . import marks
from .building import listing

_ENDS = "word 1", "word 2"
_MEASURES = "documents", "strength", "beyond chance"


def links_table(network: Network, together: np.ndarray, p: np.ndarray, facts: dict) -> Table:
    """`facts` are plain values, which `facts_of` gives back."""
    ends = np.array(network.words, dtype=object)[network.pairs.T]
    table = listing(
        "word network",
        dict(zip(_ENDS, ends, strict=True)),
        {
            "documents": network.link_documents,
            "strength": network.strength,
            "together": together,
            "p": p,
            "beyond chance": network.beyond_chance.astype(int),
        },
    )
    words = {"words": network.words, "documents": network.documents.tolist()}
    words |= {"count": network.count.tolist()}
    words |= {"trusts_all": network.trusts_all, "drawn_each": network.drawn_each}
    table.attributes[marks.NETWORK] = json.dumps(facts | words)
    return table


def is_network(table: Table) -> bool:
    """Whether it is a table of links, with the columns and words that it was made with."""
    if marks.NETWORK not in table.attributes:
        return False
    words = set(json.loads(table.attributes[marks.NETWORK])["words"])
    return all(column in table.domain for column in _ENDS + _MEASURES) and all(
        words.issuperset(table.get_column(end)) for end in _ENDS
    )


def facts_of(links: Table) -> dict:
    if not is_network(links):
        raise ZhTextError(_("This is not the Links table of Word Network, with all its columns."))
    return json.loads(links.attributes[marks.NETWORK])


def network_of(links: Table) -> Network:
    """Of the links that are left, if another widget took some out."""
    facts = facts_of(links)
    numbers = {word: number for number, word in enumerate(facts["words"])}
    pairs = np.array([[numbers[word] for word in links.get_column(end)] for end in _ENDS], int)
    documents, strength, beyond_chance = map(links.get_column, _MEASURES)
    order = np.lexsort((*pairs[::-1], -strength))
    return Network(
        facts["words"],
        np.array(facts["documents"], dtype=int),
        np.array(facts["count"], dtype=int),
        pairs.T[order],
        documents[order].astype(int),
        strength[order],
        beyond_chance[order] > 0,
        facts["trusts_all"],
        facts["drawn_each"],
    )


def words_table(network: Network) -> Table:
    numbers = {"documents": network.documents, "count": network.count}
    numbers["community"] = np.where(network.community < 0, np.nan, network.community + 1)
    table = listing("network words", {"word": network.words}, numbers | network.centralities)
    table.domain["community"].number_of_decimals = 0
    return table
