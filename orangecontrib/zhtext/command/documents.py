"""Pointing a workflow at the user's own documents."""

from pathlib import Path

from orangecanvas.scheme import Scheme

from ..core.errors import ZhTextError
from ..core.i18n import _


def use_documents(scheme: Scheme, documents: Path) -> None:
    """Make Load Texts read this file or folder. Call it before the widgets are created."""
    loaders = [node for node in scheme.nodes if node.description.name == "Load Texts"]
    if len(loaders) != 1:
        message = _("To read other data, a workflow needs exactly one Load Texts. This one has {}.")
        raise ZhTextError(message.format(len(loaders)))
    loaders[0].properties = {**loaders[0].properties, "path": str(documents.absolute())}
