"""The groups on a map, named by their words."""

from collections.abc import Sequence
from dataclasses import dataclass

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
from ..core.themes.ward import DETAILS, MapClusters, ward_clusters
from ..core.words import keyness
from ..figures.label_layout import Label, anchor, wordings
from ..tables import marks
from ..tables.building import rebuild, unused_names
from ..tables.derived import DerivedColumn
from ..tables.documents import Documents, Words
from ..tables.groups import categorical_column, group_numbers, plain_columns
from ..tables.history import Lineage
from ..tables.step import Result, Step

MOST_LABELS = 100
WORDS_IN_NAME = 3
_CANDIDATES = 30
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
    """The largest group's first."""

    def unplaced(self) -> np.ndarray:
        return np.flatnonzero(np.isnan(self.xy[:, 0]))

    def group_sizes(self) -> dict[str, int]:
        groups = group_numbers(self.table, self.column)
        sizes = np.bincount(groups[groups >= 0], minlength=len(self.column.values))
        return dict(zip(self.column.values, sizes.tolist(), strict=True))


@dataclass
class Clusters(Step):
    """Adds the categorical meta "Cluster", whose values are named by keywords.

    `detail` gives fewer clusters below 0 and more above. `group` names a categorical column to
    use in place of found clusters. `axes` names one or two numeric columns, by default the first.
    """

    detail: int = option(0, _("Groups"), bounds=(DETAILS[0], DETAILS[-1]))
    group: str | None = None
    axes: Sequence[str] = ()
    label_words: int = option(5, _("Label words:"), bounds=(1, UNBOUNDED))

    def run(
        self, data: Table, progress: Progress = no_progress, documents: Documents | None = None
    ) -> DocumentMap:
        """Runs on one table that share its `documents` count its words only once."""
        progress(0)
        check_options(self)
        documents = documents or Documents(data)
        axes = self._axes(data.domain)
        points = np.column_stack([data.get_column(axis) for axis in axes]).astype(float)
        placed = np.isfinite(points).all(axis=1)
        if not placed.any():
            raise ZhTextError(_("No row has coordinates. Check the widget before this one."))
        points[~placed] = np.nan
        given = None if self.group is None else categorical_column(data.domain, self.group)
        if given is None:
            found = self._find(axes, points[placed], stage(progress, 0, 0.4))
            groups = found.clusters.assign(points / found.scale)
            titles: Sequence[str | None] = [None] * (groups.max() + 1)
        else:
            groups, titles = group_numbers(data, given), given.values

        words = documents.words(stage(progress, 0.4, 0.9))
        top = _label_words(words, groups, len(titles), max(self.label_words, WORDS_IN_NAME))
        names = [
            _name(number, title, best[:WORDS_IN_NAME])
            for number, (title, best) in enumerate(zip(titles, top, strict=True))
        ]
        lineage = Lineage.of(self, data, axes)
        taken = [*data.domain.variables, *data.domain.metas]
        column = DiscreteVariable(
            unused_names(["Cluster"], taken)[0],
            get_unique_names_duplicates(names),
            DerivedColumn(lineage.derivation(found, features=axes), 0)
            if given is None
            else Identity(given),
        )
        table = rebuild(
            data, add_metas=[(column, np.where(groups < 0, np.nan, groups))], lineage=lineage
        )

        remarks = _remarks(documents, placed, len(axes))
        xy = points if len(axes) == 2 else _spread(points)
        sizes = np.bincount(groups[placed & (groups >= 0)])
        largest = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
        if len(largest) > MOST_LABELS:
            remarks.notes.append(_("Only the {} largest groups have labels.").format(MOST_LABELS))
        labels = []
        for group in largest[:MOST_LABELS]:
            progress(0.95)
            rows = np.flatnonzero(placed & (groups == group))
            title = titles[group] if top[group] else names[group]
            forms = wordings(title, top[group][: self.label_words])
            crowd = xy[rows[sample_rows(len(rows), _CROWD)]]
            labels.append(Label(rows, anchor(crowd), crowd, forms))
        return DocumentMap(table, remarks, documents, axes, xy, column, labels)

    def _axes(self, domain: Domain) -> list[Variable]:
        offered = {column.name: column for column in axis_choices(domain)}
        names = list(dict.fromkeys(self.axes)) or default_axes(domain)[:2]
        if len(names) > 2 or not offered.keys() >= set(names):
            raise ZhTextError(
                _("The axes must be one or two of these columns: {}").format(", ".join(offered))
            )
        return [offered[name] for name in names]

    def _find(self, axes: list[Variable], points: np.ndarray, progress: Progress) -> MapClusters:
        scale = points.std(axis=0)
        # Components share a unit. Other columns may not, and the plot stretches both alike.
        if all(marks.METHOD in axis.attributes for axis in axes) or not scale.all():
            scale = np.ones(len(axes))
        return MapClusters(scale, ward_clusters(points / scale, self.detail, progress))


def axis_choices(domain: Domain) -> list[Variable]:
    """The numeric columns that can be axes: components first, then other features, then metas."""
    numeric = [c for c in plain_columns(domain) if c.is_continuous and c not in domain.class_vars]
    metas = {column.name for column in domain.metas}
    has_components = any(marks.METHOD in column.attributes for column in numeric)
    if not has_components and any(c.sparse or marks.term_kind(c) for c in domain.attributes):
        raise ZhTextError(
            _("This is a term matrix, not a map. Put Dimensionality Reduction before this widget.")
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


def _label_words(words: Words, groups: np.ndarray, count: int, top: int) -> list[list[str]]:
    content = words.only(words.is_content)
    contrast = len(np.unique(groups[groups >= 0])) > 1
    ranking = keyness.rank_in_groups(content.counts, groups, top + _CANDIDATES, contrast)
    scores = ranking.score * content.legibility[ranking.word]
    chosen = []
    for span in map(ranking.span, range(count)):
        best = ranking.word[span][np.argsort(-scores[span], kind="stable")]
        chosen.append(keyness.unlike_each_other([content.words[word] for word in best])[:top])
    return chosen


def _name(number: int, title: str | None, words: list[str]) -> str:
    if title is None:
        return " ".join(words) or f"Cluster {number + 1}"
    return f"{title}: {' '.join(words)}" if words else title


def _spread(points: np.ndarray) -> np.ndarray:
    return np.column_stack([points, np.random.default_rng(0).uniform(size=len(points))])


def _remarks(documents: Documents, placed: np.ndarray, axes: int) -> Remarks:
    remarks = Remarks()
    if not placed.all():
        remarks.notes.append(_("Rows that could not be placed: {:,}").format((~placed).sum()))
    if axes == 1:
        remarks.notes.append(_("There is one axis. Height is random, to keep the points apart."))
    if documents.tokens is None and documents.text_columns:
        remarks.notes.append(
            _("To have clusters named by words, keep the tokens column of Chinese Tokenizer.")
        )
    return remarks
