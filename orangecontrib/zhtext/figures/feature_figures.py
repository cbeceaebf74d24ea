"""What Feature Filter found: a measure's distribution, the best columns, and correlations."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.runtime.i18n import _
from .figure import Figure, Spot, Style, cut_line
from .lettering import fitted

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet

_BINS = 40
_LINEAR_RANGE = 100
"""The greatest ratio of largest to smallest value that is drawn on a linear axis."""
_MOST_DECADES = 12
_POSITIVE, _NEGATIVE = "#e2604a", "#4a8cd6"


def _look(kept: bool, style: Style) -> dict[str, Any]:
    return style.area(0) if kept else style.area(1, "#c4c4c4")


def _add_legend(sheet: "Sheet", style: Style) -> None:
    from matplotlib.patches import Patch

    handles = [Patch(**_look(kept, style)) for kept in (True, False)]
    sheet.legend(handles, [_("Kept"), _("Dropped")], loc="outside upper right", ncols=2)


def _room_for_names(sheet: "Sheet", style: Style) -> float:
    return 0.25 * sheet.get_figwidth() * 72 / style.points


@dataclass(eq=False)
class DistributionFigure(Figure):
    measure: str
    values: np.ndarray
    kept: np.ndarray
    threshold: float | None = None
    is_share: bool = False

    def caption(self) -> str:
        return _("{}: distribution over the columns").format(self.measure)

    def edges(self) -> np.ndarray:
        """Of the bins. They start above 0 only on a logarithmic axis."""
        positive = self.values[np.isfinite(self.values) & (self.values > 0)]
        top = 1.0 if self.is_share or not len(positive) else positive.max()
        if self.is_share or top <= _LINEAR_RANGE * positive.min(initial=top):
            return np.linspace(0, top, _BINS + 1)
        return np.geomspace(max(positive.min(), top / 10**_MOST_DECADES) / 1.6, top, _BINS + 1)

    def threshold_at(self, value: float) -> float:
        """For a line that was dropped there. The axis's start stands for 0."""
        return 0.0 if value <= self.edges()[0] else float(f"{value:.3g}")

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter

        axes, edges, known = sheet.subplots(), self.edges(), np.isfinite(self.values)
        below = np.zeros(_BINS)
        for kept in True, False:
            values = self.values[known & (self.kept == kept)].clip(edges[0], edges[-1])
            heights = np.histogram(values, edges)[0]
            axes.bar(edges[:-1], heights, np.diff(edges), below, align="edge", **_look(kept, style))
            below = below + heights
        if edges[0] > 0:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:g}")
            axes.xaxis.set_minor_formatter(NullFormatter())
        elif self.is_share:
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.set(
            xlabel=self.measure, ylabel=_("Number of columns"), ylim=(0, max(1.05 * below.max(), 5))
        )
        axes.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        _add_legend(sheet, style)
        if self.threshold is None or not known.any():
            return []
        bounds = edges[0], edges[-1]
        return [cut_line(axes, np.clip(self.threshold, *bounds), bounds, style)]


@dataclass(eq=False)
class ImportanceFigure(Figure):
    """The best column comes first."""

    rule: str
    measure: str
    names: list[str]
    values: np.ndarray
    kept: np.ndarray

    def caption(self) -> str:
        return _("{rule}: the {count} best columns").format(rule=self.rule, count=len(self.names))

    def least_height(self, width: float, style: Style) -> float:
        return (1.3 * len(self.names) + 6) * style.points / 72

    def height(self, width: float, style: Style) -> float:
        return self.least_height(width, style)

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        axes, spots, room = sheet.subplots(), [], _room_for_names(sheet, style)
        # A column that splits the classes perfectly has an endless F.
        longest = self.values[np.isfinite(self.values)].max(initial=0) or 1
        lengths = np.nan_to_num(self.values, posinf=1.1 * longest)
        for at, (name, value) in enumerate(zip(self.names, self.values, strict=True)):
            bars = axes.barh(at, lengths[at], 0.7, **_look(self.kept[at], style))
            written = f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"
            axes.bar_label(bars, [written.replace("inf", "∞")], padding=2, size="small")
            spots.append(Spot(bars[0], name, f"{name}: {value:.4g}"))
        axes.set_yticks(range(len(self.names)), [fitted(name, room) for name in self.names])
        axes.tick_params(axis="y", length=0)
        axes.set(xlabel=self.measure, ylim=(len(self.names) - 0.4, -0.6), xmargin=0.1)
        if not self.kept.all():
            _add_legend(sheet, style)
        return spots


@dataclass(eq=False)
class CorrelationFigure(Figure):
    """In grey, darker is stronger, whatever the sign."""

    names: list[str]
    values: np.ndarray

    def caption(self) -> str:
        return _("Correlations between {} columns").format(len(self.names))

    def least_height(self, width: float, style: Style) -> float:
        return (0.9 * len(self.names) + 5) * style.points / 72

    def height(self, width: float, style: Style) -> float:
        return max(0.8 * width, self.least_height(width, style))

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        from matplotlib.colors import LinearSegmentedColormap

        axes, count = sheet.subplots(), len(self.names)
        ends = ("#909090", "#909090") if style.grey else (_NEGATIVE, _POSITIVE)
        ramp = LinearSegmentedColormap.from_list("", [ends[0], "#ffffff", ends[1]], 255)
        edges = np.arange(count + 1) - 0.5
        axes.pcolormesh(edges, edges, self.values, cmap=ramp, vmin=-1, vmax=1)
        names = [fitted(name, 0.8 * _room_for_names(sheet, style)) for name in self.names]
        axes.set_xticks(range(count), names, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(count), names)
        axes.tick_params(length=0, labelsize="small")
        axes.spines[:].set_visible(False)
        axes.invert_yaxis()
        sheet.get_layout_engine().execute(sheet)  # type: ignore[union-attr]
        across, down = np.array(axes.bbox.size) * 72 / sheet.dpi / count
        look: dict[str, Any] = {
            "size": min(style.points, across / 2.3, down / 1.1),
            "color": "black",
        }
        look |= {"ha": "center", "va": "center", "in_layout": False}
        spots = []
        for (row, column), value in np.ndenumerate(self.values):
            if not np.isnan(value):
                text = axes.text(column, row, f"{value:z.2f}".replace("0.", "."), **look)
                tip = f"{self.names[row]} × {self.names[column]}: {value:.4f}"
                spots.append(Spot(text, (row, column), tip))
        return spots
