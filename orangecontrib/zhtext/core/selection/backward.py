"""Backward elimination (RFE): refit, drop the column with the smallest coefficient, repeat."""

import numpy as np

from ..runtime.progress import Progress
from .problem import Problem
from .validation import fit_model

ONE_AT_A_TIME = 50
"""With more columns left than this, a tenth of them go in each round."""


def rounds(width: int) -> list[int]:
    """How many columns go in each round."""
    batches = []
    while width > 1:
        batches.append(1 if width <= ONE_AT_A_TIME else min(width // 10, width - ONE_AT_A_TIME))
        width -= batches[-1]
    return batches


def survival(problem: Problem, progress: Progress) -> np.ndarray:
    """For each column, how many were eliminated before it."""
    problem = problem.standardised()
    outputs = problem.outputs()
    left, eliminated = np.arange(problem.width), []
    batches = rounds(problem.width)
    for done, batch in enumerate(batches):
        progress(done / len(batches))
        current = problem.at(left)
        weights = np.atleast_2d(fit_model(current, outputs).coef_)
        weakest = np.argsort(current.total(np.square(weights).sum(axis=0)), kind="stable")[:batch]
        eliminated.append(left[weakest])
        left = np.delete(left, weakest)
    return np.argsort(np.concatenate([*eliminated, left])).astype(float)
