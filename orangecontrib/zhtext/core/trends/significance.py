"""Whether the groups differ by more than chance explains, and in which cells."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from ..runtime.progress import Progress, no_progress
from .shuffling import DEALS, random_sums
from .tally import CATEGORY, SCORE, Tally, sum_by

LEVEL = 0.05
_FEWEST_PIECES = 4
CHI_SQUARE, ADJUSTED, ANOVA = "chi-square", "adjusted chi-square", "Welch's anova"
_LARGE_GROUP, _ROWS_FOR_SKEW = 30, 50
"""A mean is nearly normal with 30 rows, and 50 more for each unit of squared skewness."""
_TIE = 1 - 1e-9


@dataclass
class Significance:
    """One test for all categories together; otherwise one for each series."""

    method: str
    statistics: np.ndarray
    freedom: list[float]
    p: np.ndarray
    """Corrected for the number of tests."""
    shuffled: np.ndarray
    """Whether each p comes from dealing the documents at random, and not from a formula."""
    effects: np.ndarray
    """Cramér's V, or η² for a score. NaN for the adjusted test."""
    residuals: np.ndarray
    """Groups by series, in standard errors."""
    cell_p: np.ndarray
    """Corrected for the number of cells."""

    @property
    def standing_out(self) -> np.ndarray:
        """1 for a high cell and -1 for a low one, but only where its test finds a difference."""
        return np.sign(self.residuals) * ((self.cell_p <= LEVEL) & (self.p <= LEVEL))


def can_be_tested(tally: Tally) -> bool:
    has_groups = len(tally.pieces) > 1 and tally.pieces.max() > 1
    varies = any(np.ptp(values / tally.sizes) > 1e-12 for values in tally.values.T)
    return has_groups and len(tally.groups) >= _FEWEST_PIECES and varies


def holm(p: np.ndarray, tested: np.ndarray) -> np.ndarray:
    """Holm's correction over the entries that are `tested`. The others get 1."""
    at = np.flatnonzero(np.broadcast_to(tested, p.shape))
    at = at[np.argsort(p.ravel()[at])]
    corrected = np.ones(p.size)
    corrected[at] = np.maximum.accumulate(p.ravel()[at] * np.arange(len(at), 0, -1))
    return corrected.clip(max=1).reshape(p.shape)


def significance(tally: Tally, progress: Progress = no_progress) -> Significance:
    scale = _Scale(tally)
    sums = tally.by_group(scale.columns)
    residuals = scale.residuals(sums) / np.sqrt(_design_effect(tally, scale))
    statistics = scale.chi_square(residuals, sums)
    is_counted = tally.is_plain and tally.kind != SCORE
    shuffled = ~(_expects_enough(tally, scale.varies) & is_counted)
    p = np.ones(len(statistics))
    if shuffled.any():
        p, cell_p = _shuffled_p(tally, scale, statistics, scale.surprise(residuals, sums), progress)
    method, effects = ADJUSTED, np.full(len(statistics), np.nan)
    freedom: list[float] = []
    if is_counted:
        groups = len(tally.pieces)
        levels = max(int(scale.varies.sum()), 2) if tally.kind == CATEGORY else 2
        method, freedom = CHI_SQUARE, [(groups - 1) * (levels - 1)]
        effects = np.sqrt(statistics / tally.totals.sum() / (min(groups, levels) - 1))
        cell_p = _fisher_p(tally, scale.varies)
        p = np.where(shuffled, p, stats.chi2.sf(statistics, *freedom))
    elif tally.is_plain and (welch := _welch(tally, scale)):
        method, shuffled, (statistics, freedom) = ANOVA, ~shuffled, welch
        effects = (sums[:, :1] ** 2 / tally.totals).sum(axis=0)
        p = stats.f.sf(statistics, *freedom)
    p = holm(p, np.array(tally.kind == CATEGORY) | scale.varies[: len(p)])
    return Significance(method, statistics, freedom, p, shuffled, effects, residuals, cell_p)


def _welch(tally: Tally, scale: "_Scale") -> tuple[np.ndarray, list[float]] | None:
    """F and its degrees of freedom, if every group is large and varies."""
    rows, means, groups = tally.totals, tally.counts / tally.totals, len(tally.pieces)
    squares = tally.by_group(tally.residuals(means[tally.groups]) ** 2)
    enough = _LARGE_GROUP + _ROWS_FOR_SKEW * rows.sum() * scale.skew[0] ** 2
    if rows.min() < enough or (squares <= 1e-18 * rows * means**2).any():
        return None
    weights = rows * (rows - 1) / squares
    between = (weights * (means - np.average(means, weights=weights)) ** 2).sum(axis=0)
    doubt = float(((1 - weights / weights.sum()) ** 2 / (rows - 1)).sum()) / (groups**2 - 1)
    return between / (groups - 1) / (1 + 2 * (groups - 2) * doubt), [groups - 1, 1 / (3 * doubt)]


class _Scale:
    """Turns a group's sums of `columns` into residuals, for the true groups and for random ones.

    For plain counts they are the adjusted residuals, and their `chi_square` is Pearson's.
    """

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        left = tally.residuals(tally.overall)
        squares = np.einsum("ij,ij->j", left, left)
        self.varies = squares > 1e-18 * np.einsum("ij,ij->j", tally.values, tally.values)
        left *= self.varies / np.sqrt(np.where(self.varies, squares, 1))
        self.left, self.skew = left, np.einsum("ij,ij,ij->j", left, left, left)
        sizes, spread = tally.sizes, [left**2] if tally.kind == SCORE else []
        self.columns = np.column_stack(
            [left, *spread, sizes / sizes.sum(), sizes**2 / (sizes @ sizes)]
        )

    def residuals(self, sums: np.ndarray) -> np.ndarray:
        left, share, squared = sums[..., : len(self.skew)], sums[..., -2:-1], sums[..., -1:]
        # A document's variance grows with its size, or with the square if its words come in bursts.
        variance = np.maximum(share * (1 - share), _variance(share, squared))
        if self.tally.kind == SCORE:
            # Opinions may be far more divided in one group than in the others.
            own = sums[..., 1:2] - left**2 / self.tally.pieces[:, None]
            variance = np.maximum(variance, _variance(share, own))
        return left / np.sqrt(variance)

    def chi_square(self, residuals: np.ndarray, sums: np.ndarray) -> np.ndarray:
        each = (residuals**2 * (1 - sums[..., -2:-1])).sum(axis=-2)
        return each @ (1 - self.tally.overall[:, None]) if self.tally.kind == CATEGORY else each

    def surprise(self, residuals: np.ndarray, sums: np.ndarray) -> np.ndarray:
        """Squared residuals, evened out as in Bernstein's bound.

        Rare things have one long tail, which would drown out all other cells, and one short one.
        """
        share = sums[..., -2:-1]
        skew = self.skew * (1 - 2 * share) / np.sqrt(share * (1 - share))
        return residuals**2 / (1 + residuals * skew / 3).clip(0.5)


def _variance(share: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """That of a group's excess, if it has `share` of the size and `inside` of the variation."""
    return (1 - share) ** 2 * inside + share**2 * (1 - inside)


def _design_effect(tally: Tally, scale: _Scale) -> np.ndarray | float:
    """How much more a cell varies because the pieces of one document are alike; at least 1."""
    names, units = np.unique(tally.units, return_inverse=True)
    if len(names) == len(units):
        return 1.0
    left, share = scale.left, tally.totals / tally.totals.sum()
    wholes = sum_by(units, len(names), left)
    inside = tally.by_group(left**2)
    together = inside - 2 * share * tally.by_group(left * wholes[units])
    together += share**2 * (wholes**2).sum(axis=0)
    return (together / _variance(share, inside).clip(1e-12)).clip(1)


def _shuffled_p(
    tally: Tally, scale: _Scale, statistics: np.ndarray, surprise: np.ndarray, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """Each cell is held against the most extreme cell of each deal, as by Westfall and Young."""
    reached, extremes = np.ones(len(statistics)), []
    for sums in random_sums(scale.columns, tally.pieces, progress):
        residuals = scale.residuals(sums)
        reached += (scale.chi_square(residuals, sums) >= statistics * _TIE - 1e-12).sum(axis=0)
        extremes.append(scale.surprise(residuals, sums).max(axis=(1, 2)))
    below = np.searchsorted(np.sort(np.concatenate(extremes)), surprise * _TIE)
    return reached / (DEALS + 1), 1 - below / (DEALS + 1)


def _expects_enough(tally: Tally, varies: np.ndarray) -> np.ndarray:
    """Cochran's rule for each table: no expected count under 1, and at most a fifth under 5."""
    tables = [tally.expected[:, varies]]
    if tally.kind != CATEGORY:
        tables = [np.append(each, tally.totals[:, 0] - each) for each in tally.expected.T]
    return np.array([t.size > 0 and t.min() >= 1 and (t < 5).mean() <= 0.2 for t in tables])


def _fisher_p(tally: Tally, varies: np.ndarray) -> np.ndarray:
    """Fisher's exact test of each cell against all else, as twice the smaller tail."""
    counts, totals = tally.counts.round(), tally.totals.round()
    urn = stats.hypergeom(totals.sum(), counts.sum(axis=0), totals)
    p = (2 * np.minimum(urn.cdf(counts), urn.sf(counts - 1))).clip(max=1)
    # Of two groups, or two categories, the second only mirrors the first.
    groups = 1 if len(p) == 2 else len(p)
    mirrored = tally.kind == CATEGORY and varies.sum() == 2
    tested = varies & (np.cumsum(varies) == 1) if mirrored else varies
    p = holm(p[:groups], tested)
    if mirrored:
        p[:, varies] = p[:, tested]
    return np.broadcast_to(p, counts.shape)
