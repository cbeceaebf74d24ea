"""Text Classifier's scores, mistakes and words, with the documents behind each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from AnyQt.QtCore import Qt, Signal
from AnyQt.QtWidgets import QGridLayout, QPushButton, QSplitter, QTabWidget, QVBoxLayout, QWidget

from ...core.runtime.i18n import _
from ...steps.class_words import ClassWords
from ...steps.classification import MEASURES, Classified
from ...tables.excerpts import BLUE, RED, Mark
from ...tables.shown_names import own_mark, shown_values, values_as_shown
from ..controls.document_list import DocumentList, Reading
from ..controls.listing_view import ListingView
from ..controls.plain_text import label
from ..plots.figure_view import FigureView

_WORDS_IN_A_ROW = 8


def summary(result: Classified) -> str:
    source = _("Learnt from: {}.").format(result.features.description)
    if result.scores is None:
        return source
    scores, (low, high) = result.scores, result.interval
    return (
        _(
            "Right for {accuracy:.1%} of {count:,} documents that it had not seen (95% interval: "
            "{low:.1%} to {high:.1%}). Always answering “{largest}” is right for {majority:.1%}."
        ).format(
            accuracy=scores.accuracy,
            count=scores.sizes.sum(),
            low=low,
            high=high,
            largest=shown_values(result.label)[scores.sizes.argmax()],
            majority=scores.of_majority().accuracy,
        )
        + f"\n{source}"
    )


def score_columns(result: Classified) -> dict[str, Any]:
    if (scores := result.scores) is None:
        return {}
    both = scores, scores.of_majority()
    columns = {
        name: [f"{getattr(each, key):.3f}" for each in both] for key, name in MEASURES.items()
    }
    return {"": [_("This classifier"), _("Always the largest class")], **columns}


def class_columns(result: Classified, words: ClassWords) -> dict[str, Any]:
    if (scores := result.scores) is None:
        return {}
    names = shown_values(result.label)
    return {
        _("Class"): names,
        _("Documents"): scores.sizes,
        _("Precision"): scores.precision.round(2),
        _("Recall"): scores.recall.round(2),
        "F1": scores.f1.round(2),
        _("Words"): [" ".join(words.of(each)[:_WORDS_IN_A_ROW]) for each in range(len(names))],
    }


class ClassifierViews(QWidget):
    listed = Signal(object)
    """The rows that are on show."""

    def __init__(self) -> None:
        super().__init__()
        self.result: Classified
        self.words: ClassWords
        self.summary = label()
        self.scores, self.classes, self.word_list = ListingView(), ListingView(), ListingView()
        self.scores.setSelectionMode(ListingView.NoSelection)
        self.scores.horizontalHeader().setDefaultAlignment(Qt.AlignLeft)
        self.scores.setFixedHeight(4 * self.scores.verticalHeader().defaultSectionSize())
        self.scores.setToolTip(
            _(
                "Accuracy is the share of right answers. The other three give a small class as "
                "much say as a large one, or allow for luck. For all, 1 is perfect."
            )
        )
        self.confusion = FigureView()
        self.confusion.clicked.connect(self.show_cell)
        for view, show in (self.classes, self.show_class), (self.word_list, self.show_word):
            view.setSelectionMode(ListingView.SingleSelection)
            view.selectionModel().selectionChanged.connect(
                lambda *_changes, view=view, show=show: list(map(show, view.selected_rows()))
            )
        self.tabs = QTabWidget()
        self.tabs.addTab(self.confusion, _("Confusion Matrix"))
        self.tabs.addTab(self.classes, _("Classes"))
        self.tabs.addTab(self.word_list, _("Words"))
        self.mistakes = QPushButton(_("All Mistakes"), autoDefault=False)
        self.mistakes.clicked.connect(lambda: self.show_cell(None))
        self.new = QPushButton(_("New Labels"), autoDefault=False)
        self.new.clicked.connect(lambda: self.show_new())
        self.documents = DocumentList()
        self._lay_out()
        self.clear()

    def _lay_out(self) -> None:
        left, right = QWidget(), QWidget()
        column, grid, whole = QVBoxLayout(left), QGridLayout(right), QVBoxLayout(self)
        column.addWidget(self.scores)
        column.addWidget(self.tabs)
        grid.addWidget(self.mistakes, 0, 0)
        grid.addWidget(self.new, 0, 1)
        grid.addWidget(self.documents, 1, 0, 1, 2)
        splitter = QSplitter(Qt.Horizontal, childrenCollapsible=False)
        splitter.addWidget(left)
        splitter.addWidget(right)
        splitter.setSizes([600, 420])
        whole.addWidget(self.summary)
        whole.addWidget(splitter, stretch=1)
        for layout in column, grid, whole:
            layout.setContentsMargins(0, 0, 0, 0)

    def clear(self) -> None:
        self.summary.clear()
        for view in self.scores, self.classes, self.word_list:
            view.show_columns({})
        self.confusion.show_figure(None, _("Link documents of which some have a label."))
        self.mistakes.setEnabled(False)
        self.new.setEnabled(False)
        self.documents.show_hint()

    def show_result(self, result: Classified, words: ClassWords) -> None:
        self.result, self.words = result, words
        self.summary.setText(summary(result))
        self.scores.show_columns(score_columns(result))
        self.classes.show_columns(class_columns(result, words))
        classes = values_as_shown(words.table.get_column("class"), own_mark(result.label))
        self.word_list.show_columns(
            {
                _("Class"): classes,
                _("Word"): words.words,
                _("Weight"): words.table.get_column("weight").round(2),
                _("Documents"): words.table.get_column("documents"),
            }
        )
        self.confusion.show_figure(result.figure(), _("Too few documents to score."))
        self.mistakes.setEnabled(result.scores is not None)
        self.new.setEnabled(len(result.rows(-1)) > 0)
        if result.scores is None:
            self.show_new()
        else:
            self.show_cell(None)

    def show_cell(self, cell: tuple[int, int] | None) -> None:
        if self.confusion.figure is None:
            return
        if cell is None:
            self._list(self.result.rows(), _("Mistakes, the surest first"))
        else:
            about = " → ".join(shown_values(self.result.label)[each] for each in cell)
            self._list(self.result.rows(*cell), about)
        self.confusion.mark(cell)

    def show_class(self, given: int) -> None:
        self._list(self.result.rows(given), shown_values(self.result.label)[given])

    def show_new(self) -> None:
        self._list(self.result.rows(-1)[::-1], _("New labels, the least sure first"))

    def show_word(self, position: int) -> None:
        word, given = self.words.words[position], self.words.classes[position]
        holding = self.words.documents.expressions().holding(word)
        self._list(np.flatnonzero(holding & (self.result.given == given)), word, [word])

    def _list(self, rows: np.ndarray, about: str, chosen: Sequence[str] = ()) -> None:
        result, words = self.result, self.words
        documents, names = words.documents, shown_values(result.label)

        def marks(row: int) -> list[Mark]:
            """Blue for the class that it has, red for one that it was mistaken for."""
            if chosen:
                return documents.marks(row, chosen)
            given, predicted = result.given[row], result.predicted[row]
            colours = {predicted: RED, (given if given >= 0 else predicted): BLUE}
            return [
                mark._replace(colour=colour)
                for each, colour in colours.items()
                for mark in documents.marks(row, words.of(each))
            ]

        def tag(row: int) -> tuple[str, str]:
            given, predicted = result.given[row], result.predicted[row]
            if predicted < 0:
                return names[given], ""
            answer = f"{names[predicted]} ({result.confidence[row]:.0%})"
            if given in (-1, predicted):
                return answer, ""
            return _("{given}, taken for {answer}").format(given=names[given], answer=answer), ""

        self.confusion.mark(None)
        self.documents.show_documents(Reading(documents, rows, marks, tag), about)
        self.listed.emit(rows)
