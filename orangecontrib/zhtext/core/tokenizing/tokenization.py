"""The fitted state of a column of tokens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.fitted import Texts
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress, stage
from .tokenizer import Tokenizer
from .tokenizer_options import TokenizerOptions


@dataclass(frozen=True)
class Tokenization:
    """Holds the options and word lists themselves, so a saved model needs no file."""

    options: TokenizerOptions

    def __call__(self, texts: Texts, numbers: Any) -> np.ndarray:
        cells = Tokenizer(self.options).tokenize(joined(required(texts)))
        return np.array(cells, dtype=object).reshape(-1, 1)

    def with_runs(
        self,
        cells: Sequence[str],
        texts: Texts,
        progress: Progress = no_progress,
        vocabulary: Sequence[str] = (),
    ) -> list[str]:
        """The cells of tokens, with a line break wherever two were not adjacent in the text.

        The words of a `vocabulary` are looked for in the text again. A row whose text is gone,
        or no longer gives its tokens, stays as it is.
        """
        if any(column is None for column in texts.values()):
            return list(cells)
        raw, middle = joined(required(texts)), 0.3 if vocabulary else 1
        recut = wanted = Tokenizer(self.options).runs(raw, stage(progress, 0, middle))
        if vocabulary:
            wanted = Tokenizer(self.options, vocabulary).runs(raw, stage(progress, middle, 1))
        return [
            "\n".join(runs) if " ".join(check) == cell else cell
            for cell, check, runs in zip(cells, recut, wanted, strict=True)
        ]


def joined(columns: Iterable[Sequence[str]]) -> list[str]:
    """The columns' texts, a line each, so that no word or n-gram spans two of them."""
    first, *others = columns
    return list(map("\n".join, zip(first, *others, strict=True)) if others else first)


def no_such_text(name: str) -> ZhTextError:
    return ZhTextError(
        _(
            "The data has no column named {}. Give its text column that name, or choose "
            "another column in Chinese Tokenizer."
        ).format(name)
    )


def required(texts: Texts) -> Iterable[Sequence[str]]:
    for name, cells in texts.items():
        if cells is None:
            raise no_such_text(name)
        yield cells
