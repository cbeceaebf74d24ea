"""The buttons that each light some documents. As plain HTML, they can be read with no scripts."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ...core.runtime.i18n import _
from ..colouring import SHAPES
from ..map_figure import MapFigure
from ..map_legend import Entry, Section


@dataclass
class Group:
    name: str
    words: Sequence[str]
    """Those that the name leaves out."""
    rows: np.ndarray
    """From the most typical on, and then those that have no place."""


@dataclass
class Grouping:
    groups: Sequence[Group]
    """One for each of the figure's labels."""
    are_themes: bool
    columns: Sequence[str]
    """The columns that hold them. A legend of one of these would only repeat the groups."""


class Menus:
    """`groups` and `legend` are HTML. Each button has a position in `choices`, groups first."""

    def __init__(self, figure: MapFigure, grouping: Grouping) -> None:
        self._figure, self._grouping = figure, grouping
        self.choices: list[dict[str, Any]] = []
        self.groups = self._groups(grouping.groups) if grouping.groups else ""
        lines = [self._section(section) for section in figure.sections()]
        unplaced = np.setdiff1d(np.arange(len(figure.xy)), figure.drawn)
        if len(unplaced):
            name = _("Not on the map")
            content = f"{escape(name)} <small>({len(unplaced):,})</small>"
            lines.append(f"<p>{self._button(name, unplaced, content)}</p>")
        self.legend = "\n".join(lines)

    def _button(self, name: str, rows: np.ndarray, content: str, order: str = "") -> str:
        self.choices.append({"name": name, "rows": rows.tolist(), "order": order})
        return f'<button data-choice="{len(self.choices) - 1}">{content}</button>'

    def _section(self, section: Section) -> str:
        figure, grouping = self._figure, self._grouping
        if section.entries[0].code is None:
            heading = _("Shape shows the column “{}”:")
        elif figure.shaping is not None and figure.shaping.title == section.title:
            heading = _("Colour and shape show the column “{}”:")
        elif grouping.groups and section.title in grouping.columns:
            sentence = _("Colour shows the column “{}”, as in the list.").format(section.title)
            sentence = _("Colour shows the theme.") if grouping.are_themes else sentence
            return f"<p>{escape(sentence)}</p>"
        else:
            heading = _("Colour shows the column “{}”:")
        buttons = [self._entry(section.title, entry) for entry in section.entries]
        return f"<p><span>{escape(heading.format(section.title))}</span>{''.join(buttons)}</p>"

    def _entry(self, column: str, entry: Entry) -> str:
        if entry.code is None:
            rows = np.flatnonzero(self._figure.shapes == entry.shape)
        else:
            rows = np.flatnonzero(self._figure.colouring.codes == entry.code)
        path = f'<path d="{outline(entry.shape)}" fill="{entry.colour}"/>'
        content = (
            f'<svg viewBox="-75 -75 150 150" aria-hidden="true">{path}</svg>'
            f"<b>{escape(entry.name)}</b> <small>({len(rows):,})</small>"
        )
        name = entry.name if column in self._grouping.columns else f"{column} = {entry.name}"
        return self._button(name, rows, content)

    def _groups(self, groups: Sequence[Group]) -> str:
        grouped = np.concatenate([group.rows for group in groups])
        rest = Group(_("In none of these"), [], np.setdiff1d(range(len(self._figure.xy)), grouped))
        most = max(len(group.rows) for group in (*groups, rest))
        buttons = [self._group(group, most, _("The most typical come first.")) for group in groups]
        if len(rest.rows):
            buttons.append(self._group(rest, most))
        title, note = _("Groups"), _("Shares are of all documents.")
        if self._grouping.are_themes:
            title, note = _("Themes"), _("Found from the texts. Shares are of all documents.")
        heading = f"<h2>{escape(title)}</h2><p><small>{escape(note)}</small></p>"
        return f'<nav id="groups">{heading}{"".join(buttons)}</nav>'

    def _group(self, group: Group, most: int, order: str = "") -> str:
        size, share = len(group.rows), len(group.rows) / len(self._figure.xy)
        content = (
            f"<b>{escape(group.name)}</b> <span>{share:.1%} <small>({size:,})</small></span>"
            f" <small>{escape(' '.join(group.words))}</small>"
            f'<i style="width:{size / most:.1%};background:{self._stripes(group.rows)}"></i>'
        )
        return self._button(group.name, group.rows, content, order)

    def _stripes(self, rows: np.ndarray) -> str:
        """The colours of these rows' dots, side by side."""
        colouring = self._figure.colouring
        codes, counts = np.unique(colouring.codes[rows], return_counts=True)
        stripes = [
            f"{colouring.colours[code]} 0 {end:.1%}"
            for code, end in zip(codes, counts.cumsum() / len(rows), strict=True)
        ]
        return f"linear-gradient(90deg,{','.join(stripes)})"


def outline(shape: int) -> str:
    """The printed map's marker as an SVG path around 0, in which a dot is 100 wide."""
    from matplotlib.markers import MarkerStyle
    from matplotlib.transforms import Affine2D

    marker = MarkerStyle(SHAPES[shape])
    path = marker.get_path().transformed(marker.get_transform() + Affine2D().scale(100, -100))
    corners = np.array(path.to_polygons()[0])
    return "M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in corners) + "Z"
