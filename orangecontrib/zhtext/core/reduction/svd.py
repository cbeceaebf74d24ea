"""Truncated SVD, or latent semantic analysis.

Nothing is centred, so the first component points at the average document and may explain less
variance than the second.
"""

from ..progress import Progress
from .model import Features, LinearFit, Options
from .spectrum import principal_axes


def fit(features: Features, options: Options, progress: Progress) -> LinearFit:
    return principal_axes(features.matrix, False, options, progress)
