import os
from pathlib import Path

import pytest

from orangecontrib.zhtext.core.runtime import compiled_code, user_folders
from orangecontrib.zhtext.core.runtime.compiled_code import VARIABLE, choose_cache
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from tests.support.processes import printed_by
from tests.support.read_only import read_only

DISCOVER_WIDGETS = """
from orangecanvas.registry import WidgetRegistry
from orangewidget.workflow.discovery import WidgetDiscovery
from orangecontrib.zhtext.widgets import widget_discovery
widget_discovery(WidgetDiscovery(WidgetRegistry()))
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv(user_folders.VARIABLE, str(tmp_path / "张三"))
    monkeypatch.setenv(VARIABLE, "")
    monkeypatch.setattr(compiled_code, "_INSTALLATION", tmp_path / "Orange")
    monkeypatch.delitem(compiled_code.sys.modules, "numba.core.config", raising=False)
    return tmp_path / "张三"


def test_the_code_goes_to_the_users_cache(home):
    assert choose_cache() == home / "compiled" == Path(os.environ[VARIABLE])
    assert list((home / "compiled").iterdir()) == []


def test_a_folder_that_the_user_names_is_kept_if_all_of_it_is_writable(home, monkeypatch):
    shared = home.with_name("shared")
    monkeypatch.setenv(VARIABLE, str(shared))
    assert choose_cache() == shared
    (shared / "teacher").mkdir()
    with read_only(shared / "teacher"):
        assert choose_cache() == home / "compiled"


def test_without_a_home_a_writable_installation_serves(home):
    home.touch()
    assert choose_cache().is_relative_to(home.with_name("Orange"))


def test_with_nowhere_to_write_the_folder_and_the_way_out_are_named(home):
    with read_only(home.parent), pytest.raises(ZhTextError, match=r"张三.*t-SNE.*ZHTEXT_HOME"):
        choose_cache()


@pytest.mark.parametrize("first", ["", "import numba"])
def test_once_the_canvas_has_found_our_widgets_any_use_of_numba_is_safe(tmp_path, first):
    """Orange's own t-SNE imports a library that UMAP brought along."""
    script = f"{first}{DISCOVER_WIDGETS}import numba; print(numba.config.CACHE_DIR)"
    assert printed_by(script, home=tmp_path, **{VARIABLE: ""}) == str(tmp_path / "compiled")
