"""Scores of how much each column says about the target. Higher is better."""

from functools import partial

import numpy as np
import scipy.sparse as sp
from scipy.special import entr

from ..arrays.matrices import as_array
from ..runtime.progress import Progress, no_progress
from .columns import statistics_of
from .problem import Problem

SEED = 0
TREES = 100
ROWS_PER_TREE = 5000
_TREES_AT_ONCE = 4
# In a sparse matrix, a column filled beyond this share is a measurement rather than a term.
_MEASUREMENT_SHARE = 0.9


def chi_square(problem: Problem, progress: Progress = no_progress) -> np.ndarray:
    """Values count as frequencies, so a column that goes below zero is shifted up to it."""
    sizes, sums = _class_sums(problem)
    observed = sums - sizes * np.minimum(statistics_of(problem.inputs).low, 0)
    expected = sizes / sizes.sum() * observed.sum(axis=0)
    return problem.total(((observed - expected) ** 2 / np.where(expected, expected, 1)).sum(axis=0))


def explained_share(problem: Problem) -> np.ndarray:
    """The squared correlation with the target; for classes, the squared correlation ratio.

    A nominal column has that of its best category.
    """
    statistics, rows = statistics_of(problem.inputs), len(problem.y)
    if problem.categorical:
        sizes, sums = _class_sums(problem)
        explained = (sizes * (sums / sizes - statistics.mean) ** 2).sum(axis=0) / rows
    else:
        y = problem.y - problem.y.mean()
        explained = ((y @ problem.inputs - y.sum() * statistics.mean) / rows) ** 2 / (y.var() or 1)
    shares = explained / np.where(statistics.variance, statistics.variance, np.inf)
    return np.maximum.reduceat(shares, np.flatnonzero(np.diff(problem.owners, prepend=-1)))


def f_test(problem: Problem, progress: Progress = no_progress) -> np.ndarray:
    groups = max(len(np.unique(problem.y)), 2) if problem.categorical else 2
    share = explained_share(problem)
    # A perfect column gets a huge score, not an infinite one, which no table could hold.
    ratio = share / np.maximum(1 - share, np.finfo(float).eps)
    return ratio * max(len(problem.y) - groups, 1) / (groups - 1)


def mutual_information(problem: Problem, progress: Progress = no_progress) -> np.ndarray:
    """In nats. Of a term, only its presence counts."""
    from sklearn.feature_selection import mutual_info_classif, mutual_info_regression

    sizes, classes = _class_sums(problem)[0], problem.classes()
    present = as_array(classes.T @ (problem.inputs != 0))
    scores = _information(present, sizes) + _information(sizes - present, sizes)
    # The inputs of a nominal column exclude one another, so their presences tell everything.
    nominal = np.bincount(problem.owners)[problem.owners] > 1
    scores[nominal] = _information(present[:, nominal], sizes)

    if sp.issparse(problem.inputs):
        measured = present.sum(axis=0) > _MEASUREMENT_SHARE * len(problem.y)
    else:
        measured = ((problem.inputs != 0) & (problem.inputs != 1)).any(axis=0)
    estimate = mutual_info_classif if problem.categorical else mutual_info_regression
    estimate = partial(estimate, y=problem.y, random_state=SEED)
    # The estimate by neighbours needs some; tiny tables keep the figure from presence.
    has_neighbours = sizes.max() > 1 if problem.categorical else len(problem.y) > 3
    if has_neighbours:
        positions = np.flatnonzero(measured & ~nominal)
        for start in range(0, len(positions), 50):
            progress(start / len(positions))
            block = positions[start : start + 50]
            scores[block] = estimate(as_array(problem.inputs[:, block]))
    return problem.total(scores).clip(0)


def forest_importance(problem: Problem, progress: Progress = no_progress) -> np.ndarray:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    inputs = problem.inputs
    forest = (RandomForestClassifier if problem.categorical else RandomForestRegressor)(
        max_samples=ROWS_PER_TREE if len(problem.y) > ROWS_PER_TREE else None,
        warm_start=True,
        random_state=SEED,
        n_jobs=-1,
    )
    if sp.issparse(inputs):
        forest.set_params(max_features="sqrt")
        inputs = sp.csc_matrix(inputs, dtype=np.float32)
    for trees in range(_TREES_AT_ONCE, TREES + 1, _TREES_AT_ONCE):
        forest.set_params(n_estimators=trees).fit(inputs, problem.y)
        progress(trees / TREES)
    return problem.total(forest.feature_importances_)


def _class_sums(problem: Problem) -> tuple[np.ndarray, np.ndarray]:
    """The size of each class, as a column, and its sum of each input."""
    classes = problem.classes().T
    return np.asarray(classes.sum(axis=1)), as_array(classes @ problem.inputs)


def _information(counts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """What one value adds to the mutual information, given its count in each class."""
    joint, prior = counts / sizes.sum(), sizes / sizes.sum()
    return entr(joint.sum(axis=0)) - entr(joint).sum(axis=0) - (joint * np.log(prior)).sum(axis=0)
