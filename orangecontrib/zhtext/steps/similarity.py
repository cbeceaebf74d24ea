"""The documents most like one of them, or like a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from Orange.data import ContinuousVariable, Domain, StringVariable, Table, Variable
from sklearn.preprocessing import normalize

from ..core.arrays.matrices import Matrix, as_array
from ..core.runtime.checks import check_count
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..tables import marks
from ..tables.building import rebuild, unused_names
from ..tables.derived import derivation_of, feature_matrix, texts_in
from ..tables.documents import Documents
from ..tables.token_columns import names_cut_into
from .tf_idf import default_matrix

MOST_SIMILAR = 25


@dataclass(frozen=True)
class Similar:
    rows: np.ndarray
    """The most alike first."""
    cosines: np.ndarray
    words: list[str]
    """The tokens of what they were compared with."""


class Similarity:
    """By the embeddings or terms that a table has, or had before it was reduced."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    @cached_property
    def _space(self) -> tuple[Sequence[Variable], Matrix]:
        data = self._documents.data
        if not (features := _text_features(data.domain.attributes)):
            if self._documents.tokens is None:
                raise ZhTextError(
                    _("There are no words to compare. Put Chinese Tokenizer before this widget.")
                )
            data = default_matrix(self._documents)
            features = data.domain.attributes
        return features, normalize(feature_matrix(data, features))

    def to(self, like: int | str, top: int = MOST_SIMILAR) -> Similar:
        """`like` is a row's position or a text. Rows with nothing in common are left out."""
        check_count("top", top, 1)
        documents, (features, matrix) = self._documents, self._space
        if isinstance(like, str):
            given = self._as_table(like)
            vector = normalize(feature_matrix(given, features))
        elif 0 <= like < len(documents.data):
            given, vector = documents.data[like : like + 1], matrix[like : like + 1]
        else:
            raise ZhTextError(
                _("A row's position must be from 0 to {:,}.").format(len(documents.data) - 1)
            )
        cosines = (matrix @ as_array(vector).ravel()).round(6)
        if not isinstance(like, str):
            cosines[like] = 0
        rows = np.argsort(-cosines, kind="stable")[: min(top, np.count_nonzero(cosines > 0))]
        cells = texts_in(given, [documents.tokens] if documents.tokens is not None else [])
        words = [word for each in cells.values() if each for word in each[0].split()]
        return Similar(rows, cosines[rows], list(dict.fromkeys(words)))

    def _as_table(self, text: str) -> Table:
        tokens = self._documents.tokens
        names = [] if tokens is None else names_cut_into(tokens)
        names = names or [column.name for column in self._documents.text_columns]
        cells = np.array([[text, *[""] * (len(names) - 1)]], dtype=object)
        domain = Domain([], metas=list(map(StringVariable, names)))
        return Table.from_numpy(domain, np.empty((1, 0)), metas=cells)


def _text_features(features: Sequence[Variable]) -> list[Variable]:
    found = [column for column in features if marks.term_kind(column) or marks.is_embedding(column)]
    reduction = next((derivation_of(c) for c in features if marks.METHOD in c.attributes), None)
    return found if found or reduction is None else _text_features(reduction.features)


def similar_documents(data: Table, to: int | str, top: int = MOST_SIMILAR) -> Table:
    """The `top` rows most like the row at that position, or like a text, with "similarity"."""
    found = Similarity(Documents(data)).to(to, top)
    name = unused_names(["similarity"], [*data.domain.variables, *data.domain.metas])[0]
    column = marks.named(ContinuousVariable(name, 3))
    return rebuild(data[found.rows], add_metas=[(column, found.cosines)])
