"""Placing labels on a map so that none covers another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

LONGEST_LINE = 32
GAP = 2.0
MOST_COVERED = 0.25
"""The share of the frame beyond which all labels are cut shorter, to let the points show."""
REACH = 72.0
"""How far, in pixels, a label may move from its anchor."""

Size = tuple[float, float]


@dataclass
class Label:
    rows: np.ndarray
    """The rows of the group that it names."""
    anchor: np.ndarray
    forms: list[list[str]]
    """Wordings from the fullest to the shortest, each of a heading and perhaps a second line."""


def wordings(title: str | None, words: Sequence[str]) -> list[list[str]]:
    """The forms of a label. Without a title, the first two words are the heading."""
    if title is None:
        title, words, last = " ".join(words[:2]), words[2:], [[words[0]]]
    else:
        last = []
    lines = [[title, " ".join(words[:count])] for count in range(len(words), 0, -1)]
    return [[_shortened(line) for line in form] for form in (*lines, [title], *last)]


def _shortened(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else line[: LONGEST_LINE - 1] + "…"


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
    lengths = np.hypot(*shifts.T)
    return shifts[np.argsort(lengths, kind="stable")[: (lengths <= REACH).sum()]]


_SHIFTS = _shifts()


def place_labels(anchors: np.ndarray, forms: Sequence[Sequence[Size]], frame: Size) -> list[Place]:
    """Put each label as near to its anchor as there is room, earlier labels first.

    `forms` holds each label's sizes, from the fullest wording to the shortest. A label whose
    anchor is outside the frame, or for which there is no room, is left out.
    """
    visible = np.flatnonzero(((anchors >= 0) & (anchors <= frame)).all(axis=1)).tolist()
    brevity = _brevity([forms[label] for label in visible], frame)
    places: list[Place] = []
    taken = np.empty((0, 4))
    for label in visible:
        anchor, sizes = anchors[label], forms[label]
        for form in range(min(brevity, len(sizes) - 1), len(sizes)):
            size = sizes[form]
            corner = _free_corner(anchor, np.array(size), np.array(frame), taken)
            if corner is not None:
                places.append(Place(label, form, float(corner[0]), float(corner[1]), *size))
                taken = np.vstack([taken, [*(corner - GAP), *(corner + size + GAP)]])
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


def _free_corner(
    anchor: np.ndarray, size: np.ndarray, frame: np.ndarray, taken: np.ndarray
) -> np.ndarray | None:
    if (size > frame).any():
        return None
    corners = np.clip(anchor - size / 2 + _SHIFTS, 0, frame - size)
    x, y = corners[:, :1], corners[:, 1:]
    left, top, right, bottom = taken.T
    covers = (x < right) & (x + size[0] > left) & (y < bottom) & (y + size[1] > top)
    free = np.flatnonzero(~covers.any(axis=1))
    return corners[free[0]] if len(free) else None
