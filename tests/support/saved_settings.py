"""The settings that a .ows file stores for our widgets, and their defaults."""

import ast
import pkgutil
from xml.etree import ElementTree


def our_nodes(path):
    """The title, the widget's class and the stored settings of each node."""
    scheme = ElementTree.parse(path)
    stored = {entry.get("node_id"): entry.text for entry in scheme.iter("properties")}
    for node in scheme.iter("node"):
        name = node.get("qualified_name")
        if name.startswith("orangecontrib.zhtext."):
            settings = ast.literal_eval(stored[node.get("id")])
            del settings["__version__"]
            yield node.get("title"), pkgutil.resolve_name(name), settings


def default_settings(widget_class, remembered_only=False):
    """As declared. Orange remembers those that are not `schema_only` for the next new widget."""
    return {
        name: getattr(widget_class, name).default
        for name, setting in widget_class.settingsHandler.provider.settings.items()
        if name not in ("savedWidgetGeometry", "controlAreaVisible")
        and not (remembered_only and setting.schema_only)
    }
