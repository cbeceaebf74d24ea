"""For each lab, what its handouts print in bold, measured in the same order."""

import numpy as np
from AnyQt.QtWidgets import QComboBox
from Orange.evaluation import CA
from Orange.widgets.tests.utils import simulate
from sklearn.neighbors import NearestNeighbors

from tests.support import flow_figures


def data(lab, title):
    return lab.outputs(title)["Data"]


def features(lab, title):
    return [column.name for column in data(lab, title).domain.attributes]


def cumulative(lab, title):
    return lab.outputs(title)["Curve"].get_column("cumulative")


def scores(lab, title, key, column):
    table = lab.outputs(title)["Scores"]
    return dict(zip(table.get_column(key), table.get_column(column), strict=True))


def choose(widget, label):
    (combo,) = (box for box in widget.findChildren(QComboBox) if box.findText(label) >= 0)
    simulate.combobox_activate_item(combo, label)


def unread_views(lab):
    return np.isnan(data(lab, "Text to Numbers").get_column("阅读量")).sum()


def documents_to_a_map(lab):
    articles, points = data(lab, "Load Texts"), data(lab, "Dimensionality Reduction")
    yield from (len(articles), len(articles.domain.class_var.values), unread_views(lab))
    yield from (len(features(lab, "TF-IDF Matrix")), points.X.shape[1])
    themes = lab.widget("Themes").result_.themed.themes
    yield len(themes)
    yield sum(np.bincount(points.Y[theme.rows].astype(int)).max() for theme in themes) / len(points)
    nearest = NearestNeighbors(n_neighbors=10).fit(points.X).kneighbors(return_distance=False)
    yield np.mean(points.Y[nearest] == points.Y[:, None])
    yield cumulative(lab, "Explained Variance")[1]


def tf_idf_by_hand(lab):
    yield len(features(lab, "One-hot"))
    yield len(data(lab, "Chinese Tokenizer").get_column("tokens")[0].split())
    words = ("喜欢", "图书馆", "学生", "安静")
    for title in ("One-hot", "Bag of Words", "Textbook", "scikit-learn"):
        yield from (data(lab, title).get_column(word)[0] for word in words)
    spark = lab.widget("Spark").result_
    example = spark.model.work_out(spark.documents[0])
    members = [bucket.partition(": ")[2] for bucket in example.terms]
    yield from (example.weights[members.index(word)] for word in words)


def cleaning_and_selecting(lab):
    loaded = lab.widget("Load Texts").result_
    yield from (
        loaded.counts["drop_duplicates"],
        loaded.counts["drop_empty"],
        len(data(lab, "Load Texts")),
    )
    yield unread_views(lab)
    variance = scores(lab, "Rules", "column", "variance")
    yield scores(lab, "Rules", "column", "missing")["摘要"]
    yield from (variance["标题 length"], variance["正文 length"])
    yield scores(lab, "Rules", "column", "correlation")["点赞"]
    yield features(lab, "Rules")
    yield [name for name, rank in scores(lab, "Forest", "column", "rank").items() if rank == 1]
    yield from (features(lab, "Backward"), features(lab, "Forward"))
    yield variance["阅读量"] / 10_000**2


def how_many_dimensions(lab):
    for title, source in (
        ("Terms PCA", "TF-IDF Matrix"),
        ("Terms SVD", "TF-IDF Matrix"),
        ("Numbers PCA", "Text to Numbers"),
    ):
        yield len(features(lab, source))
        yield from (cumulative(lab, title)[1], len(features(lab, title)))
    curve = cumulative(lab, "Terms PCA")
    yield from ((curve < 0.5).sum() + 1, len(data(lab, "Load Texts")), len(curve))
    choose(lab.widget("Numbers PCA"), "Never")
    lab.wait()
    yield cumulative(lab, "Numbers PCA")[0]


def seven_methods(lab):
    assert len(set(lab.outputs("Keywords")["Keywords"].get_column("group"))) >= 5
    for method in ("pca", "svd", "fa", "ica", "isomap", "tsne", "umap"):
        for score in ("trustworthiness", "label agreement"):
            yield scores(lab, "Compare Reductions", "method", score)[method]


def pca_against_t_sne(lab):
    both = ("Iris", "Digits")
    for name in both:
        yield from data(lab, name).X.shape
    yield from (cumulative(lab, f"{name} Variance")[1] for name in both)
    yield from (len(features(lab, f"{name} Variance")) for name in both)
    for method in ("pca", "tsne"):
        for name in both:
            yield scores(lab, f"{name} Maps", "method", "label agreement")[method]


def classifying_new_documents(lab):
    def accuracies():
        results = lab.outputs("Test and Score")["Evaluation Results"]
        assert results.learner_names == ["Text Classifier", "Leaky"]
        return CA(results)

    kept = features(lab, "Feature Filter")
    yield len(kept)
    yield [name.removesuffix(" (scaled)") for name in kept if name.endswith(" (scaled)")]
    yield from accuracies()
    assert len(lab.widget("Text Classifier").result_.classified.rows()) > 0
    predicted = [str(row["Text Classifier"]) for row in lab.outputs("Predictions")["Predictions"]]
    placed = lab.outputs("Apply Domain")["Transformed Data"]
    assert np.isfinite(placed.X).all()
    lab.widget("Randomize").controls.shuffle_class.click()
    lab.wait()
    yield from accuracies()
    assert "Guessing could" in str(lab.messages("Warning"))
    yield from (len(placed), predicted)


FIGURES = {
    "01-documents-to-a-map": documents_to_a_map,
    "02-tf-idf-by-hand": tf_idf_by_hand,
    "03-cleaning-and-selecting": cleaning_and_selecting,
    "04-how-many-dimensions": how_many_dimensions,
    "05-seven-methods": seven_methods,
    "06-pca-against-t-sne": pca_against_t_sne,
    "07-classifying-new-documents": classifying_new_documents,
    "08-customer-reviews": flow_figures.customer_reviews,
    "09-an-open-question": flow_figures.an_open_question,
    "10-a-literature-export": flow_figures.a_literature_export,
    "11-a-long-text": flow_figures.a_long_text,
}
