"""The Chinese Text category of the canvas."""

from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path

from orangecanvas.registry.discovery import WidgetDiscovery
from orangecanvas.registry.utils import category_from_package_globals

from .. import names
from ..bundled import DISTRIBUTION
from ..core.runtime.compiled_code import choose_cache
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import CATALOGUE, LANGUAGE, _

NAME = names.category_name()
DESCRIPTION = _("From Chinese documents to a map you can read.")
ICON = "icons/category.svg"
BACKGROUND = "#F6C9B8"
PRIORITY = 120

_CACHED_LANGUAGE = "!zhtext-language"


def widget_discovery(discovery: WidgetDiscovery) -> None:
    """Orange's usual discovery, except that descriptions cached in another language are dropped."""
    # Orange's own t-SNE imports pynndescent, and so numba, now that UMAP has brought them along.
    with suppress(ZhTextError):
        choose_cache()

    cache = discovery.cached_descriptions
    # Orange notices only when a widget's own module changes.
    wording = [LANGUAGE, CATALOGUE.stat().st_mtime, names.WIDGETS, names.SIGNALS]
    if cache.get(_CACHED_LANGUAGE) != wording:
        for module_path in [key for key in cache if Path(key).parent == Path(__file__).parent]:
            del cache[module_path]
        cache[_CACHED_LANGUAGE] = wording

    category = category_from_package_globals(__name__)
    category.project_name = DISTRIBUTION
    discovery.handle_category(category)
    for widget in discovery.iter_widget_descriptions(__name__, NAME, distribution(DISTRIBUTION)):
        discovery.handle_widget(widget)
