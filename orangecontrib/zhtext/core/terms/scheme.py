"""The options of a term matrix, and the named sets of them. Every default stands here."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Literal

from ..runtime.checks import check_choice
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.options import UNBOUNDED, check_options, option
from .weighting import IDF_FORMS, TF_FORMS

AUTO: Literal["auto"] = "auto"
"""As `min_documents`: `AUTO_MIN_DOCUMENTS`, unless the corpus is small."""
AUTO_MIN_DOCUMENTS = 2
SMALL_CORPUS = 100

LONGEST_NGRAM = 5
MOST_BUCKETS = 2**20


_RUNS = {1: _("One at a time")} | {
    size: _("Up to {} in a row").format(size) for size in range(2, LONGEST_NGRAM + 1)
}
_NO_GAPS = _("N-grams never reach across a stop word or punctuation.")


@dataclass(frozen=True)
class Scheme:
    tf: str = option("count", "TF", choices={key: form.label for key, form in TF_FORMS.items()})
    idf: str = option("none", "IDF", choices={key: form.label for key, form in IDF_FORMS.items()})
    norm: str = option("none", _("Norm"), choices={"none": _("None"), "l1": "L1", "l2": "L2"})
    words: bool = option(True, _("Words"))
    word_ngrams: int = option(1, _("Words"), _NO_GAPS, choices=_RUNS)
    """The most words in a term."""
    characters: bool = option(False, _("Characters"))
    character_ngrams: int = option(1, _("Characters"), _NO_GAPS, choices=_RUNS)
    min_documents: float | Literal["auto"] = option(
        1,
        _("In at least"),
        _("Automatic leaves out the rarest terms, but keeps all those of a small corpus."),
    )
    """An int is a number of documents, a float a share of them. So is `max_documents`."""
    max_documents: float = option(1.0, _("In at most"))
    max_terms: int = option(
        0, _("Most terms"), bounds=(0, UNBOUNDED), step=1000, zero=_("No limit")
    )
    buckets: int = option(
        0,
        _("Buckets"),
        _("Puts the terms into this many columns, as Spark's HashingTF does."),
        bounds=(0, MOST_BUCKETS),
        zero=_("No hashing"),
    )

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


SCHEME_LABELS = {
    DEFAULT: _("Recommended"),
    "textbook": _("Textbook"),
    "scikit-learn": "scikit-learn",
    "spark": "Spark",
    "counts": _("Counts (bag of words)"),
    "presence": _("Presence (one-hot)"),
}


def scheme_named(name: str, **changes: object) -> Scheme:
    """That scheme with `changes`, checked."""
    check_choice("scheme", name, SCHEMES)
    scheme = replace(SCHEMES[name], **changes)  # type: ignore[arg-type]
    check_options(scheme)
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
