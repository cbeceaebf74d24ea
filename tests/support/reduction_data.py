"""Made-up data with a known structure."""

import numpy as np
import scipy.sparse as sp
from Orange.data import ContinuousVariable, Domain, Table
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from orangecontrib.zhtext.tables import marks


def numeric_table(matrix, names=None):
    names = names or [f"x{i}" for i in range(matrix.shape[1])]
    sparse = sp.issparse(matrix)
    columns = [ContinuousVariable(name, sparse=sparse) for name in names]
    return Table.from_numpy(Domain(columns), matrix.copy())


def term_table(documents):
    """Weights of space-separated words, with every word kept."""
    table = numeric_table(TfidfVectorizer(analyzer=str.split).fit_transform(documents))
    for column in table.domain.attributes:
        column.attributes[marks.TERM] = marks.WORD
    return table


def topic_documents(count, topics=3, shared=2, seed=0):
    """Documents and their topics. Each has six words of its topic, and `shared` common ones."""
    random = np.random.default_rng(seed)
    labels = np.arange(count) % topics
    documents = [
        " ".join(
            [f"topic{label}word{word}" for word in random.choice(30, 6, replace=False)]
            + [f"common{word}" for word in random.choice(20, shared, replace=False)]
        )
        for label in labels
    ]
    return documents, labels


def neighbour_agreement(points, labels):
    return cross_val_score(KNeighborsClassifier(5), points, labels, cv=3).mean()


def assert_same_components(actual, expected, at_least=0.9999):
    """Up to sign, scale and order."""
    count = expected.shape[1]
    assert actual.shape == expected.shape
    correlations = np.abs(np.corrcoef(actual.T, expected.T)[:count, count:])
    assert sorted(correlations.argmax(axis=1)) == list(range(count))
    assert correlations.max(axis=1).min() >= at_least
