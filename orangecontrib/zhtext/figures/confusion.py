"""Which class was taken for which."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..core.runtime.i18n import _
from .figure import Figure, Spot, Style

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet

MOST_CLASSES = 20
_LONGEST_NAME = 10
_RIGHT, _WRONG, _GREY = (0.23, 0.56, 0.87), (0.91, 0.31, 0.25), (0.5, 0.5, 0.5)


@dataclass(frozen=True)
class Confusion(Figure):
    """A cell's key is its given and its predicted class."""

    names: Sequence[str]
    counts: np.ndarray
    folds: int

    def shown(self) -> np.ndarray:
        """The classes that have documents; of very many, the largest."""
        sizes = self.counts.sum(axis=1)
        largest = np.argsort(-sizes, kind="stable")[:MOST_CLASSES]
        return np.sort(largest[sizes[largest] > 0])

    def caption(self) -> str:
        caption = _(
            "Confusion matrix of {documents:,} documents in {folds}-fold cross-validation. A row "
            "is a given label, and its shading shows the share of each predicted one."
        ).format(documents=self.counts.sum(), folds=self.folds)
        return f"{caption} {self._limit()}".strip()

    def _limit(self) -> str:
        if np.count_nonzero(self.counts.sum(axis=1)) <= MOST_CLASSES:
            return ""
        return _("The {} largest classes are shown.").format(MOST_CLASSES)

    def least_height(self, width: float, style: Style) -> float:
        return (len(self.shown()) * 1.6 + 10) * style.points / 72

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        from matplotlib.patches import Rectangle

        axes, shown, spots = sheet.add_subplot(), self.shown().tolist(), []
        room = 0.8 * sheet.get_figwidth() * 72 / len(shown)
        points = min(style.points, 1.5 * room / len(str(self.counts.max())))
        for y, given in enumerate(shown):
            for x, predicted in enumerate(shown):
                if not (count := int(self.counts[given, predicted])):
                    continue
                share = count / self.counts[given].sum()
                colour = _GREY if style.grey else _RIGHT if given == predicted else _WRONG
                cell = Rectangle((x - 0.5, y - 0.5), 1, 1, in_layout=False)
                cell.set(facecolor=(*colour, 0.8 * share**0.6), edgecolor=style.paper)
                axes.add_artist(cell)
                axes.text(x, y, str(count), ha="center", va="center", size=points, in_layout=False)
                tip = f"{self.names[given]} → {self.names[predicted]}: {count:,} ({share:.0%})"
                spots.append(Spot(cell, (given, predicted), tip))
        names = [_short(self.names[each]) for each in shown]
        slanted = max(map(len, names)) * style.points > room
        axes.set(xlim=(-0.5, len(shown) - 0.5), ylim=(len(shown) - 0.5, -0.5))
        axes.set(xlabel=_("Predicted label"), ylabel=_("Given label"), title=self._limit())
        slant: dict = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        axes.set_xticks(range(len(shown)), names, **slant)
        axes.set_yticks(range(len(shown)), names)
        axes.tick_params(length=0)
        return spots


def _short(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST_NAME + 3 else name[:_LONGEST_NAME] + "…"
