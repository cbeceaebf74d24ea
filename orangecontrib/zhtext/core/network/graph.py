"""Words and their links: communities, centralities, and the file for Gephi."""

import io
import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from .layout import lay_out

if TYPE_CHECKING:
    from networkx import Graph

MOST_DRAWN = 1000
_LOUVAIN_RUNS = 10
"""One run depends much on its seed, so the best of several is taken."""
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_GEPHI_SPAN, _GEPHI_NODE = 1000, 30


@dataclass
class Network:
    words: list[str]
    documents: np.ndarray
    """How many hold each word."""
    count: np.ndarray
    """Each word's uses."""
    pairs: np.ndarray
    """A row for each link, with the numbers of its two words. The strongest is first."""
    link_documents: np.ndarray
    strength: np.ndarray
    beyond_chance: np.ndarray
    trusts_all: bool
    """Whether links that chance explains also make communities."""
    drawn_each: int
    """How many of each word's links are drawn; 0 for all. No measure depends on it."""

    def graph(self, kept: np.ndarray | slice = slice(None)) -> "Graph":
        import networkx as nx

        graph = nx.empty_graph(len(self.words))
        links = *self.pairs[kept].T.tolist(), self.strength[kept].tolist()
        graph.add_weighted_edges_from(zip(*links, strict=True))
        return graph

    @cached_property
    def degree(self) -> np.ndarray:
        return np.bincount(self.pairs.ravel(), minlength=len(self.words))

    @cached_property
    def community(self) -> np.ndarray:
        """By the Louvain method, from 0 for the largest; -1 for a word that stands alone."""
        import networkx as nx

        graph = self.graph(self.beyond_chance | self.trusts_all)
        numbers = np.full(len(self.words), -1)
        if not graph.edges:
            return numbers
        seeds = range(_LOUVAIN_RUNS if len(graph.edges) <= MOST_DRAWN else 1)
        runs = (nx.community.louvain_communities(graph, seed=seed) for seed in seeds)
        found = map(sorted, max(runs, key=lambda run: nx.community.modularity(graph, run)))
        for number, members in enumerate(sorted(found, key=lambda group: (-len(group), group))):
            if len(members) > 1:
                numbers[members] = number
        return numbers

    @cached_property
    def centralities(self) -> dict[str, np.ndarray]:
        """Paths are counted in links, whatever their strength, as in Gephi."""
        import networkx as nx

        graph = self.graph()
        by_word = {
            "weighted degree": dict(graph.degree(weight="weight")),
            "betweenness": nx.betweenness_centrality(graph),
            "closeness": nx.closeness_centrality(graph),
            "pagerank": nx.pagerank(graph, tol=1e-9, max_iter=500),
        }
        return {"degree": self.degree} | {
            name: np.array([values[word] for word in graph], dtype=float)
            for name, values in by_word.items()
        }

    @cached_property
    def drawn(self) -> np.ndarray:
        """The links that are among the strongest of one of their two words."""
        ends = self.pairs.ravel()
        order = np.argsort(ends, kind="stable")
        ranks = np.empty_like(order)
        ranks[order] = np.arange(len(ends)) - np.searchsorted(ends[order], ends[order])
        best = ranks.reshape(-1, 2).min(axis=1)
        links = np.flatnonzero(best < (self.drawn_each or len(self.words)))
        return np.sort(links[np.argsort(best[links], kind="stable")[:MOST_DRAWN]])

    @cached_property
    def places(self) -> np.ndarray:
        """In the unit square; NaN for a word with no link."""
        linked = np.flatnonzero(self.degree)
        places = np.full((len(self.words), 2), np.nan)
        if len(linked):
            pairs = np.searchsorted(linked, self.pairs[self.drawn])
            places[linked] = lay_out(pairs, self.community[linked])
        return places

    def gexf(self, colours: tuple[str, ...]) -> bytes:
        """The linked words, with their places and the colours of their communities."""
        import networkx as nx

        graph = self.graph()
        graph.remove_nodes_from(np.flatnonzero(self.degree == 0).tolist())
        columns = {"documents": self.documents, "count": self.count}
        columns |= {"community": self.community + 1, **self.centralities}
        for word, node in graph.nodes.items():
            community, (x, y) = self.community[word], (_GEPHI_SPAN * self.places[word]).tolist()
            colour = colours[community % len(colours)] if community >= 0 else "#c0c0c0"
            node["label"] = _NOT_IN_XML.sub("\ufffd", self.words[word])
            node |= {name: values[word].item() for name, values in columns.items()}
            node["viz"] = {
                "color": dict(zip("rgb", bytes.fromhex(colour[1:]), strict=True), a=1.0),
                "position": {"x": x, "y": y, "z": 0.0},
                "size": _GEPHI_NODE * (self.count[word] / self.count.max()).item() ** 0.5,
            }
        for link, pair in enumerate(self.pairs.tolist()):
            graph.edges[pair]["documents"] = int(self.link_documents[link])
            graph.edges[pair]["beyond chance"] = bool(self.beyond_chance[link])
        nx.write_gexf(graph, file := io.BytesIO())
        return file.getvalue()
