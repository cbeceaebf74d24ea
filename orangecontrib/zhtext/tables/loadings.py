"""What the components of a linear reduction are made of."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from Orange.data import Table, Variable

from ..core.reduction.linear import LinearFit
from ..core.reduction.preparation import Encoding
from . import marks
from .building import listing

WORDS_PER_END = 10


@dataclass
class Loadings:
    table: Table
    """A row for each feature, and a column for each component."""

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
        origins = [(features[position], value) for position, value in encoding.origins()]
        names = np.array(
            [c.name if value is None else f"{c.name}={c.values[value]}" for c, value in origins],
            dtype=object,
        )
        by_component = dict(zip(components, fitted.loadings.T, strict=True))
        table = listing("components", {"feature": names}, by_component | fitted.column_figures)
        readable = np.flatnonzero([marks.term_kind(c) != marks.CHARACTER for c, _value in origins])
        if not len(readable):
            readable = np.arange(len(names))
        ends = {}
        texts: dict[str, list[str]] = {"component": [], "end": [], "word": []}
        weights: list[float] = []
        for component, loadings in by_component.items():
            both = []
            for end, sign in (("positive", 1), ("negative", -1)):
                best = readable[_strongest(sign * loadings[readable])]
                both.append(list(names[best]))
                texts["component"] += [component] * len(best)
                texts["end"] += [end] * len(best)
                texts["word"] += both[-1]
                weights.extend(loadings[best])
            ends[component] = both[0], both[1]
        return cls(table, listing("top words", texts, {"loading": np.array(weights)}), ends)


def _strongest(values: np.ndarray) -> np.ndarray:
    best = np.argpartition(-values, min(WORDS_PER_END, len(values)) - 1)[:WORDS_PER_END]
    best = best[np.argsort(-values[best])]
    return best[values[best] > 1e-9 * np.abs(values).max()]
