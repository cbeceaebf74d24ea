"""Maximum-likelihood factor analysis: covariance = loadings · loadingsᵀ + diag(noise).

For given noise variances, the best loadings are the leading eigenvectors of the covariance scaled
by the noise; for given loadings, the noise is the variance that they leave. The fit alternates.
"""

import numpy as np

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
from .linear import LinearFit, Projection
from .options import ReductionOptions

ORTHOMAX_WEIGHTS = {"varimax": 1.0, "quartimax": 0.0}
MOST_ITERATIONS = 1000
LIKELIHOOD_TOLERANCE = 1e-3
# A word and its characters can be perfectly correlated. The likelihood then has no maximum, and an
# unbounded fit spends a whole factor on that one word (a Heywood case).
MOST_TERM_COMMUNALITY = 0.5
MOST_COMMUNALITY = 1 - 1e-9


def fit(features: Features, options: ReductionOptions, progress: Progress) -> LinearFit:
    matrix, remarks = features.matrix, Remarks()
    means = column_means(matrix)
    variances = column_variances(matrix, means)
    # Infinite noise takes a constant column out of the model.
    varies = variances > 1e-14 * means**2
    limited = features.is_term & options.limit_communality
    least_noise = variances * (1 - np.where(limited, MOST_TERM_COMMUNALITY, MOST_COMMUNALITY))
    least_noise[~varies] = np.inf
    loadings, noise = _alternate(
        Centred(matrix, means), variances, least_noise, options, remarks, progress
    )
    if (limited & varies & (noise == least_noise)).any():
        remarks.notes.append(
            _("No term's communality may pass {:.0%}, so that no factor is a single word.").format(
                MOST_TERM_COMMUNALITY
            )
        )
    if options.rotation:
        loadings = rotate(loadings, ORTHOMAX_WEIGHTS[options.rotation])
        loadings = loadings[:, np.argsort(-(loadings**2).sum(axis=0))]
    loadings = loadings * signs_of(loadings)
    precise = loadings / noise[:, None]
    weights = precise @ np.linalg.inv(np.eye(loadings.shape[1]) + loadings.T @ precise)
    projection = Projection(weights, means @ weights)
    explained = loadings**2
    figures = {
        "communality": explained.sum(axis=1) / np.where(varies, variances, np.nan),
        "noise variance": np.where(varies, noise, 0),
    }
    shares = explained.sum(axis=0) / variances.sum()
    return LinearFit(projection, projection.place(matrix), loadings, shares, figures, remarks)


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
    scatter = data.scatter() if data.columns <= SMALL_SIDE else None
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
        remarks.notes.append(
            _("The fit was still improving slightly after {} rounds.").format(MOST_ITERATIONS)
        )
    return loadings[:, values > 1 + 1e-9], noise


def _scaled(operator: Operator, scale: np.ndarray) -> Operator:
    return lambda block: scale * operator(scale * block)


def rotate(loadings: np.ndarray, weight: float) -> np.ndarray:
    """The orthomax rotation, under which each column loads on few factors."""
    rotated, best = loadings, 0.0
    for _round in range(200):
        squares = rotated**2
        gradient = loadings.T @ (rotated * (squares - weight * squares.mean(axis=0)))
        left, singular, right = np.linalg.svd(gradient)
        rotated = loadings @ (left @ right)
        if singular.sum() <= best * (1 + 1e-9):
            break
        best = singular.sum()
    return rotated
