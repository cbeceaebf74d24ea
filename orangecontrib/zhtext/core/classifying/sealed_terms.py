"""A vocabulary that can be looked up but not read, for a model that will be handed on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

import numpy as np
import scipy.sparse as sp

from ..runtime.fitted import Flow, Given, Texts
from ..runtime.progress import Progress
from ..terms.counting import TermCounts
from ..terms.term_model import TermModel
from ..terms.term_weights import TermWeights
from ..terms.vocabularies import Vocabulary
from .characters import LEAST_TEXTS

# A digest of a phone or identity number is undone by trying all numbers.
_PERSONAL = re.compile(r"(?:\d[ -]?){7}|@")


@dataclass(frozen=True)
class SealedTermModel(TermModel):
    """Its vocabulary holds digests."""

    def weigh_blocks(self, blocks: Sequence[TermCounts], progress: Progress) -> sp.csr_matrix:
        digested = [TermCounts(list(map(_digest, each.terms)), each.matrix) for each in blocks]
        return super().weigh_blocks(digested, progress)


@dataclass(frozen=True)
class SealedCategories(Given):
    """Its categories are digests."""

    def __call__(self, texts: Texts, numbers: Any) -> np.ndarray:
        digests = {
            name: None if cells is None else [_digest(cell.strip()) for cell in cells]
            for name, cells in texts.items()
        }
        return super().__call__(digests, numbers)


def _digest(term: str) -> str:
    return blake2b(term.encode(errors="replace"), digest_size=8).hexdigest()


def sealed(flow: Flow, in_texts: np.ndarray) -> Flow:
    """`in_texts` counts the distinct texts that have each term."""
    stages = [replace(stage, fitted=_sealed(stage.fitted, in_texts)) for stage in flow.stages]
    return replace(flow, stages=stages)


def _sealed(fitted: Any, in_texts: np.ndarray) -> Any:
    if isinstance(fitted, Given) and fitted.categories is not None:
        return SealedCategories(_digests(fitted.categories, np.full(len(fitted.categories), True)))
    # Buckets are shared by any terms, and their names are long numbers.
    if not isinstance(fitted, TermWeights) or fitted.model.scheme.buckets:
        return fitted
    model = fitted.model
    digests = _digests(model.vocabulary.terms, in_texts >= LEAST_TEXTS)
    vocabulary = Vocabulary(digests, *np.zeros((2, len(digests)), dtype=np.int8))
    return replace(fitted, model=SealedTermModel(model.scheme, vocabulary, 0, model.idf))


def _digests(terms: Sequence[str], is_shared: np.ndarray) -> list[str]:
    """The column of a personal term, or of one text's alone, stays, but is found by nothing."""
    return [
        _digest(term) if is_shared[column] and not _PERSONAL.search(term) else str(column)
        for column, term in enumerate(terms)
    ]
