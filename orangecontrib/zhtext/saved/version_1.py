"""The migration from version 1, which pickled each object's own fields under its class's name.

Pickle builds from the inside out, so the objects within a state are already today's.
"""

import json
from typing import Any

from . import kind_of, restore
from .kinds import VERSION

State = dict[str, Any]

_KINDS = {
    "CellSearch": "cell search",
    "Encoding": "encoding",
    "ExactSearch": "exact search",
    "Islands": "landmark clusters",
    "NeighbourMap": "neighbour map",
    "OneHot": "one-hot",
    "Options": "tokenizer options",
    "Projection": "projection",
    "Scheme": "scheme",
    "SharedTermSearch": "shared-term search",
    "Space": "space",
    "Standardised": "standardised",
    "TermModel": "term model",
    "TopicSearch": "latent search",
    "Vocabulary": "vocabulary",
}
_DERIVATIONS = ("_Amounts", "_Lengths", "ClusterOf", "Placing", "TermWeights", "Tokenization")
_RENAMED = {"group_of": "component_of"}
_DERIVABLE = {
    "CellSearch": ["exact"],
    "TermModel": ["columns"],
    "TopicSearch": ["exact", "starts", "vectors"],
}
_OLD_CLEANING = {"rules": 1, "remove_platform_text": False, "keep_negations": False}


def migrate(name: str, state: State) -> tuple[str, State]:
    """Today's kind and state. A step's kind is its class's name."""
    if name == "DerivedColumn":
        return "derived column", {"derivation": state["compute_shared"], "index": state["index"]}
    if name in _DERIVATIONS:
        return "derivation", _derivation(name, state)
    public = {field.removeprefix("_"): value for field, value in state.items()}
    if name in ("Options", "Tokenize"):
        public |= _OLD_CLEANING
    if name == "Clusters":
        public["find"] = "map"
    if name == "TextToNumbers":
        public["m_is_million"] = True
    if name == "Reduce":
        public |= reduction_as_before(public)
    return _KINDS.get(name, name), {
        _RENAMED.get(field, field): value
        for field, value in public.items()
        if field not in _DERIVABLE.get(name, ())
    }


def reduction_as_before(options: State) -> State:
    """Only FA was rotated, without normalisation. It was scaled as the rest, and stopped early."""
    if options.get("method") != "fa":
        return {"rotation": None} if options.get("method") == "pca" else {}
    scaling = options.get("standardize")
    return {
        "standardize": "uneven" if scaling is None else scaling,
        "kaiser": not options.get("rotation"),
        "precise": False,
    }


def _derivation(name: str, state: State) -> State:
    source = state["source"]
    texts: tuple = () if name == "Placing" else source.metas
    if name == "TermWeights":
        cut = getattr(texts[0].compute_value, "compute_shared", None)
        runs = cut is not None and state["model"].scheme.needs_runs
        texts += cut.texts if cut and runs else ()
        kind, fields = "term weights", _only(state, "model", "encoders")
        fields["tokenization"] = cut.fitted if cut and runs else None
    elif name == "Placing":
        kind, fields = "reducer", _only(state, "encoding", "projection", "variance")
    elif name == "ClusterOf":
        kind, fields = "map clusters", {"scale": state["scale"], "clusters": state["islands"]}
    elif name == "Tokenization":
        kind, fields = "tokenization", _only(state, "options")
    elif name == "_Amounts":
        kind, fields = "amounts", {"m_is_million": True}
    else:
        kind, fields = "lengths", {}
    return {
        "fitted": restore(kind, VERSION, fields),
        "texts": texts,
        "features": source.attributes,
        "history": _history(state),
    }


def _only(state: State, *fields: str) -> State:
    return {field: state[field] for field in fields}


def _history(state: State) -> tuple[str, ...]:
    """Version 1 kept one line of steps: its own on a derivation, and all on a filter's columns."""
    if state.get("step") is None:
        return ()
    records: list[str] = []
    steps = [state["step"]]
    for column in state["source"].attributes[:1]:
        if kept_by := getattr(column, "zhtext_kept_by", None):
            steps[:0] = kept_by
        else:
            records += getattr(getattr(column.compute_value, "compute_shared", None), "history", ())
    for step in steps:
        kind = kind_of(step)
        record = {
            "key": f"{state['digest']:x}-{len(records)}",
            "step": kind,
            "version": VERSION,
            "options": vars(step),
            "after": [json.loads(parent)["key"] for parent in records[-1:]],
            "rows": 0,
            "learns": True,
            "by_target": kind == "FilterFeatures" and step.method is not None,
        }
        records.append(json.dumps(record, default=list))
    return tuple(records)
