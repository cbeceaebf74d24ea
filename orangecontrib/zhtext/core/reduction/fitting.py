"""Running any method of the table, in the worker process that suits it."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import scipy.sparse as sp

from ..arrays.matrices import Features, column_means, column_variances
from ..neighbours.memo import NeighbourMemo
from ..neighbours.neighbourhood import USUAL_NEIGHBOURS, SearchOptions
from ..runtime.checks import check_choice, check_count
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.memory import require_memory
from ..runtime.options import check_options
from ..runtime.progress import Progress, stage
from ..runtime.remarks import Remarks
from .linear import LinearFit
from .methods import METHODS, LinearMethod, Method, NeighbourMethod
from .options import ReductionOptions
from .out_of_sample import NeighbourMap, complete_map
from .tsne import perplexity_for


@dataclass
class MapFit:
    projection: NeighbourMap
    coordinates: np.ndarray
    remarks: Remarks
    resolved: dict[str, object]
    """What the options that depend on the data came to."""


def default_metric(features: Features) -> str:
    by_angle = features.is_text or features.is_embedding or sp.issparse(features.matrix)
    return "cosine" if by_angle else "euclidean"


def checked_method(key: str, options: ReductionOptions) -> Method:
    check_choice("method", key, METHODS)
    method = METHODS[key]
    check_count("n_components", options.n_components, 1)
    if options.n_components > method.most_components:
        raise ZhTextError(
            _("{} gives at most {} components. Lower Components, or choose another Method.").format(
                method.label, method.most_components
            )
        )
    check_options(options)
    return method


def fit(
    method: Method,
    features: Features,
    options: ReductionOptions,
    memo: NeighbourMemo,
    progress: Progress,
) -> LinearFit | MapFit:
    rows, columns = features.matrix.shape
    means = column_means(features.matrix)
    if column_variances(features.matrix, means).sum() <= 1e-14 * min(means @ means, 1):
        raise ZhTextError(_("All rows are alike, so there is nothing to map. Add different rows."))
    count = min(options.n_components, rows, columns)
    require_memory(5 * 8 * (rows + columns) * count, _("Lower Components."))
    fitted: LinearFit | MapFit
    if isinstance(method, LinearMethod):
        fitted = method.pool.run(method.fit, features, options, progress=progress)
    else:
        assert isinstance(method, NeighbourMethod)
        fitted = _fit_map(method, features, options, memo, progress)
    found = fitted.coordinates.shape[1]
    if not found:
        raise ZhTextError(
            _("{} finds nothing that the columns have in common. Set Method to PCA.").format(
                method.label
            )
        )
    if found < options.n_components and not options.up_to_rank:
        fitted.remarks.notes.append(
            _("The data holds only {} of the {} components asked for.").format(
                found, options.n_components
            )
        )
    return fitted


def _fit_map(
    method: NeighbourMethod,
    features: Features,
    options: ReductionOptions,
    memo: NeighbourMemo,
    progress: Progress,
) -> MapFit:
    metric = options.metric or default_metric(features)
    options = replace(options, metric=metric)
    needed = method.neighbours_needed(options)
    search = SearchOptions(
        metric, max(needed, USUAL_NEIGHBOURS), options.by_topic, options.approximate, options.seed
    )
    found = memo.find(features, search, stage(progress, 0, 0.35, _("Finding neighbours")))
    lay_out = partial(
        method.pool.run,
        method.lay_out,
        found.graph.nearest(needed),
        found.vectors,
        options,
        progress=stage(progress, 0.35, 1, _("Laying out the map")),
    )
    layout, notes = memo.layout(found, (method, options), lay_out)
    remarks = found.remarks + notes
    if found.small_components:
        remarks.notes.append(
            _("Small groups that share no term with the rest, set on the map's rim: {}.").format(
                len(found.small_components)
            )
        )
    placed = complete_map(found, layout)
    resolved: dict[str, object] = {
        "metric": metric,
        "by_topic": found.space.weights is not None,
        "perplexity": perplexity_for(options, len(found.graph.indices)),
    }
    return MapFit(placed, placed.places[found.copy_of], remarks, resolved)
