"""What Text Classifier learns from: the text itself, or the table's steps done again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from Orange.data import Domain, Table

from ..core.arrays.matrices import Matrix
from ..core.classifying.characters import cleaned, count_characters, fit_weights
from ..core.classifying.sealed_terms import sealed
from ..core.reduction.methods import METHODS, NeighbourMethod
from ..core.runtime.errors import ZhTextError
from ..core.runtime.fitted import Flow, Stage
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, stage
from ..core.runtime.remarks import Remarks
from ..core.tokenizing.tokenization import Tokenization
from ..core.tokenizing.tokenizer_options import TokenizerOptions, default_stop_words
from ..saved import kind_of
from ..tables.building import rebuild
from ..tables.derived import derivation_of
from ..tables.documents import Documents
from ..tables.flow import fitted_flow
from ..tables.history import Record, options_of, records_behind
from ..tables.recipe import Recipe
from ..tables.step import Step
from ..tables.text_columns import column_texts, guess_text_columns, joined_texts
from ..tables.token_columns import names_cut_into
from .map_clusters import Clusters
from .reduction import Reduce
from .tf_idf import TfIdf, TfIdfResult
from .themes import Themes

AUTO, TEXT, COLUMNS = "auto", "text", "columns"
SOURCES = {AUTO: _("Find out"), TEXT: _("The text itself"), COLUMNS: _("The table's columns")}

_FROM_TEXT = {"TfIdf": "TF-IDF Matrix", "Embed": "Embed Documents"}
_WIDGETS = _FROM_TEXT | {
    "FilterFeatures": "Feature Filter",
    "FirstComponents": "Explained Variance",
}
_NO_NUMBERS = np.empty((0, 2), dtype=int)


def columns_read(flow: Flow) -> list[str]:
    names = (name for each in flow.stages for name, source in each.texts.items() if source is None)
    return list(dict.fromkeys(names))


def flow_inputs(flow: Flow, data: Table) -> dict[str, list[str]]:
    """By name alone: a new file may give the same column another type."""
    wanted = columns_read(flow)
    found = {column.name: column for column in data.domain.metas if column.name in wanted}
    found |= {
        name: data.domain[name] for name in wanted if name not in found and name in data.domain
    }
    # A flow learns the number of rows from its input, which may hold none of its columns.
    blank = {"": [""] * len(data)}
    return {name: column_texts(data, column) for name, column in found.items()} or blank


class Features:
    """Fits features to some rows of a table, and gives those of other rows."""

    description = ""

    def __init__(self, data: Table) -> None:
        self.data, self.remarks = data, Remarks()
        documents = Documents(data)
        self.tokens = documents.tokens
        self.columns = documents.text_columns if self.tokens else guess_text_columns(data)
        if not self.columns:
            raise ZhTextError(_("The data has no text column. Load documents with Load Texts."))
        if data.domain.class_var in self.columns:
            raise ZhTextError(
                _(
                    "“{}” is among the texts, so it would give the answers away. Choose other "
                    "labels, or take it out of the texts in Chinese Tokenizer."
                ).format(data.domain.class_var.name)
            )
        made = None if self.tokens is None else derivation_of(self.tokens)
        self.cut: Tokenization | None = made.fitted if made else None
        self.options = self.cut.options if self.cut else TokenizerOptions()
        self.texts = np.array(cleaned(joined_texts(data, self.columns), self.options), dtype=object)
        self.text_numbers = np.unique(self.texts, return_inverse=True)[1]
        """The same for copies, and in an order that owes nothing to that of the rows."""

    def fit(self, rows: np.ndarray, classes: np.ndarray, progress: Progress) -> tuple[Flow, Matrix]:
        raise NotImplementedError

    def apply(self, flow: Flow, rows: np.ndarray) -> Matrix:
        raise NotImplementedError

    def without_features(self) -> Table:
        """A text that Orange took for a categorical feature stays, as a meta."""
        domain = self.data.domain
        metas = dict.fromkeys([*domain.metas, *self.columns])
        return self.data.transform(Domain([], domain.class_vars, list(metas)))

    def _distinct(self, rows: np.ndarray) -> np.ndarray:
        """Positions among `rows`."""
        return np.unique(self.text_numbers[rows], return_index=True)[1]


class Characters(Features):
    """A word that the user removed would come back through the text, so then it reads tokens."""

    description = _("Characters and their pairs")

    def __init__(self, data: Table, progress: Progress) -> None:
        super().__init__(data)
        self._from_tokens = self.columns != [self.tokens] and _filters_words(self.options)
        texts = self.texts.tolist()
        if self._from_tokens:
            texts = cleaned(column_texts(data, self.tokens), self.options)
        self._counts = count_characters(texts, progress)

    def fit(self, rows: np.ndarray, classes: np.ndarray, progress: Progress) -> tuple[Flow, Matrix]:
        distinct = self._distinct(rows)
        # Cleaning needs no word list, and a dictionary is often full of the corpus's names.
        cleaning = replace(self.options, user_words=(), keep_words=(), stop_words=())
        weights = fit_weights(self._counts.at(rows[distinct]), classes[distinct], cleaning)
        names = dict.fromkeys(column.name for column in self.columns)
        stages = [
            Stage(self.cut if self.cut and self._from_tokens else weights, names, _NO_NUMBERS)
        ]
        if self._from_tokens:
            stages.append(Stage(weights, {"tokens": (0, 0)}, _NO_NUMBERS))
        columns = np.arange(len(weights.keys))
        flow = Flow(stages, np.column_stack([np.full_like(columns, len(stages) - 1), columns]), {})
        return flow, self.apply(flow, rows)

    def apply(self, flow: Flow, rows: np.ndarray) -> Matrix:
        return flow.stages[-1].fitted.weigh(self._counts.at(rows))  # type: ignore[attr-defined]


def _filters_words(options: TokenizerOptions) -> bool:
    return bool(
        options.extra_stop_words
        or not set(options.stop_words or ()) <= set(default_stop_words())
        or options.synonyms
        or options.parts_of_speech
        or options.remove_numbers
        or options.min_length > 1
    )


class RefittedColumns(Features):
    """The table's own values have seen all rows, so they are never used."""

    def __init__(self, data: Table, records: Sequence[Record]) -> None:
        super().__init__(data)
        self._steps = _steps_to_repeat(records, self.remarks)
        self.description = " → ".join(map(_name_of, self._steps))
        self._bare = bare = self.without_features()
        if self.tokens and not all(name in bare.domain for name in names_cut_into(self.tokens)):
            # With the text gone, the model has to be given tokens.
            tokens = self.tokens.copy(compute_value=None)
            cells = column_texts(data, self.tokens)
            self._bare = rebuild(bare, add_metas=[(tokens, cells)], drop_metas=[self.tokens])

    def fit(self, rows: np.ndarray, classes: np.ndarray, progress: Progress) -> tuple[Flow, Matrix]:
        table, in_texts = self._bare[rows], np.empty(0)
        for done, step in enumerate(self._steps):
            share = stage(progress, done / len(self._steps), (done + 1) / len(self._steps))
            result = step.run(table, share)
            table = result.table
            if isinstance(result, TfIdfResult):
                in_texts = table.X[self._distinct(rows)].getnnz(axis=0)
        return sealed(fitted_flow(table, metas=False), in_texts), table.X

    def apply(self, flow: Flow, rows: np.ndarray) -> Matrix:
        return flow(flow_inputs(flow, self._bare[rows]))[0]


def _steps_to_repeat(records: Sequence[Record], remarks: Remarks) -> list[Step]:
    way_out = _("Leave that out, or set “Learn from” to “The text itself”.")
    if foreign := [record.step for record in records if not record.is_ours]:
        reason = _("“{}” was made by another widget, whose work cannot be repeated in each fold.")
        raise ZhTextError(f"{reason.format(foreign[0])} {way_out}")
    recipe = Recipe.of(records)
    if any(isinstance(step, Themes | Clusters) for step in recipe.preprocessors):
        reason = _("Themes or clusters are among the features, and they remember the documents.")
        raise ZhTextError(f"{reason} {way_out}")
    if recipe.refusal:
        raise ZhTextError(recipe.refusal)
    for place, step in enumerate(recipe.preprocessors):
        if isinstance(step, Reduce) and isinstance(METHODS[step.method], NeighbourMethod):
            remarks.warnings.append(
                _(
                    "{} is left out: it keeps the words of every document, and so would the "
                    "model. The classifier learns from the columns that went into it."
                ).format(METHODS[step.method].label)
            )
            return recipe.preprocessors[:place]
    return recipe.preprocessors


def _name_of(step: Step) -> str:
    if isinstance(step, Reduce):
        return METHODS[step.method].label
    return _WIDGETS.get(kind_of(step), kind_of(step))


def features_of(data: Table, source: str, progress: Progress) -> Features:
    records = records_behind(data, data.domain.attributes)
    has_terms = any(record.step in _FROM_TEXT for record in records)
    if source == COLUMNS and not has_terms:
        raise ZhTextError(
            _(
                "The table has no columns made from its text. Put TF-IDF Matrix before this "
                "widget, or set “Learn from” to “The text itself”."
            )
        )
    # Whoever leaves TF-IDF Matrix as it is has asked for whatever works best.
    is_untouched = [record.options for record in records if record.learns] == [options_of(TfIdf())]
    if has_terms and (source == COLUMNS or (source == AUTO and not is_untouched)):
        return RefittedColumns(data, records)
    features = Characters(data, progress)
    if source == AUTO and has_terms:
        features.remarks.notes.append(
            _(
                "It learns from the text itself, which tends to score higher than the recommended "
                "TF-IDF. To use that matrix, set “Learn from” to “The table's columns”."
            )
        )
    return features
