"""A vocabulary that can be looked up but not read, for a model that will be handed on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

import numpy as np
import scipy.sparse as sp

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


def _digest(term: str) -> str:
    return blake2b(term.encode(errors="replace"), digest_size=8).hexdigest()


def sealed(weights: TermWeights, in_texts: np.ndarray) -> TermWeights:
    """`in_texts` counts the distinct texts of each column.

    The column of a personal term, or of one text's alone, stays, but is found by no term.
    """
    model = weights.model
    terms = model.vocabulary.terms
    # Buckets are shared by any terms, and their names are long numbers.
    if model.scheme.buckets:
        return weights
    digests = [
        _digest(term) if texts >= LEAST_TEXTS and not _PERSONAL.search(term) else str(column)
        for column, (term, texts) in enumerate(zip(terms, in_texts.tolist(), strict=False))
    ]
    vocabulary = Vocabulary(digests, *np.zeros((2, len(terms)), dtype=np.int8))
    return replace(weights, model=SealedTermModel(model.scheme, vocabulary, 0, model.idf))
