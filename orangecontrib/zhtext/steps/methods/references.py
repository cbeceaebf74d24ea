"""The works that a methods paragraph cites."""

from typing import NamedTuple

from ...core.runtime.i18n import spoken


class Work(NamedTuple):
    authors: str
    """The first three, each with initials after the name, and then "et al" if there are more."""
    year: int
    title: str
    journal: str
    volume: str
    pages: str = ""

    def entry(self) -> str:
        """In Chinese by GB/T 7714, with the authors' names in capitals."""
        place = f"{self.volume}: {self.pages}" if self.pages else self.volume
        if spoken() != "zh":
            return f"{self.authors}. ({self.year}). {self.title}. {self.journal}, {place}."
        authors = self.authors.upper().replace("ET AL", "et al")
        return f"{authors}. {self.title}[J]. {self.journal}, {self.year}, {place}."


_JMLR = "Journal of Machine Learning Research"
_JASA = "Journal of the American Statistical Association"

# fmt: off
WORKS = {
    "orange": Work(
        "Demšar J, Curk T, Erjavec A, et al", 2013, "Orange: data mining toolbox in Python",
        _JMLR, "14", "2349-2353"),
    "scikit-learn": Work(
        "Pedregosa F, Varoquaux G, Gramfort A, et al", 2011,
        "Scikit-learn: machine learning in Python", _JMLR, "12", "2825-2830"),
    "openTSNE": Work(
        "Poličar P G, Stražar M, Zupan B", 2024,
        "openTSNE: a modular Python library for t-SNE dimensionality reduction and embedding",
        "Journal of Statistical Software", "109(3)", "1-30"),
    "tf-idf": Work(
        "Salton G, Buckley C", 1988, "Term-weighting approaches in automatic text retrieval",
        "Information Processing & Management", "24(5)", "513-523"),
    "svd": Work(
        "Deerwester S, Dumais S T, Furnas G W, et al", 1990, "Indexing by latent semantic analysis",
        "Journal of the American Society for Information Science", "41(6)", "391-407"),
    "ica": Work(
        "Hyvärinen A, Oja E", 2000, "Independent component analysis: algorithms and applications",
        "Neural Networks", "13(4-5)", "411-430"),
    "isomap": Work(
        "Tenenbaum J B, de Silva V, Langford J C", 2000,
        "A global geometric framework for nonlinear dimensionality reduction",
        "Science", "290(5500)", "2319-2323"),
    "tsne": Work(
        "van der Maaten L, Hinton G", 2008, "Visualizing data using t-SNE",
        _JMLR, "9", "2579-2605"),
    "umap": Work(
        "McInnes L, Healy J, Melville J", 2018,
        "UMAP: uniform manifold approximation and projection for dimension reduction",
        "arXiv", "1802.03426"),
    "lda": Work(
        "Blei D M, Ng A Y, Jordan M I", 2003, "Latent Dirichlet allocation",
        _JMLR, "3", "993-1022"),
    "stability": Work(
        "Hennig C", 2007, "Cluster-wise assessment of cluster stability",
        "Computational Statistics & Data Analysis", "52(1)", "258-271"),
    "ward": Work(
        "Ward J H", 1963, "Hierarchical grouping to optimize an objective function",
        _JASA, "58(301)", "236-244"),
    "keyness": Work(
        "Dunning T", 1993, "Accurate methods for the statistics of surprise and coincidence",
        "Computational Linguistics", "19(1)", "61-74"),
    "false discoveries": Work(
        "Benjamini Y, Hochberg Y", 1995,
        "Controlling the false discovery rate: a practical and powerful approach to multiple "
        "testing", "Journal of the Royal Statistical Society: Series B", "57(1)", "289-300"),
    "holm": Work(
        "Holm S", 1979, "A simple sequentially rejective multiple test procedure",
        "Scandinavian Journal of Statistics", "6(2)", "65-70"),
    "louvain": Work(
        "Blondel V D, Guillaume J L, Lambiotte R, et al", 2008,
        "Fast unfolding of communities in large networks",
        "Journal of Statistical Mechanics: Theory and Experiment", "2008(10)", "P10008"),
}
# fmt: on
