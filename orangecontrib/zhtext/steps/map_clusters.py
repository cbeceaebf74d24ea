"""The groups on a map, named by their words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from Orange.data import DiscreteVariable, Domain, Table, Variable
from Orange.data.util import get_unique_names_duplicates
from Orange.preprocess.transformation import Identity

from ..core.arrays.sampling import sample_rows
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import UNBOUNDED, check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.themes.choices import Choice, Choices, Naming
from ..core.themes.columns import ThemeColumns
from ..core.themes.ward import DETAILS, MapClusters, detailed, ward_clusters
from ..figures.colouring import automatic_colour, colour_by
from ..figures.label_layout import Label, anchor, wordings
from ..figures.map_figure import MapFigure
from ..tables import marks
from ..tables.building import rebuild, unused_names
from ..tables.derived import Derivation, DerivedColumn
from ..tables.documents import Documents
from ..tables.group_reading import WORDS_IN_NAME, GroupReading
from ..tables.groups import categorical_column, group_numbers, plain_columns
from ..tables.history import Lineage, Record
from ..tables.shown_names import shown_group, shown_values
from ..tables.step import Result, Step
from ..tables.theme_columns import theme_column, themes_behind
from .tf_idf import default_matrix
from .themes import MOST_THEMES, Themes, no_themes

MOST_LABELS = 100
_CROWD = 400


@dataclass
class DocumentMap(Result):
    documents: Documents
    axes: list[Variable]
    xy: np.ndarray
    """Missing for rows that have no place. With one axis, y only spreads the points out."""
    column: DiscreteVariable
    """The groups, as a column of the table."""
    labels: list[Label]
    """The largest group's first. Each one's rows come from the most typical on."""
    labelled: list[int]
    """Each label's group, as a value of `column`."""
    naming: Naming

    @property
    def count(self) -> int:
        return len(self.column.values)

    def renamed(self, label: int, name: str) -> list[Choice]:
        """The step's `names`, with this one for the label at that position. "" takes it back."""
        return self.naming.changed([self.labelled[label]], name=name.strip())

    def figure(self, colour: str | None = None) -> MapFigure:
        """`colour` names a categorical column, such as "Cluster"; by default as in the widget."""
        domain = self.table.domain
        by = categorical_column(domain, colour) if colour else automatic_colour(domain, self.column)
        return MapFigure(self.xy, colour_by(self.table, by), self.labels)

    def unplaced(self) -> np.ndarray:
        return np.flatnonzero(np.isnan(self.xy[:, 0]))

    def group_sizes(self) -> dict[str, int]:
        groups = group_numbers(self.table, self.column)
        sizes = np.bincount(groups[groups >= 0], minlength=len(self.column.values))
        return dict(zip(shown_values(self.column), sizes.tolist(), strict=True))


@dataclass
class _Groups:
    numbers: np.ndarray
    """Each row's group, or -1."""
    titles: Sequence[str | None]
    source: Variable | Derivation
    """The column that they are taken from, or else what finds them."""
    resolved: dict[str, Any]
    remarks: Remarks = field(default_factory=Remarks)
    themes: ThemeColumns | None = None
    """If the groups are themes, whose titles need no words after them."""
    inner: Sequence[Record] = ()
    """The steps that were run to find them."""

    def compute_value(self, lineage: Lineage) -> Any:
        if isinstance(self.source, Derivation):
            return DerivedColumn(replace(self.source, history=lineage.texts), 0)
        return Identity(self.source)


@dataclass
class Clusters(Step):
    """Adds the categorical meta "Cluster", whose values are named by their words.

    The groups are those of the categorical column `group`, if one is named. Otherwise they are
    themes: the Theme column's, or found from the tokens as `Themes` does. With no tokens, or with
    `find="map"`, they are cut from the picture. `count` asks for so many; `detail` for fewer than
    are proposed below 0, and more above. `axes` names one or two numeric columns, by default the
    first. `names` are the user's own, as for `Themes`.
    """

    detail: int = option(0, _("Groups"), bounds=(DETAILS[0], DETAILS[-1]))
    group: str | None = None
    axes: Sequence[str] = ()
    label_words: int = option(5, _("Label words:"), bounds=(1, UNBOUNDED))
    find: str = option(
        "themes",
        _("Groups"),
        choices={"themes": _("Themes of the texts"), "map": _("Islands on the map")},
    )
    count: int | None = option(None, _("Number of groups"), bounds=(1, MOST_THEMES))
    names: Choices = ()

    def run(
        self, data: Table, progress: Progress = no_progress, documents: Documents | None = None
    ) -> DocumentMap:
        """Runs on one table that share its `documents` count its words and find themes once."""
        progress(0)
        check_options(self)
        documents = documents or Documents(data)
        axes = self._axes(data.domain)
        points = np.column_stack([data.get_column(axis) for axis in axes]).astype(float)
        placed = np.isfinite(points).all(axis=1)
        if not placed.any():
            raise ZhTextError(_("No row has coordinates. Check the widget before this one."))
        points[~placed] = np.nan
        found = self._groups(documents, axes, points, stage(progress, 0, 0.7))
        groups, count = found.numbers, len(found.titles)

        reading = GroupReading(documents, stage(progress, 0.7, 0.9), axes)
        most = max(self.label_words, WORDS_IN_NAME)
        top = reading.words(groups, count, most, found.themes)
        plain = [
            title if title and found.themes else _name(number, title, best[:WORDS_IN_NAME])
            for number, (title, best) in enumerate(zip(found.titles, top, strict=True))
        ]
        naming = reading.naming(self.names, get_unique_names_duplicates(plain), groups)
        names = get_unique_names_duplicates(naming.names())
        (column_name,) = unused_names(["Cluster"], [*data.domain.variables, *data.domain.metas])
        resolved = {"axes": [axis.name for axis in axes], "names": naming.in_force()}
        lineage = Lineage.of(self, data, axes).completed(
            found.resolved | resolved | {"count": count},
            column=column_name,
            inner=[record.text for record in found.inner],
        )
        column = DiscreteVariable(column_name, names, found.compute_value(lineage))
        table = rebuild(
            data,
            add_metas=[(marks.named(column), np.where(groups < 0, np.nan, groups))],
            lineage=lineage,
        )

        remarks = _remarks(documents, placed, len(axes)) + found.remarks
        remarks.warnings += naming.warnings()
        xy = points if len(axes) == 2 else _spread(points)
        typical = [rows[placed[rows]] for rows in reading.typical_first(groups, count)]
        largest = [
            g for g in sorted(range(count), key=lambda g: -len(typical[g])) if len(typical[g])
        ]
        if len(largest) > MOST_LABELS:
            remarks.notes.append(_("Only the {} largest groups have labels.").format(MOST_LABELS))
        labelled, labels = largest[:MOST_LABELS], []
        for group in labelled:
            progress(0.95)
            rows, title = typical[group], naming.choices[group]["name"] or found.titles[group]
            if not top[group]:
                title = shown_group(names[group])
            elif title == " ".join(top[group][:WORDS_IN_NAME]):
                title = None
            labels.append(group_label(xy, rows, title, top[group][: self.label_words]))
        return DocumentMap(table, remarks, documents, axes, xy, column, labels, labelled, naming)

    def _groups(
        self, documents: Documents, axes: list[Variable], points: np.ndarray, progress: Progress
    ) -> _Groups:
        data = documents.data
        given = None if self.group is None else categorical_column(data.domain, self.group)
        if given is None and (self.find, self.count, self.detail) == ("themes", None, 0):
            given = theme_column(data.domain)
        if given is not None:
            remarks = Remarks(warnings=[] if given.values else [no_themes()])
            numbers = group_numbers(data, given)
            resolved = {"group": given.name}
            return _Groups(
                numbers, shown_values(given), given, resolved, remarks, themes_behind(given)
            )
        if self.find == "themes" and (themes := self._themes(documents, progress)):
            return themes
        found = self._cut(axes, points[~np.isnan(points[:, 0])], progress)
        numbers = found.clusters.assign(points / found.scale)
        derivation = Derivation(found, (), tuple(axes))
        return _Groups(numbers, [None] * (numbers.max() + 1), derivation, {"find": "map"})

    def _themes(self, documents: Documents, progress: Progress) -> _Groups | None:
        """None if the table has no words to find them by."""
        try:
            matrix = default_matrix(documents, stage(progress, 0, 0.1))
        except ZhTextError:
            return None
        result = Themes(self.count).run(matrix, stage(progress, 0.1, 0.9), documents)
        if self.detail and self.count is None and result.count:
            count = detailed(result.count, self.detail)
            result = Themes(count).run(matrix, stage(progress, 0.9, 1), documents)
        derivation = result.column.compute_value.compute_shared
        return _Groups(
            group_numbers(result.table, result.column),
            result.column.values,
            derivation,
            {},
            result.remarks,
            derivation.fitted,
            list(map(Record, derivation.history[-2:])),
        )

    def _axes(self, domain: Domain) -> list[Variable]:
        offered = {column.name: column for column in axis_choices(domain)}
        names = list(dict.fromkeys(self.axes)) or default_axes(domain)[:2]
        if len(names) > 2 or not offered.keys() >= set(names):
            raise ZhTextError(
                _("The axes must be one or two of these columns: {}").format(", ".join(offered))
            )
        return [offered[name] for name in names]

    def _cut(self, axes: list[Variable], points: np.ndarray, progress: Progress) -> MapClusters:
        scale = points.std(axis=0)
        # Components share a unit. Other columns may not, and the plot stretches both alike.
        if all(marks.METHOD in axis.attributes for axis in axes) or not scale.all():
            scale = np.ones(len(axes))
        return MapClusters(scale, ward_clusters(points / scale, self.detail, progress, self.count))


def group_label(xy: np.ndarray, rows: np.ndarray, title: str | None, words: list[str]) -> Label:
    crowd = xy[rows[sample_rows(len(rows), _CROWD)]]
    return Label(rows, anchor(crowd), crowd, wordings(title, words))


def axis_choices(domain: Domain) -> list[Variable]:
    """The numeric columns that can be axes: components first, then other features, then metas."""
    numeric = [c for c in plain_columns(domain) if c.is_continuous and c not in domain.class_vars]
    metas = {column.name for column in domain.metas}
    has_components = any(marks.METHOD in column.attributes for column in numeric)
    if not has_components and any(c.sparse or marks.term_kind(c) for c in domain.attributes):
        raise ZhTextError(
            _("This is a term matrix, not a map. Put Dimensionality Reduction before this widget.")
        )
    if not has_components and any(map(marks.is_embedding, domain.attributes)):
        raise ZhTextError(
            _("These are embeddings, not a map. Put Dimensionality Reduction before this widget.")
        )
    if not has_components and all(column.name in metas for column in numeric):
        raise ZhTextError(
            _("The data has no coordinates. Link the output of Dimensionality Reduction here.")
        )
    return sorted(numeric, key=lambda column: _precedence(column, metas))


def default_axes(domain: Domain) -> list[str]:
    """The names of the components, or if there are none, of the numeric features."""
    choices = axis_choices(domain)
    metas = {column.name for column in domain.metas}
    first = _precedence(choices[0], metas)
    return [column.name for column in choices if _precedence(column, metas) == first]


def _precedence(column: Variable, metas: set[str]) -> tuple[bool, bool]:
    return marks.METHOD not in column.attributes, column.name in metas


def _name(number: int, title: str | None, words: list[str]) -> str:
    if title is None:
        return " ".join(words) or f"Cluster {number + 1}"
    return f"{title}: {' '.join(words)}" if words else title


def _spread(points: np.ndarray) -> np.ndarray:
    return np.column_stack([points, np.random.default_rng(0).uniform(size=len(points))])


def _remarks(documents: Documents, placed: np.ndarray, axes: int) -> Remarks:
    remarks = Remarks()
    if not placed.all():
        remarks.notes.append(_("Rows that are not on the map: {:,}").format((~placed).sum()))
    if axes == 1:
        remarks.notes.append(_("There is one axis. Height is random, to keep the points apart."))
    if documents.tokens is None and documents.text_columns:
        remarks.notes.append(
            _("To have clusters named by words, keep the tokens column of Chinese Tokenizer.")
        )
    return remarks
