"""Several reductions of one table, scored alike."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from Orange.data import DiscreteVariable, Table

from ..core.arrays.sampling import sample_rows
from ..core.reduction import METHODS, map_quality
from ..core.runtime.checks import check_choice, check_count
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.themes.ward import ward_clusters
from ..figures.colouring import Colouring, colour_by
from ..figures.figure import COLOURS
from ..figures.map_figure import MapFigure, first_two
from ..figures.map_grid import MapGridFigure, MapPanel
from ..tables.building import listing
from ..tables.groups import categorical_column, group_numbers
from ..tables.step import Result, table_for_script
from .reduction import NeighbourMemo, Reduce, model_input

DEFAULT_METHODS = ("pca", "isomap", "tsne", "umap")
SCORES = ("trustworthiness", "continuity", "label agreement", "silhouette", "seconds", "unplaced")
CORRELATIONS = tuple(f"r({a + 1},{b + 1})" for a, b in map_quality.COMPONENT_PAIRS)
_DOT_SCALE = 0.75


@dataclass
class Trial:
    """One method's embedding and scores, or the reason why there are none."""

    method: str
    embedding: Table | None = None
    scores: dict[str, float] = field(default_factory=dict)
    remarks: Remarks = field(default_factory=Remarks)
    failure: str = ""

    def panel(self, colouring: Colouring) -> MapPanel:
        """Three components are shown by their pairs, laid over each other."""
        title = METHODS[self.method].label
        if self.embedding is None:
            return MapPanel(title, None, self.failure)
        points, pairs = self.embedding.X, map_quality.COMPONENT_PAIRS
        if points.shape[1] < 3:
            return MapPanel(title, MapFigure(first_two(points), colouring, scale=_DOT_SCALE))
        names = [*(name[1:] for name in CORRELATIONS), _("Missing")]
        colouring = Colouring(np.repeat(range(len(pairs)), len(points)), list(COLOURS), names)
        layers = np.vstack([points[:, pair] for pair in pairs])
        note = "  ".join(f"{name} {self.scores[name]:z.2f}" for name in CORRELATIONS)
        return MapPanel(title, MapFigure(layers, colouring, scale=_DOT_SCALE), note)


@dataclass
class ComparisonResult(Result):
    """The table has a row of scores for each trial."""

    trials: list[Trial]
    data: Table
    labels: DiscreteVariable | None

    def figure(self, colouring: Colouring | None = None) -> MapGridFigure:
        colouring = colouring or colour_by(self.data, self.labels)
        return MapGridFigure([trial.panel(colouring) for trial in self.trials])

    def best(self) -> Trial | None:
        """The most trustworthy map."""
        done = [trial for trial in self.trials if trial.embedding is not None]
        return max(done, key=lambda t: np.nan_to_num(t.scores["trustworthiness"]), default=None)


class Comparison:
    """Remembers its maps, so that adding a method or changing the labels refits nothing."""

    def __init__(self, data: Table) -> None:
        self.data = data
        self._neighbours = NeighbourMemo()
        self._trials: dict[tuple[str, int], Trial] = {}

    def run(
        self,
        methods: Sequence[str] = DEFAULT_METHODS,
        labels: str | None = None,
        n_components: int = 2,
        progress: Progress = no_progress,
        on_trial: Callable[[ComparisonResult], None] = lambda result: None,
    ) -> ComparisonResult:
        """`labels` names a categorical column, by default the target.

        `on_trial` is given the result so far whenever a method ends.
        """
        for method in methods:
            check_choice("method", method, METHODS)
        check_count("n_components", n_components, 2, 3)
        column = categorical_column(self.data.domain, labels)
        trials: list[Trial] = []
        for done, method in enumerate(methods):
            share = stage(progress, done / len(methods), (done + 1) / len(methods))
            if (method, n_components) not in self._trials:
                trial = self._try(method, n_components, share)
                if trial.embedding is not None:
                    self._trials[method, n_components] = trial
            trial = self._trials.get((method, n_components)) or trial
            share(1)
            trials.append(self._with_group_scores(trial, column))
            on_trial(self._result(trials, column, n_components))
        return self._result(trials, column, n_components)

    def _try(self, method: str, n_components: int, progress: Progress) -> Trial:
        try:
            return self._fit(method, n_components, progress)
        except ZhTextError as error:
            return Trial(method, failure=str(error))
        except MemoryError:
            return Trial(
                method, failure=_("There is not enough memory. Use fewer rows or columns.")
            )
        except Exception as error:  # whatever goes wrong, the other methods still run
            return Trial(method, failure=_("Unexpected error: {}").format(repr(error)))

    def _fit(self, method: str, n_components: int, progress: Progress) -> Trial:
        start = time.perf_counter()
        reduction = Reduce(method, n_components=n_components)
        result = reduction.run(self.data, stage(progress, 0, 0.9), memo=self._neighbours)
        seconds = time.perf_counter() - start

        progress(0.9, _("Scoring"))
        points = result.table.X
        placed = np.flatnonzero(np.isfinite(points).all(axis=1))
        rows = placed[sample_rows(len(placed), map_quality.SAMPLE)]
        original, metric = model_input(self.data)
        faithful = map_quality.neighbourhood_scores(original[rows], metric, points[rows])
        scores = dict(zip(SCORES, faithful, strict=False))
        scores |= {"seconds": seconds, "unplaced": len(points) - len(placed)}
        if points.shape[1] == 3:
            correlations = map_quality.pair_correlations(points[placed])
            scores |= dict(zip(CORRELATIONS, correlations, strict=True))
        return Trial(method, result.table, scores, result.remarks)

    def _with_group_scores(self, trial: Trial, labels: DiscreteVariable | None) -> Trial:
        if trial.embedding is None:
            return trial
        points = trial.embedding.X
        known = np.isfinite(points).all(axis=1)
        scores = dict(trial.scores)
        if labels is None:
            groups = ward_clusters(points[known]).assign(points)
        else:
            groups = group_numbers(self.data, labels)
            known &= groups >= 0
            scores["label agreement"] = map_quality.label_agreement(points[known], groups[known])
        rows = np.flatnonzero(known)[sample_rows(int(known.sum()), map_quality.SAMPLE)]
        scores["silhouette"] = map_quality.silhouette(points[rows], groups[rows])
        return replace(trial, scores=scores)

    def _result(
        self, trials: list[Trial], labels: DiscreteVariable | None, n_components: int
    ) -> ComparisonResult:
        names = [name for name in SCORES if labels is not None or name != "label agreement"]
        names += CORRELATIONS if n_components == 3 else ()
        table = listing(
            "scores",
            {"method": [t.method for t in trials], "failure": [t.failure for t in trials]},
            {name: [t.scores.get(name, np.nan) for t in trials] for name in names},
        )
        remarks = Remarks()
        if len(self.data) > map_quality.SAMPLE:
            remarks.notes.append(
                _(
                    "Trustworthiness, continuity and silhouette use a random sample of {:,} rows."
                ).format(map_quality.SAMPLE)
            )
        for trial in trials:
            label = METHODS[trial.method].label
            remarks.notes += [f"{label}: {note}" for note in trial.remarks.notes]
            warnings = [trial.failure] if trial.failure else trial.remarks.warnings
            remarks.warnings += [f"{label}: {warning}" for warning in warnings]
        return ComparisonResult(table, remarks, list(trials), self.data, labels)


def compare_reductions(
    data: Table,
    methods: Sequence[str] = DEFAULT_METHODS,
    labels: str | None = None,
    n_components: int = 2,
) -> Table:
    """A row of scores for each method. One that fails has its reason in the column "failure"."""
    return table_for_script(Comparison(data).run(methods, labels, n_components))
