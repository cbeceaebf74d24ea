"""Putting every row on a neighbour method's map: those it was fitted to, and new ones."""

from dataclasses import dataclass, field

import numpy as np

from ..arrays.matrices import Matrix
from ..neighbours.graph import Graph
from ..neighbours.neighbourhood import Neighbourhood, Space, fingerprints, is_empty
from ..neighbours.search import BATCH_ROWS, Search

VOTERS = 15
# Shares of the map's radius.
VOTE_REACH = 0.1
RIM = 1.15
SMALL_COMPONENT_RADIUS = 0.01


@dataclass(frozen=True)
class NeighbourMap:
    space: Space
    search: Search = field(compare=False)
    """Follows from the rows that `keys` stands for, and is too large to compare."""

    keys: np.ndarray
    places: np.ndarray
    """For each key; missing where the row could not be placed."""

    linked: np.ndarray

    def place(self, matrix: Matrix) -> np.ndarray:
        """A known row gets its own place, and a new one a place among its nearest known rows."""
        keys = fingerprints(matrix)
        positions = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        places = self.places[positions]
        new = np.flatnonzero(self.keys[positions] != keys)
        layout = self.places[self.linked]
        reach = VOTE_REACH * _radius(layout)
        for start in range(0, len(new), BATCH_ROWS):
            batch = new[start : start + BATCH_ROWS]
            rows = self.space.prepare(matrix[batch])
            neighbours = self.search.query(rows, VOTERS)
            if self.space.cosine:
                neighbours.distances[is_empty(rows)] = np.inf
            places[batch] = _among(layout, neighbours, reach)
        return places


def _among(layout: np.ndarray, neighbours: Graph, reach: float) -> np.ndarray:
    """Where most of each row's neighbours are. Their mean would often lie between two islands."""
    weights = np.isfinite(neighbours.distances) / np.arange(2, VOTERS + 2)
    points = layout[neighbours.indices]
    gaps = np.linalg.norm(points[:, :, None] - points[:, None], axis=3)
    support = weights[:, None] * np.exp(-((gaps / reach) ** 2))
    votes = support[np.arange(len(points)), support.sum(axis=2).argmax(axis=1)]
    with np.errstate(invalid="ignore"):
        return np.einsum("ij,ijk->ik", votes, points) / votes.sum(axis=1)[:, None]


def _radius(layout: np.ndarray) -> float:
    return float(np.linalg.norm(layout - layout.mean(axis=0), axis=1).max()) or 1.0


def complete_map(neighbourhood: Neighbourhood, layout: np.ndarray) -> NeighbourMap:
    """The map from the `layout` of the linked rows. Small components go on its rim, apart."""
    dimensions = layout.shape[1]
    places = np.full((len(neighbourhood.keys), dimensions), np.nan)
    places[neighbourhood.linked] = layout
    radius = _radius(layout)
    sites = layout.mean(axis=0) + RIM * radius * _ring(
        len(neighbourhood.small_components), dimensions
    )
    for site, members in zip(sites, neighbourhood.small_components, strict=True):
        places[members] = site + SMALL_COMPONENT_RADIUS * radius * _ring(len(members), dimensions)
    return NeighbourMap(
        neighbourhood.space, neighbourhood.search, neighbourhood.keys, places, neighbourhood.linked
    )


def _ring(count: int, dimensions: int) -> np.ndarray:
    """Evenly spaced points at distance 1 from the origin, or just beyond it on a line."""
    steps = np.arange(count)
    points = np.zeros((count, dimensions))
    if dimensions == 1:
        points[:, 0] = (-1) ** steps * (1 + steps / (4 * max(count, 1)))
    else:
        angles = 2 * np.pi * steps / max(count, 1)
        points[:, 0], points[:, 1] = np.cos(angles), np.sin(angles)
    return points
