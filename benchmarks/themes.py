"""Themes against known labels and against LDA, their repeatability, and their time.

    python -m benchmarks.themes CORPUS.csv [--seeds 3] [--no-lda] [--no-time]

The CSV needs the columns `text` and `label`. The count given is the number of labels. Documents
with no theme count as one more group, so leaving hard ones out gains nothing.
"""

import argparse
import gc
import time
import warnings

import numpy as np
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

from orangecontrib.zhtext.steps import Reduce, TfIdf, Themes, Tokenize, read_texts
from orangecontrib.zhtext.tables.documents import Documents
from orangecontrib.zhtext.tables.groups import group_numbers

from .measure import print_header, print_row

DROPPED = 0.02
TOMOTOPY_SWEEPS = 1000


def ours(method):
    def find(tokens, count, seed):
        themed = Themes(count, method, seed)(TfIdf()(tokens))
        return group_numbers(themed, themed.domain["Theme"])

    return find


def scikit_learn_lda(tokens, count, seed):
    model = LatentDirichletAllocation(count, random_state=seed)
    return model.fit_transform(Documents(TfIdf()(tokens)).words().counts).argmax(axis=1)


def tomotopy_lda(tokens, count, seed):
    import tomotopy

    model = tomotopy.LDAModel(k=count, min_df=2, seed=seed)
    documents = [cell.split() or ["?"] for cell in tokens.get_column("tokens")]
    for words in documents:
        model.add_doc(words)
    model.train(TOMOTOPY_SWEEPS, workers=1)
    return np.argmax(model.infer(list(map(model.make_doc, documents)), workers=1)[0], axis=1)


def quality(find, tokens, labels, seeds):
    """AMI with seed 0; then for each other seed, with some rows dropped, the ARI with that."""
    count = len(set(labels))
    first, repeats = find(tokens, count, 0), []
    for seed in range(1, seeds + 1):
        kept = np.flatnonzero(np.random.default_rng(seed).random(len(tokens)) > DROPPED)
        repeats.append(adjusted_rand_score(first[kept], find(tokens[kept], count, seed)))
    agreement = adjusted_mutual_info_score(labels, first)
    return (
        f"{agreement:.3f}",
        " ".join(f"{ari:.2f}" for ari in repeats),
        f"{np.mean(first < 0):.1%}",
    )


def seconds(work):
    """On the clock and of the processor. Earlier results are freed, with their searches."""
    gc.collect()
    clock, processor = time.perf_counter(), time.process_time()
    result = work()
    return f"{time.perf_counter() - clock:.1f}", f"{time.process_time() - processor:.1f}", result


def print_times(matrix):
    print_header("Work", "Seconds", "Processor seconds")
    Reduce()(Themes()(matrix[:300]))  # imports and dictionaries are loaded once
    print_row("t-SNE alone", *seconds(lambda: Reduce()(matrix))[:2])
    *taken, themed = seconds(lambda: Themes()(matrix))
    print_row(f"Themes, count chosen ({len(themed.domain['Theme'].values)})", *taken)
    print_row("t-SNE after Themes", *seconds(lambda: Reduce()(themed))[:2])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--no-lda", action="store_true")
    parser.add_argument("--no-time", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    tokens = Tokenize(column="text")(read_texts(options.corpus))
    labels = tokens.get_column("label")
    print_header("Method", "AMI", "ARI", "No theme")
    print_row("Themes", *quality(ours("clusters"), tokens, labels, options.seeds))
    if not options.no_lda:
        print_row("Themes, LDA", *quality(ours("lda"), tokens, labels, min(options.seeds, 1)))
        print_row("tomotopy, all words", *quality(tomotopy_lda, tokens, labels, 0))
        print_row("scikit-learn's LDA", *quality(scikit_learn_lda, tokens, labels, 0))
    if not options.no_time:
        print_times(TfIdf()(tokens))


if __name__ == "__main__":
    main()
