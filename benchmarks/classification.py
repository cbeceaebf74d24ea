"""Term weights, the correlation filter and honest classification, beside scikit-learn.

    python -m benchmarks.classification CORPUS.csv [--folds 5]

The CSV needs the columns `text` and `label`.
"""

import argparse
import warnings
from functools import partial

import jieba
import numpy as np
from Orange.classification import LogisticRegressionLearner
from Orange.data import DiscreteVariable, Domain, StringVariable, Table
from Orange.evaluation import CA, CrossValidation
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from orangecontrib.zhtext.steps.filter_features import FilterFeatures
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.steps.tokenizer import Tokenize

from .maps import read_frame
from .measure import in_new_process, print_header, print_row, timed, warm_seconds

CORRELATED_TERMS = 20_000


def read_corpus(path):
    frame = read_frame(path)
    labels, y = np.unique(frame.label, return_inverse=True)
    domain = Domain([], DiscreteVariable("label", list(labels)), [StringVariable("text")])
    return Table.from_numpy(domain, np.empty((len(y), 0)), y, frame[["text"]].to_numpy())


def compare_weights(data):
    tokens = Tokenize(column="text")(data)
    documents = list(tokens.get_column("tokens"))
    step, vectorizer = TfIdf("scikit-learn"), TfidfVectorizer(token_pattern=r"\S+")
    print_header("Weights from the same tokens", "Terms", "Seconds")
    for name, weigh in (
        ("TfIdf, with its table", lambda: step(tokens).X),
        ("TfidfVectorizer", lambda: vectorizer.fit_transform(documents)),
    ):
        print_row(name, weigh().shape[1], f"{warm_seconds(weigh):.3f}")


def _filter_correlated(path):
    step = TfIdf(min_documents=1, max_terms=CORRELATED_TERMS)
    matrix = step(Tokenize(column="text")(read_corpus(path)))
    return matrix.X.shape, timed(lambda: FilterFeatures(max_correlation=0.9)(matrix))[0]


def measure_correlation(path):
    (shape, seconds), megabytes = in_new_process(_filter_correlated, path)
    print_header("Correlation filter: rows", "Terms", "Seconds", "Peak MB of the process")
    print_row(*shape, f"{seconds:.2f}", f"{megabytes:.0f}")


def our_accuracy(data, validation, into_learner):
    """What Test and Score does with TF-IDF Matrix's Data and Preprocessor."""
    matrix = TfIdf()(Tokenize(column="text")(data))
    learner = LogisticRegressionLearner(preprocessors=TfIdf() if into_learner else None)
    preprocessor = None if into_learner else TfIdf()
    return CA(validation(matrix, [learner], preprocessor, suppresses_exceptions=False))[0]


def script_accuracy(data, validation):
    documents = [" ".join(jieba.cut(text)) for text in data.get_column("text")]
    model = make_pipeline(TfidfVectorizer(), LogisticRegression())
    return cross_val_score(model, documents, data.Y, cv=validation.get_indices(data)).mean()


def compare_classification(data, folds):
    print_header(f"Logistic regression, refitted in {folds} folds", "Accuracy", "Seconds")
    for name, evaluate in (
        ("Ours, Preprocessor into Test and Score", partial(our_accuracy, into_learner=False)),
        ("Ours, Preprocessor into the learner", partial(our_accuracy, into_learner=True)),
        ("jieba and TfidfVectorizer", script_accuracy),
    ):
        seconds, accuracy = timed(partial(evaluate, data, CrossValidation(k=folds)))
        print_row(name, f"{accuracy:.4f}", f"{seconds:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("csv")
    parser.add_argument("--folds", type=int, default=5)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    jieba.setLogLevel("ERROR")
    jieba.initialize()
    data = read_corpus(arguments.csv)
    compare_weights(data)
    measure_correlation(arguments.csv)
    compare_classification(data, arguments.folds)


if __name__ == "__main__":
    main()
