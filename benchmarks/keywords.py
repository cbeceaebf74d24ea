"""How many keywords true groups get, how many groups drawn at random get, and how fast.

python -m benchmarks.keywords CORPUS.csv    with the columns text and label
"""

import argparse
import warnings
from functools import partial

import numpy as np
import pandas as pd
from Orange.data import DiscreteVariable, Domain, StringVariable, Table

from orangecontrib.zhtext import steps

from .corpora import long_articles
from .measure import print_header, print_row, warm_seconds

DRAWS = 10


def tokens(frame):
    codes, labels = pd.factorize(frame.label.astype(str))
    domain = Domain([], DiscreteVariable("label", list(labels)), [StringVariable("text")])
    rows = np.empty((len(frame), 0)), codes.astype(float), frame[["text"]].to_numpy(object)
    return steps.Tokenize()(Table.from_numpy(domain, *rows))


def words_per_group(data):
    return len(steps.keywords(data)) / len(data.domain.class_var.values)


def shuffled(data, seed):
    data = data.copy()
    with data.unlocked(data.Y):
        np.random.default_rng(seed).shuffle(data.Y)
    return data


def main():
    warnings.filterwarnings("ignore", module=__name__)  # that random groups have no words
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    frame = pd.read_csv(parser.parse_args().corpus, encoding="utf-8").dropna(subset="text")
    two = frame[frame.label.isin(frame.label.value_counts().index[:2])]
    corpora = {
        "All rows": frame,
        "300 rows": frame[:300],
        "12 long documents, 2 groups": long_articles(two).groupby("label").head(6),
    }
    print_header("Corpus", "Words a group, of 10", "With random groups", "Seconds")
    for name, corpus in corpora.items():
        data = tokens(corpus)
        found = words_per_group(data)
        by_chance = np.mean([words_per_group(shuffled(data, seed)) for seed in range(DRAWS)])
        seconds = warm_seconds(partial(steps.keywords, data))
        print_row(name, f"{found:.1f}", f"{by_chance:.2f}", f"{seconds:.2f}")


if __name__ == "__main__":
    main()
