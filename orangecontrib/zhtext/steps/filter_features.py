"""Dropping the columns that say little, with the reason for each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp
from Orange.data import Table, Variable

from ..core.arrays.matrices import as_array
from ..core.runtime.checks import check_choice
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..core.selection import rules
from ..core.selection.columns import Columns
from ..core.selection.correlation import correlation_matrix
from ..core.selection.problem import Target
from ..core.selection.rules import Rules, Verdicts, judge
from ..figures.feature_figures import CorrelationFigure
from ..figures.figure import Figure
from ..tables import marks
from ..tables.building import listing, rebuild
from ..tables.history import Lineage, has_been_through, records_on
from ..tables.recipe import already_selected
from ..tables.shown_names import shown_name
from ..tables.step import Result, Step
from ..tables.text_columns import guess_text_columns
from ..tables.token_columns import names_cut_into
from . import filter_figures

HEAT_MAP_COLUMNS = 24


@dataclass
class FilterResult(Result):
    names: list[str]
    shown_names: list[str]
    """The input's features, then its metas. The verdicts are in this order."""
    verdicts: Verdicts
    features: Columns
    rules: Rules

    def figure(self, of: str | None = None) -> Figure | None:
        """`of` is "importance", "correlations", or "missing", "variance" or "score" for that
        measure's distribution. By default the first, or with no selection, that of variance.
        """
        of = of or ("variance" if self.rules.method is None else "importance")
        check_choice("of", of, ("importance", "correlations", *filter_figures.MEASURES))
        if of == "importance":
            return filter_figures.importance(self.verdicts, self.rules, self.shown_names)
        if of == "correlations":
            return self.heat_map()
        return filter_figures.distribution(self.verdicts, self.rules, of)

    def heat_map(self) -> CorrelationFigure | None:
        names, values = self.correlations(HEAT_MAP_COLUMNS)
        return CorrelationFigure(names, values) if names else None

    def partners(self, shown: bool = False) -> list[str]:
        """For each column, the name of the one that it repeats."""
        names = [*(self.shown_names if shown else self.names), ""]
        return [names[position] for position in self.verdicts.partner.tolist()]

    def scores(self) -> Table:
        """A row for each column of the input."""
        verdicts = self.verdicts
        return listing(
            "scores",
            {
                "column": self.names,
                "rule": verdicts.rule,
                "correlated with": self.partners(),
            },
            {
                "kept": verdicts.kept.astype(int),
                "missing": verdicts.missing,
                "variance": verdicts.variance,
                "correlation": verdicts.correlation,
                "score": verdicts.score,
                "rank": verdicts.rank,
            },
        )

    def telling_order(self, few: int) -> np.ndarray:
        """The columns by rank and then variance; a `few` of them are left in the table's order."""
        if len(self.names) <= few:
            return np.arange(len(self.names))
        return np.lexsort((-self.verdicts.variance, self.verdicts.rank))

    def correlations(self, most: int) -> tuple[list[str], np.ndarray]:
        """Names and correlations of up to `most` features.

        If there are more, pairs that the correlation rule split come first, then the best features.
        """
        verdicts = self.verdicts
        shown = np.flatnonzero(~self.features.nominal)
        if len(shown) > most:
            ranked = self.telling_order(most)
            ranked = ranked[np.isin(ranked, shown)]
            repeats = ranked[verdicts.partner[ranked] >= 0][: most // 4]
            pairs = np.column_stack([verdicts.partner[repeats], repeats])
            shown = np.array(list(dict.fromkeys([*pairs.flat, *ranked[:most]]))[:most])
        matrix = correlation_matrix(self.features.matrix[:, shown])
        return [self.shown_names[position] for position in shown], matrix


@dataclass(kw_only=True)
class FilterFeatures(Rules, Step):
    """Keeps the features that pass the `Rules`. Metas can be judged by missing values only.

    `keep` and `drop` name columns to pin in or out. A name that the data lacks is passed over,
    since each fold of a cross-validation has terms of its own.
    """

    keep: Sequence[str] = ()
    drop: Sequence[str] = ()

    def run(self, data: Table, progress: Progress = no_progress) -> FilterResult:
        self.check()
        domain = data.domain
        if self.method is not None and has_been_through(self, domain.attributes):
            raise ZhTextError(already_selected())
        if not len(data):
            raise ZhTextError(_("The data has no rows."))

        names = [column.name for column in domain.attributes + domain.metas]
        features = _features_of(data)
        metas = as_array(data.metas)
        missing = [_missing_share(*pair) for pair in zip(domain.metas, metas.T, strict=True)]
        pins = np.full(len(names), rules.PASSED, dtype=object)
        for pinned, pin in ((set(self.drop), rules.PINNED_OUT), (set(self.keep), rules.PINNED_IN)):
            pins[[i for i, name in enumerate(names) if name in pinned]] = pin
        verdicts = judge(features, np.array(missing), _target_of(data), self, pins, progress)

        width = len(domain.attributes)
        meta_rules = verdicts.rule[width:]
        if (meta_rules == rules.MISSING).any():
            meta_rules[(meta_rules == rules.MISSING) & _needed_later(data)] = rules.NEEDED
        kept = np.flatnonzero(verdicts.kept[:width])
        lineage = Lineage.of(self, data, domain.attributes, verdicts.used_target).completed(
            {"judge_metas": self.judges_metas},
            ["scikit-learn"] * (self.method is not None),
            features=width,
            kept=len(kept),
        )
        all_kept = len(kept) == width
        columns = [domain.attributes[i] for i in kept.tolist()]
        table = rebuild(
            data,
            # Copying thousands of terms takes long, and a filter that did nothing needn't repeat.
            columns if all_kept and not verdicts.used_target else lineage.chosen(columns),
            features.matrix.copy() if all_kept else features.matrix[:, kept],
            drop_metas=[domain.metas[i] for i in np.flatnonzero(~verdicts.kept[width:])],
            lineage=lineage,
        )
        shown = list(map(shown_name, domain.attributes + domain.metas))
        remarks = verdicts.remarks + _remarks(verdicts, shown, width)
        return FilterResult(table, remarks, names, shown, verdicts, features, replace(self))


def _features_of(data: Table) -> Columns:
    categories = [len(getattr(column, "values", ())) for column in data.domain.attributes]
    matrix = sp.csr_matrix(data.X) if sp.issparse(data.X) else data.X
    return Columns(matrix, np.array(categories, dtype=int))


def _target_of(data: Table) -> Target | None:
    column = data.domain.class_var
    return None if column is None else Target(as_array(data.Y).ravel(), column.is_discrete)


def _missing_share(column: Variable, cells: np.ndarray) -> float:
    if column.is_primitive():
        return float(np.isnan(cells.astype(float)).mean())
    return sum(not (isinstance(cell, str) and cell.strip()) for cell in cells) / len(cells)


def _needed_later(data: Table) -> np.ndarray:
    """Which metas hold the documents, or are read again when the features are refitted."""
    domain = data.domain
    tokens = [column for column in domain.metas if marks.TOKENS in column.attributes]
    needed = {"tokens", *(column.name for column in tokens)}
    needed |= {name for column in tokens for name in names_cut_into(column)}
    for record in records_on(domain.attributes):
        needed.update((record.options or {}).get("other_columns", ()))
    if not tokens:
        needed |= {column.name for column in guess_text_columns(data)}
    return np.array([column.name in needed for column in domain.metas])


def _remarks(verdicts: Verdicts, names: list[str], width: int) -> Remarks:
    remarks = Remarks()
    if empty := [names[i] for i in np.flatnonzero(verdicts.rule == rules.MISSING)]:
        remarks.notes.append(
            _("Columns dropped for missing values: {count:,} ({names})").format(
                count=len(empty), names=", ".join(empty[:5] + ["…"] * (len(empty) > 5))
            )
        )
    if width and not verdicts.kept[:width].any():
        remarks.warnings.append(_("No feature is left. Loosen the rules."))
    elif Counter(verdicts.rule)[rules.LOW_VARIANCE] > width / 2:
        remarks.warnings.append(
            _(
                "Most features were dropped for low variance. Half of all features have a "
                "variance of {:.2g} or less; lower the threshold to keep more."
            ).format(np.median(verdicts.variance[:width]))
        )
    if verdicts.used_target:
        remarks.notes.append(
            _("Columns were chosen with the target, so scores are honest only with a Preprocessor.")
        )
    return remarks
