import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["ZHTEXT_LANGUAGE"] = "en"

import pytest
from Orange.data import Table

from orangecontrib.zhtext.core.runtime.workers import Pool
from orangecontrib.zhtext.widgets.base import background

# Catches a step that edits its input in place.
Table.LOCKING = True


@pytest.fixture(autouse=True)
def jobs_run_in_this_process(monkeypatch):
    """Quicker, and patches apply. Tests of the workers set `Pool.enabled` themselves."""
    monkeypatch.setattr(Pool, "enabled", False)
    monkeypatch.setattr(background, "start_workers", lambda: None)
