"""Looking at a tokenization: a preview, the list of words, and words worth adding."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
from Orange.data import Table

from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.tokenizing import suggestions
from ..core.tokenizing.form_phrases import FormPhrase, form_phrases
from ..core.tokenizing.suggestions import Suggestion
from ..core.tokenizing.tokenizer import Tokenizer
from ..core.tokenizing.word_lists import parse_stop_words
from ..tables.building import listing
from ..tables.documents import Documents
from ..tables.text_columns import joined_texts
from .tokenizer import Tokenize, Tokenized

PREVIEW_ROWS = 20
PREVIEW_CHARACTERS = 200


@dataclass
class PreviewToken:
    word: str
    kind: str
    removed_as: str | None


@dataclass
class PreviewRow:
    number: int
    text: str
    tokens: list[PreviewToken]
    is_excerpt: bool


def preview(step: Tokenize, data: Table, containing: str = "") -> list[PreviewRow]:
    """The first texts that hold `containing`, each with all its tokens, kept or removed."""
    tokenizer = Tokenizer(step.snapshot())
    wanted = containing.strip().lower()
    texts = enumerate(joined_texts(data, step.columns_in(data)), 1)
    found = ((number, text) for number, text in texts if text and wanted in text.lower())
    rows = []
    for number, text in islice(found, PREVIEW_ROWS):
        position = text.lower().find(wanted)
        start = 0 if position + len(wanted) < PREVIEW_CHARACTERS else max(0, position - 50)
        excerpt = text[start : start + PREVIEW_CHARACTERS]
        # The excerpt may start within a part that is cut off.
        is_cut_off = tokenizer.stripper.cuts_off(text[:start])
        verdicts = [(excerpt, "cut off")] if is_cut_off else tokenizer.explain(excerpt)
        tokens = [
            PreviewToken(word, tokenizer.token_filter.kind(word), reason)
            for word, reason in verdicts
        ]
        rows.append(PreviewRow(number, excerpt, tokens, excerpt != text))
    return rows


def word_counts(result: Tokenized, progress: Progress = no_progress) -> Table:
    """A row for each word of `Tokenize().run(data)`, the most frequent first.

    These are the tokens as they stand: 干净 is also counted in 不干净, as in TF-IDF Matrix.
    """
    status = _("Counting words")
    tokens = Documents(result.table).corpus.tokens(stage(progress, 0, 0.6, status))
    counts = np.bincount(tokens.sequence, minlength=len(tokens.words))
    order = pd.unique(tokens.sequence)  # ties are listed as they were first used
    order = order[np.argsort(-counts[order], kind="stable")]
    words, kinds = [tokens.words[number] for number in order.tolist()], []
    for position, word in enumerate(words):
        kinds.append(result.tokenizer.token_filter.kind(word))
        if position % 2000 == 0:
            progress(0.6 + 0.4 * position / len(words), status)
    return listing(
        "Words",
        {"word": words, "part of speech": kinds},
        {"count": counts[order], "documents": tokens.counts.getnnz(axis=0)[order]},
    )


def suggest_words(
    step: Tokenize, data: Table, progress: Progress = no_progress
) -> list[Suggestion]:
    """Words of this corpus that the dictionary and the step's user words lack, the best first."""
    texts = joined_texts(data, step.columns_in(data))
    return suggestions.suggest_words(texts, step.snapshot(), progress)


def repeated_phrases(
    step: Tokenize, data: Table, progress: Progress = no_progress
) -> list[FormPhrase]:
    """What a form or a site repeats in the texts: candidates for `remove_phrases`, `cut_off_at`."""
    texts = joined_texts(data, step.columns_in(data))
    return form_phrases(texts, step.snapshot(), progress)


def other_words(typed: str, word: str) -> list[str]:
    """The words of a typed list, but for that one."""
    return [other for other in parse_stop_words([typed]) if other != word]
