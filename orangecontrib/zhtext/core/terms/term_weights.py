"""The fitted state of a term matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import scipy.sparse as sp

from ..arrays.matrices import as_array
from ..runtime.errors import ZhTextError
from ..runtime.fitted import Texts
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress
from ..tokenizing.tokenization import Tokenization
from .other_columns import Encoder
from .term_model import TermModel


@dataclass(frozen=True)
class TermWeights:
    """Gives the weights of the terms, followed by the encoded other columns."""

    model: TermModel
    encoders: Sequence[Encoder]
    tokenization: Tokenization | None
    """For n-grams, which must not reach across a removed word, and for `sought` words."""
    sought: Sequence[str] = ()
    """The words of a fixed vocabulary, which are looked for in the text itself."""

    def __call__(self, texts: Texts, numbers: Any) -> sp.csc_matrix:
        weights = self.model.transform(documents_of(texts, self.tokenization, self.sought))
        return self.with_other_columns(weights, numbers).tocsc()

    def with_other_columns(self, weights: sp.csr_matrix, numbers: Any) -> sp.csr_matrix:
        if not self.encoders:
            return weights
        pairs = zip(self.encoders, as_array(numbers).T, strict=True)
        return sp.hstack([weights, *(encode(column) for encode, column in pairs)], "csr")


def documents_of(
    texts: Texts,
    tokenization: Tokenization | None,
    sought: Sequence[str],
    progress: Progress = no_progress,
) -> Sequence[str]:
    """The rows in the form that is counted. `texts` has the tokens, then what was cut into them."""
    (name, cells), *cut = texts.items()
    if cells is None:
        raise ZhTextError(
            _('The new documents need the column "{}", with their tokens.').format(name)
        )
    if tokenization is None:
        return cells
    return tokenization.with_runs(cells, dict(cut), progress, sought)
