"""Independent component analysis: PCA whitens the matrix, and FastICA turns the result."""

import warnings

import numpy as np
from sklearn.decomposition import FastICA
from sklearn.exceptions import ConvergenceWarning

from ..arrays.matrices import Features
from ..arrays.spectrum import signs_of
from ..runtime.i18n import _
from ..runtime.progress import Progress, stage
from .linear import LinearFit, Projection, principal_axes
from .options import ReductionOptions

MOST_ITERATIONS = 400


def fit(features: Features, options: ReductionOptions, progress: Progress) -> LinearFit:
    pca = principal_axes(features.matrix, True, options, stage(progress, 0, 0.5))
    spreads = pca.coordinates.std(axis=0)
    progress(0.5)
    ica = FastICA(whiten=False, max_iter=MOST_ITERATIONS, random_state=options.seed)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        turn = ica.fit(pca.coordinates / spreads).components_.T
    if ica.n_iter_ >= MOST_ITERATIONS:
        pca.remarks.warnings.append(
            _(
                "ICA did not converge, so its components are not reliable. "
                "Ask for fewer components, or use PCA."
            )
        )
    mixing = pca.weights * spreads @ turn
    order = np.argsort(-np.linalg.norm(mixing, axis=0))
    signs = signs_of(mixing)
    unmixing = (turn * signs / spreads[:, None])[:, order]
    projection = Projection(pca.projection.weights @ unmixing, pca.projection.offset @ unmixing)
    weights = (mixing * signs)[:, order]
    return LinearFit(projection, pca.coordinates @ unmixing, weights, remarks=pca.remarks)
