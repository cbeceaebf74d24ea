import threading

import numpy  # noqa: F401 - loads the BLAS that is counted
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from orangecontrib.zhtext.core.runtime.progress import Cancelled
from orangecontrib.zhtext.core.runtime.threads import in_threads, one_blas_thread
from tests.support.processes import printed_by


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_overlapping_limits_last_until_both_end():
    with threadpool_limits(2, "blas"):
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert 1 in blas_threads()
        second.__exit__(None, None, None)
        assert blas_threads() == {2}


def test_counting_cores_starts_no_program_not_even_for_scikit_learn(tmp_path):
    """It relies on where joblib remembers the count."""
    script = """
import sys
import joblib
from orangecontrib.zhtext.core.runtime.threads import threads
sys.addaudithook(lambda event, arguments: event == "subprocess.Popen" and print(arguments))
print(threads() == joblib.cpu_count(only_physical_cores=True) >= 1)
"""
    assert printed_by(script, home=tmp_path) == "True"


def test_work_in_threads_comes_back_in_order_and_stops_on_cancel():
    seen = []
    assert in_threads(abs, range(-4, 0), seen.append) == [4, 3, 2, 1]
    assert seen == [0.25, 0.5, 0.75, 1]

    def cancel(_done):
        raise Cancelled

    begun, go_on = [], threading.Event()
    with pytest.raises(Cancelled):
        in_threads(lambda item: begun.append(item) or (item and go_on.wait(9)), range(999), cancel)
    go_on.set()
    assert len(begun) < 999
