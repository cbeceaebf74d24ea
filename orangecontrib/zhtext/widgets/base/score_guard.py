"""Seeing to it that a table which was selected by its target is scored with its Preprocessor."""

from collections.abc import Callable, Iterator
from typing import Any

from AnyQt.QtCore import QObject, QTimer
from Orange.base import Learner, Model
from Orange.data import Table
from Orange.preprocess import Preprocess
from orangecanvas.scheme import Scheme, SchemeLink, SchemeNode

from ...bundled import DISTRIBUTION
from ...core.runtime.i18n import _

_CROSS_VALIDATORS = ("OWTestAndScore", "OWPermutationPlot", "OWParameterFitter")
_PREDICTIONS = "OWPredictions"
# Inputs whose table is only looked at, and is not passed on.
_DEAD_ENDS = ("data_subset", "template_data", "test_data", "vocabulary")


class ScoreGuard(QObject):
    """Draws the missing link. One that the user has removed is asked for, never drawn again."""

    def __init__(self, widget: Any, links_changed: Callable[[], None]) -> None:
        super().__init__(widget)
        self._widget = widget
        self._scheme: Scheme | None = None
        self._drawn: dict[SchemeNode, SchemeLink] = {}
        self._declined: set[SchemeNode] = set()
        # Once an edit is whole, and before the canvas passes on any signal.
        self._soon = QTimer(self, singleShot=True, interval=0, timeout=links_changed)

    def check(self, mend: bool) -> tuple[str, str]:
        """A note on what was done, and the reason to hold the data back; either may be empty."""
        scheme = self._watched_scheme()
        source = scheme and scheme.node_for_widget(self._widget)
        if not (scheme and source):
            return "", ""
        for sink, link in list(self._drawn.items()):
            if link not in scheme.links:
                del self._drawn[sink]
        for last, sink in list(_needing_preprocessor(scheme, source, self._drawn)):
            names = {"source": last.title, "sink": sink.title}
            if not mend:
                leak = _("“{sink}” has no Preprocessor, so some scores are too good to be true.")
                return leak.format(**names), ""
            if not self._draw(scheme, last, sink):
                return "", _(
                    "The data is held back: its columns were chosen with the target, so scores "
                    "would be too good. Link the Preprocessor output of “{source}” to the "
                    "Preprocessor input of “{sink}”."
                ).format(**names)
        drawn = _("For honest scores, the Preprocessor of “{source}” was linked to “{sink}”.")
        return "\n".join(
            drawn.format(source=link.source_node.title, sink=sink.title)
            for sink, link in self._drawn.items()
        ), ""

    def stop(self) -> None:
        self._soon.timeout.disconnect()

    def _watched_scheme(self) -> Scheme | None:
        if self._scheme is None and hasattr(self._widget.signalManager, "workflow"):
            self._scheme = scheme = self._widget.signalManager.workflow()
            scheme.link_added.connect(self._link_added)
            scheme.link_removed.connect(self._link_removed)
            for link in scheme.links:
                link.enabled_changed.connect(self._check_soon)
        return self._scheme

    def _link_added(self, link: SchemeLink) -> None:
        link.enabled_changed.connect(self._check_soon)
        self._check_soon()

    def _link_removed(self, link: SchemeLink) -> None:
        if _carries(link.sink_channel, Preprocess):
            self._declined.add(link.sink_node)
        self._check_soon()

    def _check_soon(self) -> None:
        self._soon.start()

    def _draw(self, scheme: Scheme, source: SchemeNode, sink: SchemeNode) -> bool:
        if sink in self._drawn and self._drawn[sink].source_node is not source:
            scheme.remove_link(self._drawn.pop(sink))
            self._declined.discard(sink)
        inputs = [channel for channel in sink.input_channels() if _carries(channel, Preprocess)]
        if not inputs or sink in self._declined or _links_into(scheme, sink, Preprocess):
            return False
        self._drawn[sink] = scheme.new_link(source, _preprocessor_output(source), sink, inputs[0])
        return True


def _needing_preprocessor(
    scheme: Scheme, source: SchemeNode, drawn: dict[SchemeNode, SchemeLink]
) -> Iterator[tuple[SchemeNode, SchemeNode]]:
    """Pairs of the widget whose Preprocessor is missing, and the one that it must go to."""
    fed = _fed_by(scheme, source)
    pairs = []
    for node, last in fed.items():
        kind = node.description.qualified_name.rpartition(".")[2]
        if kind in _CROSS_VALIDATORS:
            learners = [link.source_node for link in _links_into(scheme, node, Learner)]
            exposed = [learner for learner in learners if not _is_guarded(scheme, learner, drawn)]
            if any(_carries(channel, Preprocess) for channel in node.input_channels()):
                exposed = [node] if exposed else []
            pairs += [(last, sink) for sink in exposed]
        elif kind == _PREDICTIONS:
            # Other rows of the table than the model learnt from pass for unseen, but are not.
            learners = [link.source_node for link in _links_into(scheme, node, Model)]
            pairs += [
                (fed[learner], learner)
                for learner in learners
                if learner in fed and _tables(scheme, learner) != _tables(scheme, node)
            ]
    for last, sink in dict.fromkeys(pairs):
        outdated = sink in drawn and drawn[sink].source_node is not last
        if outdated or not _has_our_preprocessor(scheme, sink):
            yield last, sink


def _fed_by(scheme: Scheme, source: SchemeNode) -> dict[SchemeNode, SchemeNode]:
    """Each widget that the table reaches, with the last on its way that sends a Preprocessor."""
    fed: dict[SchemeNode, SchemeNode] = {}
    first = scheme.find_links(source_node=source, source_channel=source.output_channel("Data"))
    waiting = [(link, source) for link in first]
    for link, last in waiting:
        node = link.sink_node
        is_table = _carries(link.sink_channel, Table) and link.sink_channel.id not in _DEAD_ENDS
        if is_table and node not in fed:
            fed[node] = last
            last = node if _preprocessor_output(node) else last
            waiting += [(onward, last) for onward in scheme.find_links(source_node=node)]
    return fed


def _is_guarded(scheme: Scheme, learner: SchemeNode, drawn: dict[SchemeNode, SchemeLink]) -> bool:
    """An ensemble is as honest as the learners within it."""
    if learner in drawn:
        return False
    within = [link.source_node for link in _links_into(scheme, learner, Learner)]
    return _has_our_preprocessor(scheme, learner) or (
        bool(within) and all(_is_guarded(scheme, other, drawn) for other in within)
    )


def _has_our_preprocessor(scheme: Scheme, node: SchemeNode) -> bool:
    """Any will do: each is a `Recipe`, which undoes the selection or refuses."""
    links = _links_into(scheme, node, Preprocess)
    return any(link.enabled and _preprocessor_output(link.source_node) for link in links)


def _preprocessor_output(node: SchemeNode) -> Any:
    ours = node.output_channels() if node.description.project_name == DISTRIBUTION else ()
    return next((channel for channel in ours if _carries(channel, Preprocess)), None)


def _tables(scheme: Scheme, node: SchemeNode) -> list[tuple[SchemeNode, str]]:
    links = _links_into(scheme, node, Table)
    return [(link.source_node, link.source_channel.name) for link in links]


def _links_into(scheme: Scheme, node: SchemeNode, kind: type) -> list[SchemeLink]:
    return [link for link in scheme.find_links(sink_node=node) if _carries(link.sink_channel, kind)]


def _carries(channel: Any, kind: type) -> bool:
    return f"{kind.__module__}.{kind.__qualname__}" in channel.types
