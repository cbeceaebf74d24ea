"""A saved workflow, running with no canvas."""

import re
import sys
import traceback
from pathlib import Path
from types import SimpleNamespace, TracebackType
from typing import Any, Literal, Self

from AnyQt.QtCore import QEventLoop, QTimer
from AnyQt.QtWidgets import QApplication
from orangecanvas.scheme import SchemeNode
from orangecanvas.scheme.signalmanager import LazyValue
from orangewidget.widget import OWBaseWidget

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..names import english_signal, english_title
from .documents import use_documents
from .loading import load_scheme

POLL_MILLISECONDS = 50
# Some stock widgets start their work from a short timer, and look idle until then.
QUIET_POLLS = 4

_AUTO_APPLY = re.compile(r"auto_?(apply|commit|send)", re.IGNORECASE)


def _switch_on_auto_apply(widget: OWBaseWidget) -> None:
    """Through the check box, which also applies what is already waiting."""
    for name, control in list(vars(widget.controls).items()):
        if _AUTO_APPLY.fullmatch(name):
            control.setChecked(True)


class Workflow:
    """The widgets of a .ows file.

    with Workflow(path) as workflow:
        workflow.wait()
        points = workflow.outputs("Dimensionality Reduction")["Data"]
    """

    def __init__(self, path: Path | str, documents: Path | None = None, trust: bool = False):
        self.scheme = load_scheme(Path(path), trust)
        if documents is not None:
            use_documents(self.scheme, documents)
        self._widgets: dict[SchemeNode, OWBaseWidget] = {}
        self._failures: list[str] = []
        self._updating: SchemeNode | None = None
        self._quiet_polls = 0
        self.scheme.signal_manager.processingStarted[SchemeNode].connect(self._note_update)

    def __enter__(self) -> Self:
        # Without a hook, PyQt aborts the process when a slot raises.
        self._outer_hook, sys.excepthook = sys.excepthook, self._note_exception
        for node in self.scheme.nodes:
            self._note_update(node)
            try:
                self._widgets[node] = self.scheme.widget_for_node(node)
                _switch_on_auto_apply(self._widgets[node])
            except Exception as error:
                self._note_exception(type(error), error, error.__traceback__)
        self.scheme.signal_manager.resume()
        return self

    def __exit__(self, *exception: object) -> None:
        # Closing the scheme would store these settings as the user's defaults for new widgets.
        self.scheme.signal_manager.stop()
        for widget in self._widgets.values():
            widget.close()
            widget.onDeleteWidget()
        sys.excepthook = self._outer_hook

    def wait(self) -> None:
        """Run until all is done; call it again after changing a widget. Errors are raised."""
        loop = QEventLoop()
        timer = QTimer(interval=POLL_MILLISECONDS)
        timer.timeout.connect(lambda: self._poll(loop))
        self._quiet_polls = 0
        timer.start()
        loop.exec()
        timer.stop()
        self.raise_errors()

    def raise_errors(self) -> None:
        """Raise what the widgets show as errors, and what Qt caught from them."""
        if errors := self._failures + self.messages("Error"):
            raise ZhTextError("\n".join(errors))

    def widget(self, node: SchemeNode | str) -> Any:
        """The widget of a node, or of the node with this title."""
        return self._widgets[self._node(node)]

    def outputs(self, node: SchemeNode | str) -> dict[str, Any]:
        """What the widget last sent, by the output's English name, whether linked or not."""
        node = self._node(node)
        sent = {}
        for channel in node.output_channels():
            source = SimpleNamespace(source_node=node, source_channel=channel)
            value = self.scheme.signal_manager.link_contents(source).get(None)
            name = english_signal(channel.name)
            sent[name] = value.get_value() if LazyValue.is_lazy(value) else value
        return sent

    def messages(self, kind: Literal["Error", "Warning", "Information"]) -> list[str]:
        """What the widgets show, each line after its widget's title."""
        return [
            f"{node.title}: {line}"
            for node, widget in self._widgets.items()
            for message in getattr(widget, kind).active
            for line in str(message).splitlines()
        ]

    def _node(self, node: SchemeNode | str) -> SchemeNode:
        if not isinstance(node, str):
            return node
        return {english_title(each.title): each for each in self._widgets}[english_title(node)]

    def _poll(self, loop: QEventLoop) -> None:
        if dialog := QApplication.activeModalWidget():
            message = _("A widget opened a dialog and waits for an answer. Run this in the canvas.")
            self._failures.append(message)
            dialog.close()
        self._quiet_polls = 0 if self._is_busy() else self._quiet_polls + 1
        if self._failures or self._quiet_polls >= QUIET_POLLS:
            loop.quit()

    def _is_busy(self) -> bool:
        signals = self.scheme.signal_manager
        invalidated = set(signals.invalidated_nodes())
        # After an error, Test and Score leaves its outputs marked as being on their way.
        failed = {node for node in invalidated if list(self._widgets[node].Error.active)}
        stranded = {node for each in failed for node in self.scheme.downstream_nodes(each)}
        waiting = (invalidated - failed) | set(signals.pending_nodes())
        return bool(signals.active_nodes() or waiting - stranded)

    def _note_update(self, node: SchemeNode) -> None:
        self._updating = node

    def _note_exception(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        traceback.print_exception(kind, error, trace)
        title = self._updating.title if self._updating else ""
        self._failures.append(f"{title}: " + _("Unexpected error: {}").format(repr(error)))
