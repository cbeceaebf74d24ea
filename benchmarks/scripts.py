"""The scripts that the add-on replaces, as pipelines of the usual libraries.

The expert's is like for like: it has our segmenter, terms and numbers of iterations. The tuned one
is what people run today: it keeps the matrix sparse and follows each library's advice for text. The
plain one is what tutorials teach: a dense matrix, and every option at its default.
"""

import jieba
import numpy as np
import rjieba
from sklearn import decomposition, manifold
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

jieba.setLogLevel("ERROR")


def weights(texts):
    return TfidfVectorizer().fit_transform([" ".join(jieba.cut(text)) for text in texts])


def _umap(**options):
    import umap

    return umap.UMAP(**options)


def _open_tsne(**options):
    import openTSNE.sklearn

    return openTSNE.sklearn.TSNE(n_jobs=-1, **options)


def _after_lsa(*steps):
    return make_pipeline(decomposition.TruncatedSVD(100, random_state=0), *steps)


TUNED = {
    "pca": lambda: decomposition.PCA(2, svd_solver="arpack"),
    "svd": lambda: decomposition.TruncatedSVD(2),
    "fa": lambda: _after_lsa(decomposition.FactorAnalysis(2)),
    "ica": lambda: _after_lsa(decomposition.FastICA(2)),
    "isomap": lambda: manifold.Isomap(n_neighbors=15, metric="cosine", n_jobs=-1),
    "tsne": lambda: _after_lsa(Normalizer(), _open_tsne()),
    "umap": lambda: _umap(metric="cosine"),
}
PLAIN = {
    "pca": decomposition.PCA,
    "svd": decomposition.TruncatedSVD,
    "fa": decomposition.FactorAnalysis,
    "ica": decomposition.FastICA,
    "isomap": manifold.Isomap,
    "tsne": manifold.TSNE,
    "umap": _umap,
}


class _IsomapOfASample(manifold.Isomap):
    """All rows would take several squares of their number."""

    def fit_transform(self, rows, _labels=None):
        return self.fit(rows[:2000]).transform(rows)


def _words_and_characters(text):
    words = list(filter(str.isalnum, rjieba.cut(text.lower())))
    chinese = "".join(word for word in words if not word.isascii())
    return words + [character + "·" for character in chinese]


def expert_map(texts, method):
    axes = decomposition.TruncatedSVD(64, n_iter=3, random_state=0)
    rounds = 100 if len(texts) < 3000 else 50
    reductions = {
        "pca": lambda: [TUNED["pca"]()],
        "svd": lambda: [TUNED["svd"]()],
        "fa": lambda: [axes, decomposition.FactorAnalysis(2)],
        "ica": lambda: [axes, decomposition.FastICA(2)],
        "isomap": lambda: [axes, Normalizer(), _IsomapOfASample(n_neighbors=15, n_jobs=-1)],
        "tsne": lambda: [
            axes,
            Normalizer(),
            _open_tsne(perplexity=15, early_exaggeration_iter=rounds, n_iter=3 * rounds),
        ],
        "umap": lambda: [axes, Normalizer(), _umap(n_epochs=200, init="pca")],
    }
    weigh = TfidfVectorizer(
        analyzer=_words_and_characters,
        sublinear_tf=True,
        min_df=2,
        max_features=20_000,
        dtype=np.float32,
    )
    return make_pipeline(weigh, *reductions[method]()).fit_transform(texts)


def tuned_map(texts, method):
    return TUNED[method]().fit_transform(weights(texts))


def plain_map(texts, method):
    return PLAIN[method](n_components=2).fit_transform(weights(texts).toarray())
