"""Truncated SVD, or latent semantic analysis.

Nothing is centred, so the first component points at the average document and may explain less
variance than the second.
"""

from ..arrays.matrices import Features
from ..runtime.progress import Progress
from .linear import LinearFit, principal_axes
from .options import ReductionOptions


def fit(features: Features, options: ReductionOptions, progress: Progress) -> LinearFit:
    return principal_axes(features.matrix, False, options, progress)
