"""Seeing to it that a table which was selected by its target is scored with its Preprocessor."""

from collections.abc import Callable
from functools import cache
from typing import Any

from AnyQt.QtCore import QObject, QTimer
from Orange.preprocess import Preprocess
from orangecanvas.scheme import Scheme, SchemeLink, SchemeNode

from ...core.runtime.i18n import _
from .score_wiring import (
    carries,
    links_into,
    needing_preprocessor,
    preprocessor_input,
    preprocessor_link,
)


class ScoreGuard(QObject):
    """Draws the missing link. One that the user has removed is asked for, never drawn again."""

    def __init__(self, widget: Any, links_changed: Callable[[], None]) -> None:
        super().__init__(widget)
        self._widget = widget
        self._scheme: Scheme | None = None
        self._drawn: dict[SchemeNode, SchemeLink] = {}
        self._declined: set[SchemeNode] = set()
        # Undo and Redo know a link by its identity, so one that is drawn again must be the same.
        self._link_between = cache(preprocessor_link)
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
        for last, sink in list(needing_preprocessor(scheme, source, self._drawn)):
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
            scheme.node_removed.connect(self._node_removed)
            for link in scheme.links:
                link.enabled_changed.connect(self._check_soon)
        return self._scheme

    def _link_added(self, link: SchemeLink) -> None:
        link.enabled_changed.connect(self._check_soon)
        self._check_soon()

    def _link_removed(self, link: SchemeLink) -> None:
        if carries(link.sink_channel, Preprocess):
            self._declined.add(link.sink_node)
        self._check_soon()

    def _node_removed(self, node: SchemeNode) -> None:
        self._declined.discard(node)

    def _check_soon(self) -> None:
        self._soon.start()

    def _draw(self, scheme: Scheme, source: SchemeNode, sink: SchemeNode) -> bool:
        if sink in self._drawn and self._drawn[sink].source_node is not source:
            scheme.remove_link(self._drawn.pop(sink))
            self._declined.discard(sink)
        if (
            not preprocessor_input(sink)
            or sink in self._declined
            or links_into(scheme, sink, Preprocess)
        ):
            return False
        self._drawn[sink] = self._link_between(source, sink)
        scheme.add_link(self._drawn[sink])
        return True
