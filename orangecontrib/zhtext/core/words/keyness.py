"""Which words set a group of documents, or one document, apart."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp


@dataclass
class Ranking:
    """Words of groups, an entry a pair, ordered by group and then from the best score down."""

    group: np.ndarray
    word: np.ndarray
    score: np.ndarray
    count: np.ndarray
    """Occurrences of the word in the group."""
    documents: np.ndarray
    """Documents of the group that hold the word."""

    def __getitem__(self, kept: np.ndarray) -> "Ranking":
        return Ranking(*(values[kept] for values in vars(self).values()))

    def span(self, group: int) -> slice:
        """Where a group's entries are."""
        return slice(*np.searchsorted(self.group, [group, group + 1]))

    def ranks(self) -> np.ndarray:
        """Each entry's place within its group, from 0."""
        return np.arange(len(self.group)) - np.searchsorted(self.group, self.group)


def membership(groups: np.ndarray, count: int) -> sp.csr_matrix:
    """Groups by rows, to sum with. Group -1 takes no part."""
    rows = np.flatnonzero(groups >= 0)
    return sp.csr_matrix((np.ones(len(rows)), (groups[rows], rows)), shape=(count, len(groups)))


def tally(counts: sp.csr_matrix, groups: np.ndarray) -> Ranking:
    """Every word that each group uses, scored by its count, in the order of the columns."""
    members = membership(groups, groups.max(initial=0) + 1)
    uses = (members @ counts).sorted_indices().tocoo()
    documents = (members @ counts.sign()).sorted_indices().data
    return Ranking(uses.row, uses.col, uses.data, uses.data, documents)


def rank_in_documents(counts: sp.csr_matrix, weights: np.ndarray, top: int) -> Ranking:
    """The `top` words of each row, by their count times their weight."""
    cells = counts.tocoo()
    score = cells.data * weights[cells.col]
    return best(Ranking(cells.row, cells.col, score, cells.data, np.ones(cells.nnz)), top)


def rarity(counts: sp.csr_matrix) -> np.ndarray:
    """Each word's ln(N ÷ df), which is 0 for a word in every document."""
    return np.log(counts.shape[0] / np.maximum(counts.getnnz(axis=0), 1))


def co_occurrences(counts: sp.csr_matrix) -> np.ndarray:
    """For each pair of columns, the rows that hold both."""
    present = counts.sign().astype(np.int64)
    return (present.T @ present).toarray()


def best(every: Ranking, top: int, precedence: np.ndarray | None = None) -> Ranking:
    """The `top` entries of each group that score above 0.

    A tie goes to the word with the lower `precedence`, which by default is its column.
    """
    every = every[every.score > 0]
    ties = every.word if precedence is None else precedence[every.word]
    ordered = every[np.lexsort((ties, -every.count, -every.score, every.group))]
    return ordered[ordered.ranks() < top]
