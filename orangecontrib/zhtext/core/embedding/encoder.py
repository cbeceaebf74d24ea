"""Running a model on texts of any length, in 8 bits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from ..runtime.threads import in_threads, threads
from .model_folder import TOKENIZER, WEIGHTS, Layout, damaged
from .weights import convert

# A fifth of a second's work, so that Cancel needn't end the process that holds the model.
_BATCH_TOKENS = 512


def pieces(tokens: list[int], most: int) -> list[list[int]]:
    """As few as will do, and of even length, each between the text's opening and closing token."""
    first, *inner, last = tokens
    count = max(1, -(-len(inner) // (most - 2)))
    edges = [len(inner) * at // count for at in range(count + 1)]
    return [[first, *inner[start:end], last] for start, end in pairwise(edges)]


def batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Positions of pieces of one length: padding would cost time, and change the last digits."""
    alike = defaultdict(list)
    for position, length in enumerate(lengths):
        alike[length].append(position)
    for length, positions in sorted(alike.items(), reverse=True):
        size = max(1, _BATCH_TOKENS // length)
        yield from (positions[start : start + size] for start in range(0, len(positions), size))


class Encoder:
    def __init__(self, folder: Path) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        self._folder, self._layout = folder, Layout.of(folder)
        try:
            self._tokenizer = Tokenizer.from_buffer((folder / TOKENIZER).read_bytes())
        except (OSError, ValueError) as error:
            raise damaged(folder, TOKENIZER) from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        try:
            with TemporaryDirectory() as scratch:
                known_tokens = convert(folder, self._layout, Path(scratch))
                # A batch for each core is quicker than all cores on one batch.
                self._model = ctranslate2.Encoder(
                    scratch, compute_type="int8", inter_threads=threads(), intra_threads=1
                )
        except MemoryError:
            raise
        except OSError as error:
            raise ZhTextError(
                _("The language model cannot be prepared: {}. Make room on the disk.").format(error)
            ) from error
        except Exception as error:  # each library has errors of its own
            raise damaged(folder, f"{WEIGHTS}: {error}") from error
        if self._tokenizer.get_vocab_size() > known_tokens:  # it is another model's
            raise damaged(folder, TOKENIZER)

    def __call__(self, texts: Sequence[str], progress: Progress) -> np.ndarray:
        """For each text, the mean of its pieces' vectors, at length 1."""
        cut = [self._pieces(text) for text in texts]
        every = [piece for each in cut for piece in each]
        groups = list(batches(list(map(len, every))))
        found = in_threads(self._vectors, [[every[at] for at in each] for each in groups], progress)
        in_order = np.concatenate(found)[np.argsort(np.concatenate(groups))]
        sums = np.add.reduceat(in_order, np.cumsum([0, *map(len, cut[:-1])]))
        lengths = np.linalg.norm(sums, axis=1, keepdims=True)
        if not (np.isfinite(lengths) & (lengths > 0)).all():
            raise damaged(self._folder, WEIGHTS)
        return sums / lengths

    def _pieces(self, text: str) -> list[list[int]]:
        tokens = self._tokenizer.encode(text.lower() if self._layout.lower_case else text).ids
        return pieces(tokens, self._layout.most_tokens)

    def _vectors(self, batch: list[list[int]]) -> np.ndarray:
        states = np.array(self._model.forward_batch(batch).last_hidden_state)
        return states[:, 0] if self._layout.by_first_token else states.mean(axis=1)


@lru_cache(maxsize=1)
def encoder_for(folder: Path, digest: str) -> Encoder:
    """The latest stays loaded. The `digest` tells when a folder has come to hold another."""
    return Encoder(folder)
