"""Word Network beside an expert's script: seconds, and links found in real and shuffled words.

python -m benchmarks.network CORPUS.csv [--rows 300000]    with the columns text and label
"""

import argparse
import warnings
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from Orange.data import Domain, StringVariable, Table
from sklearn.feature_extraction.text import CountVectorizer

from orangecontrib.zhtext.figures.figure import Style
from orangecontrib.zhtext.figures.printing import picture
from orangecontrib.zhtext.steps.word_links import WordNetwork

from .corpora import long_articles, spliced
from .keywords import tokens
from .measure import print_header, print_row, timed, warm_seconds

DRAWS = 3


def ours(data):
    result = WordNetwork().run(data)
    if figure := result.figure():
        picture(figure, 800, 600, 100, Style())
    return result


def script(data):
    """By document and Jaccard, from the same tokens. It tests nothing and reads no negation."""
    counter = CountVectorizer(analyzer=str.split, max_features=50, binary=True)
    held = counter.fit_transform(data.get_column("tokens"))
    both = (held.T @ held).toarray()
    jaccard = np.triu(both / (np.add.outer(both.diagonal(), both.diagonal()) - both), 1)
    graph = nx.from_numpy_array(jaccard * (jaccard >= np.sort(jaccard, axis=None)[-75]))
    nx.community.louvain_communities(graph, seed=0)
    for centrality in (nx.betweenness_centrality, nx.closeness_centrality, nx.pagerank):
        centrality(graph)
    sheet = Figure((8, 6), 100)
    labels = dict(enumerate(counter.get_feature_names_out()))
    nx.draw_networkx(graph, nx.spring_layout(graph, seed=0), ax=sheet.add_subplot(), labels=labels)
    FigureCanvasAgg(sheet).draw()


def links_when_shuffled(data, seed):
    """The tokens are dealt anew among documents that keep their lengths."""
    cells = [cell.split() for cell in data.get_column("tokens")]
    pool = np.random.default_rng(seed).permutation([word for cell in cells for word in cell])
    dealt = np.split(pool, np.cumsum([len(cell) for cell in cells])[:-1])
    domain = Domain([], metas=[StringVariable("tokens")])
    noise = Table.from_list(domain, [[" ".join(cell)] for cell in dealt])
    return WordNetwork(within="document", negation=False).run(noise).network.beyond_chance.sum()


def main():
    warnings.filterwarnings("ignore", "Glyph")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--rows", type=int, help="also time so many rows, spliced from the corpus")
    arguments = parser.parse_args()
    frame = pd.read_csv(arguments.corpus, encoding="utf-8").dropna(subset="text")
    corpora = {"All rows": frame, "100 rows": frame[:100]}
    corpora["12 long documents"] = long_articles(frame, 10_000)[:12]
    print_header("Corpus", "Links beyond chance", "Shuffled", "Seconds", "The script's over ours")
    times = []
    for name, corpus in corpora.items():
        data = tokens(corpus)
        found = ours(data).network.beyond_chance.sum()
        by_chance = np.mean([links_when_shuffled(data, seed) for seed in range(DRAWS)])
        seconds, rival = (warm_seconds(partial(work, data)) for work in (ours, script))
        print_row(name, found, f"{by_chance:.1f}", f"{seconds:.2f}", f"{rival / seconds:.2f}")
        times.append(seconds)
    if arguments.rows:
        seconds = timed(partial(ours, tokens(spliced(frame, arguments.rows))))[0]
        print(
            f"\n{arguments.rows:,} rows: {seconds:.1f} s, {seconds / times[0]:.1f} times all rows"
        )


if __name__ == "__main__":
    main()
