"""From texts to a language model's vectors, fused with the terms if there are any."""

import os
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from Orange.data import Table

from ..core.embedding import finding, hub
from ..core.embedding.fusion import Embedding, fit_fusion
from ..core.embedding.language_model import LanguageModel
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.runtime.workers import WORKERS
from ..core.tokenizing.tokenization import Tokenization
from ..core.tokenizing.tokenizer_options import TokenizerOptions
from ..tables import marks
from ..tables.derived import derivation_of, texts_in
from ..tables.documents import Documents
from ..tables.embedding_columns import embedding_columns
from ..tables.history import Lineage
from ..tables.replaced_features import with_features
from ..tables.step import Result, Step, table_for_script
from ..tables.text_columns import joined_texts
from .language_models import download_for_script
from .reduction import encode
from .tokenizer import Tokenize

_SHOWN_CHARACTERS = 500


@dataclass
class Embedded(Result):
    embedding: Embedding
    columns: list[str]
    """The names of the text columns that the model read."""

    def closest(self, count: int) -> tuple[list[str], list[str], list[float]]:
        """Some texts from all over the table, the other one most like each, and their cosines."""
        vectors = self.table.X
        filled = np.flatnonzero(vectors.any(axis=1))
        rows = filled[:: max(1, len(filled) // count)][:count]
        cosines = vectors[rows] @ vectors.T
        cosines[(cosines > 1 - 1e-5) | (cosines == 0)] = -1  # itself, its copies, and empty rows
        paired = cosines.max(axis=1) > -1
        texts = joined_texts(self.table, [self.table.domain[name] for name in self.columns])
        first, second = (
            [" ".join(texts[row][:_SHOWN_CHARACTERS].split()) for row in some[paired]]
            for some in (rows, cosines.argmax(axis=1))
        )
        return first, second, cosines.max(axis=1)[paired].round(2).tolist()


@dataclass
class Embed(Step):
    """Replaces the features with embeddings. `model` is a hub name or a folder.

    Calling the step downloads a hub model that is absent. Nothing else does: not `run`, a
    Preprocessor, or the transforming of new rows.
    """

    model: str

    def __post_init__(self) -> None:
        self.model = os.fspath(self.model)

    def __call__(self, data: Table) -> Table:
        finding.require_libraries()
        if not finding.is_folder(self.model) and hub.downloaded(self.model) is None:
            download_for_script(self.model)
        return table_for_script(self.run(data))

    def run(self, data: Table, progress: Progress = no_progress) -> Embedded:
        progress(0)
        if not len(data):
            raise ZhTextError(_("The data has no rows."))
        model = LanguageModel.named(self.model, stage(progress, 0, 0.02, _("Starting")))
        remarks = Remarks()
        if Documents(data).tokens is None:
            data = Tokenize().run(data, stage(progress, 0.02, 0.04)).table
            remarks.notes.append(
                _("The texts were also cut into words, by which themes and clusters are named.")
            )
        documents = Documents(data)
        texts = documents.text_columns
        if texts == [documents.tokens]:
            remarks.warnings.append(
                _("The texts are gone, so the model reads their tokens. Keep the text column.")
            )
        cutting = getattr(derivation_of(documents.tokens), "fitted", None)
        cleaning = cutting.options if isinstance(cutting, Tokenization) else TokenizerOptions()
        embedding = Embedding(model, cleaning, None)
        vectors = embedding.model_vectors(texts_in(data, texts), stage(progress, 0.04, 0.9))
        if not vectors.any():
            raise ZhTextError(_("No row has any text. Check the text column."))

        fuses = len(data) > 1 and any(map(marks.term_kind, data.domain.attributes))
        features = data.domain.attributes if fuses else ()
        if fuses:
            fusing = stage(progress, 0.9, 1, _("Joining the vectors to the terms"))
            encoded = encode(data, False, remarks)
            fusion = WORKERS.run(fit_fusion, *encoded, vectors, progress=fusing)
            embedding = replace(embedding, fusion=fusion)
        matrix = embedding.fused(vectors, data.X)
        if empty := int((~matrix.any(axis=1)).sum()):
            remarks.notes.append(_("Rows with no text, kept as zeros: {:,}").format(empty))

        read = features or [documents.tokens] * (cutting is not None)
        # The folders above a model are the user's own business.
        name = os.path.basename(model.name) if finding.is_folder(self.model) else self.model
        lineage = Lineage.of(self, data, read).completed(
            {"model": name},
            columns=[column.name for column in texts],
            digest=model.digest[:12],
            width=model.width,
            term_axes=matrix.shape[1] - model.width,
        )
        derivation = lineage.derivation(embedding, texts, features)
        table = with_features(
            data, partial(embedding_columns, derivation, matrix.shape[1]), matrix, lineage
        )
        return Embedded(table, remarks, embedding, [column.name for column in texts])
