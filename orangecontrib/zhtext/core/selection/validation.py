"""The model by which columns are judged, and how many of them it needs.

The model is ridge regression, on an indicator for each class if the target is categorical.
"""

from collections.abc import Callable

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold

from ..runtime.progress import Progress, stage
from .problem import Problem
from .scores import SEED

FOLDS = 5
PENALTY = 1.0
LEAST_GAIN = 0.001
"""The share of the target's variance that counts as an improvement."""

Scorer = Callable[[Problem, Progress], np.ndarray]


def folds(problem: Problem) -> list[tuple[np.ndarray, np.ndarray]]:
    return list(KFold(min(FOLDS, len(problem.y)), shuffle=True, random_state=SEED).split(problem.y))


def fit_model(problem: Problem, outputs: np.ndarray) -> Ridge:
    return Ridge(PENALTY).fit(problem.inputs, outputs)


def best_first(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-scores, kind="stable")


def sizes_to_try(width: int) -> list[int]:
    """Every size up to 10, then in steps of half as much again."""
    sizes = [1]
    while sizes[-1] < width:
        sizes.append(min(width, sizes[-1] + 1 if sizes[-1] < 10 else sizes[-1] * 3 // 2))
    return sizes


def enough_columns(problem: Problem, score: Scorer, progress: Progress) -> int:
    """The number of best columns beyond which the model stops improving.

    Columns are scored anew in each fold; otherwise those that fit by chance would seem to help.
    """
    scaled, outputs = problem.standardised(), problem.outputs()
    sizes, splits = sizes_to_try(problem.width), folds(problem)
    errors = np.zeros(len(sizes))
    for fold, (train, test) in enumerate(splits):
        within = stage(progress, fold / len(splits), (fold + 1) / len(splits))
        order = best_first(score(problem.rows(train), stage(within, 0, 0.5)))
        for tried, size in enumerate(sizes):
            within(0.5 + 0.5 * tried / len(sizes))
            best = scaled.at(order[:size])
            predicted = fit_model(best.rows(train), outputs[train]).predict(best.inputs[test])
            errors[tried] += np.square(predicted.reshape(len(test), -1) - outputs[test]).sum()
    errors /= len(outputs)
    return sizes[np.argmax(errors <= errors.min() + LEAST_GAIN)]
