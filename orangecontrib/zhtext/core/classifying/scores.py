"""How well held-out documents were labelled, and how sure that is."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest

_BEYOND_CHANCE = 3
"""A z. It is high since the answers of cross-validation vary more than independent ones."""


@dataclass(frozen=True)
class Scores:
    confusion: np.ndarray
    """Given classes by predicted ones."""

    @classmethod
    def of(cls, given: np.ndarray, predicted: np.ndarray, count: int) -> "Scores":
        cells = np.bincount(given * count + predicted, minlength=count**2)
        return cls(cells.reshape(count, count))

    def of_majority(self) -> "Scores":
        """What always answering the largest class would get."""
        confusion = np.zeros_like(self.confusion)
        confusion[:, self.sizes.argmax()] = self.sizes
        return Scores(confusion)

    @property
    def sizes(self) -> np.ndarray:
        return self.confusion.sum(axis=1)

    @property
    def recall(self) -> np.ndarray:
        return self._right_among(self.sizes)

    @property
    def precision(self) -> np.ndarray:
        return self._right_among(self.confusion.sum(axis=0))

    @property
    def f1(self) -> np.ndarray:
        return self._right_among((self.sizes + self.confusion.sum(axis=0)) / 2)

    def _right_among(self, totals: np.ndarray) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return self.confusion.diagonal() / totals

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.confusion.sum())

    @property
    def balanced_accuracy(self) -> float:
        return float(self.recall[self.sizes > 0].mean())

    @property
    def macro_f1(self) -> float:
        return float(self.f1[self.sizes > 0].mean())

    @property
    def kappa(self) -> float:
        given, predicted = self._shares()
        return float((self.accuracy - given @ predicted) / (1 - given @ predicted))

    def _shares(self) -> tuple[np.ndarray, np.ndarray]:
        total = self.confusion.sum()
        return self.sizes / total, self.confusion.sum(axis=0) / total

    def beats_chance(self, documents: int) -> bool:
        """The test of Cohen's kappa, with only as much evidence as there are separate documents."""
        given, predicted = self._shares()
        chance = given @ predicted
        variance = chance + chance**2 - (given * predicted) @ (given + predicted)
        return self.accuracy - chance > _BEYOND_CHANCE * np.sqrt(max(variance, 1e-12) / documents)


def accuracy_interval(is_right: np.ndarray, groups: np.ndarray) -> tuple[float, float]:
    """Wilson's 95% interval. The rows of a group count for less, the more alike they fare."""
    accuracy, count = is_right.mean(), len(np.unique(groups))
    variance = (np.bincount(groups, is_right - accuracy) ** 2).sum() / len(is_right) ** 2
    worth = accuracy * (1 - accuracy) / variance if variance > 1e-15 else count
    rows = round(np.clip(worth, count, len(is_right)))
    low, high = binomtest(round(accuracy * rows), rows).proportion_ci(method="wilson")
    return float(low), float(high)
