"""The fitted state of a column of tokens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.fitted import Texts
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress
from .tokenizer import Tokenizer
from .tokenizer_options import TokenizerOptions


@dataclass(frozen=True)
class Tokenization:
    """Holds the options and word lists themselves, so a saved model needs no file."""

    options: TokenizerOptions

    def __call__(self, texts: Texts, numbers: Any) -> np.ndarray:
        cells = Tokenizer(self.options).tokenize(joined(_required(texts)))
        return np.array(cells, dtype=object).reshape(-1, 1)

    def with_runs(
        self, cells: Sequence[str], texts: Texts, progress: Progress = no_progress
    ) -> list[str]:
        """The cells of tokens, with a line break wherever two were not adjacent in the text.

        A row whose text is gone, or no longer gives its tokens, is one run.
        """
        if any(column is None for column in texts.values()):
            return list(cells)
        recut = Tokenizer(self.options).runs(joined(_required(texts)), progress)
        pairs = zip(cells, recut, strict=True)
        return ["\n".join(runs) if " ".join(runs) == cell else cell for cell, runs in pairs]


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


def _required(texts: Texts) -> Iterable[Sequence[str]]:
    for name, cells in texts.items():
        if cells is None:
            raise no_such_text(name)
        yield cells
