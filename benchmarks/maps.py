"""Raw text to a 2-D map: time, peak memory and quality, beside the scripts that users run today.

    python -m benchmarks.maps CORPUS.csv [--methods pca umap] [--scripts expert tuned] [--fresh]

The CSV needs the columns `text` and `label`. Each contender gets a process of its own.
"""

import argparse
import os
import tempfile
import warnings

import numpy as np
import pandas as pd

from .measure import in_new_process, print_header, print_row, timed, warm_seconds

METHODS = ("pca", "svd", "fa", "ica", "isomap", "tsne", "umap")
SCRIPTS = ("expert", "tuned", "plain")
# But for the expert's, a script's Isomap holds several squares of the rows.
MOST_SCRIPT_ISOMAP_ROWS = 15_000
NEIGHBOURS = 10
TRUST_SAMPLE = 1000


def read_frame(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def our_weights(data):
    from orangecontrib.zhtext.steps import TfIdf, Tokenize

    return TfIdf()(Tokenize(column="text")(data))


def our_map(data, method):
    from orangecontrib.zhtext.steps import Reduce

    return Reduce(method)(our_weights(data))


def _contend(contender, path, method):
    warnings.simplefilter("ignore")
    if contender == "ours":
        from orangecontrib.zhtext.steps import read_texts

        data = read_texts(path)
        work = lambda: our_map(data, method).X  # noqa: E731
    else:
        from . import scripts

        script, texts = getattr(scripts, f"{contender}_map"), read_frame(path).text
        work = lambda: script(texts, method)  # noqa: E731
    first, points = timed(work)
    return first, first if contender == "plain" else warm_seconds(work), np.asarray(points)


def _contend_as_just_installed(*args):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = folder
        return _contend(*args)


def _voters():
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier(NEIGHBOURS)


def map_score(points, labels):
    """The share of documents whose nearest on the map vote for their label, over five folds."""
    from sklearn.model_selection import KFold, cross_val_score

    return cross_val_score(_voters(), np.nan_to_num(points), labels, cv=KFold(5)).mean()


def trustworthiness(matrix, points):
    """Against cosine distance in `matrix`, ranked among all rows, for a sample of rows."""
    from scipy.stats import rankdata
    from sklearn.neighbors import NearestNeighbors

    total = len(points)
    rows = np.random.default_rng(0).permutation(total)[:TRUST_SAMPLE]
    nearest = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(np.nan_to_num(points)).kneighbors()[1]
    distances = -(matrix[rows] @ matrix.T).toarray()
    distances[np.arange(len(rows)), rows] = np.inf
    ranks = np.take_along_axis(rankdata(distances, axis=1), nearest[rows], axis=1)
    worst = len(rows) * NEIGHBOURS * (2 * total - 3 * NEIGHBOURS - 1) / 2
    return 1 - np.maximum(ranks - NEIGHBOURS, 0).sum() / worst


def new_document_scores(data, labels, method):
    """Map scores of four fifths of the documents, and of the rest placed on their map."""
    split = len(data) * 4 // 5
    trained = our_map(data[:split], method)
    placed = np.nan_to_num(data[split:].transform(trained.domain).X)
    voters = _voters().fit(np.nan_to_num(trained.X), labels[:split])
    return map_score(trained.X, labels[:split]), voters.score(placed, labels[split:])


def main():
    from orangecontrib.zhtext.steps import read_texts

    from .scripts import weights

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("csv")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--scripts", nargs="*", choices=SCRIPTS, default=["expert"])
    parser.add_argument("--fresh", action="store_true", help="start each with no compiled code")
    args = parser.parse_args()
    contend = _contend_as_just_installed if args.fresh else _contend
    frame, data = read_frame(args.csv), read_texts(args.csv)
    labels = frame.label.to_numpy()
    matrices = our_weights(data).X, weights(frame.text)
    print_header(
        "Method", "Who", "First run, s", "Warm, s", "Times ours", "Peak MB", "Map score",
        "Trust, our weights", "Trust, script's weights",
    )  # fmt: skip
    for method in args.methods:
        fits = method != "isomap" or len(frame) <= MOST_SCRIPT_ISOMAP_ROWS
        for who in "ours", *(script for script in args.scripts if fits or script == "expert"):
            (first, warm, points), peak = in_new_process(contend, who, args.csv, method)
            if who == "ours":
                ours = warm
            trust = [f"{trustworthiness(matrix, points):.3f}" for matrix in matrices]
            print_row(
                method, who, f"{first:.2f}", f"{warm:.3f}", f"{warm / ours:.1f}", f"{peak:.0f}",
                f"{map_score(points, labels):.3f}", *trust,
            )  # fmt: skip
    if placing := sorted({"tsne", "umap"} & set(args.methods)):
        print_header("Method", "Map score, training documents", "Map score, new documents")
    for method in placing:
        print_row(method, *(f"{score:.3f}" for score in new_document_scores(data, labels, method)))


if __name__ == "__main__":
    main()
