"""A selection of rows as a plain setting."""

import numpy as np


def stored(mask: np.ndarray) -> dict[str, int | list[int]]:
    return {"of": len(mask), "rows": np.flatnonzero(mask).tolist()} if mask.any() else {}


def restored(setting: dict, rows: int) -> np.ndarray:
    """Nothing is selected if the data has changed its length since."""
    mask = np.zeros(rows, dtype=bool)
    if setting.get("of") == rows:
        mask[setting["rows"]] = True
    return mask
