"""The shares of negative, neutral and positive documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.runtime.i18n import _, respoken
from .figure import Figure, Spot, Style

NAMES = (_("Negative"), _("Neutral"), _("Positive"))
COLOURS = ("#e8503f", "#b4b9c0", "#43b05c")
_LEAST_LABELLED = 0.07


@dataclass
class PolarityBars(Figure):
    """A bar for each polarity, or a divided bar for each level of a rating.

    A spot's key is the level, None without a rating, and the polarity.
    """

    counts: np.ndarray
    """Levels by polarities."""
    rating: str = ""
    levels: Sequence[str] = ()

    def caption(self) -> str:
        if self.levels:
            message = _("Sentiment of the documents at each value of {rating} (n = {count:,})")
            return message.format(rating=self.rating, count=self.counts.sum())
        return _("Sentiment of the documents (n = {:,})").format(self.counts.sum())

    def least_height(self, width: float, style: Style) -> float:
        return (6 + 1.5 * max(len(self.levels), len(NAMES))) * style.points / 72

    def height(self, width: float, style: Style) -> float:
        return 1.4 * self.least_height(width, style)

    def draw(self, sheet: Any, style: Style) -> list[Spot]:
        from matplotlib.ticker import PercentFormatter

        axes = sheet.add_subplot()
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set_xlabel(_("Share of documents"))
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(axis="y", length=0)
        shares = self.counts / np.maximum(self.counts.sum(axis=1, keepdims=True), 1)
        if self.levels:
            return self._draw_levels(axes, shares, style)
        spots: list[Spot] = []
        for polarity, (count, share) in enumerate(zip(self.counts[0], shares[0], strict=True)):
            bar = axes.barh(polarity, share, 0.65, **style.area(polarity, COLOURS[polarity]))
            (text,) = axes.bar_label(bar, [f"{share:.1%} ({count:,})"], padding=4)
            # The label can be clicked too, since a small share has hardly a bar.
            spots += (Spot(part, (None, polarity), NAMES[polarity]) for part in (bar[0], text))
        axes.set_yticks(range(len(NAMES)), list(map(respoken, NAMES)))
        axes.set_xlim(0, 1.25 * shares.max())
        axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, axes.get_xlim()[1])])
        return spots

    def _draw_levels(self, axes: Any, shares: np.ndarray, style: Style) -> list[Spot]:
        spots, places = [], range(len(self.levels))
        for polarity, name in enumerate(map(respoken, NAMES)):
            share, look = shares[:, polarity], style.area(polarity, COLOURS[polarity])
            bars = axes.barh(places, share, 0.75, shares[:, :polarity].sum(1), label=name, **look)
            labels = [f"{each:.0%}" * bool(each >= _LEAST_LABELLED) for each in share]
            box = {"facecolor": "white", "linewidth": 0, "pad": 1} if style.grey else None
            axes.bar_label(bars, labels, label_type="center", color="black", bbox=box)
            for level, bar in enumerate(bars):
                tip = f"{name}: {share[level]:.1%} ({self.counts[level, polarity]:,})"
                spots.append(Spot(bar, (level, polarity), tip))
        totals = zip(self.levels, self.counts.sum(axis=1), strict=True)
        axes.set_yticks(places, [f"{name} (n = {total:,})" for name, total in totals])
        axes.set(xlim=(0, 1), ylabel=self.rating)
        axes.legend(ncols=len(NAMES), loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False)
        return spots
