"""What a step has learnt, in a form that runs without Orange."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import scipy.sparse as sp

Texts = Mapping[str, Sequence[str] | None]
"""Columns of strings by name. One that the rows lack is None."""


class Fitted(Protocol):
    """A dataclass whose fields are all that it has learnt, listed in `saved.KINDS`."""

    def __call__(self, texts: Texts, numbers: Any) -> Any:
        """An array or a CSC matrix, each row computed independently of the others.

        `numbers` is a dense or sparse matrix, with no columns if none are read.
        """


@dataclass(frozen=True)
class Given:
    """Reads one of the input's columns as numbers, or as the codes of its `categories`."""

    categories: Sequence[str] | None

    def __call__(self, texts: Texts, numbers: Any) -> np.ndarray:
        import pandas as pd

        (cells,) = texts.values()
        if cells is None:
            return np.full((numbers.shape[0], 1), np.nan)
        column = pd.Series(cells, dtype=object).str.strip()
        if self.categories is not None:
            column = column.map({name: code for code, name in enumerate(self.categories)})
        return pd.to_numeric(column, errors="coerce").to_numpy(float)[:, None]


@dataclass(frozen=True)
class Stage:
    """Its inputs come from earlier stages, each as that stage's position and one of its columns."""

    fitted: Fitted
    texts: dict[str, tuple[int, int] | None]
    """None stands for the input's column of that name."""
    numbers: np.ndarray


@dataclass(frozen=True)
class Flow:
    """A chain of fitted steps, from columns of strings to arrays."""

    stages: list[Stage]
    features: np.ndarray
    others: dict[str, tuple[int, int]]

    def __call__(self, columns: Mapping[str, Sequence[str]]) -> tuple[Any, dict[str, np.ndarray]]:
        """The matrix of features, and the other derived columns by name."""
        rows = len(next(iter(columns.values())))
        results: list[Any] = []
        for stage in self.stages:
            texts = {
                name: columns.get(name) if source is None else results[source[0]][:, source[1]]
                for name, source in stage.texts.items()
            }
            results.append(stage.fitted(texts, _gather(results, stage.numbers, rows)))
        others = {name: results[at][:, index] for name, (at, index) in self.others.items()}
        return _gather(results, self.features, rows), others


def _gather(results: list[Any], sources: np.ndarray, rows: int) -> Any:
    places = {at: np.flatnonzero(sources[:, 0] == at) for at in np.unique(sources[:, 0])}
    blocks = [results[at][:, sources[positions, 1]] for at, positions in places.items()]
    return side_by_side(blocks, list(places.values()), rows)


def side_by_side(blocks: Sequence[Any], positions: Sequence[Any], rows: int) -> Any:
    """One matrix, with each block's columns at its positions; sparse if any block is."""
    if not blocks:
        return np.empty((rows, 0))
    order = np.argsort(np.concatenate(positions))
    if any(map(sp.issparse, blocks)):
        return sp.hstack([sp.csc_matrix(block) for block in blocks], "csc")[:, order].tocsr()
    return np.hstack(blocks).astype(float)[:, order]
