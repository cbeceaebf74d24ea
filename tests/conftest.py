import os
import sys
from uuid import uuid4

# On Windows the offscreen platform finds no fonts, and in Qt 5 a message box crashes it.
if sys.platform != "win32":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["ZHTEXT_LANGUAGE"] = "en"
if hasattr(os, "geteuid") and os.geteuid() == 0:
    # The web engine of Qt 5, which shows reports, would end the process.
    os.environ["QTWEBENGINE_DISABLE_SANDBOX"] = "1"

import pytest
from AnyQt.QtCore import QSettings
from Orange.data import Table

from orangecontrib.zhtext.core.runtime.compiled_code import choose_cache
from orangecontrib.zhtext.core.runtime.workers import Pool
from orangecontrib.zhtext.widgets.base import background
from tests.support.language_models import standing_in

# Catches a step that edits its input in place.
Table.LOCKING = True
# As the canvas does at its start. Processes with a home of their own then needn't compile anew.
choose_cache()


@pytest.fixture(autouse=True)
def preferences_are_the_tests_own(tmp_path_factory):
    """From Orange 3.41, File keeps its recent paths there, and would open them in a later test."""
    folder = str(tmp_path_factory.getbasetemp() / "preferences" / uuid4().hex)
    QSettings.setDefaultFormat(QSettings.IniFormat)
    QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, folder)


@pytest.fixture(autouse=True)
def jobs_run_in_this_process(monkeypatch):
    """Quicker, and patches apply. Tests of the workers set `Pool.enabled` themselves."""
    monkeypatch.setattr(Pool, "enabled", False)
    monkeypatch.setattr(background, "start_workers", lambda: None)


@pytest.fixture
def language_model(tmp_path):
    with standing_in(tmp_path) as stand_in:
        yield stand_in
