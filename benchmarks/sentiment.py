"""Sentiment against known verdicts and against SnowNLP, and its time.

    python -m benchmarks.sentiment REVIEWS.csv [--neutral OTHER.csv ...] [--rows 300000]

The reviews need the columns `text`, `label` and `positive`. SnowNLP is no requirement of ours:
`pip install snownlp` to have it in the tables. It is slow, so it reads a sample of each kind.
"""

import argparse
from importlib.util import find_spec

import numpy as np
import pandas as pd
from Orange.data import Domain, StringVariable, Table

from orangecontrib.zhtext.steps import Sentiment

from .corpora import spliced
from .measure import print_header, print_row, timed, warm_seconds


def table_of(texts):
    cells = np.array(texts, dtype=object)[:, None]
    domain = Domain([], metas=[StringVariable("text")])
    return Table.from_numpy(domain, np.empty((len(cells), 0)), metas=cells)


def balanced(sides, positive):
    """A side of 0 is wrong, whatever the verdict."""
    sides, positive = np.asarray(sides), np.asarray(positive, dtype=bool)
    return f"{((sides[positive] > 0).mean() + (sides[~positive] < 0).mean()) / 2:.3f}"


def snownlp_sides(texts):
    from snownlp import SnowNLP

    return [SnowNLP(text).sentiments - 0.5 if text else 0 for text in texts]


def accuracy_of(frame, **options):
    """By the sign of the score, and by the polarity."""
    result = Sentiment(**options).run(table_of(frame.text))
    polarity = result.table.get_column("polarity") - 1
    return balanced(result.scores, frame.positive), balanced(polarity, frame.positive)


def print_accuracy(reviews):
    print_header("Reviews", "By sign", "Neutral as wrong", "Lexicon alone: by sign", "as wrong")
    parts = {
        "All": reviews,
        "Even rows, on which it was developed": reviews[::2],
        "Odd rows": reviews[1::2],
        "1,000 odd rows": reviews[1::2][:1000],
        "100 odd rows": reviews[1::2][:100],
    }
    for name, part in parts.items():
        print_row(name, *accuracy_of(part), *accuracy_of(part, adapt=False))


def print_kinds(reviews, sampled):
    reviews = reviews.assign(score=Sentiment().run(table_of(reviews.text)).scores)
    sample = reviews[1::2].groupby(["label", "positive"]).head(sampled // 2)
    if has_rival := find_spec("snownlp"):
        snownlp_sides(["预热"])
        seconds, sides = timed(lambda: snownlp_sides(sample.text))
        sample = sample.assign(rival=sides)
    print_header("Kind", "Rows", "Among all", "By itself", "Sample", "Ours", "SnowNLP")
    for kind, rows in [*reviews.groupby("label"), ("All", reviews)]:
        few = sample[sample.label.isin(rows.label)]
        print_row(
            *(kind, len(rows), balanced(rows.score, rows.positive), accuracy_of(rows)[0]),
            *(len(few), balanced(few.score, few.positive)),
            balanced(few.rival, few.positive) if has_rival else "",
        )
    if has_rival:
        ours = warm_seconds(lambda: Sentiment().run(table_of(sample.text)))
        print(f"\nOn the sample SnowNLP takes {seconds / ours:.0f} times as long.")


def print_shares(corpora):
    print_header("Corpus", "Rows", "Negative", "Neutral", "Positive", "Seconds")
    for name, texts in corpora.items():
        data = table_of(texts)
        seconds, result = timed(lambda data=data: Sentiment().run(data))
        seconds += timed(result.word_table)[0]
        shares = (f"{share:.1%}" for share in result.summary_table().get_column("share"))
        print_row(name, len(data), *shares, f"{seconds:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews")
    parser.add_argument("--neutral", nargs="*", default=[], help="CSV files with no opinions")
    parser.add_argument("--sample", type=int, default=160, help="reviews of each kind for SnowNLP")
    parser.add_argument("--rows", type=int, help="also time so many spliced reviews")
    arguments = parser.parse_args()
    reviews = pd.read_csv(arguments.reviews).fillna("")
    print_accuracy(reviews)
    print_kinds(reviews, arguments.sample)
    corpora = {"Reviews": reviews.text, "Positive reviews": reviews.text[reviews.positive == 1]}
    corpora |= {path: pd.read_csv(path).text for path in arguments.neutral}
    if arguments.rows:
        corpora["Spliced reviews"] = spliced(reviews, arguments.rows).text
    print_shares(corpora)


if __name__ == "__main__":
    main()
