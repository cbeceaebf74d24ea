"""The Text Classifier widget."""

import html
from dataclasses import dataclass
from typing import Any

import numpy as np
from AnyQt.QtCore import Qt
from Orange.base import Learner, Model
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, stage
from ..core.runtime.remarks import Remarks
from ..figures.figure import Figure
from ..steps.class_words import ClassWords, class_words
from ..steps.classification import TOGETHER, Classification, Classified
from ..steps.text_classifier import NAME, TextClassifier
from ..tables.groups import categorical_columns
from ..tables.shown_names import shown_name, shown_names
from .base.jobs import Job
from .base.task import TaskWidget
from .base.window import open_large
from .controls.key_combo import KeyCombo
from .controls.option_controls import OptionForm
from .panels.classifier_views import ClassifierViews, class_columns, score_columns, summary


@dataclass
class _Shown:
    classified: Classified
    words: ClassWords
    remarks: Remarks

    @property
    def table(self) -> Table:
        return self.classified.table

    def figure(self) -> Figure | None:
        return self.classified.figure()


class OWTextClassifier(TaskWidget):
    name = NAME
    description = _("Learn from labelled documents, see how well that works, and label the rest.")
    icon = "icons/textclassifier.svg"
    priority = 85
    keywords = "classify, predict, naive bayes, svm, logistic, 文本分类, 分类, 预测, 贝叶斯, 标注"

    class Inputs:
        data = Input("Data", Table)

    class Outputs:
        data = Output("Data", Table, default=True)
        learner = Output("Learner", Learner, dynamic=False)
        model = Output("Model", Model, dynamic=False)
        selected = Output("Selected Documents", Table)
        scores = Output("Scores", Table)
        classes = Output("Classes", Table)
        words = Output("Words", Table)

    label = Setting(None, schema_only=True)
    method = Setting(TextClassifier.method)
    learn_from = Setting(TextClassifier.learn_from, schema_only=True)
    together = Setting(Classification.together, schema_only=True)
    folds = Setting(Classification.folds)

    buttons_area_orientation = Qt.Vertical
    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1240, 720)
        self.data: Table | None = None
        refit = self.commit.deferred
        self.label_combo = KeyCombo(self, "label", {}, refit)
        gui.vBox(self.controlArea, _("Labels")).layout().addWidget(self.label_combo)
        self.learning = OptionForm(self, TextClassifier, refit)
        gui.widgetBox(self.controlArea, _("Classifier"), orientation=self.learning)
        self.learning.add("method", "learn_from")
        self.scoring = OptionForm(self, Classification, refit)
        gui.widgetBox(self.controlArea, orientation=self.scoring)
        fold = self.scoring.fold("folds")
        self.together_combo = KeyCombo(self, "together", TOGETHER, refit)
        self.together_combo.setToolTip(
            _("Rows that belong together, such as one author's, are held out together.")
        )
        fold.rows.addRow(_("Keep together"), self.together_combo)
        fold.watch(together=Classification.together)
        for form in self.learning, fold.rows:
            form.setRowWrapPolicy(OptionForm.WrapAllRows)
        gui.rubber(self.controlArea)
        self.views = ClassifierViews()
        self.views.listed.connect(self._send_selected)
        self.mainArea.layout().addWidget(self.views)
        self.set_data(None)

    def setCaption(self, caption: str) -> None:
        """Two of these are told apart in Test and Score by their titles on the canvas."""
        renamed = caption != (self.captionTitle or NAME)
        super().setCaption(caption)
        if renamed and hasattr(self, "views"):
            self.commit.now()

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.data = data
        offered = [] if data is None else categorical_columns(data.domain)
        labels: dict[Any, str] = shown_names(offered)
        if data is not None and not data.domain.has_discrete_class:
            labels = {None: _("Choose a column"), **labels}
        self.label_combo.set_labels(labels)
        metas = () if data is None else data.domain.metas
        others = shown_names((*offered, *metas))
        self.together_combo.set_labels(TOGETHER | others)
        self.commit.now()

    def make_learner(self) -> TextClassifier:
        return TextClassifier(**self.learning.values(), name=self.captionTitle or NAME)

    def make_job(self) -> Job | None:
        if (data := self.data) is None:
            return None
        label, together = self.label_combo.key(), self.together_combo.key()
        classification = Classification(self.make_learner(), label, together, self.folds)

        def job(progress: Progress) -> _Shown:
            result = classification.run(data, stage(progress, 0, 0.75))
            words = class_words(result, stage(progress, 0.75, 1, _("Finding the words")))
            return _Shown(result, words, result.remarks)

        return job

    def show_result(self, shown: _Shown | None) -> None:
        self.Outputs.learner.send(self.make_learner())
        if shown is None:
            self.views.clear()
            return
        result = shown.classified
        self.Outputs.data.send(result.table)
        self.Outputs.model.send(result.model)
        self.Outputs.scores.send(result.score_table())
        self.Outputs.classes.send(result.class_table())
        self.Outputs.words.send(shown.words.table)
        self.views.show_result(result, shown.words)

    def _send_selected(self, rows: np.ndarray) -> None:
        self.Outputs.selected.send(self.result_.classified.table[rows] if len(rows) else None)

    def send_report(self) -> None:
        if self.result_ is None:
            return
        result = self.result_.classified
        self.report_settings(
            [
                (_("Labels"), shown_name(result.label)),
                *self.learning.described(["method"]),
                (_("Learn from"), result.features.description),
                *self.scoring.described(),
                (_("Keep together"), self.together_combo.currentText()),
            ]
        )
        self.report_paragraph(html.escape(summary(result)))
        if result.scores is not None:
            for columns in score_columns(result), class_columns(result, self.result_.words):
                rows = [columns, *zip(*columns.values(), strict=True)]
                cells = [[html.escape(_cell(cell)) for cell in row] for row in rows]
                self.report_table(cells, header_rows=1)
        self.report_figure()


def _cell(value: object) -> str:
    return "" if isinstance(value, float) and np.isnan(value) else str(value)
