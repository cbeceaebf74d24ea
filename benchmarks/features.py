"""Seconds for each step and option, on a corpus and on other kinds of input made from it.

python -m benchmarks.features CORPUS.csv [--only Tokenize]
"""

import argparse
import pickle
import tempfile
import warnings
from functools import partial
from pathlib import Path

import jieba
import numpy as np
from Orange.classification import LogisticRegressionLearner
from Orange.data import Table
from sklearn.datasets import make_classification
from sklearn.decomposition import TruncatedSVD

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.selection.supervised import METHODS as SELECTORS
from orangecontrib.zhtext.steps import FilterFeatures, Reduce, TfIdf, Tokenize
from orangecontrib.zhtext.tables.building import listing

from .corpora import long_articles, traditional
from .maps import METHODS, read_frame
from .measure import print_header, print_row, timed
from .scripts import weights

SMALL_ROWS = 300
CURVE_COMPONENTS = 900
TOKENIZER_OPTIONS = [
    {},
    {"engine": "jieba"},
    *({"mode": mode} for mode in ("search", "full", "characters", "segmented")),
    {"user_words": ["数字游民", "Deep Learning"], "synonyms": {"北大": "北京大学"}},
    {"parts_of_speech": ["noun", "verb"]},
]
WEIGHT_OPTIONS = [{}, {"word_ngrams": 2}, {"character_ngrams": 2}, {"scheme": "spark"}]
FILTER_OPTIONS = [
    {},
    {"max_correlation": 0.9},
    *({"method": method, "k": 10} for method in SELECTORS),
]


def _named(step, options):
    return f"{step.__name__}({', '.join(f'{key}={value!r}' for key, value in options.items())})"


def table_cases(matrix):
    for options in FILTER_OPTIONS:
        yield _named(FilterFeatures, options), partial(FilterFeatures(**options), matrix)
    for method in METHODS:
        yield f"Reduce({method!r})", partial(Reduce(method), matrix)
    yield "explained_variance", partial(steps.explained_variance, matrix)
    yield "compare_reductions", partial(steps.compare_reductions, matrix)


def text_cases(path):
    yield "read_texts", partial(steps.read_texts, path)
    data = steps.read_texts(path)
    yield "TextToNumbers(lengths)", partial(steps.TextToNumbers(lengths=["text"]), data)
    yield "jieba.lcut, for comparison", lambda: [jieba.lcut(t) for t in data.get_column("text")]
    for options in TOKENIZER_OPTIONS:
        yield _named(Tokenize, options), partial(Tokenize(column="text", **options), data)
    yield "suggest_words", partial(steps.suggest_words, Tokenize(column="text"), data)
    tokens = Tokenize(column="text")(data)
    for options in WEIGHT_OPTIONS:
        yield _named(TfIdf, options), partial(TfIdf(**options), tokens)
    matrix = TfIdf()(tokens)
    yield from table_cases(matrix)
    yield "keywords", partial(steps.keywords, matrix, "label")
    known = TfIdf()(tokens[::2])
    points, new = Reduce("umap")(known), data[1::2]
    yield "Clusters, half the rows", partial(steps.Clusters(), points)
    yield "The other half, to weights", partial(new.transform, known.domain)
    yield "The other half, to the UMAP map", partial(new.transform, points.domain)
    model = LogisticRegressionLearner()(known)
    yield "Saving and loading a model", lambda: pickle.loads(pickle.dumps(model))
    yield "The other half, predicted", partial(model, new)


def numeric_table():
    matrix, labels = make_classification(20_000, 100, n_informative=20, n_classes=5, random_state=0)
    return Table.from_numpy(None, matrix, labels)


def compare_curves(frame):
    data = TfIdf()(Tokenize(column="text")(listing("corpus", {"text": frame.text}, {})))
    ours = timed(lambda: steps.explained_variance(data, "svd", CURVE_COMPONENTS))[0]
    matrix, sizes = weights(frame.text), np.linspace(90, CURVE_COMPONENTS, 10).astype(int)
    refits = timed(lambda: [TruncatedSVD(size).fit(matrix) for size in sizes])[0]
    print_header("900-component curve, s", "TruncatedSVD at ten sizes, s", "Times ours")
    print_row(f"{ours:.2f}", f"{refits:.1f}", f"{refits / ours:.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("csv")
    parser.add_argument("--only", default="", help="time the cases whose name has this text")
    parser.add_argument("--curve", action="store_true", help="compare variance curves instead")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    frame = read_frame(args.csv)[["text", "label"]]
    if args.curve:
        compare_curves(frame)
        return
    corpora = {
        "warm-up": frame[:SMALL_ROWS],
        f"{SMALL_ROWS} rows": frame[:SMALL_ROWS],
        "All rows": frame,
        "Traditional": traditional(frame),
        "Long articles": long_articles(frame),
    }
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        inputs = {}
        for number, (kind, corpus) in enumerate(corpora.items()):
            corpus.to_csv(path := Path(folder, f"{number}.csv"), index=False)
            inputs[kind] = text_cases(path)
        inputs["20,000 × 100 numbers"] = table_cases(numeric_table())
        for kind, cases in inputs.items():
            for name, work in cases:
                if args.only in name:
                    seconds.setdefault(name, {})[kind] = f"{timed(work)[0]:.2f}"
    kinds = list(inputs)[1:]
    print_header("Step", *kinds)
    for name, times in seconds.items():
        print_row(name, *(times.get(kind, "") for kind in kinds))


if __name__ == "__main__":
    main()
