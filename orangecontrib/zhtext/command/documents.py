"""Pointing a workflow at the user's own documents."""

from pathlib import Path

from orangewidget.workflow.widgetsscheme import WidgetsScheme

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _


def use_documents(scheme: WidgetsScheme, documents: Path) -> None:
    """Make Load Texts read this file or folder, as if it were chosen in the widget."""
    loaders = [node for node in scheme.nodes if node.description.name == "Load Texts"]
    if len(loaders) != 1:
        message = _("To read other data, a workflow needs exactly one Load Texts. This one has {}.")
        raise ZhTextError(message.format(len(loaders)))
    scheme.widget_for_node(loaders[0]).open_path(str(documents.absolute()))
