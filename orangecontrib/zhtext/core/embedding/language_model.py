"""A language model as a saved model knows it, and the vectors that it gives."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ..arrays.matrices import unit_rows
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress, stage
from ..runtime.workers import Pool
from . import finding, vector_cache
from .encoder import encoder_for
from .model_folder import Layout, digest_of

# What Cancel loses at most: the vectors of each block are cached as soon as it is done.
_BLOCK_CHARACTERS = 100_000


def _nothing_to_prepare() -> None:
    """The libraries are imported with the first model, where a failure reaches the user."""


# Of its own, so that the model is loaded once and stays loaded.
MODEL_WORKER = Pool(_nothing_to_prepare, size=1, preparing=_("Starting"))


@dataclass(frozen=True)
class LanguageModel:
    name: str = field(compare=False)
    """On the hub, or a folder's path."""
    digest: str
    width: int

    @classmethod
    def named(cls, model: str, progress: Progress = no_progress) -> "LanguageModel":
        folder = finding.folder_of(model)
        name = os.path.abspath(model) if finding.is_folder(model) else model
        return cls(name, digest_of(folder, progress), Layout.of(folder).width)

    def vectors(self, texts: Sequence[str], progress: Progress = no_progress) -> np.ndarray:
        """A row of length 1 for each text, and zeros for a blank one."""
        folder = finding.folder_with(self.name, self.digest, stage(progress, 0, 0))
        texts = [" ".join(text.encode(errors="ignore").decode().split()) for text in texts]
        keys = {text: vector_cache.key_of(self.digest, text) for text in texts if text}
        known = vector_cache.read(list(keys.values()))
        if new := [text for text, key in keys.items() if key not in known]:
            found = MODEL_WORKER.run(encode, folder, self.digest, new, progress=progress)
            known |= zip(map(keys.__getitem__, new), found, strict=True)
        vectors = np.zeros((len(texts), self.width), np.float32)
        for row, text in enumerate(texts):
            if text:
                vectors[row] = known[keys[text]]
        return unit_rows(vectors)


def encode(folder: Path, digest: str, texts: list[str], progress: Progress) -> np.ndarray:
    """Rounded as the cache rounds them, so that a second run gives the same."""
    progress(0, _("Loading the language model"))
    encoder, found = encoder_for(folder, digest), []
    for block, start, end in _blocks(texts):
        reading = stage(progress, start, end, _("Reading the texts with the language model"))
        found.append(encoder(block, reading).astype(vector_cache.PRECISION))
        vector_cache.write([vector_cache.key_of(digest, text) for text in block], found[-1])
    return np.concatenate(found)


def _blocks(texts: list[str]) -> Iterator[tuple[list[str], float, float]]:
    """With the shares of all characters at which each starts and ends."""
    ends, start = np.cumsum([0, *map(len, texts)]), 0
    while start < len(texts):
        end = min(int(np.searchsorted(ends, ends[start] + _BLOCK_CHARACTERS)), len(texts))
        yield texts[start:end], ends[start] / ends[-1], ends[end] / ends[-1]
        start = end
