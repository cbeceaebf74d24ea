import ast
import pkgutil
import re
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import entry_points, packages_distributions
from importlib.util import resolve_name
from pathlib import Path
from sys import stdlib_module_names
from types import ModuleType

import pytest
from orangecanvas.registry import WidgetRegistry
from orangewidget.workflow.discovery import WidgetDiscovery
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from orangecontrib import zhtext
from orangecontrib.zhtext import names, widgets
from orangecontrib.zhtext.bundled import DOC
from tests.support.processes import printed_by

PACKAGE = Path(zhtext.__file__).parent
LAYERS = ["core", "saved", "tables", "figures", "steps", "widgets", "command"]
CORE = f"{zhtext.__name__}.core"
QT = {"AnyQt", "PyQt5", "PyQt6", "PySide6", "pyqtgraph", "orangecanvas", "orangewidget"}
WIDGETS = [
    "Load Texts",
    "Split Texts",
    "Text to Numbers",
    "Chinese Tokenizer",
    "TF-IDF Matrix",
    "Embed Documents",
    "Feature Filter",
    "Themes",
    "Dimensionality Reduction",
    "Explained Variance",
    "Compare Reductions",
    "Text Classifier",
    "Keywords",
    "Word Network",
    "Sentiment",
    "Code Texts",
    "Trends",
    "Document Map",
    "Save Findings",
]


def imports(layer=""):
    """(file, absolute name) for each import below a folder, also those inside functions."""
    for file in (PACKAGE / layer).rglob("*.py"):
        package = ".".join([zhtext.__name__, *file.relative_to(PACKAGE).parent.parts])
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((file.name, f"{module}.{alias.name}") for alias in node.names)


def imports_of(layer, packages):
    prefixes = tuple(f"{package}." for package in packages)
    return [(file, name) for file, name in imports(layer) if f"{name}.".startswith(prefixes)]


def discover(cache=None):
    registry = WidgetRegistry()
    discovery = WidgetDiscovery(registry, cached_descriptions=cache)
    discovery.run(entry_points(group="orange.widgets", name=names.CATEGORY))
    return registry.widgets(widgets.NAME), discovery.cached_descriptions


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_run_one_way(layer):
    above = LAYERS[LAYERS.index(layer) + 1 :]
    assert imports_of(layer, [f"{zhtext.__name__}.{name}" for name in above]) == []


def test_the_scan_resolves_relative_imports():
    assert imports_of("widgets", [f"{zhtext.__name__}.steps"])


def test_core_imports_neither_orange_nor_qt():
    assert imports_of("core", {"Orange", *QT}) == []


@pytest.mark.parametrize("layer", LAYERS[1:-2])
def test_only_widgets_and_the_command_import_qt(layer):
    assert imports_of(layer, {"Orange.widgets", *QT}) == []


def test_the_stored_form_needs_no_orange():
    assert imports_of("saved", {"Orange"}) == []


def test_the_areas_of_core_import_each_other_in_no_circle():
    areas = [path.parent.name for path in PACKAGE.glob("core/*/__init__.py")]
    uses = {
        area: {name.split(".")[3] for _, name in imports_of(f"core/{area}", [CORE])} - {area}
        for area in areas
    }
    assert next(iter(TopologicalSorter(uses).static_order())) == "runtime"
    assert [path.name for path in PACKAGE.glob("core/*.py")] == ["__init__.py"]


def test_widgets_take_only_constants_from_core():
    """Apart from `runtime`. Of a module that is imported whole, each use is looked at."""
    taken = []
    for file, name in imports_of("widgets", [CORE]):
        last = name.rpartition(".")[2]
        if isinstance(pkgutil.resolve_name(name), ModuleType) and ".runtime." not in name:
            source = next((PACKAGE / "widgets").rglob(file)).read_text(encoding="utf-8")
            taken += [(file, used) for used in re.findall(rf"(?<![\w.]){last}\.(\w+)", source)]
        elif not name.startswith(f"{CORE}.runtime."):
            taken.append((file, last))
    assert taken
    assert [pair for pair in taken if not pair[1].isupper() and pair[0] != "__init__.py"] == []


def test_files_are_written_through_the_one_writer():
    """The others keep the user's language, and the manual's copy in the cache."""
    writes = re.compile(r"\.write_(text|bytes)\(|\.save\(\w*(path|name)|\.write_image\(str")
    found = {path.name for path in PACKAGE.rglob("*.py") if writes.search(path.read_text("utf-8"))}
    assert found == {"writing.py", "i18n.py", "manual.py"}


def test_each_test_file_stands_where_its_package_does():
    tests = Path(__file__).parent
    folders = {path.parent.relative_to(tests) for path in tests.rglob("test_*.py")}
    assert [folder for folder in folders if not (PACKAGE / folder).is_dir()] == []


def test_qt_comes_through_anyqt():
    assert imports_of("", {"PyQt5", "PyQt6", "PySide6"}) == []


def test_every_imported_library_is_declared():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    requirements = map(Requirement, project["project"]["dependencies"])
    declared = {canonicalize_name(each.name) for each in requirements if each.marker is None}
    # The extra may be absent. Its libraries are named as they are imported.
    optional = map(Requirement, project["project"]["optional-dependencies"]["embed"])
    providers = packages_distributions()
    libraries = {name.split(".")[0] for _, name in imports()} - stdlib_module_names
    assert [
        library
        for library in libraries - {"orangecontrib", *(e.name.replace("-", "_") for e in optional)}
        if declared.isdisjoint(map(canonicalize_name, providers.get(library, [])))
    ] == []


def test_the_namespace_stays_open_to_other_add_ons():
    assert not (PACKAGE.parent / "__init__.py").exists()


def test_importing_the_widgets_imports_no_heavy_library(tmp_path):
    modules = pkgutil.iter_modules(widgets.__path__, f"{widgets.__name__}.")
    script = f"import sys, {', '.join(module.name for module in modules)}; print(*sys.modules)"
    loaded = set(printed_by(script, home=tmp_path).split())
    assert f"{widgets.__name__}.owreduce" in loaded
    assert not loaded & {"numba", "umap", "jieba", "rjieba", "opencc", "docx", "polib"}
    assert not loaded & {"ctranslate2", "huggingface_hub", "tokenizers"}


def test_discovery_finds_the_widgets_in_flow_order():
    assert [widget.name for widget in discover()[0]] == WIDGETS


def test_each_widget_has_its_own_icon():
    names = [widgets.ICON] + [widget.icon for widget in discover()[0]]
    drawings = {(PACKAGE / "widgets" / name).read_text(encoding="utf-8") for name in names}
    assert len(drawings) == len(WIDGETS) + 1


@pytest.mark.parametrize("name", WIDGETS)
def test_each_widget_has_a_help_page(name):
    page = DOC / "widgets" / f"{name.lower().replace(' ', '-')}.md"
    assert page.read_text(encoding="utf-8").startswith(f"# {name}\n")


def test_cached_descriptions_last_until_the_language_changes(monkeypatch):
    found, cache = discover()
    found[0].description = "cached"
    assert discover(cache)[0][0].description == "cached"
    monkeypatch.setattr(widgets, "LANGUAGE", "zh")
    assert discover(cache)[0][0].description != "cached"
