"""The fitted state of the Theme column."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..runtime.fitted import Texts
from .kmeans import members


@dataclass(frozen=True)
class ThemeColumns:
    """A model's themes as the user has merged and hidden them: the theme, then any shares."""

    model: Any
    """A `ClusterModel` or an `LdaModel`; None where no themes were found."""
    shown_as: np.ndarray
    """For each of the model's themes, its value in the column; -1 if it is hidden."""
    words: list[str] = field(compare=False)
    """For each value, the words that name it, between tabs."""
    stability: np.ndarray = field(compare=False)
    is_weak: np.ndarray = field(compare=False)

    def __call__(self, texts: Texts, numbers: Any) -> np.ndarray:
        if self.model is None:
            return np.full((numbers.shape[0], 1), np.nan)
        return self.shown(self.model(texts, numbers))

    def shown(self, found: np.ndarray) -> np.ndarray:
        """From what the model gives."""
        values = np.append(self.shown_as, -1)[found[:, :1].astype(int)]
        themes = np.where(values < 0, np.nan, values)
        if found.shape[1] == 1:
            return themes
        return np.hstack([themes, found[:, 1:] @ members(self.shown_as, len(self.words)).T])

    def words_of(self, value: int) -> list[str]:
        return self.words[value].split("\t") if self.words[value] else []
