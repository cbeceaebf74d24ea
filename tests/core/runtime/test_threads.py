import numpy  # noqa: F401 - loads the BLAS that is counted
from threadpoolctl import threadpool_info, threadpool_limits

from orangecontrib.zhtext.core.runtime.threads import one_blas_thread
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
