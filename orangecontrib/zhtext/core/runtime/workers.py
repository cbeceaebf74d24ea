"""Worker processes, which make Cancel immediate and keep a crash away from the canvas."""

import os
import threading
import time
import traceback
from collections.abc import Callable
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from joblib.externals.loky.backend import get_context

from . import i18n
from .errors import ZhTextError
from .i18n import _
from .progress import Cancelled, Progress
from .threads import threads

T = TypeVar("T")

POLL_SECONDS = 0.05
# A job that reports progress this soon after Cancel stops by itself, which saves a restart.
GRACE_SECONDS = 0.3


def _exit_with_parent(lifeline: Connection) -> None:
    try:
        lifeline.recv()
    finally:
        os._exit(0)


def _serve(pipe: Connection, lifeline: Connection, prepare: Callable[[], None]) -> None:
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()

    def progress(done: float, status: str = "") -> None:
        if pipe.poll():
            raise Cancelled
        pipe.send(("progress", (done, status)))

    threads()  # before a library counts the cores in its own way
    prepare()
    pipe.send(("ready", None))
    while True:
        try:
            job = pipe.recv()
        except (EOFError, OSError):
            return
        if job is None:
            pipe.send(("stopped", None))
            continue
        try:
            pipe.send(("done", job[0](*job[1], progress=progress)))
        except Cancelled:
            pass
        except Exception as error:
            error.add_note(traceback.format_exc())
            pipe.send(("failed", error))
        del job


class _Worker:
    def __init__(self, prepare: Callable[[], None]) -> None:
        # loky starts a fresh interpreter on every system, and doesn't import the user's script.
        context = get_context("loky")
        self.pipe, far_pipe = context.Pipe()
        far_lifeline, self._lifeline = context.Pipe(duplex=False)
        # Spinning threads make a job several times slower on a machine that is already busy.
        env = {"OMP_WAIT_POLICY": "passive", i18n.VARIABLE: i18n.LANGUAGE}
        self.process = context.Process(
            target=_serve, args=(far_pipe, far_lifeline, prepare), daemon=True, env=env
        )
        self.process.start()
        far_pipe.close()
        far_lifeline.close()
        self.ready = False

    def wait_until_ready(self, tick: Callable[[], None]) -> None:
        while not self.ready:
            if self.pipe.poll(POLL_SECONDS):
                self.pipe.recv()
                self.ready = True
            else:
                tick()

    def run(self, function: Callable[..., Any], args: tuple, progress: Progress) -> tuple[str, Any]:
        self.pipe.send((function, args))
        latest = (0.0, "")
        try:
            while True:
                if self.pipe.poll(POLL_SECONDS):
                    kind, content = self.pipe.recv()
                    if kind != "progress":
                        return kind, content
                    latest = content
                progress(*latest)
        except BaseException:
            self._stop_job()
            raise

    def _stop_job(self) -> None:
        deadline = time.monotonic() + GRACE_SECONDS
        try:
            self.pipe.send(None)
            while self.pipe.poll(max(0.0, deadline - time.monotonic())):
                if self.pipe.recv()[0] == "stopped":
                    return
        except (EOFError, OSError):
            pass
        self.kill()

    def kill(self) -> None:
        self.process.terminate()
        self.process.join()


class Pool:
    """Runs jobs in up to `size` processes once `Pool.enabled` is set, and in the caller until then.

    A script has no Cancel button to serve, so it is spared the start of a process.
    `prepare` runs once in each new worker, and Cancel never interrupts it.
    """

    enabled = False

    def __init__(self, prepare: Callable[[], None], size: int, preparing: str) -> None:
        self._prepare = prepare
        self._preparing = preparing
        self._slots = threading.Semaphore(size)
        self._idle: list[_Worker] = []
        self._started = False

    def start(self) -> None:
        """Have a worker ready before the first job."""
        if Pool.enabled and not self._started:
            self._started = True
            self._idle.append(_Worker(self._prepare))

    def run(self, function: Callable[..., T], *args: Any, progress: Progress) -> T:
        """`function(*args, progress=...)`. The function must be importable, from `core`."""
        while not self._slots.acquire(timeout=POLL_SECONDS):
            progress(0, _("Waiting for another widget to finish"))
        try:
            if Pool.enabled:
                return self._run_in_worker(function, args, progress)
            return function(*args, progress=progress)
        finally:
            self._slots.release()

    def _take_worker(self) -> _Worker:
        self._started = True
        while True:
            try:
                worker = self._idle.pop()
            except IndexError:
                return _Worker(self._prepare)
            if worker.process.is_alive():
                return worker

    def _run_in_worker(self, function: Callable[..., T], args: tuple, progress: Progress) -> T:
        worker = self._take_worker()
        try:
            worker.wait_until_ready(lambda: progress(0, self._preparing))
            kind, content = worker.run(function, args, progress)
        except (EOFError, OSError):
            worker.kill()
            raise ZhTextError(
                _(
                    "The background process stopped, perhaps for lack of memory. A new one is "
                    "ready: press Apply to try again, or use fewer rows or columns."
                )
            ) from None
        finally:
            self._idle.append(worker if worker.process.is_alive() else _Worker(self._prepare))
        if kind == "failed":
            raise content
        return content


def _import_libraries() -> None:
    for library in "scipy.sparse.linalg", "sklearn.decomposition", "sklearn.neighbors":
        import_module(library)


WORKERS = Pool(_import_libraries, size=3, preparing=_("Starting"))
