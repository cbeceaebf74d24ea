"""An Orange learner for texts, whose model holds none of them."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from Orange.base import Learner, Model
from Orange.data import DiscreteVariable, Domain, StringVariable, Table

from ..core.classifying.linear import METHODS, SVM, LinearScores, fit_linear
from ..core.runtime.errors import ZhTextError
from ..core.runtime.fitted import Flow
from ..core.runtime.i18n import _
from ..core.runtime.options import check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..saved import reduced, stored
from ..tables.groups import group_numbers
from .classifier_features import AUTO, SOURCES, Features, columns_read, features_of, flow_inputs

NAME = "Text Classifier"
MOST_CLASSES = 200


class TextModel(Model):
    """Reads the text columns of any table by their names. It knows nothing else of the old one."""

    def __init__(
        self, label: str, values: Sequence[str], flow: Flow, linear: LinearScores, name: str = NAME
    ) -> None:
        texts = [StringVariable(column) for column in columns_read(flow)]
        super().__init__(Domain([], DiscreteVariable(label, values), texts))
        self.flow, self.linear, self.name = flow, linear, name

    @classmethod
    def of(
        cls, label: DiscreteVariable, flow: Flow, linear: LinearScores, name: str
    ) -> "TextModel":
        """Until it is saved it keeps `label` itself, without which Orange won't score it."""
        model = cls(label.name, label.values, flow, linear, name)
        model.domain = model.original_domain = Domain([], label, model.domain.metas)
        return model

    def data_to_model_domain(self, data: Table, progress_callback: Any = None) -> Table:
        return data

    def predict_storage(self, data: Table) -> np.ndarray:
        matrix = self.flow(flow_inputs(self.flow, data))[0]
        return self.linear.probabilities(matrix, len(self.domain.class_var.values))

    def __reduce__(self) -> tuple:
        label = self.domain.class_var
        state = {"label": label.name, "values": label.values, "name": self.name}
        return reduced(self, state | {"flow": stored(self.flow), "linear": stored(self.linear)})

    def __repr__(self) -> str:
        return f"<TextModel of {self.domain.class_var.name}>"


@dataclass(eq=False)
class TextClassifier(Learner):
    """Takes a table of texts with a categorical target, raw or after any of our steps."""

    method: str = option(
        SVM,
        _("Method"),
        _("The SVM is right most often, and Bayes is the one in most textbooks."),
        choices=METHODS,
    )
    learn_from: str = option(
        AUTO,
        _("Learn from"),
        _(
            "“Find out” takes the table's columns if you have shaped them: by a setting of TF-IDF "
            "Matrix, a filter, a reduction or embeddings. Otherwise it takes the text itself."
        ),
        choices=SOURCES,
    )
    name: str = NAME

    use_default_preprocessors = False

    def incompatibility_reason(self, domain: Domain) -> str | None:
        if domain.has_discrete_class:
            return None
        return _("The data has no labels. Choose a categorical column as the target in Load Texts.")

    def __call__(
        self, data: Table, progress_callback: Callable[..., None] | None = None
    ) -> TextModel:
        features, classes = self.read(data)
        for warning in features.remarks.warnings:
            warnings.warn(warning, stacklevel=2)
        rows = np.flatnonzero(classes >= 0)
        return self.learn(features, classes, rows, progress_callback or no_progress)

    def read(self, data: Table, progress: Progress = no_progress) -> tuple[Features, np.ndarray]:
        """With each row's class; -1 where it has none, or no text."""
        check_options(self)
        if reason := self.incompatibility_reason(data.domain):
            raise ZhTextError(reason)
        label = data.domain.class_var
        if len(label.values) > MOST_CLASSES:
            raise ZhTextError(
                _(
                    "“{name}” has {count:,} values, and the limit is {most}. Choose the column "
                    "that holds the labels."
                ).format(name=label.name, count=len(label.values), most=MOST_CLASSES)
            )
        features = features_of(data, self.learn_from, progress)
        classes = np.where(features.texts == "", -1, group_numbers(data, label))
        if len(np.unique(classes[classes >= 0])) < 2:
            raise ZhTextError(
                _("Label some texts of at least two classes in the column “{}”.").format(label.name)
            )
        return features, classes

    def learn(
        self, features: Features, classes: np.ndarray, rows: np.ndarray, progress: Progress
    ) -> TextModel:
        """From these rows alone, in an order that is their texts' own."""
        progress(0)
        rows = rows[np.lexsort((classes[rows], features.text_numbers[rows]))]
        flow, matrix = features.fit(rows, classes[rows], stage(progress, 0, 0.5))
        linear = fit_linear(matrix, classes[rows], self.method, stage(progress, 0.5, 1))
        return TextModel.of(features.data.domain.class_var, flow, linear, self.name)

    def __reduce__(self) -> tuple:
        return reduced(self)
