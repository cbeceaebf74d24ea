"""Text Classifier, term weights and the correlation filter, beside scikit-learn.

    python -m benchmarks.classification CORPUS.csv [--folds 5] [--stock]

The CSV needs the columns `text` and `label`. `--stock` adds Orange's logistic regression.
"""

import argparse
import pickle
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
from sklearn.svm import LinearSVC

from orangecontrib.zhtext.steps import TextClassifier, classify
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


def pipeline(least=2, **svm):
    """Characters and their pairs, as Text Classifier takes them."""
    terms = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), min_df=least, sublinear_tf=True)
    return make_pipeline(terms, LinearSVC(**svm))


def compare_classifiers(data, folds):
    texts, validation = data.get_column("text"), CrossValidation(k=folds)
    indices = validation.get_indices(data)

    def script(model):
        return lambda: cross_val_score(model, texts, data.Y, cv=indices).mean()

    def widget(method):
        return lambda: classify(data, folds=folds, method=method).scores.accuracy

    print_header(f"From raw text, in {folds} folds", "Accuracy", "Seconds")
    for name, evaluate in {
        "Text Classifier in Test and Score": lambda: CA(validation(data, [TextClassifier()]))[0],
        "In its widget, with the final model: SVM": widget("svm"),
        "Logistic regression": widget("logistic"),
        "Bayes": widget("bayes"),
        "scikit-learn: all characters and pairs, LinearSVC": script(pipeline(1)),
        "With our terms and solver settings": script(pipeline(C=0.5, dual=True, tol=0.3)),
    }.items():
        print_row(name, f"{evaluate():.4f}", f"{warm_seconds(evaluate):.2f}")

    ours, theirs = TextClassifier()(data), pipeline().fit(texts, data.Y)
    print_header(f"Labelling {len(data):,} texts", "Seconds", "MB saved")
    for name, model, predict in (
        ("Text Classifier", ours, lambda: ours(data)),
        ("scikit-learn", theirs, lambda: theirs.predict(texts)),
    ):
        print_row(name, f"{warm_seconds(predict):.3f}", f"{len(pickle.dumps(model)) / 2**20:.1f}")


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
    parser.add_argument("--stock", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    jieba.setLogLevel("ERROR")
    jieba.initialize()
    data = read_corpus(arguments.csv)
    compare_classifiers(data, arguments.folds)
    compare_weights(data)
    measure_correlation(arguments.csv)
    if arguments.stock:
        compare_classification(data, arguments.folds)


if __name__ == "__main__":
    main()
