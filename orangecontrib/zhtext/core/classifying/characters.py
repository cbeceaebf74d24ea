"""The classifier's own terms: characters and their pairs, which need no cutting into words.

A run of letters counts as one character, and so does a run of digits, of which only the length is
kept. A term is a number, never a string.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.special import entr

from ..arrays.code_points import code_points
from ..runtime.errors import ZhTextError
from ..runtime.fitted import Texts
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress
from ..terms.counting import BLOCK_CHARACTERS
from ..terms.weighting import IDF_FORMS, weigh
from ..tokenizing.folding import fold
from ..tokenizing.markup import Stripper
from ..tokenizing.pieces import END, batches, documents
from ..tokenizing.tokenization import joined, required
from ..tokenizing.tokenizer_options import TokenizerOptions

LEAST_TEXTS = 2
"""The pairs that only one text has would spell that text out to whoever gets the model."""

_OTHER, _LETTER, _DIGIT = range(3)
_LAST_LETTER = 0x52F  # Latin, Greek and Cyrillic
_KINDS = np.array(
    [_LETTER * c.isalpha() + _DIGIT * c.isdecimal() for c in map(chr, range(_LAST_LETTER + 1))]
    + [_OTHER],
    dtype=np.int8,
)
_NUMBERS, _LONGEST_NUMBER, _WORDS = 0x110000, 5, 0x120000
_POWERS = np.cumprod(np.full(64, 0x9E3779B97F4A7C15, dtype=np.uint64))
_UNIT_BITS = 31


def cleaned(texts: Sequence[str], options: TokenizerOptions) -> list[str]:
    """As the tokenizer sees them before it cuts, with single spaces."""
    stripper = Stripper(options)
    pieces = (fold(stripper.strip(batch), options) for batch in batches(texts))
    return [" ".join(text.split()) for text in documents(pieces)]


@dataclass
class Counts:
    keys: np.ndarray
    """In rising order."""
    matrix: sp.csr_matrix
    """Texts by keys."""

    def at(self, rows: np.ndarray) -> "Counts":
        return Counts(self.keys, self.matrix[rows])


def count_characters(texts: Sequence[str], progress: Progress = no_progress) -> Counts:
    """Of `cleaned` texts."""
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    cuts = np.flatnonzero(np.diff(ends // BLOCK_CHARACTERS)) + 1
    blocks = []
    for start, end in pairwise([0, *cuts, len(texts)]):
        progress(start / max(len(texts), 1))
        blocks.append(_count_block(texts[start:end]))
    if len(blocks) == 1:
        return blocks[0]
    keys = np.unique(np.concatenate([block.keys for block in blocks]))
    return Counts(keys, sp.vstack([_in_columns(block, keys) for block in blocks], "csr"))


def _count_block(texts: Sequence[str]) -> Counts:
    """A text's first and last character each make a pair with its edge."""
    units = _units(code_points(END.join(["", *texts, ""])))
    is_edge = units == ord(END)
    rows = np.cumsum(is_edge, dtype=np.int32) - 1
    pairs = (units[:-1] + 1) << _UNIT_BITS | units[1:]
    columns, keys = pd.factorize(np.concatenate([units[~is_edge], pairs]), sort=True)
    places = np.concatenate([rows[~is_edge], rows[:-1]]), columns
    ones = np.ones(len(columns), dtype=np.int32)
    return Counts(keys, sp.csr_matrix((ones, places), shape=(len(texts), len(keys))))


def _units(codes: np.ndarray) -> np.ndarray:
    kinds = _KINDS.take(codes, mode="clip")
    starts = np.flatnonzero((kinds == _OTHER) | (np.diff(kinds, prepend=-1) != 0))
    units, lengths = codes[starts].astype(np.int64), np.diff(starts, append=len(codes))
    numbers = (kinds[starts] == _DIGIT) & (lengths > 1)
    units[numbers] = _NUMBERS + np.minimum(lengths[numbers], _LONGEST_NUMBER)
    if (words := kinds[starts] == _LETTER).any():
        firsts = np.cumsum(lengths[words]) - lengths[words]
        letters = codes[kinds == _LETTER].astype(np.uint64)
        places = np.arange(len(letters)) - np.repeat(firsts, lengths[words])
        digests = np.add.reduceat(letters * _POWERS.take(places, mode="wrap"), firsts)
        units[words] = _WORDS + (digests >> np.uint64(65 - _UNIT_BITS)).astype(np.int64)
    return units


def _in_columns(counts: Counts, keys: np.ndarray) -> sp.csr_matrix:
    """With a column for each of `keys`. Other terms are left out."""
    _shared, own, places = np.intersect1d(counts.keys, keys, True, return_indices=True)
    known = counts.matrix[:, own]
    return sp.csr_matrix(
        (known.data, places[known.indices], known.indptr), shape=(known.shape[0], len(keys))
    )


@dataclass(frozen=True)
class CharacterWeights:
    options: TokenizerOptions
    """For `cleaned`."""
    keys: np.ndarray
    weights: np.ndarray

    def __call__(self, texts: Texts, numbers: Any) -> sp.csc_matrix:
        return self.weigh(count_characters(cleaned(joined(required(texts)), self.options))).tocsc()

    def weigh(self, counts: Counts) -> sp.csr_matrix:
        return weigh(_in_columns(counts, self.keys), np.empty(0), "sublinear", self.weights, "none")


def fit_weights(counts: Counts, classes: np.ndarray, options: TokenizerOptions) -> CharacterWeights:
    """From distinct texts. A term weighs more the rarer it is, and the fewer classes use it."""
    in_texts = np.bincount(counts.matrix.indices, minlength=len(counts.keys))
    kept = np.flatnonzero(in_texts >= LEAST_TEXTS)
    if not len(kept):
        raise ZhTextError(_("The labelled texts have nothing in common. Label more documents."))
    _present, members, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    # As if the classes were equally large, and each term had one more text, spread over them all.
    scaled = sp.csr_matrix(((sizes.mean() / sizes)[members], (members, np.arange(len(members)))))
    uses = (scaled @ counts.matrix[:, kept].sign()).toarray() + 1 / len(sizes)
    evenness = entr(uses / uses.sum(axis=0)).sum(axis=0) / np.log(max(len(sizes), 2))
    idf = IDF_FORMS["smooth"].compute(len(classes), in_texts[kept])
    return CharacterWeights(options, counts.keys[kept], np.sqrt(idf * np.maximum(1 - evenness, 0)))
