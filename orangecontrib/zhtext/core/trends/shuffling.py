"""What the groups would hold if the documents were dealt to them at random."""

from collections.abc import Iterator

import numpy as np

from ..runtime.progress import Progress

DEALS = 2000
_MOST_SHUFFLES, _FEWEST_SHUFFLES = 200, 25
_CELLS_TO_SHUFFLE = 20_000_000


def random_sums(values: np.ndarray, counts: np.ndarray, progress: Progress) -> Iterator[np.ndarray]:
    """Batches of deals by groups by columns: the sums of `values` over so many rows a group.

    Shuffling is the slow part, so each shuffled pack is cut at several places, a deal each.
    """
    random = np.random.default_rng(0)
    rows = len(values)
    # The order in which the rows came must not change the result.
    values = values[np.argsort((values @ random.random(values.shape[1])).round(9))]
    shuffles = np.clip(_CELLS_TO_SHUFFLE // values.size, _FEWEST_SHUFFLES, _MOST_SHUFFLES)
    edges = np.append(0, np.cumsum(counts))
    running = np.zeros((rows + 1, values.shape[1]))
    for batch in np.array_split(np.arange(DEALS), shuffles):
        progress(batch[0] / DEALS)
        np.cumsum(values.take(random.permutation(rows), axis=0), axis=0, out=running[1:])
        cuts = np.arange(len(batch)) * rows // len(batch)
        laps, places = np.divmod(cuts[:, None] + edges, rows)
        yield np.diff(running[places] + laps[..., None] * running[-1], axis=1)
