"""Pointing a workflow at the user's own documents."""

from pathlib import Path

from orangecanvas.scheme import SchemeNode
from orangewidget.workflow.widgetsscheme import WidgetsScheme

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..names import widget_name


def nodes_of(scheme: WidgetsScheme, widget: str) -> list[SchemeNode]:
    return [node for node in scheme.nodes if node.description.name == widget_name(widget)]


def loaders(scheme: WidgetsScheme) -> list[SchemeNode]:
    return nodes_of(scheme, "Load Texts")


def use_documents(scheme: WidgetsScheme, documents: Path) -> None:
    """Make Load Texts read this file or folder, as if it were chosen in the widget."""
    found = loaders(scheme)
    if len(found) != 1:
        message = _("To read other data, a workflow needs exactly one Load Texts. This one has {}.")
        raise ZhTextError(message.format(len(found)))
    scheme.widget_for_node(found[0]).open_path(str(documents.absolute()))
