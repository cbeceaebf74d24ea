"""A document map as a web page to share."""

from os import PathLike

import numpy as np
from Orange.data import Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.writing import write_file
from ..figures.map_figure import MapFigure
from ..figures.page.choices import Group, Grouping
from ..figures.page.map_page import MapPage
from ..tables import marks
from ..tables.groups import group_numbers
from ..tables.shown_names import shown_name, shown_values
from ..tables.theme_columns import theme_column, themes_behind
from .map_clusters import DocumentMap


def save_page(
    result: DocumentMap, path: str | PathLike, title: str = "", colour: str | None = None
) -> None:
    """`result` is what `Clusters().run` gives. The file holds the full text of every document.

    The title is by default the data's name. `colour` names a categorical column.
    """
    if not isinstance(result, DocumentMap):
        raise ZhTextError(_("There is no map to save. Get one with Clusters().run(points)."))
    write_file(path, map_page(result, result.figure(colour), title).html())


def map_page(
    result: DocumentMap, figure: MapFigure, title: str = "", sized_by: Variable | None = None
) -> MapPage:
    name = "" if result.table.name == Table.name else result.table.name
    return MapPage(
        " · ".join(filter(None, [title, name])) or _("Map of the documents"),
        figure,
        result.documents.texts(),
        _explanation(result.axes, sized_by),
        _grouping(result, _groups(result) if figure.labels else []),
    )


def _explanation(axes: list[Variable], sized_by: Variable | None) -> list[str]:
    sentences = [_("Each dot is one document.")]
    if all(marks.METHOD in axis.attributes for axis in axes):
        sentences.append(_("Documents that are alike lie close together."))
    else:
        directions = _("From left to right, “{}” grows."), _("From bottom to top, “{}” grows.")
        sentences += [
            text.format(shown_name(axis)) for text, axis in zip(directions, axes, strict=False)
        ]
    if len(axes) == 1:
        sentences.append(_("There is one axis. Height is random, to keep the points apart."))
    if sized_by is not None:
        sentences.append(_("A larger dot has more of “{}”.").format(shown_name(sized_by)))
    return sentences


def _groups(result: DocumentMap) -> list[Group]:
    """With their documents that have no place, so that shares are those of the Themes widget."""
    numbers, unplaced = group_numbers(result.table, result.column), result.unplaced()
    groups = []
    for label, number in zip(result.labels, result.labelled, strict=True):
        name = shown_values(result.column)[number]
        words = " ".join(label.forms[0][1:]).split()
        rows = np.append(label.rows, unplaced[numbers[unplaced] == number])
        groups.append(Group(name, [word for word in words if word not in name.split()], rows))
    return groups


def _grouping(result: DocumentMap, groups: list[Group]) -> Grouping:
    # The map's column copies that of the user, or of the Themes widget, if it was given one.
    given = getattr(result.column.compute_value, "variable", None) or result.column
    are_themes = given is theme_column(result.table.domain) or themes_behind(given) is not None
    return Grouping(groups, are_themes, [shown_name(result.column), shown_name(given)])
