"""Placing labels on a map so that none covers another."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from .lettering import shortened

LONGEST_LINE = 32
GAP = 2.0
MOST_COVERED = 0.25
"""The share of the frame beyond which all labels are cut shorter, to let the points show."""
REACH = 72.0
"""How far, in pixels, a label may move from its anchor."""

_CELL = 4
_COST_OF_HIDING = 130.0
"""Hiding a whole group is as bad as standing this many pixels from the anchor."""
_COST_OF_A_SPARED_POINT = 1000.0
_MOST_CAPTIONS_TRIED = 300

Size = tuple[float, float]


@dataclass
class Label:
    rows: np.ndarray
    """The rows of the group that it names."""
    anchor: np.ndarray
    crowd: np.ndarray
    """A sample of the group's points."""
    forms: list[list[str]]
    """Wordings from the fullest to the shortest, each of a heading and perhaps a second line."""


def wordings(title: str | None, words: Sequence[str]) -> list[list[str]]:
    """The forms of a label. Without a title, the first two words are the heading."""
    if title is None:
        title, words, last = " ".join(words[:2]), words[2:], [[words[0]]]
    else:
        last = []
    lines = [[title, " ".join(words[:count])] for count in range(len(words), 0, -1)]
    return [[shortened(line, LONGEST_LINE) for line in form] for form in (*lines, [title], *last)]


@dataclass(frozen=True)
class Place:
    label: int
    form: int
    """Which of the label's sizes found room."""
    left: float
    top: float
    width: float
    height: float


def _shifts() -> np.ndarray:
    steps = np.arange(-REACH, REACH + 1, 6)
    shifts = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    return shifts[np.hypot(*shifts.T) <= REACH]


_SHIFTS = _shifts()


def place_labels(
    labels: Sequence[Label],
    sizes: Sequence[Sequence[Size]],
    to_pixels: Callable[[np.ndarray], np.ndarray],
    frame: Size,
    spared: np.ndarray | None = None,
    taken: Sequence[Place] = (),
) -> list[Place]:
    """Put each label on its group, or beside a group that it would hide, earlier labels first.

    `sizes` has the size of each form of each label. A label whose anchor is outside the frame,
    or for which there is no room, is left out. None covers a `spared` point if it has any other
    place within reach, and none a place that is `taken`.
    """
    anchors = to_pixels(np.reshape([label.anchor for label in labels], (-1, 2)))
    visible = np.flatnonzero(((anchors >= 0) & (anchors <= frame)).all(axis=1)).tolist()
    if not visible:
        return []
    brevity = _brevity([sizes[label] for label in visible], frame)
    crowds = [to_pixels(labels[label].crowd) for label in visible]
    lit = np.empty((0, 2)) if spared is None else to_pixels(spared)
    ground = _Ground(crowds, lit, frame, _boxes(taken))
    places = []
    for label in visible:
        for form in range(min(brevity, len(sizes[label]) - 1), len(sizes[label])):
            corner = ground.claim(anchors[label], np.array(sizes[label][form]))
            if corner is not None:
                left, top = corner.tolist()
                places.append(Place(label, form, left, top, *sizes[label][form]))
                break
    return places


def _brevity(forms: Sequence[Sequence[Size]], frame: Size) -> int:
    """The first form at which the labels leave enough of the frame free."""
    longest = max(map(len, forms), default=1)
    for form in range(longest - 1):
        covered = sum(math.prod(sizes[min(form, len(sizes) - 1)]) for sizes in forms)
        if covered <= MOST_COVERED * math.prod(frame):
            return form
    return longest - 1


class _Ground:
    """The frame, with the points on it and the labels placed so far."""

    def __init__(
        self, crowds: list[np.ndarray], spared: np.ndarray, frame: Size, taken: np.ndarray
    ) -> None:
        self._frame = np.array(frame)
        self._taken = taken
        shares = np.concatenate([np.full(len(crowd), 1 / len(crowd)) for crowd in crowds])
        # The cells move with the points, or labels would tremble while the map is dragged.
        self._origin = crowds[0][0] % _CELL - _CELL
        edges = [np.arange(0, side + 3 * _CELL, _CELL) for side in frame]
        cells = np.histogramdd(np.vstack(crowds) - self._origin, edges, weights=shares)[0]
        lit = np.histogramdd(spared[np.isfinite(spared).all(axis=1)] - self._origin, edges)[0]
        # Running sums give what lies within any box in four look-ups.
        sums = np.dstack([cells, lit]).cumsum(axis=0).cumsum(axis=1)
        self._sums = np.pad(sums, [(1, 0), (1, 0), (0, 0)])

    def claim(self, anchor: np.ndarray, size: np.ndarray) -> np.ndarray | None:
        """The top left corner of the best free box, which is then taken."""
        if (size > self._frame).any():
            return None
        corners = np.clip(anchor - size / 2 + _SHIFTS, 0, self._frame - size)
        corners = corners[~_meeting(corners, size, self._taken)]
        if not len(corners):
            return None
        distances = np.hypot(*(corners + size / 2 - anchor).T)
        hidden, spared = self._hidden(corners, size)
        costs = distances + _COST_OF_HIDING * hidden + _COST_OF_A_SPARED_POINT * np.log1p(spared)
        corner = corners[costs.round(6).argmin()]
        self._taken = np.vstack([self._taken, [*(corner - GAP), *(corner + size + GAP)]])
        return corner

    def _hidden(self, corners: np.ndarray, size: np.ndarray) -> np.ndarray:
        """For each box: the share of a group that it covers, and how many spared points."""
        corners = corners - self._origin
        left, top = np.maximum(corners // _CELL - 1, 0).astype(int).T
        right, bottom = ((corners + size) // _CELL + 1).astype(int).T
        sums = self._sums
        return (sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top]).T


def place_captions(
    rows: np.ndarray,
    points: np.ndarray,
    radii: np.ndarray,
    size_of: Callable[[int], Size],
    labels: Sequence[Place],
    frame: Size,
    spare_points: bool,
) -> list[Place]:
    """Put a caption beside, over or under each point that has room, earlier points first."""
    visible = np.flatnonzero(((points >= 0) & (points <= frame)).all(axis=1))[:_MOST_CAPTIONS_TRIED]
    taken = _boxes(labels)
    if spare_points:
        centres, reach = points[visible], radii[visible, None]
        taken = np.vstack([taken, np.hstack([centres - reach, centres + reach])])
    places = []
    for index in visible:
        row = int(rows[index])
        size = np.array(size_of(row))
        sides = np.array([(1, 0), (-1, 0), (0, -1), (0, 1)])
        corners = points[index] - size / 2 + sides * (size / 2 + radii[index] + GAP)
        inside = ((corners >= 0) & (corners + size <= frame)).all(axis=1)
        free = corners[inside & ~_meeting(corners, size, taken)]
        if len(free) and size.all():
            places.append(Place(row, 0, *free[0].tolist(), *size.tolist()))
            taken = np.vstack([taken, _boxes(places[-1:])])
    return places


def _boxes(places: Sequence[Place]) -> np.ndarray:
    edges = [(p.left, p.top, p.left + p.width, p.top + p.height) for p in places]
    return np.reshape(edges, (-1, 4)) + np.array([-GAP, -GAP, GAP, GAP])


def _meeting(corners: np.ndarray, size: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """For a box of that size at each corner, whether it overlaps any of `boxes`."""
    x, y = corners[:, :1], corners[:, 1:]
    left, top, right, bottom = boxes.T
    return ((x < right) & (x + size[0] > left) & (y < bottom) & (y + size[1] > top)).any(axis=1)


def anchor(sample: np.ndarray) -> np.ndarray:
    """The middle of the most crowded half of a group, whose mean may lie in empty space."""
    distances, nearest = KDTree(sample).query(sample, k=range(1, len(sample) // 2 + 2))
    return np.median(sample[nearest[distances.mean(axis=1).argmin()]], axis=0)
