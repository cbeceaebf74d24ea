"""UMAP, by umap-learn, which is imported only when needed because numba compiles on import."""

import contextlib
import threading
import warnings
from typing import Any

import numpy as np

from ..arrays.matrices import Matrix
from ..neighbours.graph import Graph
from ..runtime.compiled_code import choose_cache
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Cancelled, Progress, no_progress
from ..runtime.remarks import Remarks
from ..runtime.workers import Pool
from .initialization import first_layout
from .options import ReductionOptions

EPOCHS = 200
# Stronger than the library's 1: it keeps more of each row's true neighbours beside it.
REPULSION = 2.0
# umap-learn picks other kernels for large data, and each is compiled on first use.
WARM_UP_ROWS = (100, 5000)


def neighbours_needed(options: ReductionOptions) -> int:
    return options.n_neighbors - 1  # UMAP counts a row among its own neighbours


class _EpochReader:
    """Stands in for the file of umap-learn's progress bar, the only hook that it has."""

    def __init__(self, progress: Progress, epochs: int) -> None:
        self._progress, self._epochs = progress, epochs

    def write(self, text: str) -> None:
        if text.strip().isdigit():
            # Raising from here would leak tqdm's lock; a cancelled worker is stopped from outside.
            with contextlib.suppress(Cancelled):
                self._progress(int(text) / self._epochs)

    def flush(self) -> None:
        pass


def _library() -> Any:
    choose_cache()
    try:
        import umap
    except Exception as error:
        raise ZhTextError(
            _(
                "UMAP could not be loaded ({}). Install it with “pip install --upgrade numba "
                "umap-learn”, or set Method to t-SNE."
            ).format(error)
        ) from None
    return umap


def lay_out(
    graph: Graph,
    vectors: Matrix,
    options: ReductionOptions,
    progress: Progress,
    epochs: int = EPOCHS,
) -> tuple[np.ndarray, Remarks]:
    total = len(graph.indices)
    others = np.where(np.isfinite(graph.distances), graph.indices, -1)
    indices = np.column_stack([np.arange(total), others]).astype(np.int32)
    distances = np.column_stack([np.zeros(total), graph.distances]).astype(np.float32)
    start = first_layout(vectors, options).astype(np.float32)
    reducer = _library().UMAP(
        n_neighbors=indices.shape[1],
        n_components=options.n_components,
        min_dist=options.min_dist,
        repulsion_strength=REPULSION,
        n_epochs=epochs,
        init=start,
        precomputed_knn=(indices, distances),
        compatibility_layout=False,
        random_state=options.seed,
        tqdm_kwds={"disable": False, "bar_format": "{n}", "file": _EpochReader(progress, epochs)},
    )
    with warnings.catch_warnings():
        # They are about `transform`, which we don't use, and about the row counts that we report.
        warnings.simplefilter("ignore", UserWarning)
        # With its neighbours given, umap-learn reads only the number of rows from the data.
        layout = reducer.fit_transform(start)
    progress(1)
    return layout.astype(float), Remarks()


def compile_code() -> None:
    """Compile, or load from numba's cache, what a fit needs."""
    random = np.random.default_rng(0)
    for total in WARM_UP_ROWS:
        others = (np.arange(total)[:, None] + np.arange(1, 6)) % total
        graph = Graph(others, np.sort(random.random(others.shape)))
        lay_out(graph, random.random((total, 2)), ReductionOptions(), no_progress, epochs=12)


def warm_up() -> None:
    """A failure shows in the real fit."""
    with contextlib.suppress(Exception):
        from tqdm.auto import tqdm

        # Its own lock is a system semaphore, which a stopped worker would leave behind.
        tqdm.set_lock(threading.RLock())
        compile_code()


# One at a time: two fits in a process disturb each other, and two processes would both compile.
UMAP_WORKER = Pool(
    warm_up, size=1, preparing=_("Preparing UMAP (about a minute, once after installing)")
)
