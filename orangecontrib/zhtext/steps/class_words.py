"""The words behind each class of a Text Classifier."""

from dataclasses import dataclass

import numpy as np
from Orange.data import Table

from ..core.runtime.errors import ZhTextError
from ..core.runtime.progress import Progress, no_progress, stage
from ..tables.building import listing
from ..tables.documents import Documents
from .classification import Classified
from .classifier_features import columns_read
from .keyword_lists import Keywords
from .tokenizer import Tokenize

WORDS_FOR_A_CLASS = 20
_CANDIDATES = 40


@dataclass
class ClassWords:
    documents: Documents
    classes: np.ndarray
    words: np.ndarray
    table: Table

    def of(self, *classes: int) -> list[str]:
        return self.words[np.isin(self.classes, classes)].tolist()


def class_words(result: Classified, progress: Progress = no_progress) -> ClassWords:
    """Of the words that a class uses beyond chance, those that the model takes for that class.

    Its own terms are often half a word, or components, so each word is put to it as a text.
    """
    features, label, model = result.features, result.label, result.model
    # Words that were selected by the labels would seem beyond chance among themselves.
    data = features.without_features()
    names = [column.name for column in features.columns]
    if features.tokens is None:
        data = Tokenize(names).run(data, stage(progress, 0, 0.3)).table
    documents = Documents(data)
    classes, words, counts = _distinctive(documents, label.name, stage(progress, 0.3, 0.9))

    texts = {name: [""] * (len(words) + 1) for name in columns_read(model.flow)}
    texts[next(name for name in (*names, *texts) if name in texts)] = [*words, ""]
    scores = model.linear.scores(model.flow(texts)[0], len(label.values))
    seen = model.linear.classes
    pulls = np.zeros((len(words), len(label.values)))
    pulls[:, seen] = scores[:-1, seen] - scores[-1, seen]
    weights = pulls[np.arange(len(words)), classes]
    order = np.lexsort((-weights, classes))
    order = order[((weights > 0) & (pulls.argmax(axis=1) == classes))[order]]
    ranks = np.arange(len(order)) - np.searchsorted(classes[order], classes[order])
    order = order[ranks < WORDS_FOR_A_CLASS]
    table = listing(
        "words",
        {"class": np.array(label.values, dtype=object)[classes[order]], "word": words[order]},
        {"weight": weights[order], "documents": counts[order]},
    )
    return ClassWords(documents, classes[order], words[order], table)


def _distinctive(documents: Documents, label: str, progress: Progress) -> tuple[np.ndarray, ...]:
    """Classes, words, and how many documents of the class have the word."""
    try:
        found = Keywords(label, _CANDIDATES, cloud_top=_CANDIDATES).run(documents, progress)
    except ZhTextError:  # Texts of nothing but emoji or stop words can be classified all the same.
        return np.empty(0, dtype=int), np.empty(0, dtype=object), np.empty(0, dtype=int)
    words = np.array(found.words.words, dtype=object)[found.ranking.word]
    return found.ranking.group, words, found.ranking.documents.astype(int)
