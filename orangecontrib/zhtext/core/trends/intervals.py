"""95% confidence intervals, from how much the documents of each group differ."""

import numpy as np
from scipy.special import gammaincinv, ndtri, stdtrit

from .tally import SCORE, USES, Tally

_UPPER = 0.975


def intervals(tally: Tally) -> tuple[np.ndarray, np.ndarray]:
    """Groups by series. They are NaN where a single document leaves the spread unknown."""
    rates = tally.counts / tally.totals
    if tally.is_plain and tally.kind != SCORE:
        return _wilson(rates, tally.totals, ndtri(_UPPER))
    pieces = np.where(tally.pieces > 1, tally.pieces, np.nan)[:, None]
    variance = tally.by_group(tally.residuals(rates[tally.groups]) ** 2) * pieces / (pieces - 1)
    t = stdtrit(pieces - 1, _UPPER)
    if tally.kind == SCORE:
        reach = t * np.sqrt(variance) / tally.totals
        return rates - reach, rates + reach
    if tally.kind == USES:
        # Where a word is never used, its bursts are taken to be as large as elsewhere.
        usual = np.nansum(variance, axis=0) / tally.counts.sum(axis=0).clip(1)
        burst = np.where(tally.counts > 0, variance / tally.counts.clip(1), usual).clip(1)
        burst *= (t / ndtri(_UPPER)) ** 2
        bursts = tally.counts / burst
        low = np.where(bursts == 0, 0, gammaincinv(bursts, 1 - _UPPER))
        return low * burst / tally.totals, gammaincinv(bursts + 1, _UPPER) * burst / tally.totals
    binomial = rates * (1 - rates) * tally.totals**2
    worth = np.where(binomial > 0, binomial / variance.clip(1e-12), pieces)
    return _wilson(rates, np.minimum(worth, tally.totals), t)


def _wilson(share: np.ndarray, rows: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    pull = z**2 / rows
    middle, reach = share + pull / 2, np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return ((middle - reach) / (1 + pull)).clip(0, 1), ((middle + reach) / (1 + pull)).clip(0, 1)
