"""Applying the rules in turn, each to the columns that the earlier ones left."""

from dataclasses import dataclass, field

import numpy as np

from ..runtime.checks import check_choice
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.options import UNBOUNDED, check_options, option
from ..runtime.progress import Progress, stage
from ..runtime.remarks import Remarks
from ..runtime.workers import WORKERS
from .columns import Columns, statistics_of
from .correlation import find_redundant
from .problem import Target, can_guide, pose
from .scores import explained_share
from .supervised import METHODS, Selector, select

PASSED = "passed"
MISSING = "missing values"
LOW_VARIANCE = "low variance"
CORRELATED = "high correlation"
NOT_SELECTED = "not selected"
PINNED_IN = "pinned in"
PINNED_OUT = "pinned out"
NEEDED = "needed later"


@dataclass(kw_only=True)
class Rules:
    """None switches a rule off."""

    max_missing: float | None = option(
        0.5, _("Missing values over"), bounds=(0.0, 1), optional=True
    )
    """A share of the rows."""
    judge_metas: bool | None = option(
        None,
        _("Also text and other metas"),
        _("The documents, their tokens and the columns that later steps read always stay."),
    )
    """None does so only if `max_missing` is not at its default."""
    min_variance: float | None = option(
        0.0, _("Variance of at most"), bounds=(0.0, UNBOUNDED), optional=True
    )
    """A column needs more than this, so 0 drops the constant ones."""
    lowest_variance: int = option(0, _("The lowest variances"), bounds=(0, UNBOUNDED))
    """The number of columns to drop for having the least variance."""
    scale_variance: bool = option(
        False, _("Measure variance on a 0–1 scale"), _("Then a column's unit makes no difference.")
    )
    max_correlation: float | None = option(
        None, _("Correlation over"), bounds=(0.0, 1), decimals=2, step=0.05
    )
    method: str | None = option(
        None,
        _("Select by the target"),
        choices={
            None: _("None"),
            "chi2": _("Chi-square"),
            "f": _("F test"),
            "mutual_information": _("Mutual information"),
            "forest": _("Random forest"),
            "backward": _("Backward elimination"),
            "forward": _("Forward selection"),
        },
    )
    """This and the following are those of `Selector`."""
    k: int | None = option(None, _("Number of columns"), bounds=(1, UNBOUNDED))
    min_score: float | None = option(None, _("Least score"), bounds=(0.0, UNBOUNDED))
    shortlist: int = option(
        500,
        _("Shortlist"),
        _("Only this many columns, the best by the F test, are tried."),
        bounds=(0, UNBOUNDED),
        step=100,
        zero=_("All columns"),
    )

    def check(self) -> None:
        check_options(self)
        if self.k is not None or self.min_score is not None:
            check_choice("method", self.method, METHODS)

    @property
    def judges_metas(self) -> bool:
        return (
            self.max_missing != Rules.max_missing if self.judge_metas is None else self.judge_metas
        )

    def selector(self) -> Selector | None:
        if self.method is None:
            return None
        return Selector(self.method, self.k, self.min_score, self.shortlist)

    def too_empty(self, missing: np.ndarray) -> np.ndarray:
        return missing > (1 if self.max_missing is None else self.max_missing)


@dataclass
class Verdicts:
    """An entry a column; NaN where a measure was not taken."""

    rule: np.ndarray
    missing: np.ndarray
    variance: np.ndarray
    partner: np.ndarray
    """The position of the column that this one repeats, or -1."""
    correlation: np.ndarray
    score: np.ndarray
    rank: np.ndarray
    used_target: bool = False
    remarks: Remarks = field(default_factory=Remarks)

    @classmethod
    def undecided(cls, missing: np.ndarray) -> "Verdicts":
        width = len(missing)
        variance, correlation, score, rank = np.full((4, width), np.nan)
        rule = np.full(width, PASSED, dtype=object)
        return cls(rule, missing, variance, np.full(width, -1), correlation, score, rank)

    @property
    def kept(self) -> np.ndarray:
        return (self.rule == PASSED) | (self.rule == PINNED_IN) | (self.rule == NEEDED)

    def left(self, among_first: int) -> np.ndarray:
        return np.flatnonzero(self.rule[:among_first] == PASSED)

    def drop(self, failing: np.ndarray, rule: str) -> None:
        self.rule[failing & (self.rule == PASSED)] = rule


def judge(
    columns: Columns,
    other_missing: np.ndarray,
    target: Target | None,
    rules: Rules,
    pins: np.ndarray,
    progress: Progress,
) -> Verdicts:
    """Verdicts on `columns`, followed by those on other columns, of which only gaps are judged.

    `pins` has, for all of them, `PINNED_IN`, `PINNED_OUT` or `PASSED`.
    """
    progress(0)
    statistics = statistics_of(columns.matrix)
    verdicts = Verdicts.undecided(np.append(statistics.missing, other_missing))
    is_feature = np.arange(len(pins)) < len(columns.categories)
    verdicts.variance[is_feature] = columns.variances(statistics, rules.scale_variance)

    verdicts.drop(pins == PINNED_OUT, PINNED_OUT)
    verdicts.drop(rules.too_empty(verdicts.missing) & (is_feature | rules.judges_metas), MISSING)
    _drop_low_variance(verdicts, is_feature & (pins == PASSED), rules)
    halfway = 0.1 if rules.max_correlation is None else 0.5 if rules.method else 1
    if rules.max_correlation is not None:
        comparing = stage(progress, 0.1, halfway)
        _drop_correlated(verdicts, columns, target, rules.max_correlation, pins, comparing)
    if (selector := rules.selector()) is not None:
        _drop_unselected(verdicts, columns, target, selector, stage(progress, halfway, 1))
    verdicts.rule[pins == PINNED_IN] = PINNED_IN
    return verdicts


def _drop_low_variance(verdicts: Verdicts, eligible: np.ndarray, rules: Rules) -> None:
    if rules.min_variance is not None:
        verdicts.drop(verdicts.variance <= rules.min_variance, LOW_VARIANCE)
    if rules.lowest_variance:
        left = np.flatnonzero(eligible & (verdicts.rule == PASSED))
        lowest = np.argsort(verdicts.variance[left], kind="stable")[: rules.lowest_variance]
        verdicts.rule[left[lowest]] = LOW_VARIANCE


def _drop_correlated(
    verdicts: Verdicts,
    columns: Columns,
    target: Target | None,
    limit: float,
    pins: np.ndarray,
    progress: Progress,
) -> None:
    left = verdicts.left(len(columns.categories))
    left = left[~columns.nominal[left]]
    if len(left) < 2:
        return
    compared = columns.at(left)
    closeness = np.zeros(len(left))
    if target is not None and can_guide(target):
        # Rounded, so that of two copies in different units the first one stays.
        closeness = explained_share(pose(compared, target)).round(10)
    order = np.lexsort((-closeness, pins[left] != PINNED_IN))
    partner, strength = find_redundant(compared.matrix, order, limit, progress)
    repeats = partner >= 0
    verdicts.rule[left[repeats]] = CORRELATED
    verdicts.partner[left[repeats]] = left[partner[repeats]]
    verdicts.correlation[left] = strength
    verdicts.used_target = bool(closeness.any() and repeats.any())


def _drop_unselected(
    verdicts: Verdicts,
    columns: Columns,
    target: Target | None,
    selector: Selector,
    progress: Progress,
) -> None:
    if target is None:
        raise ZhTextError(
            _(
                "Selection by the target needs exactly one target. "
                "Set one in Select Columns, or switch off the selection."
            )
        )
    left = verdicts.left(len(columns.categories))
    if len(left):
        selection = WORKERS.run(select, pose(columns.at(left), target), selector, progress=progress)
        verdicts.score[left], verdicts.rank[left] = selection.scores, selection.ranks
        verdicts.rule[left[~selection.chosen]] = NOT_SELECTED
        verdicts.remarks.notes += selection.notes
        verdicts.used_target = True
