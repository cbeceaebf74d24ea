"""The figures of Feature Filter, and the names of what ranked its columns."""

import numpy as np

from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..core.selection.rules import Rules, Verdicts
from ..core.selection.supervised import SCORES
from ..figures.feature_figures import DistributionFigure, ImportanceFigure

MEASURES = {"missing": _("Missing"), "variance": _("Variance"), "score": _("Score")}
_MOST_BARS = 20


def rule_name(rules: Rules) -> str:
    return declared(Rules)["method"].describe(rules.method)


def score_name(rules: Rules) -> str:
    """A search gives ranks but no scores. Those beside its ranks only made its shortlist."""
    if rules.method is None:
        return MEASURES["score"]
    return rule_name(rules) if rules.method in SCORES else _("F test (for the shortlist)")


def distribution(verdicts: Verdicts, rules: Rules, measure: str) -> DistributionFigure:
    values, name, threshold = getattr(verdicts, measure), MEASURES[measure], None
    if measure == "missing":
        threshold = 1 if rules.max_missing is None else rules.max_missing
    elif measure == "variance":
        threshold = rules.min_variance or 0
    else:
        name, reached = score_name(rules), values[verdicts.kept & np.isfinite(values)]
        if rules.method in SCORES:
            threshold = rules.min_score
            if threshold is None:
                threshold = reached.min() if len(reached) else 0
    return DistributionFigure(name, values, verdicts.kept, threshold, measure == "missing")


def importance(verdicts: Verdicts, rules: Rules, names: list[str]) -> ImportanceFigure | None:
    best = np.argsort(verdicts.rank)[: min(_MOST_BARS, np.isfinite(verdicts.rank).sum())]
    if not len(best):
        return None
    measure = rule_name(rules)
    if rules.method not in SCORES:
        measure = _("F test. The order is that of: {}").format(measure)
    return ImportanceFigure(
        rule_name(rules),
        measure,
        [names[column] for column in best],
        verdicts.score[best],
        verdicts.kept[best],
    )
