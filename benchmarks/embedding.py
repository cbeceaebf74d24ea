"""Embed beside sentence-transformers' default call: time, peak memory and map scores.

    python -m benchmarks.embedding CORPUS.csv [--rows 1000] [--scores 300 0] [--rival-scores]

The CSV needs the columns `text` and `label`. It needs the extra `embed`, and for the rival
sentence-transformers. Each contender gets a process of its own, and ours an empty cache.
"""

import argparse
import os
import tempfile
import warnings
from importlib.util import find_spec
from unittest.mock import patch

import numpy as np

from .maps import map_score, our_weights, read_frame
from .measure import in_new_process, print_header, print_row, timed

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SEEDS = (0, 1, 2)


def _ours():
    from orangecontrib.zhtext.core.embedding.language_model import LanguageModel

    return LanguageModel.named(MODEL).vectors


def _rival():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MODEL, device="cpu", local_files_only=True).encode


def _contend(load, texts):
    def start():
        encode = load()
        encode(["热身"])
        return encode

    with tempfile.TemporaryDirectory() as os.environ["ZHTEXT_HOME"]:
        starting, encode = timed(start)
        return starting, *timed(lambda: encode(texts))


def compare_speed(texts):
    from sklearn.preprocessing import normalize

    print_header("Who", "Start, s", "Encoding, s", "Times ours", "Peak MB", "Mean cosine to ours")
    for who, load in [("ours", _ours), *[("rival", _rival)] * _has_rival()]:
        (starting, seconds, vectors), peak = in_new_process(_contend, load, texts)
        if who == "ours":
            our_seconds, our_vectors = seconds, vectors
        cosine = (normalize(vectors) * our_vectors).sum(axis=1)[our_vectors.any(axis=1)].mean()
        ratio = seconds / our_seconds
        print_row(
            who, *(f"{x:.2f}" for x in (starting, seconds, ratio)), int(peak), f"{cosine:.3f}"
        )


def _has_rival():
    return find_spec("sentence_transformers") is not None


def compare_maps(path, sizes, with_rival):
    from orangecontrib.zhtext import steps
    from orangecontrib.zhtext.core.embedding.language_model import LanguageModel

    data, labels = steps.read_texts(path), read_frame(path).label.to_numpy()
    print_header("Rows", "Features", "t-SNE score, seed 0", "Mean of three seeds")
    for size in sizes:
        some = data[: size or len(data)]
        matrix = our_weights(some)
        tables = {
            "terms": matrix,
            "model alone": steps.Embed(MODEL)(steps.Tokenize(column="text")(some)),
            "fused": steps.Embed(MODEL)(matrix),
        }
        if with_rival:
            encode = _rival()

            def theirs(_model, texts, _progress, encode=encode):
                vectors = encode(list(texts), normalize_embeddings=True)
                return vectors * np.array([[bool(text.strip())] for text in texts])

            with patch.object(LanguageModel, "vectors", theirs):
                tables["fused, with the rival's vectors"] = steps.Embed(MODEL)(matrix)
        for name, table in tables.items():
            scores = [map_score(steps.Reduce(seed=s)(table).X, labels[: len(some)]) for s in SEEDS]
            print_row(len(some), name, f"{scores[0]:.3f}", f"{np.mean(scores):.3f}")


def main():
    from orangecontrib.zhtext.steps import download_model
    from orangecontrib.zhtext.steps.language_models import is_present

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("csv")
    parser.add_argument("--rows", type=int, default=1000, help="to time; 0 times nothing")
    parser.add_argument(
        "--scores", type=int, nargs="*", default=[300], help="first rows to map; 0 is all"
    )
    parser.add_argument("--rival-scores", action="store_true", help="also map the rival's vectors")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    if not is_present(MODEL):
        download_model(MODEL)
    if args.rows:
        compare_speed(read_frame(args.csv).text[: args.rows].tolist())
    if args.scores:
        compare_maps(args.csv, args.scores, args.rival_scores)


if __name__ == "__main__":
    main()
