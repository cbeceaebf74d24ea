"""Selection by the target: the methods, and where each one ends."""

from dataclasses import dataclass

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, stage
from . import backward, scores
from .forward import forward_selection
from .problem import QUANTILES, Problem
from .validation import FOLDS, Scorer, best_first, enough_columns, sizes_to_try

SCORES: dict[str, Scorer] = {
    "chi2": scores.chi_square,
    "f": scores.f_test,
    "mutual_information": scores.mutual_information,
    "forest": scores.forest_importance,
}
SEARCHES = ("backward", "forward")
METHODS = (*SCORES, *SEARCHES)

# Forward selection holds ten square matrices of this side.
MOST_FORWARD_INPUTS = 3000


@dataclass(frozen=True)
class Selector:
    method: str
    k: int | None
    """None goes on until the model stops improving."""
    min_score: float | None
    """Takes the place of `k` for the methods that give scores."""
    shortlist: int

    def searched(self, width: int) -> int:
        """How many of `width` columns a search considers."""
        return min(width, max(self.shortlist, 2 * (self.k or 0))) if self.shortlist else width

    def models(self, width: int) -> int:
        """The most models that a search among `width` columns compares."""
        width = self.searched(width)
        if self.method == "forward":
            return FOLDS * sum(range(width - min(self.k or width, width) + 1, width + 1))
        once = len(backward.rounds(width))
        return once if self.k else once + FOLDS * (once + len(sizes_to_try(width)))


@dataclass
class Selection:
    scores: np.ndarray
    ranks: np.ndarray
    """From 1 for the best; NaN for a column that a search did not reach."""
    chosen: np.ndarray
    notes: list[str]


def select(problem: Problem, selector: Selector, progress: Progress) -> Selection:
    """A search has no scores of its own, and gives those of the F test."""
    notes = _notes(problem, selector)
    if selector.method in SEARCHES:
        values = scores.f_test(problem)
        shortlist = np.sort(best_first(values)[: selector.searched(problem.width)])
        order, size = _search(problem.at(shortlist), selector, progress)
        order = shortlist[order]
    else:
        score = SCORES[selector.method]
        open_ended = selector.k is None and selector.min_score is None
        values = score(problem, stage(progress, 0, 0.2 if open_ended else 1))
        order = best_first(values)
        if selector.min_score is not None:
            size = int((values >= selector.min_score).sum())
        else:
            size = selector.k or enough_columns(problem, score, stage(progress, 0.2, 1))
    ranks = np.full(problem.width, np.nan)
    ranks[order] = np.arange(1, len(order) + 1)
    return Selection(values, ranks, ranks <= size, notes)


def _search(problem: Problem, selector: Selector, progress: Progress) -> tuple[np.ndarray, int]:
    if selector.method == "backward":
        order = best_first(backward.survival(problem, stage(progress, 0, 1 if selector.k else 0.2)))
        size = selector.k or enough_columns(problem, backward.survival, stage(progress, 0.2, 1))
        return order, size
    if len(problem.owners) > MOST_FORWARD_INPUTS:
        raise ZhTextError(
            _(
                "Forward selection can search {most:,} columns and categories, not {count:,}. "
                "Shorten the shortlist, keep fewer columns, or choose another method."
            ).format(most=MOST_FORWARD_INPUTS, count=len(problem.owners))
        )
    chosen = forward_selection(problem, selector.k, progress)
    return np.array(chosen), len(chosen)


def _notes(problem: Problem, selector: Selector) -> list[str]:
    notes = []
    if selector.method in SEARCHES and selector.searched(problem.width) < problem.width:
        notes.append(
            _("The search was among the {best:,} of {count:,} columns best by the F test.").format(
                best=selector.searched(problem.width), count=problem.width
            )
        )
    if selector.method == "chi2" and not problem.categorical:
        notes.append(_("For chi-square, the target was cut into {} ranges.").format(QUANTILES))
    if selector.method == "chi2" and problem.inputs.min() < 0:
        notes.append(_("For chi-square, columns with negative values were shifted to start at 0."))
    if selector.method == "forest" and len(problem.y) > scores.ROWS_PER_TREE:
        notes.append(_("Each tree was grown on {:,} sampled rows.").format(scores.ROWS_PER_TREE))
    return notes
