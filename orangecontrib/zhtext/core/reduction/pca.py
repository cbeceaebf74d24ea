"""Principal component analysis."""

from ..progress import Progress
from .model import Features, LinearFit, Options
from .spectrum import principal_axes


def fit(features: Features, options: Options, progress: Progress) -> LinearFit:
    return principal_axes(features.matrix, True, options, progress)
