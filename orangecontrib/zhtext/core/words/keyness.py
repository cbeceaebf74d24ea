"""Which words set a group of documents, or one document, apart."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from scipy.special import xlogy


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

    def span(self, group: int) -> slice:
        """Where a group's entries are."""
        return slice(*np.searchsorted(self.group, [group, group + 1]))

    def ranks(self) -> np.ndarray:
        """Each entry's place within its group, from 0."""
        return _ranks(self.group)


def log_likelihood(
    inside: np.ndarray, size: np.ndarray, everywhere: np.ndarray, total: int
) -> np.ndarray:
    """Dunning's G² for a word in `inside` of `size` documents, and `everywhere` of `total`.

    It is negative for a word that is rarer inside the group than outside.
    """
    cells = (inside, size - inside, everywhere - inside, total - size - everywhere + inside)
    margins = (size, total - size, everywhere, total - everywhere)
    half = sum(xlogy(n, n) for n in (*cells, total)) - sum(xlogy(n, n) for n in margins)
    return 2 * np.abs(half) * np.sign(inside * total - size * everywhere)


def membership(groups: np.ndarray, count: int) -> sp.csr_matrix:
    """Groups by rows, to sum with. Group -1 takes no part."""
    rows = np.flatnonzero(groups >= 0)
    return sp.csr_matrix((np.ones(len(rows)), (groups[rows], rows)), shape=(count, len(groups)))


def rank_in_groups(counts: sp.csr_matrix, groups: np.ndarray, top: int, contrast: bool) -> Ranking:
    """The `top` words of each group, by G² or else by count. Group -1 takes no part."""
    rows = np.flatnonzero(groups >= 0)
    shape = (groups.max(initial=0) + 1, len(groups))
    members = sp.csr_matrix((np.ones(len(rows)), (groups[rows], rows)), shape=shape)
    occurrences = (members @ counts).sorted_indices().tocoo()
    # Counting documents keeps one text that repeats a word from naming its whole group.
    documents = (members @ counts.sign()).sorted_indices().data
    group, word = occurrences.row, occurrences.col
    score = occurrences.data
    if contrast:
        sizes, everywhere = np.bincount(groups[rows]), np.bincount(word, documents)
        score = log_likelihood(documents, sizes[group], everywhere[word], len(rows))
    return _best(Ranking(group, word, score, occurrences.data, documents), top)


def rank_in_documents(counts: sp.csr_matrix, weights: np.ndarray, top: int) -> Ranking:
    """The `top` words of each row, by their count times their weight."""
    cells = counts.tocoo()
    score = cells.data * weights[cells.col]
    return _best(Ranking(cells.row, cells.col, score, cells.data, np.ones(cells.nnz)), top)


def rarity(counts: sp.csr_matrix) -> np.ndarray:
    """Each word's ln(N ÷ df), which is 0 for a word in every document."""
    return np.log(counts.shape[0] / np.maximum(counts.getnnz(axis=0), 1))


def co_occurrences(counts: sp.csr_matrix) -> np.ndarray:
    """For each pair of columns, the rows that hold both."""
    present = counts.sign().astype(np.int64)
    return (present.T @ present).toarray()


def unlike_each_other(words: list[str]) -> list[str]:
    """Without the words that hold, or are part of, an earlier one: they add little to a label."""
    kept: list[str] = []
    for word in words:
        if word.isascii() or not any(word in other or other in word for other in kept):
            kept.append(word)
    return kept


def _ranks(sorted_groups: np.ndarray) -> np.ndarray:
    return np.arange(len(sorted_groups)) - np.searchsorted(sorted_groups, sorted_groups)


def _best(every: Ranking, top: int) -> Ranking:
    order = np.lexsort((every.word, -every.count, -every.score, every.group))
    order = order[every.score[order] > 0]
    kept = order[_ranks(every.group[order]) < top]
    return Ranking(
        every.group[kept],
        every.word[kept],
        every.score[kept].astype(float),
        every.count[kept].astype(int),
        every.documents[kept].astype(int),
    )
