"""What the components of a linear reduction are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np
from Orange.data import Table, Variable

from ..core.reduction.linear import LinearFit
from ..core.reduction.preparation import Encoding
from . import marks
from .building import listing
from .shown_names import shown_name, shown_values

WORDS_PER_END = 10


@dataclass
class Loadings:
    table: Table
    """A row for each feature, with its loading on each component and its communality.

    Only PCA and FA have loadings. For SVD and ICA this is `weights`.
    """

    weights: Table
    """A row for each feature, with its weight in each component: for PCA, the eigenvectors."""

    top_words: Table
    """The words, or an ordinary table's columns, at both ends of each component."""

    ends: dict[str, tuple[list[str], list[str]]]
    """For each component, the words at its positive and at its negative end."""

    @classmethod
    def of(
        cls,
        features: Sequence[Variable],
        encoding: Encoding,
        fitted: LinearFit,
        components: list[str],
    ) -> "Loadings":
        shown, kinds = encoded_columns(features, encoding)
        names = _names(features, encoding, attrgetter("name"), attrgetter("values"))
        by_component = dict(zip(components, fitted.weights.T, strict=True))
        weights = listing("components", {"feature": names}, by_component | fitted.column_figures)
        table = weights
        if (solution := fitted.solution) is not None:
            figures = dict(zip(components, solution.pattern().T, strict=True))
            figures |= fitted.column_figures or {"communality": solution.communalities()}
            table = listing("loadings", {"feature": names}, figures)
        readable = np.flatnonzero([kind != marks.CHARACTER for kind in kinds])
        if not len(readable):
            readable = np.arange(len(names))
        ends = {}
        texts: dict[str, list[str]] = {"component": [], "end": [], "word": []}
        strengths: list[float] = []
        for component, values in by_component.items():
            both = []
            for end, sign in (("positive", 1), ("negative", -1)):
                best = readable[_strongest(sign * values[readable])]
                both.append(list(shown[best]))
                texts["component"] += [component] * len(best)
                texts["end"] += [end] * len(best)
                texts["word"] += list(names[best])
                strengths.extend(values[best])
            ends[component] = both[0], both[1]
        top_words = listing("top words", texts, {"weight": np.array(strengths)})
        return cls(table, weights, top_words, ends)


def encoded_columns(
    features: Sequence[Variable], encoding: Encoding
) -> tuple[np.ndarray, list[str | None]]:
    """Each column that the method saw, by the name that users see, and its kind if it is a term."""
    kinds = [marks.term_kind(features[position]) for position, _value in encoding.origins()]
    return _names(features, encoding, shown_name, shown_values), kinds


def _names(
    features: Sequence[Variable], encoding: Encoding, name: Callable, values: Callable
) -> np.ndarray:
    origins = [(features[position], value) for position, value in encoding.origins()]
    names = [name(c) if value is None else f"{name(c)}={values(c)[value]}" for c, value in origins]
    return np.array(names, dtype=object)


def _strongest(values: np.ndarray) -> np.ndarray:
    best = np.argpartition(-values, min(WORDS_PER_END, len(values)) - 1)[:WORDS_PER_END]
    best = best[np.argsort(-values[best])]
    return best[values[best] > 1e-9 * np.abs(values).max()]
