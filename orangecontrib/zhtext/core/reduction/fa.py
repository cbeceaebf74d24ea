"""Maximum-likelihood factor analysis: covariance = loadings · loadingsᵀ + diag(noise).

For given noise variances, the best loadings are the leading eigenvectors of the covariance scaled
by the noise; for given loadings, the noise is the variance that they leave. The fit alternates.
"""

import numpy as np
from scipy.optimize import minimize

from ..arrays.matrices import Features, column_means, column_variances
from ..arrays.spectrum import (
    SMALL_SIDE,
    Centred,
    Operator,
    iterate_subspace,
    leading_eigenpairs,
    signs_of,
)
from ..runtime.i18n import _
from ..runtime.progress import Progress
from ..runtime.remarks import Remarks
from ..runtime.threads import one_blas_thread
from .adequacy import correlations
from .linear import LinearFit, Projection
from .options import ReductionOptions
from .rotation import explained, find_turn, for_scores
from .solution import Solution, covariance_if_narrow, without_rounding

MOST_ITERATIONS = 1000
LIKELIHOOD_TOLERANCE = 1e-3
# A word and its characters can be perfectly correlated. The likelihood then has no maximum, and an
# unbounded fit spends a whole factor on that one word (a Heywood case).
MOST_TERM_COMMUNALITY = 0.5
MOST_COMMUNALITY = 1 - 1e-9
LEAST_REFINED_NOISE = 1e-5


def fit(features: Features, options: ReductionOptions, progress: Progress) -> LinearFit:
    matrix, remarks = features.matrix, Remarks()
    means = column_means(matrix)
    variances = without_rounding(column_variances(matrix, means), means)
    # Infinite noise takes a constant column out of the model.
    varies = variances > 0
    limited = features.is_term & options.limit_communality
    least_noise = variances * (1 - np.where(limited, MOST_TERM_COMMUNALITY, MOST_COMMUNALITY))
    least_noise[~varies] = np.inf
    data = Centred(matrix, means)
    covariance = covariance_if_narrow(data)
    loadings, noise = _alternate(data, variances, least_noise, options, remarks, progress)
    if options.precise and covariance is not None and loadings.size and not features.is_text:
        remarks = Remarks()
        loadings, noise = _refine(covariance, noise, loadings.shape[1], remarks, progress)
    if (limited & varies & (noise == least_noise)).any():
        remarks.notes.append(
            _("No term's communality may pass {:.0%}, so that no factor is a single word.").format(
                MOST_TERM_COMMUNALITY
            )
        )
    loadings = loadings * signs_of(loadings)
    precise = loadings / noise[:, None]
    weights = precise @ np.linalg.inv(np.eye(loadings.shape[1]) + loadings.T @ precise)
    turn = find_turn(loadings, options) if options.rotation and loadings.size else None
    lengths = np.ones(loadings.shape[1])
    solution = Solution(data.rows, variances, covariance, loadings, lengths, turn)
    found = (loadings**2).sum(axis=0)
    if turn is not None:
        found = explained(loadings, turn)
        loadings, weights = loadings @ turn, weights @ for_scores(turn)
    projection = Projection(weights, means @ weights)
    figures = {
        "communality": solution.communalities(),
        "noise variance": np.where(varies, noise, 0),
    }
    scores, shares = projection.place(matrix), found / variances.sum()
    return LinearFit(projection, scores, loadings, shares, figures, remarks, solution)


@one_blas_thread()
def _alternate(
    data: Centred,
    variances: np.ndarray,
    least_noise: np.ndarray,
    options: ReductionOptions,
    remarks: Remarks,
    progress: Progress,
) -> tuple[np.ndarray, np.ndarray]:
    count = min(options.n_components, data.rows - 1, data.columns)
    scatter = data.scatter if data.columns <= SMALL_SIDE else None
    width = min(count + 4, data.columns)
    block = np.random.default_rng(options.seed).standard_normal((data.columns, width))
    varies = np.isfinite(least_noise)
    noise = np.maximum(variances, least_noise)
    previous = -np.inf
    for iteration in range(MOST_ITERATIONS):
        progress(iteration / (iteration + 15))
        scale = 1 / np.sqrt(noise * data.rows)[:, None]
        if scatter is not None:
            values, vectors = leading_eigenpairs(scale * scatter * scale.T, count)
        else:
            # The last round's vectors are nearly right, so one more step is enough.
            operator = _scaled(data.scatter_times, scale)
            values, vectors = iterate_subspace(operator, block * scale, 2 if iteration else 10)
        block = vectors * np.sqrt(np.where(varies, noise, 0))[:, None]
        values = np.maximum(values[:count], 1)
        loadings = block[:, :count] * np.sqrt(values - 1)
        misfit = (np.log(noise) + variances / noise)[varies].sum()
        likelihood = -data.rows / 2 * (misfit + (np.log(values) + 1 - values).sum())
        if likelihood - previous < max(LIKELIHOOD_TOLERANCE, 1e-9 * abs(likelihood)):
            break
        previous = likelihood
        noise = np.maximum(variances - (loadings**2).sum(axis=1), least_noise)
    else:
        remarks.notes.append(_unfinished())
    return loadings[:, values > 1 + 1e-9], noise


@one_blas_thread()
def _refine(
    covariance: np.ndarray, noise: np.ndarray, count: int, remarks: Remarks, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """Alternating crawls near the maximum, and can stop with loadings wrong in the first decimal.

    L-BFGS goes the rest of the way, over the logarithms of the columns' shares of noise.
    """
    varies = np.isfinite(noise)
    variances = np.diag(covariance)[varies]
    correlation = correlations(covariance[np.ix_(varies, varies)])

    def factors(logs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        scale = np.exp(-logs / 2)
        values, vectors = leading_eigenpairs(correlation * np.outer(scale, scale), count)
        values = np.maximum(values, 1)
        return values, vectors * np.sqrt(values - 1)

    def misfit(logs: np.ndarray) -> tuple[float, np.ndarray]:
        progress(0.99)
        values, scaled = factors(logs)
        value = (logs + np.exp(-logs)).sum() + (np.log(values) + 1 - values).sum()
        return value, 1 - np.exp(-logs) + (scaled**2).sum(axis=1)

    start = np.log(noise[varies] / variances)
    bounds = [(min(each, np.log(LEAST_REFINED_NOISE)), 0) for each in start]
    limits = {"ftol": 1e-13, "gtol": 1e-7, "maxiter": MOST_ITERATIONS}
    best = minimize(misfit, start, method="L-BFGS-B", jac=True, bounds=bounds, options=limits)
    if best.nit >= MOST_ITERATIONS:
        remarks.notes.append(_unfinished())
    values, scaled = factors(best.x)
    noise, loadings = noise.copy(), np.zeros((len(noise), count))
    noise[varies] = np.exp(best.x) * variances
    loadings[varies] = scaled * np.sqrt(noise[varies])[:, None]
    return loadings[:, values > 1 + 1e-9], noise


def _unfinished() -> str:
    return _("The fit was still improving slightly after {} rounds.").format(MOST_ITERATIONS)


def _scaled(operator: Operator, scale: np.ndarray) -> Operator:
    return lambda block: scale * operator(scale * block)
