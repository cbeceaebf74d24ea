"""t-SNE, by openTSNE."""

import numpy as np

from ..arrays.matrices import Matrix
from ..neighbours.graph import Graph
from ..runtime.i18n import _
from ..runtime.progress import Progress, stage
from ..runtime.remarks import Remarks
from ..runtime.threads import threads
from .initialization import first_layout
from .options import ReductionOptions

# Exaggeration and iterations. From a PCA start, longer runs only swell the map.
SMALL_PHASES = ((12, 100), (1, 300))
# Many rows crowd into one disc, unless some exaggeration is kept to part their islands.
LARGE_PHASES = ((12, 50), (1.5, 150))
# Below this many rows the tree is quicker than the grid, which has no 3-D form.
FEWEST_GRID_ROWS = 3000
SMALL_ROWS = 3000


def neighbours_needed(options: ReductionOptions) -> int:
    return int(3 * options.perplexity)


def perplexity_for(options: ReductionOptions, rows: int) -> float:
    return min(options.perplexity, max((rows - 1) / 3, 1))


def lay_out(
    graph: Graph, vectors: Matrix, options: ReductionOptions, progress: Progress
) -> tuple[np.ndarray, Remarks]:
    from openTSNE import TSNEEmbedding

    remarks, total = Remarks(), len(graph.indices)
    perplexity = perplexity_for(options, total)
    if perplexity < options.perplexity:
        note = _("The neighbourhood size is lowered to {:.3g}, as there are few rows.")
        remarks.notes.append(note.format(perplexity))
    on_grid = total >= FEWEST_GRID_ROWS and options.n_components <= 2
    embedding = TSNEEmbedding(
        first_layout(vectors, options) * 1e-4,
        _affinities(graph, perplexity, options),
        negative_gradient_method="fft" if on_grid else "bh",
        theta=0.8,
        ints_in_interval=2,
        min_num_intervals=20,
        n_jobs=threads() if total >= SMALL_ROWS else 1,
    )
    phases = SMALL_PHASES if total < SMALL_ROWS else LARGE_PHASES
    done, whole = 0, sum(steps for _exaggeration, steps in phases)
    for exaggeration, steps in phases:
        report = stage(progress, done / whole, (done + steps) / whole)
        done += steps
        embedding.optimize(
            steps,
            inplace=True,
            exaggeration=exaggeration,
            momentum=0.8,
            callbacks=lambda step, _error, _points, report=report, steps=steps: report(
                step / steps
            ),
            callbacks_every_iters=10,
        )
    return np.array(embedding), remarks


def _affinities(graph: Graph, perplexity: float, options: ReductionOptions) -> object:
    from openTSNE.affinity import PrecomputedAffinities, joint_probabilities_nn

    real = np.isfinite(graph.distances)
    # openTSNE squares its distances, and a cosine distance is a squared length already.
    lengths = np.sqrt(graph.distances) if options.metric == "cosine" else graph.distances
    # Its search for each row's bandwidth starts at 1, and underflows on other scales.
    lengths = lengths / (lengths[real].mean() or 1)
    lengths[~real] = 1e3 * lengths[real].max()
    # Asked by rank, not by neighbour, so that the padding can be left out afterwards.
    ranks = np.tile(np.arange(real.shape[1]), (len(real), 1))
    by_rank = joint_probabilities_nn(
        ranks, lengths, [perplexity], False, n_reference_samples=real.shape[1]
    )
    weights = graph.as_matrix(by_rank.toarray())
    return PrecomputedAffinities(weights + weights.T)
