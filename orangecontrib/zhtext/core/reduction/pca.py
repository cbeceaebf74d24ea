"""Principal component analysis."""

from ..arrays.matrices import Features
from ..runtime.progress import Progress
from .linear import LinearFit, principal_axes
from .options import ReductionOptions


def fit(features: Features, options: ReductionOptions, progress: Progress) -> LinearFit:
    return principal_axes(features.matrix, True, options, progress)
