"""A trend as lines, bars or a heat map."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.runtime.i18n import _
from .figure import Spot, Style
from .trend_figure import LONGEST_LABEL, SIGNS, TrendFigure, inches, shortened, text_length

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Sheet


_MOST_NUMBERS = 400


class TrendLines(TrendFigure):
    def _key(self) -> str:
        if np.isnan(self.lows).all():
            return ""
        return _("Bands show 95% confidence intervals.")

    def _grid(self) -> tuple[int, int]:
        """Many lines, or wide bands, would tangle, so each then gets a panel."""
        count = len(self.series)
        are_narrow = (self.highs - self.lows > np.ptp(self._bounds()) / 5).mean() < 0.3
        if count == 1 or (count <= 3 and len(self.slots) <= 40 and are_narrow):
            return 1, 1
        is_long = count <= 3 or (len(self.slots) > 40 and count <= 6)
        columns = 1 if is_long else 2 if count <= 8 or len(self.slots) > 40 else 3
        return -(-count // columns), columns

    def least_height(self, width: float, style: Style) -> float:
        return inches(5 + 5.5 * self._grid()[0], style)

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        rows, columns = self._grid()
        together = rows * columns == 1
        count, spots = 1 if together else len(self.series), []
        grid, (low, high) = sheet.add_gridspec(rows, columns), self._bounds()
        panels = [sheet.add_subplot(grid[place]) for place in range(count)]
        for place, axes in enumerate(panels):
            margin = (high - low) * (0.05 if together else 0.15)
            axes.set(xlim=(-0.5, len(self.slots) - 0.5), ylim=(low, high + margin))
            axes.set(xticks=[], yticks=[])
            if place % columns == 0:
                self._value_ticks(axes.yaxis, 6 if together else 3)
            if place + columns >= count:
                self._name_ticks(axes, self.slots, (sheet.get_figwidth() - 0.7) / columns, style)
        for series, name in enumerate(self.series):
            axes = panels[0 if together else series]
            spots += self._line(axes, series, style, series if together or not style.grey else 0)
            if not together:
                room = sheet.get_figwidth() / columns / inches(1.2, style)
                axes.set_title(shortened(name, room), loc="left", pad=2, y=1)
        if together and len(self.series) > 1:
            lines = [line for line in panels[0].lines if line.get_gid()]
            sheet.legend(
                lines, list(map(shortened, self.series)), loc="outside upper center", ncols=3
            )
        sheet.supxlabel(self.axis_name, fontsize="medium")
        sheet.supylabel(self.value_name, fontsize="medium")
        return spots

    def _line(self, axes: "Axes", series: int, style: Style, look: int) -> list[Spot]:
        from matplotlib.lines import Line2D

        places, values = np.arange(len(self.slots)), self.values[:, series]
        colour = style.colour(look, self.colours[series])
        line = style.line(look, colour)
        lows, highs = self.lows[:, series], self.highs[:, series]
        axes.fill_between(places, lows, highs, color=colour, alpha=0.16, linewidth=0)
        # A point between two gaps has no band.
        has_band = np.pad(~np.isnan(lows), 1)
        alone = has_band[1:-1] & ~has_band[:-2] & ~has_band[2:]
        axes.vlines(places[alone], lows[alone], highs[alone], color=colour, alpha=0.25, linewidth=4)
        if len(places) > 40:
            line["markersize"] = 2
        axes.plot(places, values, gid="series", clip_on=False, **line)
        for sign, marker in (1, "^"), (-1, "v"):
            at = self.signs[:, series] == sign
            edged: Any = {"markersize": 7, "color": colour, "mec": style.ink, "in_layout": False}
            axes.plot(places[at], values[at], marker, clip_on=False, zorder=3, **edged)
        return [
            self._spot(Line2D([x], [values[x]], markersize=9, transform=axes.transData), x, series)
            for x in self._cells(series)
        ]


class TrendBars(TrendFigure):
    def _key(self) -> str:
        return _(
            "Whiskers show 95% confidence intervals, a dotted line all groups together, and "
            "brackets the counts."
        )

    def _grid(self) -> tuple[int, int]:
        rows = -(-len(self.series) // 3)
        return rows, -(-len(self.series) // rows)

    def least_height(self, width: float, style: Style) -> float:
        return inches(3 + self._grid()[0] * (4.5 + 1.4 * len(self.slots)), style)

    def height(self, width: float, style: Style) -> float:
        return max(1.15 * self.least_height(width, style), 0.35 * width)

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        rows, columns = self._grid()
        grid, (low, high), spots = sheet.add_gridspec(rows, columns), self._bounds(), []
        names, places = list(map(shortened, self.slots)), np.arange(len(self.slots))
        for series, name in enumerate(self.series):
            axes, values = sheet.add_subplot(grid[series]), self.values[:, series]
            look: Any = style.area(2 if style.grey else series, self.colours[series]) | {
                "hatch": ""
            }
            axes.barh(places, np.nan_to_num(values), 0.68, **look)
            axes.hlines(places, self.lows[:, series], self.highs[:, series], style.ink, lw=0.9)
            axes.axvline(self.overall[series], color=style.ink, linestyle=":", linewidth=0.8)
            axes.set(xlim=(low, high), ylim=(len(names) - 0.5, -0.5), yticks=[])
            self._value_ticks(axes.xaxis, 6 if columns == 1 else 2)
            if series % columns == 0:
                axes.set_yticks(places, names)
                axes.set_ylabel(self.axis_name)
            if self.series != [name] or self.is_share:
                axes.set_title(shortened(name, LONGEST_LABEL * 3 / (columns + 1)), loc="left", y=1)
            for slot in self._cells(series):
                sign, count = SIGNS[self.signs[slot, series]], self.counts[slot, series]
                text = f" {self.number(values[slot])} ({count:,.0f}){sign}"
                beside = axes.get_yaxis_transform()
                axes.text(1, slot, text, transform=beside, va="center", fontsize="small")
                box = self._box(axes, (low, slot - 0.42), high - low, 0.84)
                spots.append(self._spot(box, slot, series))
        sheet.supxlabel(self.value_name, fontsize="medium")
        return spots


class TrendHeatMap(TrendFigure):
    def _key(self) -> str:
        return _("Darker cells are higher. Counts are in brackets where there is room.")

    def _is_turned(self) -> bool:
        """Names read best as rows, so those that need more room go there."""
        needs = [sum(map(text_length, names)) for names in (self.slots, self.series)]
        return not self.is_sequence and needs[0] > needs[1]

    def least_height(self, width: float, style: Style) -> float:
        return inches(8 + 1.5 * len(self.slots if self._is_turned() else self.series), style)

    def height(self, width: float, style: Style) -> float:
        rows = len(self.slots if self._is_turned() else self.series)
        return max(inches(7 + 2.8 * min(rows, 16), style), self.least_height(width, style))

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        axes, turned, spots = sheet.add_subplot(), self._is_turned(), []
        values = self.values if turned else self.values.T
        down, across = (self.slots, self.series) if turned else (self.series, self.slots)
        edges = (np.arange(len(names) + 1) - 0.5 for names in (across, down))
        mesh = axes.pcolormesh(*edges, values, cmap="Greys" if style.grey else "Blues")
        least, most = min(np.nanmin(values), 0), np.nanmax(values) or 1
        mesh.set_clim(least, most)
        scale = sheet.colorbar(mesh, label=self.value_name, aspect=30, pad=0.02)
        self._value_ticks(scale.ax.yaxis, 5)
        down = list(map(shortened, down))
        axes.set_yticks(range(len(down)), down)
        axes.set(ylim=(len(down) - 0.5, -0.5), **{"ylabel" if turned else "xlabel": self.axis_name})
        width = max(sheet.get_figwidth() - inches(max(map(text_length, down)) + 9, style), 0.5)
        self._name_ticks(axes, across, width, style)
        # In characters. A cell's count goes beside its value, or else below it.
        room = width / len(across) / inches(1, style) * (values.size <= _MOST_NUMBERS)
        is_tall = (sheet.get_figheight() - 0.8) / len(down) > inches(2.1, style)
        between, size = (" ", "small") if room > 6.5 else ("\n" if is_tall else "", "x-small")
        for series in range(len(self.series)):
            for slot in self._cells(series):
                x, y = (series, slot) if turned else (slot, series)
                text = SIGNS[self.signs[slot, series]]
                if room > 2.9:
                    text = self.number(values[y, x]) + text
                    text += f"{between}({self.counts[slot, series]:,.0f})" if between else ""
                if text:
                    ink = "white" if values[y, x] > least + 0.6 * (most - least) else "black"
                    look: Any = {"ha": "center", "va": "center", "size": size, "color": ink}
                    axes.text(x, y, text, in_layout=False, **look)
                spots.append(self._spot(self._box(axes, (x - 0.5, y - 0.5), 1, 1), slot, series))
        for slot in np.flatnonzero(np.isnan(self.values[:, 0])).tolist():
            span = axes.axhspan if turned else axes.axvspan
            span(slot - 0.5, slot + 0.5, fill=False, hatch="///", edgecolor="#b0b0b0", linewidth=0)
        return spots
