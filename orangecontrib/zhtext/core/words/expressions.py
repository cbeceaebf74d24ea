"""What documents say: words with their negation, and phrases."""

from bisect import bisect_left
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from ..runtime.progress import Progress, no_progress
from ..terms.counting import numbered
from .alignment import Occurrences
from .content_words import are_content_words, legibility
from .keyness import rank_in_documents, rarity
from .negation import bind_negations
from .passages import Texts
from .phrases import find_phrases, without_degree
from .tokens import Tokens, count_uses

_STRONGEST = (2, 10)
_WORDS_FOR_EACH_STRONG = 6


@dataclass
class Expressions:
    """A use of 不干净 is no use of 干净. A use of the phrase 隔音差 is also one of 隔音."""

    words: list[str]
    """In alphabetical order, so that a tie is never settled by the order of the rows."""
    counts: sp.csr_matrix
    """Rows by words."""
    lengths: np.ndarray
    """Each row's number of words, without counting phrases again."""
    is_content: np.ndarray
    is_verdict: np.ndarray
    parts: np.ndarray
    """For a phrase, the columns of its two words; otherwise -1 twice."""
    uses: Occurrences
    tokens: Tokens
    behind: np.ndarray
    """For each use but those of phrases, which come last, its token's place in `tokens.words`."""

    def only(self, kept: Container[str]) -> "Expressions":
        """What is made of these tokens. A word is counted whole or not at all.

        It stays if its commonest token does, so that 差 doesn't lose the uses of a rare 太差.
        """
        is_kept = np.fromiter(map(kept.__contains__, self.tokens.words), bool)
        spelt = self._spellings().tocoo()
        rarest_first = np.lexsort((spelt.col, spelt.data))
        stays = np.zeros(len(self.words), dtype=bool)
        stays[spelt.row[rarest_first]] = is_kept[spelt.col[rarest_first]]
        stays |= (self.parts[:, 0] >= 0) & stays[self.parts].all(axis=1)
        columns, used = np.flatnonzero(stays), stays[self.uses.word]
        column_of = np.append(np.where(stays, np.cumsum(stays) - 1, -1), -1)
        uses, behind = self.uses[used], self.behind[used[: len(self.behind)]]
        uses.word = column_of[uses.word]
        parts = column_of[self.parts[columns]]
        parts[(parts < 0).any(axis=1)] = -1
        return Expressions(
            [self.words[column] for column in columns.tolist()],
            self.counts[:, columns],
            np.bincount(uses.row[: len(behind)], minlength=len(self.lengths)),
            self.is_content[columns],
            self.is_verdict[columns],
            parts,
            uses,
            self.tokens,
            behind,
        )

    def counted_apart(self, column: int) -> list[tuple[str, int]]:
        """The other words that the token of this spelling went to: 不干净 for 干净."""
        token = bisect_left(self.tokens.words, self.words[column])
        if self.tokens.words[token : token + 1] != [self.words[column]]:
            return []
        columns = self.uses.word[np.flatnonzero(self.behind == token)]
        return _commonest_first(columns[columns != column], self.words)

    def counted_with(self, column: int) -> list[tuple[str, int]]:
        """The other tokens that count as this word: 很差 and 太差 for 差."""
        word, tokens = self.words[column], self.behind[self.uses.word[: len(self.behind)] == column]
        return [pair for pair in _commonest_first(tokens, self.tokens.words) if pair[0] not in word]

    def _spellings(self) -> sp.csr_matrix:
        """Words by tokens."""
        shape = len(self.words), len(self.tokens.words)
        return count_uses(self.uses.word[: len(self.behind)], self.behind, shape)

    def scraps(self) -> np.ndarray:
        """Whether each word is one character that says nothing."""
        return ~self.is_content & (np.fromiter(map(len, self.words), int, len(self.words)) == 1)

    def first_uses(self) -> np.ndarray:
        first = np.full(len(self.words), np.inf)
        np.minimum.at(first, self.uses.word, self.uses.start)
        return first

    def single_uses(self) -> Occurrences:
        """In reading order, without those of phrases, which overlap their words."""
        return self.uses[np.arange(self.lengths.sum())]

    def uses_of(self, column: int) -> Occurrences:
        return self.uses[self.uses.word == column]

    def uses_in(self, row: int, words: Iterable[str]) -> Occurrences:
        uses = self.uses[np.flatnonzero(self.uses.row == row)]
        return uses[np.isin(uses.word, [self._columns.get(word, -1) for word in words])]

    def holding(self, word: str) -> np.ndarray:
        """Whether each row uses the word."""
        rows = self.uses_of(self._columns.get(word, -1)).row
        return np.bincount(rows, minlength=len(self.lengths)) > 0

    def strongest(self, row: int) -> list[str]:
        """A few content words that the row uses often, and that some rows share but not most."""
        counts = self.counts[row]
        top = int(np.clip(counts.nnz // _WORDS_FOR_EACH_STRONG, *_STRONGEST))
        return [self.words[i] for i in rank_in_documents(counts, self._strengths, top).word]

    @cached_property
    def _strengths(self) -> np.ndarray:
        # A word that no other row shares is often cut wrongly, and placed nothing on the map.
        shared = np.log1p(self.counts.getnnz(axis=0))
        return rarity(self.counts) * shared * self.is_content * legibility(self.words)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return numbered(self.words)


def _commonest_first(numbers: np.ndarray, words: list[str]) -> list[tuple[str, int]]:
    distinct, counts = np.unique(numbers, return_counts=True)
    return [(words[distinct[at]], int(counts[at])) for at in np.argsort(-counts, kind="stable")]


def plain_expressions(tokens: Tokens, uses: Occurrences, is_content: np.ndarray) -> Expressions:
    """Each token as it stands."""
    is_verdict, parts = np.zeros_like(is_content), np.full((len(is_content), 2), -1)
    lengths = np.diff(tokens.bounds)
    return Expressions(
        tokens.words, tokens.counts, lengths, is_content, is_verdict, parts, uses, tokens, uses.word
    )


def find_expressions(
    tokens: Tokens,
    uses: Occurrences,
    is_content: np.ndarray,
    texts: Texts,
    progress: Progress = no_progress,
) -> Expressions:
    """`uses` and `is_content` are those of the tokens."""
    text, own = texts.joined(), len(tokens.words)
    words, sources, uses = bind_negations(tokens.words, uses, text)
    progress(0.4)
    negated = [bisect_left(tokens.words, token) for token in sources[own:]]
    token_of = np.append(np.arange(own), negated).astype(int)
    behind, lengths = token_of[uses.word], np.bincount(uses.row, minlength=len(texts.originals))
    words, judging = without_degree(words)
    graded = judging[judging < own]
    is_content = is_content.copy()
    is_content[graded] = are_content_words([words[number] for number in graded])
    is_content = is_content[token_of]

    spelt, pairs, verdicts, more = find_phrases(words, judging, is_content, uses, text)
    progress(0.8)
    parts = np.vstack([np.full((len(words), 2), -1), pairs])
    is_verdict = np.append(np.zeros(len(words), dtype=bool), verdicts)
    is_content = np.append(is_content, np.ones(len(spelt), dtype=bool))
    uses = Occurrences(
        np.append(uses.word, more.word + len(words)),
        np.append(uses.row, more.row),
        np.append(uses.start, more.start),
        np.append(uses.end, more.end),
    )
    words += spelt

    # What is spelt alike is one word, however the segmenter cut it.
    met = np.flatnonzero(np.bincount(uses.word, minlength=len(words))).tolist()
    used = np.array(sorted(met, key=words.__getitem__), dtype=int)
    ordered = np.array(words, dtype=object)[used]
    is_last = np.append(ordered[1:] != ordered[:-1], True)[: len(used)]
    column_of = np.full(len(words) + 1, -1)
    column_of[used] = np.cumsum(is_last) - is_last
    source = used[is_last]
    uses.word = column_of[uses.word]
    return Expressions(
        ordered[is_last].tolist(),
        count_uses(uses.row, uses.word, (len(lengths), len(source))),
        lengths,
        is_content[source],
        is_verdict[source],
        column_of[parts[source]],
        uses,
        tokens,
        behind,
    )
