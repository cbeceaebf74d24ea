"""How often Trends finds something in groups drawn at random, and how fast it is.

python -m benchmarks.trends CORPUS.csv    with the columns text and label
"""

import argparse
import warnings
from functools import partial

import numpy as np
import pandas as pd
from Orange.data import ContinuousVariable, DiscreteVariable, TimeVariable
from scipy import stats

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.steps.trend_study import Trends
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.building import rebuild
from orangecontrib.zhtext.tables.documents import Documents

from .corpora import long_articles
from .keywords import tokens
from .measure import print_header, print_row, timed

YEAR = 365 * 86_400
WORDS = 5


def with_column(data, column, values):
    return rebuild(data, add_metas=[(column, values)])


def textbook_p(table):
    """Pearson's test of the counts as they are, with Bonferroni's correction for several words."""
    counts = table.get_column("count").reshape(len(set(table.get_column("group"))), -1)
    if "characters" not in table.domain:
        return stats.chi2_contingency(counts, correction=False).pvalue
    used, expected = counts.any(axis=0), table.get_column("expected").reshape(counts.shape)
    return stats.chisquare(counts[:, used], expected[:, used]).pvalue.min() * used.sum()


def false_alarms(data, of, groups, draws):
    """The shares of draws with a significant test, a marked cell, and a significant textbook test.

    The parts of a document are drawn into one group together.
    """
    owners = np.arange(len(data))
    if "document" in data.domain:
        owners = pd.factorize(data.get_column("document"))[0]
    column, found = DiscreteVariable("random", list("abcdefghij"[:groups])), []
    documents = Documents(with_column(data, column, 0.0))
    for seed in range(draws):
        drawn = np.random.default_rng(seed).permutation(owners.max() + 1) % groups
        documents.data.metas[:, -1] = drawn[owners].astype(float)
        result = Trends(of, "random").run(documents)
        trend = result.trend
        textbook = np.nan if trend.kind == "score" else float(textbook_p(result.table) <= 0.05)
        found.append([trend.test.p.min() <= 0.05, trend.signs.any(), textbook])
    return ["" if np.isnan(share) else f"{share:.1%}" for share in np.mean(found, axis=0)]


def script(frame, words):
    """What an expert would write: counts by month, and one test for each table."""
    months = pd.to_datetime(frame.date, unit="s").dt.to_period("M")
    columns = [frame.text.str.contains(word, regex=False) for word in words] or [frame.label]
    return [stats.chi2_contingency(pd.crosstab(months, column)) for column in columns]


def least_seconds(work):
    return min(timed(work)[0] for _run in range(2))


def dated(frame, data):
    frame = frame.assign(date=np.random.default_rng(0).uniform(50 * YEAR, 52 * YEAR, len(frame)))
    data = with_column(data, TimeVariable("date", have_date=1), frame.date.to_numpy())
    return frame, with_column(data, ContinuousVariable("length"), frame.text.str.len().to_numpy())


def main():
    warnings.filterwarnings("ignore", module=__name__)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--draws", type=int, default=100)
    parser.add_argument("--times", type=int, default=1, help="repeat the rows for the timings")
    arguments = parser.parse_args()
    frame = pd.read_csv(arguments.corpus, encoding="utf-8").dropna(subset="text")
    frame, data = dated(frame, tokens(frame))
    listed = steps.keywords(data, per="corpus", top=30, content_only=True, phrases=False)
    words = [word for word in listed.get_column("word") if len(word) > 1][-WORDS:]

    articles = tokens(long_articles(frame)[:120])
    untokenized = [c for c in articles.domain.metas if marks.TOKENS in c.attributes]
    parts = steps.SplitTexts("paragraph")(rebuild(articles[:40], drop_metas=untokenized))
    shapes = {
        "Labels, all rows, 5 groups": (data, "label", 5),
        "Labels, 100 rows, 5 groups": (data[:100], "label", 5),
        "Mean length, 300 rows, 5 groups": (data[:300], "length", 5),
        "Words, 12 long documents, 2 groups": (articles[:12], words, 2),
        "Words, up to 120 long documents, 10 groups": (articles, words, 10),
        "Labels, paragraphs of 40 documents, 4 groups": (parts, "label", 4),
    }
    print_header("Random groups", "Significant", "A cell marked", "Textbook χ² significant")
    for name, shape in shapes.items():
        print_row(name, *false_alarms(*shape, arguments.draws))

    rows = np.tile(np.arange(len(frame)), arguments.times)
    frame, data = frame.iloc[rows].reset_index(), data[rows]
    print_header(f"{len(rows):,} rows by month", "Seconds", "pandas and SciPy", "Theirs over ours")
    for name, of in {"Labels": "label", f"{WORDS} words": words, "Mean length": "length"}.items():
        ours = least_seconds(partial(steps.trends, data, of, "date", unit="month"))
        if of == "length":
            print_row(name, f"{ours:.2f}", "", "")
        else:
            theirs = least_seconds(partial(script, frame, [] if of == "label" else of))
            print_row(name, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.2f}")


if __name__ == "__main__":
    main()
