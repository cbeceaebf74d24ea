"""The scripts that the add-on replaces, as pipelines of the usual libraries.

The tuned one keeps the matrix sparse and follows each library's advice for text. The plain one is
what tutorials teach: a dense matrix, and every option at its default.
"""

import jieba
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


def _open_tsne():
    import openTSNE.sklearn

    return openTSNE.sklearn.TSNE(n_jobs=-1)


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


def tuned_map(texts, method):
    return TUNED[method]().fit_transform(weights(texts))


def plain_map(texts, method):
    return PLAIN[method](n_components=2).fit_transform(weights(texts).toarray())
