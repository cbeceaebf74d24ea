import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest

from orangecontrib.zhtext.core.reduction import METHODS
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import Cancelled, no_progress
from orangecontrib.zhtext.core.runtime.workers import Pool
from orangecontrib.zhtext.steps.reduction import Reduce
from tests.support import worker_jobs as jobs
from tests.support.reduction_data import term_table, topic_documents


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(Pool, "enabled", True)
    return Pool(jobs.nothing, size=1, preparing="preparing")


def cancel_once_running(done, status=""):
    if done:
        raise Cancelled


def test_a_worker_is_reused_and_reports_progress(pool):
    reports = []
    first = pool.run(jobs.process_id, progress=lambda *report: reports.append(report))
    assert first != os.getpid()
    assert (0.5, "half") in reports
    with pytest.raises(KeyError, match="lost"):
        pool.run(jobs.fail, progress=no_progress)
    assert pool.run(jobs.process_id, progress=no_progress) == first


def test_cancel_ends_a_job_that_never_looks_up(pool):
    first = pool.run(jobs.process_id, progress=no_progress)
    with pytest.raises(Cancelled):
        pool.run(jobs.never_report, progress=cancel_once_running)
    assert not psutil.pid_exists(first)
    assert pool.run(jobs.process_id, progress=no_progress) != first


def test_cancel_spares_a_worker_that_stops_by_itself(pool, monkeypatch):
    monkeypatch.setattr("orangecontrib.zhtext.core.runtime.workers.GRACE_SECONDS", 60)
    first = pool.run(jobs.process_id, progress=no_progress)
    with pytest.raises(Cancelled):
        pool.run(jobs.keep_reporting, progress=cancel_once_running)
    assert pool.run(jobs.process_id, progress=no_progress) == first


def test_cancel_does_not_lose_the_preparation(pool):
    def cancel_waiting(done, status=""):
        assert status == "compiling"
        raise Cancelled

    pool = Pool(jobs.slow_start, size=1, preparing="compiling")
    pool.start()
    started = {child.pid for child in psutil.Process().children()}
    with pytest.raises(Cancelled):
        pool.run(jobs.process_id, progress=cancel_waiting)
    assert pool.run(jobs.process_id, progress=no_progress) in started


def test_a_worker_that_dies_gives_a_message_and_is_replaced(pool):
    with pytest.raises(ZhTextError, match="background process stopped"):
        pool.run(jobs.die, progress=no_progress)
    assert psutil.pid_exists(pool.run(jobs.process_id, progress=no_progress))


def test_no_worker_outlives_a_killed_parent():
    script = """
from orangecontrib.zhtext.core.runtime.workers import Pool
from tests.support import worker_jobs as jobs
Pool.enabled = True
pool = Pool(jobs.nothing, 1, "")
pool.run(jobs.never_report, progress=lambda done, status="": done and print(flush=True))
"""
    root = Path(__file__).parents[3]
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=root, stdout=subprocess.PIPE
    ) as parent:
        parent.stdout.readline()
        workers = psutil.Process(parent.pid).children()
        parent.kill()
        # The pipe closes only when every process that inherited it has ended.
        parent.communicate(timeout=60)
    assert workers


@pytest.mark.parametrize("method", METHODS)
def test_a_worker_gives_what_a_script_gives(method, monkeypatch):
    data = term_table(topic_documents(120)[0])
    expected = Reduce(method)(data).X
    monkeypatch.setattr(Pool, "enabled", True)
    np.testing.assert_array_equal(Reduce(method)(data).X, expected)
