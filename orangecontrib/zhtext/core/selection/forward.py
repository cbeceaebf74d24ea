"""Forward selection: add the column that most lowers a ridge model's cross-validated error."""

import numpy as np

from ..arrays.matrices import Matrix, as_array
from ..runtime.progress import Progress
from .problem import Problem
from .validation import LEAST_GAIN, PENALTY, folds


def forward_selection(problem: Problem, size: int | None, progress: Progress) -> list[int]:
    """The columns in order of choice: `size` of them, or until none improves the model."""
    problem = problem.standardised()
    outputs = problem.outputs()
    splits = [_Fold(problem.inputs, outputs, train, test) for train, test in folds(problem)]
    inputs_of = np.split(
        np.arange(len(problem.owners)), np.flatnonzero(np.diff(problem.owners)) + 1
    )
    sizes = np.bincount(problem.owners)
    # Columns with the same number of inputs are tried in one batch.
    batches = [np.flatnonzero(sizes == count) for count in np.unique(sizes)]
    batch_inputs = [np.array([inputs_of[column] for column in batch]) for batch in batches]

    chosen: list[int] = []
    most = min(size or problem.width, problem.width)
    while len(chosen) < most:
        progress(len(chosen) / most)
        gains = np.empty(problem.width)
        for batch, inputs in zip(batches, batch_inputs, strict=True):
            gains[batch] = np.mean([split.gains(inputs) for split in splits], axis=0)
        gains[chosen] = -np.inf
        if size is None and chosen and gains.max() < LEAST_GAIN:
            break
        chosen.append(int(gains.argmax()))
        for split in splits:
            split.add(inputs_of[chosen[-1]])
    return chosen


class _Fold:
    """Products of the inputs and outputs, from which the chosen inputs have been regressed out.

    They give the exact error of a refitted model for every candidate, without a pass over the rows.
    """

    def __init__(
        self, inputs: Matrix, outputs: np.ndarray, train: np.ndarray, test: np.ndarray
    ) -> None:
        centre = np.asarray(inputs[train].mean(axis=0)).ravel()
        outputs = outputs - outputs[train].mean(axis=0)
        self.train, self.train_cross = _products(inputs[train], centre, outputs[train])
        self.train[np.diag_indices_from(self.train)] += PENALTY
        self.test, self.test_cross = _products(inputs[test], centre, outputs[test])
        self.test_rows = len(test)

    def gains(self, candidates: np.ndarray) -> np.ndarray:
        """For each row of inputs, the fall in the mean squared error if they were added."""
        square = candidates[:, :, None], candidates[:, None, :]
        weights = np.linalg.solve(self.train[square], self.train_cross[candidates])
        falls = weights * (2 * self.test_cross[candidates] - self.test[square] @ weights)
        return falls.sum(axis=(1, 2)) / self.test_rows

    def add(self, inputs: np.ndarray) -> None:
        own = self.train[np.ix_(inputs, inputs)]
        on_inputs = np.linalg.solve(own, self.train[inputs])
        on_outputs = np.linalg.solve(own, self.train_cross[inputs])
        self.train_cross -= self.train[:, inputs] @ on_outputs
        self.train -= self.train[:, inputs] @ on_inputs
        # The added inputs are now zero; this keeps `gains` solvable for them.
        self.train[inputs, inputs] = 1
        self.test_cross -= self.test[:, inputs] @ on_outputs
        self.test_cross -= on_inputs.T @ self.test_cross[inputs]
        self.test -= self.test[:, inputs] @ on_inputs
        self.test -= on_inputs.T @ self.test[inputs]


def _products(
    inputs: Matrix, centre: np.ndarray, outputs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """XᵀX and XᵀY for X = `inputs` - `centre`, which would not be sparse."""
    sums = np.asarray(inputs.sum(axis=0)).ravel()
    squares = as_array(inputs.T @ inputs) - np.outer(sums, centre)
    squares -= np.outer(centre, sums - len(outputs) * centre)
    return squares, inputs.T @ outputs - np.outer(centre, outputs.sum(axis=0))
