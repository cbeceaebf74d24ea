"""Where on a map each group prevails. In grey, outlines and numbers do what colour did."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

CELLS = 120
_FEWEST_POINTS = 12
_LEAST_SHARE = 0.06
"""Of its group, for a patch to be outlined."""
_THINNEST = 0.25
"""Of the usual density, for ground to count as occupied."""


@dataclass
class Territory:
    group: int
    height: np.ndarray
    """Over a grid of x by y that spans the frame: above 0 inside the outline."""
    middle: np.ndarray
    """The point that is farthest from the outline, in shares of the frame."""


def territories(points: np.ndarray, groups: np.ndarray, wanted: list[int]) -> list[Territory]:
    """`points` are in shares of the frame. A group that is mixed with others gets none."""
    blur = np.clip(11 / max(len(points), 1) ** 0.2, 1.6, 4)

    def counts(of: np.ndarray) -> np.ndarray:
        return np.histogram2d(of[:, 0], of[:, 1], CELLS, [(0, 1), (0, 1)])[0]

    everyone = counts(points)
    if not everyone.any():
        return []
    crowd = ndimage.gaussian_filter(everyone, blur, mode="constant")
    thin = _THINNEST * np.median(crowd[everyone > 0])
    found = []
    for group in wanted:
        own = counts(points[groups == group])
        # Halfway from its share of the whole map to all: chance alone doesn't get there.
        needed = (1 + own.sum() / everyone.sum()) / 2
        density = ndimage.gaussian_filter(own, blur, mode="constant")
        height = density - needed * np.maximum(crowd, thin)
        patches, count = ndimage.label(ndimage.binary_fill_holes(height > 0))
        held = np.bincount(patches.ravel(), own.ravel(), count + 1)
        for patch in np.flatnonzero(held[1:] >= max(_FEWEST_POINTS, _LEAST_SHARE * own.sum())) + 1:
            inside = patches == patch
            depth = ndimage.distance_transform_edt(np.pad(inside, 1))[1:-1, 1:-1]
            middle = (np.array(np.unravel_index(depth.argmax(), depth.shape)) + 0.5) / CELLS
            found.append(Territory(group, np.where(inside, 1, -1) * np.abs(height), middle))
    return found
