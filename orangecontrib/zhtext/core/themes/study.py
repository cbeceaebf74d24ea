"""All that has been worked out about one table's themes, so that nothing is done twice."""

from dataclasses import dataclass, field

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Features
from ..neighbours.memo import NeighbourMemo
from ..reduction.preparation import Encoding
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, stage
from .clustering import Clustering
from .finder import Method, ThemeFinder
from .lda import Lda
from .meaning import Meanings
from .space import ThemeSpace, theme_space
from .structure import CLEAR, structure

METHODS = {"clusters": _("Clusters of documents"), "lda": "LDA"}


@dataclass
class ThemeStudy:
    encoding: Encoding
    features: Features
    is_word: np.ndarray
    """For each feature, whether it stands for a whole word."""
    words: list[str]
    """In alphabetical order; none if the table has no tokens."""
    counts: sp.csr_matrix
    is_content: np.ndarray
    meanings: Meanings | None = None
    """If a language model is behind the features."""
    memo: NeighbourMemo = field(default_factory=NeighbourMemo)
    _space: tuple[int, ThemeSpace] | None = None
    _finders: dict[str, ThemeFinder] = field(default_factory=dict)
    _has_structure: bool | None = None

    def finder(self, method: str, seed: int, progress: Progress) -> ThemeFinder:
        space = self._space_for(seed, progress)
        if len(space.originals) < 2:
            raise ZhTextError(_("Themes need at least two different documents. Add more rows."))
        if method not in self._finders:
            content = np.flatnonzero(self.is_content)
            counts = self.counts[:, content]
            chosen: Method
            if method == "lda":
                chosen = Lda([self.words[at] for at in content], counts, space.originals)
            else:
                chosen = Clustering(space, self.encoding, self.features.matrix)
            self._finders[method] = ThemeFinder(chosen, counts, seed)
        return self._finders[method]

    def has_structure(self, seed: int, progress: Progress) -> bool:
        """Judged by the words where there are any, as a word's own characters always agree."""
        if self._has_structure is None:
            space = self._space_for(seed, stage(progress, 0, 0.5))
            matrix = self.counts if self.counts.nnz else self.features.matrix
            if matrix is not self.counts and sp.issparse(matrix):
                matrix = matrix.astype(bool)
            score = structure(matrix[space.originals], stage(progress, 0.5, 0.7))
            if score < CLEAR and self.meanings is not None:
                score = self.meanings.structure(space.originals, stage(progress, 0.7, 1))
            self._has_structure = score >= CLEAR
        return self._has_structure

    def _space_for(self, seed: int, progress: Progress) -> ThemeSpace:
        if self._space is None or self._space[0] != seed:
            counts = self.counts if self.meanings is None else self.meanings.counts
            space = theme_space(self.features, self.is_word, counts, seed, self.memo, progress)
            self._space = seed, space
            self._finders, self._has_structure = {}, None
        return self._space[1]
