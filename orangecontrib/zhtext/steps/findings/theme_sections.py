"""The sections on themes and on the map."""

import numpy as np
from Orange.data import DiscreteVariable, Table, Variable

from ...core.runtime.i18n import _
from ...core.runtime.progress import no_progress
from ...figures.colouring import colour_by
from ...figures.label_layout import Label
from ...figures.map_figure import MapFigure, first_two
from ...tables import marks
from ...tables.documents import Documents
from ...tables.group_reading import GroupReading
from ...tables.groups import categorical_columns, group_numbers, plain_columns
from ...tables.history import Record, history, records_on
from ...tables.shown_names import shown_group, shown_name, shown_values
from ...tables.theme_columns import theme_column, themes_behind
from ..map_clusters import MOST_LABELS, group_label
from ..methods.wording import listed, prose, series
from ..theme_figures import count_figure, curve_table
from ..theme_listing import Theme, themes_in
from ..themes import MOST_THEMES
from .paper import COUNT, SHARE, THREE_PLACES, Column, Paper
from .sources import Study

_NAMED_THEMES, _PRINTED_WORDS = 3, 8


def _map_record(data: Table) -> Record | None:
    records = [record for record in history(data) if record.step == "Clusters" and record.found]
    return records[-1] if records else None


def _map_groups(data: Table) -> DiscreteVariable | None:
    """Those that Document Map showed; without it, the themes."""
    record, columns = _map_record(data), {c.name: c for c in categorical_columns(data.domain)}
    if record is None:
        return theme_column(data.domain)
    given = None if record.settings["names"] else columns.get(record.settings["group"])
    return given or columns.get(record.found["column"])


def _found_on_map(documents: Documents) -> DiscreteVariable | None:
    record = _map_record(documents.data)
    return _map_groups(documents.data) if record and not record.settings["group"] else None


def themes(paper: Paper, study: Study) -> None:
    found = [
        *study.having(lambda each: theme_column(each.data.domain)),
        *study.having(_found_on_map),
    ]
    for documents, column in found:
        if not column.values:
            paper.say(_("No themes were found."))
            continue
        described, total = themes_in(documents, column), len(documents.data)
        paper.say(_summary(described, total, paper.next_table()))
        _theme_table(paper, described, total)
        for record in records_on([column])[-1:]:
            if (curve := record.found.get("curve")) is not None:
                said = _("{} compares the solutions with other numbers of themes.")
                paper.say(said.format(paper.next_figure()))
                count = record.settings["count"]
                paper.figure(count_figure(curve_table(curve), count, MOST_THEMES))
        groups = Column(_("Theme"), [(shown_group(theme.name), theme.rows) for theme in described])
        study.quote(paper, _("Typical documents of each theme"), documents, groups)


def _summary(described: list[Theme], total: int, table: str) -> str:
    largest = sorted(described, key=lambda theme: -len(theme.rows))[:_NAMED_THEMES]
    named = (
        _("“{}” ({:.1%})").format(shown_group(theme.name), len(theme.rows) / total)
        for theme in largest
    )
    said = _("{table} lists the themes, {count} in all. The largest were {largest}.")
    said = said.format(table=table, count=len(described), largest=listed(named))
    weak = sum(theme.is_weak for theme in described)
    caution = _("Those marked with † ({} of them) are weak, and should be read with caution.")
    return prose([said, caution.format(weak) * bool(weak)])


def _theme_table(paper: Paper, described: list[Theme], total: int) -> None:
    sizes = [len(theme.rows) for theme in described]
    rest = [total - sum(sizes)] * (sum(sizes) < total)
    names = [shown_group(theme.name) + " †" * bool(theme.is_weak) for theme in described]
    words = [series(word.text for word in theme.words[:_PRINTED_WORDS]) for theme in described]
    stability = [theme.stability for theme in described]
    columns = [
        Column(_("Theme"), names + [_("No theme")] * len(rest)),
        Column(_("Documents"), sizes + rest, COUNT),
        Column(_("Share"), np.array(sizes + rest) / total, SHARE),
    ]
    notes = []
    if np.isfinite(stability).any():
        columns.append(Column(_("Stability"), stability + [np.nan] * len(rest), THREE_PLACES))
        notes.append(_("Stability runs from 0 to 1, where a theme is always found again."))
    else:
        notes.append(_("The stability of these groups is not known."))
    if any(words):
        columns.append(Column(_("Distinctive words"), words + [""] * len(rest)))
    if any(theme.is_weak for theme in described):
        notes.append(_("† Weak: unstable, or named by words that few of its documents have."))
    paper.table(_("Themes and their shares (N = {:,})").format(total), columns, prose(notes))


def _axes_and_groups(documents: Documents) -> tuple[tuple[Variable, ...], Variable | None] | None:
    data, record = documents.data, _map_record(documents.data)
    columns = {column.name: column for column in plain_columns(data.domain)}
    axes = [column for column in columns.values() if marks.METHOD in column.attributes][:2]
    if record is not None and columns.keys() >= set(record.settings["axes"]):
        axes = [columns[name] for name in record.settings["axes"]]
    return (tuple(axes), _map_groups(data)) if axes else None


def _labels(documents: Documents, groups: DiscreteVariable, xy: np.ndarray) -> list[Label]:
    """As Document Map has them: each group's name, over those of its words that the name lacks."""
    record, numbers = _map_record(documents.data), group_numbers(documents.data, groups)
    most, count = record.settings["label_words"] if record else 0, len(groups.values)
    words: list[list[str]] = [[]] * count
    if most and documents.tokens is not None:
        reading = GroupReading(documents, no_progress, ())
        words = reading.words(numbers, count, most, themes_behind(groups))
    placed = np.isfinite(xy).all(axis=1)
    labels = (
        group_label(xy, rows, name, [word for word in words[group] if word not in name.split()])
        for group, name in enumerate(shown_values(groups))
        if len(rows := np.flatnonzero(placed & (numbers == group)))
    )
    return sorted(labels, key=lambda label: -len(label.rows))[:MOST_LABELS]


def document_map(paper: Paper, study: Study) -> None:
    for documents, (axes, groups) in study.having(_axes_and_groups):
        data = documents.data
        xy = first_two(np.column_stack([data.get_column(axis) for axis in axes]).astype(float))
        if not np.isfinite(xy).all(axis=1).any():
            continue
        labels = []
        if groups is not None and groups.values:
            labels = _labels(documents, groups, xy)
        else:
            groups = next((c for c in data.domain.class_vars if c.name in study.ticked), None)
        colouring = colour_by(data, groups)
        if groups is not None and marks.THEME in groups.attributes:
            colouring.names[-1] = _("No theme")
        said = _("In {}, each dot is a document, and similar documents lie close together.")
        is_warped = any(axis.attributes.get(marks.METHOD) in ("tsne", "umap") for axis in axes)
        caution = _("Long distances, and the sizes of areas, mean little.")
        paper.say(prose([said.format(paper.next_figure()), caution * is_warped]))
        names = list(map(shown_name, axes))
        paper.figure(MapFigure(xy, colouring, labels, axis_names=names))
