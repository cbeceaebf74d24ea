"""A Chinese Windows whose Orange is read-only. `make test-wine` makes one, and says so."""

import locale
import os
import sysconfig
from pathlib import Path

import pytest

from orangecontrib.zhtext.bundled import DEFAULT_FLOW
from orangecontrib.zhtext.core.runtime import compiled_code
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.user_folders import is_writable
from orangecontrib.zhtext.core.runtime.writing import write_file
from tests.support.processes import ZHTEXT, printed_by, run_python

pytestmark = pytest.mark.skipif(not os.environ.get("ZHTEXT_TEST_LAB"), reason="make test-wine")
INSTALLATION = Path(sysconfig.get_path("purelib"))


def test_this_is_such_a_computer():
    assert locale.getencoding() == "cp936"
    assert not Path.home().name.isascii()
    assert DEFAULT_FLOW.is_relative_to(INSTALLATION)
    assert not is_writable(INSTALLATION / "umap" / "__pycache__")


def test_saving_into_the_installation_is_refused_at_once():
    with pytest.raises(ZhTextError, match="choose another folder"):
        write_file(DEFAULT_FLOW.with_name("结果.csv"), "词")


def test_with_no_writable_home_either_umap_says_what_is_wrong():
    finished = run_python(*ZHTEXT, "prepare", home=INSTALLATION, **{compiled_code.VARIABLE: ""})
    assert finished.returncode == 1
    assert "UMAP needs a folder for its compiled code" in finished.stderr


def test_the_language_follows_windows(tmp_path):
    script = "from orangecontrib.zhtext.core.runtime.i18n import LANGUAGE; print(LANGUAGE)"
    assert printed_by(script, home=tmp_path, ZHTEXT_LANGUAGE="") == "zh"
