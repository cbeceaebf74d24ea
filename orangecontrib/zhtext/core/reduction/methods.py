"""What each method can do. A new method is one module and one row here."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays.matrices import Features, Matrix
from ..neighbours.graph import Graph
from ..runtime.i18n import _
from ..runtime.progress import Progress
from ..runtime.remarks import Remarks
from ..runtime.workers import WORKERS, Pool
from . import fa, ica, isomap, pca, svd, tsne, umap
from .linear import LinearFit
from .options import MOST_COMPONENTS, ReductionOptions


@dataclass(frozen=True, kw_only=True)
class Method:
    label: str
    prefix: str
    """Of its components' names."""

    good_for: str
    settings: tuple[str, ...] = ()
    """The options that it reads, besides the number of components and standardising."""

    libraries: tuple[str, ...] = ()
    """Those that a methods paragraph names."""

    most_components: int = MOST_COMPONENTS
    explains_variance: bool = False
    pool: Pool = WORKERS

    def wants_correlations(self, options: ReductionOptions) -> bool:
        """Whether an ordinary table is standardised unasked: for FA, and for any rotation."""
        return self is METHODS["fa"] or ("rotation" in self.settings and bool(options.rotation))


@dataclass(frozen=True, kw_only=True)
class LinearMethod(Method):
    fit: Callable[[Features, ReductionOptions, Progress], LinearFit]


@dataclass(frozen=True, kw_only=True)
class NeighbourMethod(Method):
    neighbours_needed: Callable[[ReductionOptions], int]
    lay_out: Callable[[Graph, Matrix, ReductionOptions, Progress], tuple[np.ndarray, Remarks]]


_SEARCH = ("metric", "by_topic", "approximate")

METHODS: dict[str, Method] = {
    "pca": LinearMethod(
        label="PCA",
        prefix="PC",
        good_for=_("The directions in which rows differ most. Quick, and its axes can be read."),
        settings=("rotation", "kaiser", "approximate"),
        explains_variance=True,
        fit=pca.fit,
    ),
    "svd": LinearMethod(
        label="SVD",
        prefix="SVD",
        good_for=_("Latent semantic analysis: compact features for a classifier or a search."),
        settings=("approximate",),
        explains_variance=True,
        fit=svd.fit,
    ),
    "fa": LinearMethod(
        label="FA",
        prefix="FA",
        good_for=_("The hidden factors behind correlated columns, apart from each one's noise."),
        settings=("rotation", "kaiser", "limit_communality", "precise"),
        explains_variance=True,
        fit=fa.fit,
    ),
    "ica": LinearMethod(
        label="ICA",
        prefix="IC",
        good_for=_("Separates mixed sources. On texts, a component tends to be one theme."),
        settings=("approximate", "seed"),
        libraries=("scikit-learn",),
        fit=ica.fit,
    ),
    "isomap": NeighbourMethod(
        label="Isomap",
        prefix="Isomap",
        good_for=_("Unrolls curved data, and keeps the distances along it."),
        settings=("n_neighbors", *_SEARCH),
        neighbours_needed=isomap.neighbours_needed,
        lay_out=isomap.lay_out,
    ),
    "tsne": NeighbourMethod(
        label="t-SNE",
        prefix="t-SNE",
        good_for=_("A map of topics, with small groups kept clear. The gaps mean little."),
        settings=("perplexity", *_SEARCH, "seed"),
        libraries=("openTSNE",),
        most_components=3,
        neighbours_needed=tsne.neighbours_needed,
        lay_out=tsne.lay_out,
    ),
    "umap": NeighbourMethod(
        label="UMAP",
        prefix="UMAP",
        good_for=_("A map of topics as islands, quick on many documents."),
        settings=("n_neighbors", "min_dist", *_SEARCH, "seed"),
        libraries=("umap-learn",),
        most_components=100,
        pool=umap.UMAP_WORKER,
        neighbours_needed=umap.neighbours_needed,
        lay_out=umap.lay_out,
    ),
}
