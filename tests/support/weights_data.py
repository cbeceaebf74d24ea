"""Tables for the tests of weights and filters."""

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table

from tests.support.tables import text_table

PETS = ["猫 猫 鱼", "狗 肉", "猫 狗"]


def tokens_table(documents, labels=None):
    return text_table(documents, labels, column="tokens")


def topic_tokens(rows):
    """Two topics, each with five words of its own among twenty common ones."""
    random = np.random.default_rng(0)
    labels = ["猫", "狗"] * (rows // 2)
    documents = [
        " ".join(
            [f"{label}{number}" for number in random.integers(5, size=3)]
            + [f"w{number}" for number in random.integers(20, size=5)]
        )
        for label in labels
    ]
    return tokens_table(documents, labels)


def random_labels():
    random = np.random.default_rng(0)
    documents = [" ".join(f"w{n}" for n in random.integers(600, size=60)) for _ in range(120)]
    return tokens_table(documents, ["a", "b"] * 60)


def number_table(matrix, y=None):
    """Columns x0, x1... A target of integers is categorical."""
    target = []
    if y is not None:
        labels = [str(label) for label in range(int(np.nanmax(y)) + 1)]
        is_class = y.dtype.kind in "ib"
        target = [DiscreteVariable("y", labels) if is_class else ContinuousVariable("y")]
    columns = [ContinuousVariable(f"x{number}") for number in range(matrix.shape[1])]
    return Table.from_numpy(Domain(columns, target), matrix.copy(), None if y is None else y + 0.0)


def names(table):
    return [column.name for column in table.domain.attributes]
