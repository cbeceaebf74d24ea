"""Turning components or factors, so that each column loads on few of them."""

from itertools import combinations

import numpy as np

from ..arrays.spectrum import SMALL_SIDE, signs_of
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.threads import one_blas_thread
from .options import ReductionOptions

ORTHOMAX_WEIGHTS = {"varimax": 1.0, "quartimax": 0.0, "promax": 1.0}
PROMAX_POWER = 4
MOST_PROMAX_CONDITION = 100
MOST_ROUNDS = 200
MOST_PAIRED_FACTORS = 20


@one_blas_thread()
def find_turn(loadings: np.ndarray, options: ReductionOptions) -> np.ndarray:
    """The rotated loadings are `loadings @ turn`, with the strongest first."""
    assert options.rotation is not None
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    varies = lengths[:, 0] > 1e-12 * lengths.max()
    loadings, lengths = loadings[varies], lengths[varies]
    say = loadings / lengths if is_normalised(options, len(varies)) else loadings
    turn = orthomax(say, ORTHOMAX_WEIGHTS[options.rotation])
    if options.rotation == "promax":
        turn = turn @ _promax(loadings @ turn, say @ turn)
    turn = turn[:, np.argsort(-explained(loadings, turn))]
    return turn * signs_of(loadings @ turn)


def is_normalised(options: ReductionOptions, columns: int) -> bool:
    """With an equal say, the thousands of rare terms in a wide matrix would blur the factors."""
    return options.kaiser and columns <= SMALL_SIDE


def for_scores(turn: np.ndarray) -> np.ndarray:
    """What turns the scores, and the loadings into the structure. It is `turn` but for promax."""
    return np.linalg.inv(turn).T


def explained(loadings: np.ndarray, turn: np.ndarray) -> np.ndarray:
    """Each turned factor's variance. Correlated ones share their overlap, so the sum holds."""
    return (turn * (loadings.T @ loadings @ for_scores(turn))).sum(axis=0)


def orthomax(loadings: np.ndarray, weight: float) -> np.ndarray:
    turn, best = np.eye(loadings.shape[1]), 0.0
    for _round in range(MOST_ROUNDS):
        rotated = loadings @ turn
        squares = rotated**2
        gradient = loadings.T @ (rotated * (squares - weight * squares.mean(axis=0)))
        left, singular, right = np.linalg.svd(gradient)
        turn = left @ right
        if singular.sum() <= best * (1 + 1e-9):
            break
        best = singular.sum()
    # Turning all at once is quick, but with a few clear factors it swings about the best place.
    return turn @ _by_pairs(loadings @ turn, weight) if len(turn) <= MOST_PAIRED_FACTORS else turn


def _by_pairs(loadings: np.ndarray, weight: float) -> np.ndarray:
    """Kaiser's method: each pair of factors in turn is set at its best angle."""
    columns, count = loadings.shape
    factors = np.hstack([loadings.T, np.eye(count)])
    for _round in range(MOST_ROUNDS):
        widest = 0.0
        for first, second in combinations(range(count), 2):
            plane = factors[first] + 1j * factors[second]
            squares = plane[:columns] ** 2
            angle = np.angle(squares @ squares - weight * squares.sum() ** 2 / columns) / 4
            plane *= np.exp(-1j * angle)
            factors[first], factors[second] = plane.real, plane.imag
            widest = max(widest, abs(angle))
        if widest < 1e-6:
            break
    return factors[:, columns:].T


def _promax(varimax: np.ndarray, say: np.ndarray) -> np.ndarray:
    """As in SPSS, the target is made of the normalised loadings, and fitted by the plain ones."""
    turn = np.linalg.lstsq(varimax, np.sign(say) * np.abs(say) ** PROMAX_POWER, rcond=None)[0]
    turn /= np.maximum(np.linalg.norm(turn, axis=0), np.finfo(float).tiny)
    if np.linalg.cond(turn) > MOST_PROMAX_CONDITION:
        raise ZhTextError(
            _("Promax makes some factors all but the same. Lower Components, or use Varimax.")
        )
    return turn * np.linalg.norm(for_scores(turn), axis=0)
