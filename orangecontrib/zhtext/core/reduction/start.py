"""Where t-SNE and UMAP start from. Starting from PCA keeps the large-scale arrangement."""

from dataclasses import replace

import numpy as np

from ..progress import no_progress
from ..threads import one_blas_thread
from .model import Matrix, Options
from .spectrum import principal_axes

JITTER = 0.01


@one_blas_thread()
def first_layout(vectors: Matrix, options: Options) -> np.ndarray:
    """The first component has unit spread; the jitter fills those that PCA cannot give."""
    options = replace(options, approximate=True)
    scores = principal_axes(vectors.astype(float), True, options, no_progress).coordinates
    shape = (len(scores), options.n_components)
    layout = np.random.default_rng(options.seed).normal(scale=JITTER, size=shape)
    if scores.size:
        layout[:, : scores.shape[1]] += scores / scores[:, 0].std()
    return layout
