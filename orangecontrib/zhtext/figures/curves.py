"""Curves over a count, with a cut through them: explained variance, and the number of themes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .figure import Figure, Spot, Style, cut_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet

_MOST_MARKED_POINTS = 40


@dataclass(eq=False)
class CurvesFigure(Figure):
    title: str
    counted: str
    """The name of what is counted."""
    counts: np.ndarray
    curves: dict[str, np.ndarray]
    """Each has a plot of its own, one under the other."""
    cut: int | None = None
    cut_range: tuple[int, int] | None = None
    """How far the cut can be dragged; by default, over the counts."""
    are_shares: bool = False

    def caption(self) -> str:
        return self.title

    def height(self, width: float, style: Style) -> float:
        return max(0.66 * width, (len(self.curves) * 8 + 3) * style.points / 72)

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        from matplotlib.ticker import MaxNLocator, PercentFormatter

        plots = sheet.subplots(len(self.curves), sharex=True, squeeze=False)[:, 0]
        spots: list[Spot] = []
        for number, (name, values) in enumerate(self.curves.items()):
            axes, look = plots[number], style.line(0, style.colour((0, 3, 4)[number % 3]))
            if len(values) > _MOST_MARKED_POINTS:
                look["marker"] = ""
            axes.plot(self.counts, values, **look)
            axes.set_ylabel(name)
            axes.grid(color=style.ink, alpha=0.1, linewidth=0.5)
            if self.are_shares:
                axes.set_ylim(0, 1.05 * values.max() or 1)
                axes.yaxis.set_major_formatter(PercentFormatter(1))
            if self.cut is not None:
                bounds = self.cut_range or (self.counts[0], self.counts[-1])
                spots.append(cut_line(axes, self.cut, bounds, style))
        if self.cut is not None and self.are_shares:
            reached = next(iter(self.curves.values()))[self.cut - self.counts[0]]
            side = 1 if self.cut <= self.counts.mean() else -1
            is_low = reached < plots[0].get_ylim()[1] / 2
            plots[0].annotate(
                f"{self.cut}: {reached:.1%}",
                (self.cut, 0.97 if is_low else 0.03),
                (4 * side, 0),
                ("data", "axes fraction"),
                "offset points",
                ha="left" if side > 0 else "right",
                va="top" if is_low else "bottom",
                in_layout=False,
            )
        plots[-1].set_xlabel(self.counted)
        plots[-1].xaxis.set_major_locator(
            MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        )
        sheet.align_ylabels()
        return spots
