"""Scoring Text Classifier on held-out documents, and labelling the rest."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table
from scipy.special import softmax

from ..core.classifying.linear import calibration
from ..core.classifying.scores import Scores, accuracy_interval
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.splitting.folds import deal_into_folds, group_keys
from ..figures.confusion import Confusion
from ..tables import marks
from ..tables.building import listing, rebuild, unused_names
from ..tables.groups import categorical_column
from ..tables.history import Record, note
from ..tables.parts import document_column
from ..tables.shown_names import shown_values
from ..tables.step import Result, table_for_script
from ..tables.text_columns import column_texts
from .classifier_features import COLUMNS, TEXT, Characters, Features
from .text_classifier import TextClassifier, TextModel

PARTS, COPIES = "(parts)", "(copies)"
TOGETHER = {PARTS: _("Parts of one document"), COPIES: _("Only copies of a text")}
MEASURES = {
    "accuracy": _("Accuracy"),
    "balanced_accuracy": _("Balanced accuracy"),
    "macro_f1": _("Macro F1"),
    "kappa": _("Cohen's κ"),
}


@dataclass
class Classified(Result):
    model: TextModel
    features: Features
    given: np.ndarray
    """Each row's class, or -1."""
    predicted: np.ndarray
    """For a labelled row, by the model of a fold that had not seen it. -1 for none."""
    confidence: np.ndarray
    scores: Scores | None = None
    """None where too few documents are labelled."""
    interval: tuple[float, float] = (0, 1)
    """Of the accuracy, at 95%."""
    beats_chance: bool = False
    folds: int = 0

    @property
    def label(self) -> DiscreteVariable:
        return self.model.domain.class_var

    def rows(self, given: int | None = None, predicted: int | None = None) -> np.ndarray:
        """Those of a cell, or by default all mistakes. The surest come first."""
        wanted = (self.given >= 0) & (self.predicted >= 0) & (self.given != self.predicted)
        if given is not None:
            wanted = self.given == given
            wanted &= self.predicted >= 0 if predicted is None else self.predicted == predicted
        rows = np.flatnonzero(wanted)
        return rows[np.argsort(-self.confidence[rows], kind="stable")]

    def score_table(self) -> Table | None:
        if self.scores is None:
            return None
        rivals = {"classifier": self.scores, "majority": self.scores.of_majority()}
        numbers = {name: [getattr(each, m) for m in MEASURES] for name, each in rivals.items()}
        return listing("scores", {"measure": [m.replace("_", " ") for m in MEASURES]}, numbers)

    def class_table(self) -> Table | None:
        if (scores := self.scores) is None:
            return None
        numbers = {"documents": scores.sizes, "precision": scores.precision}
        numbers |= {"recall": scores.recall, "F1": scores.f1}
        return listing("classes", {"class": self.label.values}, numbers)

    def figure(self) -> Confusion | None:
        if self.scores is None:
            return None
        return Confusion(shown_values(self.label), self.scores.confusion, self.folds)


@dataclass
class Classification:
    """`label` names a categorical column; None takes the target.

    `together` is a key of `TOGETHER`, or names a column whose equal values share a fold.
    """

    learner: TextClassifier = field(default_factory=TextClassifier)
    label: str | None = None
    together: str = PARTS
    folds: int = option(
        5,
        _("Folds"),
        _("Each fold of the labelled documents is scored by a model that learnt from the others."),
        bounds=(2, 20),
    )

    def run(self, data: Table, progress: Progress = no_progress) -> Classified:
        check_options(self)
        reading = stage(progress, 0, 0.05, _("Reading the texts"))
        features, given = self.learner.read(_with_target(data, self.label), reading)
        remarks, known = features.remarks, np.flatnonzero(given >= 0)
        share = 0.05 + 0.95 / (self.folds + 1)
        model = self.learner.learn(
            features, given, known, stage(progress, 0.05, share, _("Learning"))
        )
        count = len(model.domain.class_var.values)
        scores = np.full((len(data), count), np.nan)
        if len(new := np.flatnonzero((given < 0) & (features.texts != ""))):
            scores[new] = model.linear.scores(features.apply(model.flow, new), count)
            remarks.notes.append(_("Rows that had no label and got one: {:,}").format(len(new)))
        if empty := np.count_nonzero(features.texts == ""):
            remarks.notes.append(_("Rows left out for having no text: {:,}").format(empty))

        keys = group_keys(features.texts[known], self._owners(data)[known])
        groups = np.unique(keys, return_inverse=True)[1]
        can_score = _can_score(groups, given[known], model.domain.class_var, remarks)
        if can_score:
            folds = deal_into_folds(keys.tolist(), given[known], self.folds)
            held_out = stage(progress, share, 1, _("Scoring held-out documents"))
            scores[known] = self._held_out(features, given, folds, count, held_out)
            factor = calibration(scores[known], given[known])
            model.linear, scores = model.linear.times(factor), scores * factor
        predicted = np.where(np.isnan(scores[:, 0]), -1, scores.argmax(axis=1))
        confidence = softmax(scores, axis=1).max(axis=1)
        table = _with_predictions(data, model.domain.class_var, predicted, confidence)
        result = Classified(table, remarks, model, features, given, predicted, confidence)
        if can_score:
            result.scores = Scores.of(given[known], predicted[known], count)
            result.interval = accuracy_interval(given[known] == predicted[known], groups)
            result.beats_chance = result.scores.beats_chance(groups.max() + 1)
            result.folds = int(folds.max()) + 1
            if not result.beats_chance:
                remarks.warnings.append(
                    _(
                        "Guessing could have scored as well, so don't rely on these labels. "
                        "Label more documents, or merge classes that are alike."
                    )
                )
        note(table, self._record(data, result))
        return result

    def _record(self, data: Table, result: Classified) -> Record:
        options = {"label": self.label, "together": self.together, "folds": self.folds}
        options |= {"method": self.learner.method, "learn_from": self.learner.learn_from}
        is_split = document_column(data.domain) is not None
        resolved = {
            "learn_from": TEXT if isinstance(result.features, Characters) else COLUMNS,
            "label": result.label.name,
            "together": COPIES if self.together == PARTS and not is_split else self.together,
            "folds": result.folds,
        }
        record = Record.of("Classification", options, rows=len(data))
        return record.completed(
            resolved,
            ["scikit-learn"],
            labelled=np.count_nonzero(result.given >= 0),
            newly_labelled=np.count_nonzero((result.given < 0) & (result.predicted >= 0)),
            classes=result.label.values,
            confusion=result.scores and result.scores.confusion,
            interval=result.interval,
            beats_chance=result.beats_chance,
        )

    def _owners(self, data: Table) -> np.ndarray:
        """For each row, the name of what it is a part of; "" if it stands alone."""
        if self.together not in TOGETHER and self.together not in data.domain:
            message = _("The data has no column named {}. Choose another under “Keep together”.")
            raise ZhTextError(message.format(self.together))
        owners = np.full(len(data), "", dtype=object)
        columns = [] if self.together == COPIES else [document_column(data.domain)]
        columns += [] if self.together in TOGETHER else [data.domain[self.together]]
        for column in filter(None, columns):
            names = np.array(column_texts(data, column), dtype=object)
            owners = np.where(names == "", owners, f"{column.name}: " + names)
        return owners

    def _held_out(
        self,
        features: Features,
        given: np.ndarray,
        folds: np.ndarray,
        count: int,
        progress: Progress,
    ) -> np.ndarray:
        known, last = np.flatnonzero(given >= 0), folds.max() + 1
        scores, texts = np.empty((len(known), count)), features.text_numbers[known]
        for fold in range(last):
            tested = folds == fold
            # Two documents may share a sentence, and it mustn't be learnt from the other one.
            learnt = known[~np.isin(texts, texts[tested])]
            share = stage(progress, fold / last, (fold + 1) / last)
            model = self.learner.learn(features, given, learnt, share)
            scores[tested] = model.linear.scores(features.apply(model.flow, known[tested]), count)
        return scores


def _with_target(data: Table, label: str | None) -> Table:
    column, domain = categorical_column(data.domain, label), data.domain
    if column is None or domain.class_vars == (column,):
        return data
    features = [each for each in domain.attributes if each is not column]
    metas = [each for each in (*domain.metas, *domain.class_vars) if each is not column]
    return data.transform(Domain(features, column, metas))


def _can_score(
    groups: np.ndarray, classes: np.ndarray, label: DiscreteVariable, remarks: Remarks
) -> bool:
    """A class is scored only by documents other than the one that it was learnt from."""
    documents = np.bincount(np.unique(np.column_stack([classes, groups]), axis=0)[:, 0])
    if np.count_nonzero(documents > 1) < 2:
        remarks.warnings.append(
            _(
                "There are no scores: they need at least two separate documents in each of two "
                "classes. Label more, or under “More settings” set “Keep together” to “Only "
                "copies of a text” if the parts of a document may be scored by one another."
            )
        )
        return False
    if single := [label.values[index] for index in np.flatnonzero(documents == 1)]:
        remarks.warnings.append(
            _("Classes with a single document, which is wrong whenever it is held out: {}").format(
                ", ".join(single[:5] + ["…"] * (len(single) > 5))
            )
        )
    return True


def _with_predictions(
    data: Table, label: DiscreteVariable, predicted: np.ndarray, confidence: np.ndarray
) -> Table:
    names = unused_names(
        [f"{label.name} (filled)", "predicted", "confidence"],
        [*data.domain.variables, *data.domain.metas],
    )
    given, guessed = data.get_column(label), np.where(predicted < 0, np.nan, predicted)
    added = [
        (DiscreteVariable(names[0], label.values), np.where(np.isnan(given), guessed, given)),
        (DiscreteVariable(names[1], label.values), guessed),
        (ContinuousVariable(names[2], number_of_decimals=2), confidence),
    ]
    return rebuild(data, add_metas=[(marks.named(new), cells) for new, cells in added])


def classify(
    data: Table,
    label: str | None = None,
    *,
    together: str = PARTS,
    folds: int = Classification.folds,
    **options: Any,
) -> Classified:
    """What the widget shows and sends. `options` are those of `TextClassifier`."""
    result = Classification(TextClassifier(**options), label, together, folds).run(data)
    table_for_script(result)
    return result
