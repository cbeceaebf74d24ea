"""Small tables for tests."""

import numpy as np
import scipy.sparse as sp
from Orange.data import DiscreteVariable, Domain, StringVariable, Table


def text_table(texts, labels=None, column="text"):
    target, y = [], None
    if labels is not None:
        values = sorted(set(labels))
        target = [DiscreteVariable("label", values=values)]
        y = np.array([values.index(label) for label in labels], dtype=float)
    metas = np.array(texts, dtype=object).reshape(-1, 1)
    domain = Domain([], target, [StringVariable(column)])
    return Table.from_numpy(domain, np.empty((len(texts), 0)), y, metas)


def dense(matrix):
    return matrix.toarray() if sp.issparse(matrix) else np.asarray(matrix)
