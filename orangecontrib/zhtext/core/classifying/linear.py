"""The three methods. Each ends as a weight for every column and class, and keeps no rows."""

import threading
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from ..arrays.matrices import Matrix
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from ..runtime.threads import one_blas_thread
from ..runtime.workers import WORKERS

SVM, LOGISTIC, BAYES = "svm", "logistic", "bayes"
METHODS = {SVM: _("Linear SVM"), LOGISTIC: _("Logistic regression"), BAYES: _("Multinomial Bayes")}

_BAYES_IN_SVM = 0.025
"""Bayes knows rare terms better than the SVM, so a little of its weights is added."""
_SHARPNESS = {SVM: 3.5, LOGISTIC: 1.4, BAYES: 1.0}
"""The usual `calibration` of each method, for a model that is fitted without folds."""
_MUCH_WORK = {SVM: 3e7, LOGISTIC: 5e6, BAYES: np.inf}
"""Stored values times classes that take about a second."""

# liblinear has one random generator for the whole process.
_shuffling = threading.Lock()


@dataclass(frozen=True)
class LinearScores:
    classes: np.ndarray
    """Those that it has seen."""
    centre: np.ndarray | None
    """Of dense rows. Sparse ones are scaled to length 1 instead."""
    weights: np.ndarray
    """Columns by `classes`."""
    bias: np.ndarray

    def scores(self, matrix: Matrix, count: int) -> np.ndarray:
        """Rows by all `count` classes. Their softmax gives the probabilities."""
        scores = np.full((matrix.shape[0], count), -np.inf)
        if len(scores):
            scores[:, self.classes] = _prepared(matrix, self.centre) @ self.weights + self.bias
        return scores

    def probabilities(self, matrix: Matrix, count: int) -> np.ndarray:
        return softmax(self.scores(matrix, count), axis=1)

    def times(self, factor: float) -> "LinearScores":
        return replace(self, weights=self.weights * factor, bias=self.bias * factor)


def _prepared(matrix: Matrix, centre: np.ndarray | None) -> Matrix:
    if centre is not None:
        return np.nan_to_num(matrix - centre)
    return normalize(sp.csr_matrix(matrix, dtype=float))


def fit_linear(
    matrix: Matrix, classes: np.ndarray, method: str, progress: Progress
) -> LinearScores:
    """A long fit goes to a worker, where it can be cancelled. A short one needn't wait for one."""
    if matrix.size * len(np.unique(classes)) > _MUCH_WORK[method]:
        return WORKERS.run(_fit, matrix, classes, method, progress=progress)
    return _fit(matrix, classes, method, progress)


def _fit(matrix: Matrix, classes: np.ndarray, method: str, progress: Progress) -> LinearScores:
    """A small class counts as much as a large one, or it would hardly ever be given."""
    progress(0)
    if not matrix.shape[1]:
        raise ZhTextError(_("No feature is left. Loosen the rules."))
    centre = None if sp.issparse(matrix) else np.nan_to_num(matrix).mean(axis=0)
    rows, present = _prepared(matrix, centre), np.unique(classes)
    is_counts = centre is None and rows.data.min(initial=0) >= 0
    if method == BAYES and not is_counts:
        raise ZhTextError(
            _(
                "Bayes needs counts or weights of terms. Components, embeddings and scaled "
                "numbers can be negative: choose Linear SVM or Logistic regression for them."
            )
        )
    if len(present) == 1:
        return LinearScores(present, centre, np.zeros((rows.shape[1], 1)), np.zeros(1))
    # The penalties below suit rows of length 1.
    length = 1.0 if centre is None else np.linalg.norm(rows) / np.sqrt(len(rows)) or 1.0
    with one_blas_thread():
        weights, bias = _FITS[method](rows if centre is None else rows / length, classes)
    if method == SVM and is_counts:
        weights = weights + _BAYES_IN_SVM * _bayes(rows, classes)[0]
    weights = (weights - weights.mean(axis=0)).T / length
    fitted = LinearScores(present, centre, np.ascontiguousarray(weights), bias)
    return fitted.times(_SHARPNESS[method])


def _bayes(rows: Matrix, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    bayes = MultinomialNB(alpha=0.05).fit(rows, classes, compute_sample_weight("balanced", classes))
    return bayes.feature_log_prob_, np.zeros(len(bayes.classes_))


def _svm(rows: Matrix, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    svm = LinearSVC(C=0.5, dual=True, tol=0.3, class_weight="balanced", random_state=0)
    with _shuffling:
        svm.fit(rows, classes)
    return _for_each_class(svm.coef_, svm.intercept_)


def _logistic(rows: Matrix, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    logistic = LogisticRegression(C=10, class_weight="balanced", solver="newton-cg", tol=1e-4)
    logistic.fit(rows, classes)
    return _for_each_class(logistic.coef_, logistic.intercept_)


def _for_each_class(weights: np.ndarray, bias: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For two classes, scikit-learn gives only the second's lead."""
    if len(weights) > 1:
        return weights, bias
    return np.vstack([-weights, weights]) / 2, np.append(-bias, bias) / 2


_FITS = {SVM: _svm, LOGISTIC: _logistic, BAYES: _bayes}


def calibration(scores: np.ndarray, classes: np.ndarray) -> float:
    """The factor with which held-out `scores` are as sure as they are right."""
    right = np.arange(len(classes)), classes
    seen = np.isfinite(scores[right])
    if not seen.any():
        return 1.0

    def loss(power: float) -> float:
        logs = log_softmax(scores * np.exp(power), axis=1)[right]
        # Without the second term, a few rows that are all right would make it certain.
        return -logs[seen].sum() + max(power, 0) ** 2

    return float(np.exp(minimize_scalar(loss, bounds=(-5, 3), options={"xatol": 0.02}).x))
