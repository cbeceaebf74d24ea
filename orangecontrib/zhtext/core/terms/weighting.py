"""The forms of TF, IDF and norm, each beside the formula that the user is shown."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from ..runtime.i18n import _


class Form(NamedTuple):
    label: str
    formula: str
    compute: Callable[..., np.ndarray]


# Given the non-zero counts of a CSR matrix and a function that gives their documents' lengths.
TF_FORMS = {
    "count": Form(_("Count"), "n", lambda counts, lengths: counts),
    "share": Form(_("Share of the document"), "n ÷ L", lambda counts, lengths: counts / lengths()),
    "sublinear": Form(_("Sublinear"), "1 + ln(n)", lambda counts, lengths: 1 + np.log(counts)),
    "binary": Form(_("Binary"), "1", lambda counts, lengths: np.ones_like(counts)),
}

IDF_FORMS = {
    "none": Form(_("None"), "1", lambda total, df: np.ones(len(df))),
    # A term of a fixed vocabulary may be in no document; it then weighs nothing.
    "plain": Form(
        _("Plain"), "ln(N ÷ df)", lambda total, df: np.log(total / np.where(df, df, total))
    ),
    "smooth": Form(
        _("Smooth"),
        "ln((N + 1) ÷ (df + 1)) + 1",
        lambda total, df: np.log((total + 1) / (df + 1)) + 1,
    ),
    "spark": Form(
        "Spark", "ln((N + 1) ÷ (df + 1))", lambda total, df: np.log((total + 1) / (df + 1))
    ),
}

NORMS = {
    "none": "TF × IDF",
    "l1": "TF × IDF ÷ Σ(TF × IDF)",
    "l2": "TF × IDF ÷ √Σ(TF × IDF)²",
}


def term_frequencies(counts: sp.csr_matrix, lengths: np.ndarray, form: str) -> np.ndarray:
    """The TF of each stored count."""
    return TF_FORMS[form].compute(
        counts.data.astype(float), lambda: np.repeat(lengths, np.diff(counts.indptr))
    )


def weigh(
    counts: sp.csr_matrix, lengths: np.ndarray, tf: str, idf: np.ndarray, norm: str
) -> sp.csr_matrix:
    values = term_frequencies(counts, lengths, tf)
    values *= idf.take(counts.indices)
    weights = sp.csr_matrix((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    if not idf.all():
        weights.eliminate_zeros()
    return weights if norm == "none" or not weights.nnz else normalize(weights, norm, copy=False)
