"""The columns of embeddings."""

from collections.abc import Sequence

import numpy as np
from Orange.data import ContinuousVariable, Table, Variable

from ..core.embedding.fusion import Embedding
from ..core.runtime.progress import Progress, stage
from ..core.themes.meaning import FEW_DOCUMENTS, Meanings
from . import marks
from .building import rebuild, unused_names
from .derived import Derivation, DerivedColumn, derivation_of, texts_in
from .documents import Documents


def embedding_columns(
    derivation: Derivation, count: int, taken: Sequence[Variable]
) -> list[Variable]:
    width = derivation.fitted.model.width
    names = [f"embedding {number + 1}" for number in range(width)]
    names += [f"term axis {number + 1}" for number in range(count - width)]
    columns = []
    for index, name in enumerate(unused_names(names, taken)):
        column = ContinuousVariable(name, 4, DerivedColumn(derivation, index))
        column.attributes |= {marks.EMBEDDING: True, "skip-normalization": True}
        columns.append(column)
    return columns


def _embedding_behind(features: Sequence[Variable]) -> Derivation | None:
    """The one that made the features, or the columns that they were reduced from."""
    for derivation in {id(each): each for each in map(derivation_of, features) if each}.values():
        if isinstance(derivation.fitted, Embedding):
            return derivation
        if earlier := _embedding_behind(derivation.features):
            return earlier
    return None


def meanings_of(data: Table, progress: Progress) -> Meanings | None:
    """None unless a language model is behind the features, and the table still has its texts."""
    if (derivation := _embedding_behind(data.domain.attributes)) is None:
        return None
    texts, vectors = texts_in(data, derivation.texts), None
    if None in texts.values():
        return None
    if len(data) <= FEW_DOCUMENTS:
        vectors = derivation.fitted.model_vectors(texts, stage(progress, 0, 0.5))
    words = Documents(rebuild(data, (), np.empty((len(data), 0)))).words(stage(progress, 0.5, 1))
    order = sorted(np.flatnonzero(words.is_content), key=words.words.__getitem__)
    counts = words.counts[:, order].sorted_indices()
    return Meanings(derivation.fitted.model, [words.words[at] for at in order], counts, vectors)
