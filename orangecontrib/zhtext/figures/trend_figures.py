"""A trend as lines, bars or a heat map. A spot's key is (slot, series)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.runtime.i18n import _
from .figure import Figure, Spot, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Sheet

SIGNS = {1: "▲", 0: "", -1: "▼"}
_LONGEST_LABEL = 14
"""In the widths of a Chinese character, like all lengths of text here."""


def _length(text: str) -> float:
    return sum(0.62 if character.isascii() else 1 for character in text)


def _short(text: str, most: float = _LONGEST_LABEL) -> str:
    text = " ".join(text.split())[:80]
    while len(text) > 2 and _length(text) > most:
        text = text[:-2] + "…"
    return text


def _inches(characters: float, style: Style) -> float:
    return characters * style.points / 72


@dataclass
class TrendFigure(Figure):
    """The arrays are slots by series, and NaN in a gap."""

    title: str
    axis_name: str
    value_name: str
    slots: Sequence[str]
    series: Sequence[str]
    values: np.ndarray
    lows: np.ndarray
    highs: np.ndarray
    signs: np.ndarray
    """Keys of `SIGNS`."""
    overall: np.ndarray
    """For each series; NaN where there is nothing to compare with."""
    counts: np.ndarray
    """What is printed in brackets beside a value."""
    is_share: bool
    is_sequence: bool
    number: Callable[[float], str]
    tip: Callable[[int, int], str]

    def caption(self) -> str:
        marked = _("▲ and ▼ mark what is higher or lower than chance explains.")
        return " ".join([self.title, self._key(), *[marked] * bool(self.signs.any())])

    def _key(self) -> str:
        raise NotImplementedError

    def _cells(self, series: int) -> list[int]:
        return np.flatnonzero(~np.isnan(self.values[:, series])).tolist()

    def _spot(self, artist: Any, slot: int, series: int) -> Spot:
        return Spot(artist, (slot, series), self.tip(slot, series))

    def _box(self, axes: "Axes", corner: tuple[float, float], width: float, height: float) -> Any:
        """It is never drawn, since thousands of artists would be slow."""
        from matplotlib.patches import Rectangle

        return Rectangle(corner, width, height, transform=axes.transData)

    def _bounds(self) -> tuple[float, float]:
        """A few wide intervals are cut off, so as not to flatten everything else."""
        least, most = min(np.nanmin(self.values), 0), max(np.nanmax(self.values), 0)
        slack = 0.3 * (most - least or 1)
        low = max(np.nanmin(self.lows, initial=least), least - slack)
        return low, min(np.nanmax(self.highs, initial=most), most + slack) or 1

    def _value_ticks(self, axis: Any, most: int) -> None:
        from matplotlib.ticker import MaxNLocator

        axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10]))
        scale, sign = (100, "%") if self.is_share else (1, "")
        axis.set_major_formatter(lambda value, _place: f"{round(value * scale, 9) + 0:,.9g}{sign}")

    def _name_ticks(self, axes: "Axes", names: Sequence[str], width: float, style: Style) -> None:
        """Along the bottom. A sequence may skip names; groups are slanted if room is short."""
        names = list(map(_short, names))
        room, needed = width / len(names), _inches(max(map(_length, names)) + 0.8, style)
        slanted = needed > room and not (self.is_sequence and width / needed > 3)
        step = int(np.ceil((_inches(1.5, style) if slanted else needed) / room))
        rounder = (1, 2, 5, 10, 20, 50) if names[0].isdecimal() else (1, 2, 3, 4, 6, 12, 24)
        step = next((each for each in rounder if each >= step), step)
        counted = [place for place, name in enumerate(names[:step]) if _is_multiple(name, step)]
        places = range(counted[0] if counted else 0, len(names), step)
        turn: Any = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        axes.set_xticks(places, [names[place] for place in places], **turn)


def _is_multiple(name: str, step: int) -> bool:
    return name.isdecimal() and int(name) % step == 0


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
        return _inches(5 + 5.5 * self._grid()[0], style)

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
                room = sheet.get_figwidth() / columns / _inches(1.2, style)
                axes.set_title(_short(name, room), loc="left", pad=2, y=1)
        if together and len(self.series) > 1:
            lines = [line for line in panels[0].lines if line.get_gid()]
            sheet.legend(lines, list(map(_short, self.series)), loc="outside upper center", ncols=3)
        sheet.supxlabel(self.axis_name, fontsize="medium")
        sheet.supylabel(self.value_name, fontsize="medium")
        return spots

    def _line(self, axes: "Axes", series: int, style: Style, look: int) -> list[Spot]:
        from matplotlib.lines import Line2D

        places, values = np.arange(len(self.slots)), self.values[:, series]
        colour, line = style.colour(look), style.line(look)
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
            edged = {"markersize": 7, "color": colour, "mec": style.ink, "in_layout": False}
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
        return _inches(3 + self._grid()[0] * (4.5 + 1.4 * len(self.slots)), style)

    def height(self, width: float, style: Style) -> float:
        return max(1.15 * self.least_height(width, style), 0.35 * width)

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        rows, columns = self._grid()
        grid, (low, high), spots = sheet.add_gridspec(rows, columns), self._bounds(), []
        names, places = list(map(_short, self.slots)), np.arange(len(self.slots))
        for series, name in enumerate(self.series):
            axes, values = sheet.add_subplot(grid[series]), self.values[:, series]
            look = style.area(2 if style.grey else series) | {"hatch": ""}
            axes.barh(places, np.nan_to_num(values), 0.68, **look)
            axes.hlines(places, self.lows[:, series], self.highs[:, series], style.ink, lw=0.9)
            axes.axvline(self.overall[series], color=style.ink, linestyle=":", linewidth=0.8)
            axes.set(xlim=(low, high), ylim=(len(names) - 0.5, -0.5), yticks=[])
            self._value_ticks(axes.xaxis, 6 if columns == 1 else 2)
            if series % columns == 0:
                axes.set_yticks(places, names)
                axes.set_ylabel(self.axis_name)
            if self.series != [name] or self.is_share:
                axes.set_title(_short(name, _LONGEST_LABEL * 3 / (columns + 1)), loc="left", y=1)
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
        needs = [sum(map(_length, names)) for names in (self.slots, self.series)]
        return not self.is_sequence and needs[0] > needs[1]

    def least_height(self, width: float, style: Style) -> float:
        return _inches(8 + 1.5 * len(self.slots if self._is_turned() else self.series), style)

    def height(self, width: float, style: Style) -> float:
        rows = len(self.slots if self._is_turned() else self.series)
        return max(_inches(7 + 2.8 * min(rows, 16), style), self.least_height(width, style))

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        axes, turned, spots = sheet.add_subplot(), self._is_turned(), []
        values = self.values if turned else self.values.T
        down, across = (self.slots, self.series) if turned else (self.series, self.slots)
        edges = (np.arange(len(names) + 1) - 0.5 for names in (across, down))
        mesh = axes.pcolormesh(*edges, values, cmap="Greys" if style.grey else "Blues")
        mesh.set_clim(min(np.nanmin(values), 0), np.nanmax(values) or 1)
        scale = sheet.colorbar(mesh, label=self.value_name, aspect=30, pad=0.02)
        self._value_ticks(scale.ax.yaxis, 5)
        down = list(map(_short, down))
        axes.set_yticks(range(len(down)), down)
        axes.set(ylim=(len(down) - 0.5, -0.5), **{"ylabel" if turned else "xlabel": self.axis_name})
        width = max(sheet.get_figwidth() - _inches(max(map(_length, down)) + 9, style), 0.5)
        self._name_ticks(axes, across, width, style)
        has_numbers = width / len(across) > _inches(2.9, style) and values.size <= 400
        has_counts = (sheet.get_figheight() - 0.8) / len(down) > _inches(2.1, style)
        for series in range(len(self.series)):
            for slot in self._cells(series):
                x, y = (series, slot) if turned else (slot, series)
                text = SIGNS[self.signs[slot, series]]
                if has_numbers:
                    text = self.number(values[y, x]) + text
                    text += f"\n({self.counts[slot, series]:,.0f})" if has_counts else ""
                if text:
                    ink = "white" if mesh.norm(values[y, x]) > 0.6 else "black"
                    look: Any = {"ha": "center", "va": "center", "size": "x-small", "color": ink}
                    axes.text(x, y, text, in_layout=False, **look)
                spots.append(self._spot(self._box(axes, (x - 0.5, y - 0.5), 1, 1), slot, series))
        for slot in np.flatnonzero(np.isnan(self.values[:, 0])):
            span = axes.axhspan if turned else axes.axvspan
            span(slot - 0.5, slot + 0.5, fill=False, hatch="///", edgecolor="#b0b0b0", linewidth=0)
        return spots
