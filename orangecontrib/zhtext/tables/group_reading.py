"""What groups of a table's rows say: their words, typical documents and the user's names."""

from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp
from Orange.data import Variable

from ..core.runtime.progress import Progress
from ..core.terms.counting import numbered
from ..core.themes import profiles
from ..core.themes.choices import Choices, Naming
from ..core.themes.columns import ThemeColumns
from ..core.themes.meaning import Meanings
from .derived import feature_matrix
from .documents import Documents
from .naming import GroupWord, group_words

WORDS_IN_NAME = 3


class GroupReading:
    """`groups` number each row's group from 0, with -1 for none.

    A table with no words is read by its numeric `columns`.
    """

    def __init__(
        self,
        documents: Documents,
        progress: Progress,
        columns: Sequence[Variable],
        meanings: Meanings | None = None,
    ) -> None:
        self.meanings = meanings
        self._documents, self._said = documents, documents.expressions(progress)
        content = np.flatnonzero(self._said.is_content)
        if len(content):
            self._names = [self._said.words[column] for column in content]
            self._weights = profiles.weighted(self._said.counts[:, content])
        else:
            self._names = [column.name for column in columns]
            self._weights = numbers = feature_matrix(documents.data, columns).copy()
            np.nan_to_num(numbers.data if sp.issparse(numbers) else numbers, copy=False)

    def words(
        self,
        groups: np.ndarray,
        count: int,
        top: int,
        themes: ThemeColumns | None = None,
        counted: np.ndarray | slice = slice(None),
    ) -> list[list[str]]:
        """Those that `themes` were named by, or else those of the `counted` rows."""
        if themes is not None:
            return [themes.words_of(value)[:top] for value in range(count)]
        found = group_words(
            self._documents, groups, count, top, counted=counted, meanings=self.meanings
        )
        return [[word.text for word in words] for words in found]

    def with_shares(self, words: Sequence[str], rows: np.ndarray) -> list[GroupWord]:
        """The words that some of these rows have."""
        columns = numbered(self._said.words)
        known = [word for word in words if word in columns]
        holding = self._said.counts[rows][:, [columns[word] for word in known]].getnnz(axis=0)
        return [GroupWord(w, n / len(rows)) for w, n in zip(known, holding, strict=True) if n]

    def typical_first(self, groups: np.ndarray, count: int) -> list[np.ndarray]:
        return profiles.typical_first(self._weights, groups, count)

    def naming(
        self,
        stored: Choices,
        found: Sequence[str],
        groups: np.ndarray,
        counted: np.ndarray | slice = slice(None),
    ) -> Naming:
        described = profiles.profiles(self._weights[counted], groups[counted], len(found))
        return Naming.of(stored, found, described, self._names)
