"""The options of a term matrix, and the named sets of them. Every default stands here."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Literal

from ..checks import check_choice, check_count
from ..errors import ZhTextError
from ..i18n import _
from .weighting import IDF_FORMS, NORMS, TF_FORMS

AUTO: Literal["auto"] = "auto"
"""As `min_documents`: `AUTO_MIN_DOCUMENTS`, unless the corpus is small."""
AUTO_MIN_DOCUMENTS = 2
SMALL_CORPUS = 100

LONGEST_NGRAM = 5
MOST_BUCKETS = 2**20


@dataclass(frozen=True)
class Scheme:
    tf: str
    idf: str
    norm: str
    words: bool = True
    word_ngrams: int = 1
    """The most words in a term."""
    characters: bool = False
    character_ngrams: int = 1
    min_documents: float | Literal["auto"] = 1
    """An int is a number of documents, a float a share of them. So is `max_documents`."""
    max_documents: float = 1.0
    max_terms: int = 0
    """0 is no cap."""
    buckets: int = 0
    """If not 0, terms are hashed into this many columns."""

    @property
    def needs_runs(self) -> bool:
        """Whether it matters which tokens stood side by side."""
        return (self.words and self.word_ngrams > 1) or (
            self.characters and self.character_ngrams > 1
        )


DEFAULT = "recommended"
SCHEMES = {
    DEFAULT: Scheme(
        "sublinear", "smooth", "l2", characters=True, min_documents=AUTO, max_terms=20_000
    ),
    "textbook": Scheme("share", "plain", "none"),
    "scikit-learn": Scheme("count", "smooth", "l2"),
    "spark": Scheme("count", "spark", "none", buckets=2**18),
    "counts": Scheme("count", "none", "none"),
    "presence": Scheme("binary", "none", "none"),
}


def scheme_named(name: str, **changes: object) -> Scheme:
    """That scheme with `changes`, checked."""
    check_choice("scheme", name, SCHEMES)
    scheme = replace(SCHEMES[name], **changes)  # type: ignore[arg-type]
    check_choice("tf", scheme.tf, TF_FORMS)
    check_choice("idf", scheme.idf, IDF_FORMS)
    check_choice("norm", scheme.norm, NORMS)
    check_count("word_ngrams", scheme.word_ngrams, 1, LONGEST_NGRAM)
    check_count("character_ngrams", scheme.character_ngrams, 1, LONGEST_NGRAM)
    check_count("buckets", scheme.buckets, 0, MOST_BUCKETS)
    check_count("max_terms", scheme.max_terms, 0)
    if scheme.min_documents != AUTO:
        _check_bound("min_documents", scheme.min_documents)
    _check_bound("max_documents", scheme.max_documents)
    if not (scheme.words or scheme.characters):
        raise ZhTextError(_("There is nothing to count. Choose words, characters or both."))
    return scheme


def _check_bound(option: str, bound: object) -> None:
    is_count = isinstance(bound, Integral) and int(bound) >= 0
    if not (is_count or (isinstance(bound, float) and 0 <= bound <= 1)):
        raise ZhTextError(
            _(
                "{option} is {value}. Give a whole number of documents, or a share from 0.0 to 1.0."
            ).format(option=option, value=bound)
        )
