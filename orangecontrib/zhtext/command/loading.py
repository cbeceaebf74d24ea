"""Reading a .ows file under the canvas's own rules, with no window to ask questions in."""

import io
import os
import pickle
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from AnyQt.QtCore import Qt, qInstallMessageHandler
from AnyQt.QtWidgets import QApplication
from Orange.canvas.config import Config
from orangecanvas import config
from orangecanvas.registry import WidgetRegistry
from orangecanvas.registry.cache import registry_cache
from orangecanvas.scheme import readwrite
from orangewidget.workflow.widgetsscheme import WidgetsScheme
from packaging.version import Version

from ..bundled import is_bundled
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from .flows import keep_language

# The canvas in the installers of Orange 3.40 is older than this, and loads any pickle unasked.
CANVAS_CHECKS_PICKLES = Version(version("orange-canvas-core")) >= Version("0.2.11")


def _print_qt_message(kind: object, context: object, message: str | None) -> None:
    # The offscreen platform says this of every window, and it means nothing to the user.
    if "propagateSizeHints" not in str(message):
        print(message, file=sys.stderr)


@cache  # which also keeps the application alive
def application() -> QApplication:
    """Qt's application, set up as Orange's, so that the canvas's preferences apply."""
    config.set_default(Config())
    config.init()
    if existing := QApplication.instance():
        return existing
    # Elsewhere a screen is always there, and the offscreen platform finds no fonts.
    if sys.platform == "linux":
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qInstallMessageHandler(_print_qt_message)
    QApplication.setAttribute(Qt.AA_ShareOpenGLContexts)  # lets widgets import the web engine
    return QApplication(["zhtext"])


def _registry(class_names: list[str]) -> WidgetRegistry:
    """Only the add-ons in use: discovering the others is slow, and some go to the network."""
    registry = WidgetRegistry()
    Config.widget_discovery(registry, cached_descriptions=registry_cache()).run(
        point
        for point in Config.widgets_entry_points()
        if any(name.startswith(point.module + ".") for name in class_names)
    )
    return registry


def _refuse(error: Exception) -> None:
    if isinstance(error, pickle.UnpicklingError) and "name" in vars(error):
        message = _(
            "{widget}: its settings hold {type}, which the canvas does not load without asking. "
            "If you trust whoever made this workflow, add --trust."
        ).format(widget=vars(error)["node"].title, type=vars(error)["name"])
    elif isinstance(error, readwrite.UnknownWidgetDefinition):
        message = _("The workflow needs the widget {}. Install the add-on that has it.")
        message = message.format(error.args[0])
    else:
        message = _("The workflow is damaged ({}). Open it in the canvas and save it again.")
        message = message.format(error)
    raise ZhTextError(message) from error


def _pickle_rules(content: bytes, nodes: list[Any], trust: bool) -> dict[str, Any]:
    """The arguments that make the canvas load only harmless settings, unless they are trusted."""
    if CANVAS_CHECKS_PICKLES:
        from orangecanvas.application.utils.trustedworkflows import TrustedWorkflowsManager

        # The canvas remembers the files that its user has saved or approved.
        known = TrustedWorkflowsManager()
        trust = trust or known.workflow_file_hash(io.BytesIO(content)) in known.trusted_hashes()
        policy = readwrite.PickleFallback
        return {"pickle_fallback": policy.UNRESTRICTED if trust else policy.RESTRICTED}

    pickled = [node.title for node in nodes if node.data and node.data.format == "pickle"]
    if pickled and not trust:
        message = _(
            "{widget}: its settings hold Python objects, which could run code and which this "
            "version of Orange cannot check. If you trust whoever made this workflow, add --trust."
        )
        raise ZhTextError(message.format(widget=", ".join(pickled)))
    return {}


def load_scheme(path: Path, trust: bool = False) -> WidgetsScheme:
    """The workflow, paused, with no widget created yet."""
    application()
    # Read once, so that the bytes that are checked are the bytes that are loaded.
    content = path.read_bytes()
    try:
        nodes = readwrite.parse_ows_stream(io.BytesIO(content)).nodes
    except (ParseError, ValueError, TypeError, SyntaxError) as error:
        message = _("{} is not an Orange workflow. Give a .ows file saved from the canvas.")
        raise ZhTextError(message.format(path.name)) from error

    pickle_rules = _pickle_rules(content, nodes, trust)
    scheme = WidgetsScheme(env={"basedir": str(path.absolute().parent)})
    scheme.signal_manager.pause()
    scheme.widget_manager.set_creation_policy(scheme.widget_manager.OnDemand)
    scheme.load_from(
        io.BytesIO(content),
        registry=_registry([node.qualified_name for node in nodes]),
        error_handler=_refuse,
        **pickle_rules,
    )
    if is_bundled(path):
        keep_language(scheme, "en")  # titles name the results' files, alike in both languages
    return scheme
