"""Time and memory, measured the same way for every contender."""

import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress

import psutil

ENOUGH_SECONDS = 4
MOST_RUNS = 7


def forget_shared_work():
    """A run must not borrow the words of the one before. A rival's process imports none of ours."""
    if corpus := sys.modules.get("orangecontrib.zhtext.core.words.corpus"):
        corpus.forget_corpora()


def timed(work):
    forget_shared_work()
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def warm_seconds(work):
    """The median of several runs of work that has run before."""
    runs = []
    while sum(runs) < ENOUGH_SECONDS and len(runs) < MOST_RUNS:
        runs.append(timed(work)[0])
    return statistics.median(runs)


def in_new_process(function, *args):
    """The result, and the peak memory in MB of that process and its workers."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, mp_context=context) as executor:
        process = executor.submit(_own_id).result()
        future, peak = executor.submit(function, *args), 0
        while wait([future], timeout=0.05).not_done:
            peak = max(peak, _memory(psutil.Process(process)))
        return future.result(), peak / 2**20


def _own_id():
    return psutil.Process().pid


def _memory(process):
    total = 0
    for member in process, *process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += member.memory_info().rss
    return total


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles):
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))
