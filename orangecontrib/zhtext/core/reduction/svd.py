"""Truncated SVD, or latent semantic analysis. Nothing is centred."""

from ..arrays.matrices import Features
from ..runtime.i18n import _
from ..runtime.progress import Progress
from .linear import LinearFit, principal_axes
from .options import ReductionOptions


def fit(features: Features, options: ReductionOptions, progress: Progress) -> LinearFit:
    fitted = principal_axes(features.matrix, False, options, progress)
    shares = fitted.variance
    if shares is not None and len(shares) > 1 and shares[0] < shares[1]:
        fitted.remarks.notes.append(
            _(
                "The first component explains less than the second ({first:.2%} and {second:.2%}). "
                "SVD does not subtract the mean, so its first component points at the average "
                "row. PCA's components come in order."
            ).format(first=shares[0], second=shares[1])
        )
    return fitted
