"""Where t-SNE and UMAP start from. Starting from PCA keeps the large-scale arrangement."""

from dataclasses import replace

import numpy as np

from ..arrays.matrices import Matrix
from ..runtime.progress import no_progress
from ..runtime.threads import one_blas_thread
from .linear import principal_axes
from .options import ReductionOptions

JITTER = 0.01


@one_blas_thread()
def first_layout(vectors: Matrix, options: ReductionOptions) -> np.ndarray:
    """The first component has unit spread; the jitter fills those that PCA cannot give."""
    options = replace(options, approximate=True)
    scores = principal_axes(vectors.astype(float), True, options, no_progress).coordinates
    shape = (len(scores), options.n_components)
    layout = np.random.default_rng(options.seed).normal(scale=JITTER, size=shape)
    if scores.size:
        layout[:, : scores.shape[1]] += scores / scores[:, 0].std()
    return layout
