"""The picture of a word network."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.network.graph import Network
from ..core.runtime.i18n import _
from ..core.words.content_words import legibility
from .figure import Figure, Spot, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Sheet

_POINTS = 72
_LONGEST_LABEL = 16
_MOST_IN_LEGEND = 20
_DOTS = (0.65, 1.9)
"""The least and greatest width of a word's dot, in sizes of the text."""
_ROOM = 24
"""For each word, in squares of the text's size."""
_DASHES = (0, (2.5, 1.5))
_GAP = 3.0
_STEP = 2.0


@dataclass
class WordGraph(Figure):
    """A spot's key is a tuple of one word, or of a link's two."""

    network: Network
    description: str

    def caption(self) -> str:
        return self.description

    def least_height(self, width: float, style: Style) -> float:
        return np.count_nonzero(self.network.degree) * _ROOM * (style.points / _POINTS) ** 2 / width

    def height(self, width: float, style: Style) -> float:
        return max(0.8 * width, 1.5 * self.least_height(width, style))

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        network, linked = self.network, np.flatnonzero(self.network.degree)
        sheet.set_layout_engine("none")
        size = sheet.get_size_inches() * _POINTS
        below = self._add_legend(sheet, style)
        axes = sheet.add_axes((0, 0, 1, 1), xlim=(0, size[0]), ylim=(-below, size[1] - below))
        axes.set_axis_off()
        backing = {"facecolor": style.paper, "alpha": 0.8, "linewidth": 0, "pad": 0.3}
        labels = [
            axes.text(0, 0, _shortened(network.words[word]), ha="center", va="top", bbox=backing)
            for word in linked
        ]
        extents = np.array([label.get_window_extent().size for label in labels])
        extents *= _POINTS / sheet.dpi
        shares = np.sqrt(network.count[linked] / network.count[linked].max())
        dots = style.points * np.maximum(_DOTS[0], _DOTS[1] * shares)
        # A square marker, when turned to a diamond, is this much wider.
        reach = dots * (1.4 if style.grey else 1)
        boxes = np.column_stack([np.maximum(extents[:, 0], reach), extents[:, 1] + reach])
        centres, scale = set_apart(network.places[linked], boxes + _GAP, size - [0, below])
        at = np.zeros((len(network.words), 2))
        at[linked] = centres + scale * extents * [0, 0.5]

        spots = self._add_links(axes, at, style)
        for word, label, dot, drop in zip(linked, labels, dots, scale * reach / 2, strict=True):
            label.set(position=at[word] - [0, drop], fontsize=style.points * scale)
            look = _look(network.community[word], style)
            (marker,) = axes.plot(*at[word], markersize=dot * scale, zorder=4, **look)
            tip = _("{word}\nUses: {count:,}\nDocuments: {documents:,}").format(
                word=network.words[word],
                count=network.count[word],
                documents=network.documents[word],
            )
            spots += (Spot(part, (network.words[word],), tip) for part in (label, marker))
        return spots

    def _add_legend(self, sheet: "Sheet", style: Style) -> float:
        """Each community's number and a much used word. Returns the height that it takes."""
        from matplotlib.lines import Line2D

        community, count = self.network.community, self.network.count
        count = count * legibility(self.network.words)
        numbers = range(min(community.max() + 1, _MOST_IN_LEGEND))
        leaders = [self.network.words[np.argmax(count * (community == n))] for n in numbers]
        names = [f"{n + 1} {_shortened(word, 5)}" for n, word in enumerate(leaders)]
        handles = [Line2D([], [], **_look(number, style)) for number in numbers]
        if not self.network.beyond_chance[self.network.drawn].all():
            names.append(_("May be chance"))
            handles.append(Line2D([], [], color=style.ink, linestyle=_DASHES, alpha=0.5))
        if not names:
            return 0
        room = sheet.get_figwidth() * _POINTS / (0.85 * style.points)
        rows = np.ceil(len(names) / max(room // (max(map(len, leaders), default=0) + 4.5), 1))
        legend = sheet.legend(
            handles,
            names,
            loc="lower center",
            ncols=int(np.ceil(len(names) / rows)),
            fontsize="small",
            handlelength=1.2,
            handletextpad=0.2,
            columnspacing=1,
            borderaxespad=0,
        )
        return min(legend.get_window_extent().y1, sheet.bbox.height / 2) * _POINTS / sheet.dpi

    def _add_links(self, axes: "Axes", at: np.ndarray, style: Style) -> list[Spot]:
        """The weakest first, so that the strong lie over them."""
        from matplotlib.lines import Line2D

        network, spots = self.network, []
        for link in network.drawn[::-1]:
            pair, strength = network.pairs[link], network.strength[link]
            first, second = network.community[pair]
            is_inside = first == second >= 0
            line = Line2D(
                *at[pair].T,
                color=style.colour(first) if is_inside and not style.grey else style.ink,
                alpha=(0.45 if style.grey else 0.6) if is_inside else 0.3,
                linewidth=0.6 + 2.4 * strength / network.strength.max(),
                linestyle="-" if network.beyond_chance[link] else _DASHES,
            )
            words = tuple(network.words[word] for word in pair)
            tip = _("{} — {}\nDocuments: {:,}\nStrength: {:,g}").format(
                *words, network.link_documents[link], round(strength, 3)
            )
            spots.append(Spot(axes.add_artist(line), words, tip))
        return spots


def _look(community: int, style: Style) -> dict[str, Any]:
    """A word in no community is hollow."""
    if community < 0:
        return {"marker": "o", "color": style.paper, "mec": style.ink, "mew": 0.6}
    colour, marker = style.colour(community), style.marker(community)
    return {"marker": marker, "color": colour, "mew": 0, "linestyle": ""}


def _shortened(word: str, most: int = _LONGEST_LABEL) -> str:
    return word if len(word) <= most else word[: most - 1] + "…"


def set_apart(places: np.ndarray, boxes: np.ndarray, room: np.ndarray) -> tuple[np.ndarray, float]:
    """Centres in `room` at which no two boxes overlap, and the scale at which the boxes fit.

    `places` are in the unit square. In order, each box takes the free spot nearest to its place.
    """
    scale = 1.0
    while (centres := _nearest_free(places, scale * boxes, room, _STEP * scale)) is None:
        scale *= 0.85
    return centres, scale


def _nearest_free(
    places: np.ndarray, boxes: np.ndarray, room: np.ndarray, step: float
) -> np.ndarray | None:
    halves, cells = np.ceil(boxes / 2 / step).astype(int), (room // step).astype(int)
    centres = np.zeros_like(halves)
    for number, (place, half) in enumerate(zip(places * cells, halves, strict=True)):
        x, y = (np.arange(half[axis], cells[axis] - half[axis] + 1) for axis in (0, 1))
        costs = np.add.outer((x - place[0]) ** 2, (y - place[1]) ** 2)
        lows = np.maximum(centres[:number] - halves[:number] - 2 * half + 1, 0)
        for (left, bottom), (right, top) in zip(lows, centres + halves, strict=False):
            costs[left:right, bottom:top] = np.inf
        if np.isinf(costs.min(initial=np.inf)):
            return None
        centres[number] = half + np.unravel_index(costs.argmin(), costs.shape)
    return centres * step
