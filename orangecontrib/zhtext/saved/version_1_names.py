"""The modules and classes that pickles of version 1 name. No module may take these names again."""

import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from . import restore

_PREFIX = "orangecontrib.zhtext."

NAMES = {
    "core.islands": ["Islands"],
    "core.reduction.encoding": ["Encoding"],
    "core.reduction.model": ["Projection"],
    "core.reduction.neighbourhood": ["Space"],
    "core.reduction.placement": ["NeighbourMap"],
    "core.reduction.search": ["CellSearch", "ExactSearch", "SharedTermSearch"],
    "core.reduction.topics": ["TopicSearch"],
    "core.terms.model": ["TermModel"],
    "core.terms.schemes": ["Scheme"],
    "core.terms.side_columns": ["OneHot", "Standardised"],
    "core.terms.vocabulary": ["Vocabulary"],
    "core.tokenizing.options": ["Options"],
    "steps.clusters": ["ClusterOf", "Clusters"],
    "steps.derived": ["DerivedColumn"],
    "steps.filtering": ["FilterFeatures"],
    "steps.numbers": ["TextToNumbers", "_Amounts", "_Lengths"],
    "steps.reduce": ["Placing", "Reduce"],
    "steps.term_columns": ["TermWeights"],
    "steps.tfidf": ["TfIdf"],
    "steps.tokenize": ["Tokenization", "Tokenize"],
}


class _Pickled:
    """Becomes today's object as soon as pickle gives it its fields."""

    def __init__(self, rows: Any) -> None:
        """Only ExactSearch was pickled as a call."""
        self.__setstate__({"rows": rows})

    def __setstate__(self, state: dict[str, Any]) -> None:
        current = restore(type(self).__name__, 1, state)
        vars(self).update(vars(current))
        self.__class__ = type(current)


class _Importer(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        is_old = name.startswith(_PREFIX) and name.removeprefix(_PREFIX) in NAMES
        return ModuleSpec(name, self) if is_old else None

    def exec_module(self, module: ModuleType) -> None:
        for name in NAMES[module.__name__.removeprefix(_PREFIX)]:
            setattr(module, name, type(name, (_Pickled,), {}))


def serve_version_1_names() -> None:
    # First, so that a file left behind by an upgrade is never taken for the old module.
    sys.meta_path.insert(0, _Importer())
