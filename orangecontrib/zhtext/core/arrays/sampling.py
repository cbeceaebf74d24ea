"""The same sample of rows every time."""

import numpy as np


def sample_rows(rows: int, most: int) -> np.ndarray:
    """Up to `most` row numbers, in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
