"""Principal component analysis."""

from dataclasses import replace

from ..arrays.matrices import Features
from ..runtime.progress import Progress
from .linear import LinearFit, Projection, principal_axes
from .options import ReductionOptions
from .rotation import explained, find_turn, for_scores


def fit(features: Features, options: ReductionOptions, progress: Progress) -> LinearFit:
    plain = principal_axes(features.matrix, True, options, progress)
    if not options.rotation or not plain.coordinates.size:
        return plain
    assert plain.solution is not None
    axes, lengths = plain.solution.axes, plain.solution.lengths
    loadings = axes * lengths
    turn = find_turn(loadings, options)
    # Only at unit variance do the components stay uncorrelated when they are turned.
    mixing = for_scores(turn) / lengths[:, None]
    return replace(
        plain,
        projection=Projection(axes @ mixing, plain.projection.offset @ mixing),
        coordinates=plain.coordinates @ mixing,
        weights=loadings @ turn,
        variance=explained(loadings, turn) / plain.solution.variances.sum(),
        solution=replace(plain.solution, turn=turn),
    )
