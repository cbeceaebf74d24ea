"""Reading off a workflow which widgets would score a table without its Preprocessor."""

from collections.abc import Iterator
from typing import Any

from Orange.base import Learner, Model
from Orange.data import Table
from Orange.preprocess import Preprocess
from orangecanvas.scheme import Scheme, SchemeLink, SchemeNode

from ...bundled import DISTRIBUTION

_CROSS_VALIDATORS = ("OWTestAndScore", "OWPermutationPlot", "OWParameterFitter")
_PREDICTIONS = "OWPredictions"
# Its learner and model start again from the text, whatever was done to the table.
_SELF_CONTAINED = "OWTextClassifier"
# Inputs whose table is only looked at, and is not passed on.
_DEAD_ENDS = ("data_subset", "template_data", "test_data", "vocabulary")


def needing_preprocessor(
    scheme: Scheme, source: SchemeNode, drawn: dict[SchemeNode, SchemeLink]
) -> Iterator[tuple[SchemeNode, SchemeNode]]:
    """Pairs of the widget whose Preprocessor is missing, and the one that it must go to."""
    fed = _fed_by(scheme, source)
    pairs = []
    for node, last in fed.items():
        kind = _kind(node)
        if kind in _CROSS_VALIDATORS:
            learners = [link.source_node for link in links_into(scheme, node, Learner)]
            exposed = [learner for learner in learners if not _is_guarded(scheme, learner, drawn)]
            if preprocessor_input(node):
                exposed = [node] if exposed else []
            pairs += [(last, sink) for sink in exposed]
        elif kind == _PREDICTIONS:
            # Other rows of the table than the model learnt from pass for unseen, but are not.
            learners = [link.source_node for link in links_into(scheme, node, Model)]
            pairs += [
                (fed[learner], learner)
                for learner in learners
                if learner in fed
                and _kind(learner) != _SELF_CONTAINED
                and _tables(scheme, learner) != _tables(scheme, node)
            ]
    for last, sink in dict.fromkeys(pairs):
        outdated = sink in drawn and drawn[sink].source_node is not last
        if outdated or not _has_our_preprocessor(scheme, sink):
            yield last, sink


def _kind(node: SchemeNode) -> str:
    return node.description.qualified_name.rpartition(".")[2]


def _fed_by(scheme: Scheme, source: SchemeNode) -> dict[SchemeNode, SchemeNode]:
    """Each widget that the table reaches, with the last on its way that sends a Preprocessor."""
    fed: dict[SchemeNode, SchemeNode] = {}
    first = scheme.find_links(source_node=source, source_channel=source.output_channel("data"))
    waiting = [(link, source) for link in first]
    for link, last in waiting:
        node = link.sink_node
        is_table = carries(link.sink_channel, Table) and link.sink_channel.id not in _DEAD_ENDS
        if is_table and node not in fed:
            fed[node] = last
            last = node if _preprocessor_output(node) else last
            waiting += [(onward, last) for onward in scheme.find_links(source_node=node)]
    return fed


def _is_guarded(scheme: Scheme, learner: SchemeNode, drawn: dict[SchemeNode, SchemeLink]) -> bool:
    """An ensemble is as honest as the learners within it."""
    if learner in drawn:
        return False
    if _kind(learner) == _SELF_CONTAINED:
        return True
    within = [link.source_node for link in links_into(scheme, learner, Learner)]
    return _has_our_preprocessor(scheme, learner) or (
        bool(within) and all(_is_guarded(scheme, other, drawn) for other in within)
    )


def _has_our_preprocessor(scheme: Scheme, node: SchemeNode) -> bool:
    """Any will do: each is a `Recipe`, which undoes the selection or refuses."""
    links = links_into(scheme, node, Preprocess)
    return any(link.enabled and _preprocessor_output(link.source_node) for link in links)


def _preprocessor_output(node: SchemeNode) -> Any:
    ours = node.output_channels() if node.description.project_name == DISTRIBUTION else ()
    return next((channel for channel in ours if carries(channel, Preprocess)), None)


def preprocessor_input(node: SchemeNode) -> Any:
    return next((each for each in node.input_channels() if carries(each, Preprocess)), None)


def preprocessor_link(source: SchemeNode, sink: SchemeNode) -> SchemeLink:
    return SchemeLink(source, _preprocessor_output(source), sink, preprocessor_input(sink))


def _tables(scheme: Scheme, node: SchemeNode) -> list[tuple[SchemeNode, str]]:
    links = links_into(scheme, node, Table)
    return [(link.source_node, link.source_channel.name) for link in links]


def links_into(scheme: Scheme, node: SchemeNode, kind: type) -> list[SchemeLink]:
    return [link for link in scheme.find_links(sink_node=node) if carries(link.sink_channel, kind)]


def carries(channel: Any, kind: type) -> bool:
    return f"{kind.__module__}.{kind.__qualname__}" in channel.types
