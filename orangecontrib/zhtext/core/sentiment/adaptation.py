"""Learning a corpus's own words from the texts that the lexicon can judge. No labels are used."""

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.stats import chi2_contingency

from ..runtime.progress import Progress, no_progress
from ..terms.counting import numbered
from ..tokenizing.parts_of_speech import kind_of
from .lexicon import Lexicon, Role
from .model import Evidence, SentimentModel

NEUTRAL = 0.25
FEWEST_TEXTS = 200
_FEWEST_OF_A_SIDE, _FEWEST_USES = 20, 5
_LEAST_OPINIONATED = 0.5
"""In news or fiction, what goes with the few opinions is only their subject."""
_PRIOR_USES, _DOUBT, _STRONGEST, _CONTEXT = 4, 0.1, 1.5, 2.0
"""How log odds become the weight of a learnt word."""
_LEAST_TRUST, _USUAL_TRUST, _OWN_TRUST, _MOST_TRUST, _TRUST_GAIN = 0.3, 2.0, 5.0, 9.0, 3.0
"""An entry counts for more if the texts that use it lean its way. It never changes sides."""
_CHANCE = 0.01
_NAMES = ("name", "place", "organisation")


def unadapted(lexicon: Lexicon, neutral: float) -> SentimentModel:
    return SentimentModel(lexicon, neutral, np.ones((len(lexicon.words), 2)), [], np.empty(0))


def adapted(
    lexicon: Lexicon, neutral: float, evidence: Evidence, progress: Progress = no_progress
) -> SentimentModel:
    """Naive Bayes on the lexicon's verdicts. Where there is too little to learn, the lexicon."""
    opinions, texts = evidence.opinions, pd.Series(evidence.texts.folded, dtype=object)
    is_counted = (~texts.duplicated() & (texts != "")).to_numpy()
    scores = evidence.scores(evidence.summed(opinions.value))
    sides = np.array([scores < -NEUTRAL, scores > NEUTRAL]) & is_counted
    enough = max(FEWEST_TEXTS, _LEAST_OPINIONATED * is_counted.sum())
    if sides.sum() < enough or sides.sum(axis=1).min() < _FEWEST_OF_A_SIDE:
        return unadapted(lexicon, neutral)

    context = evidence.context(progress)
    common = np.flatnonzero(context.matrix.T @ sides.sum(axis=0) >= _FEWEST_USES)
    # A brand or a town must not be judged by what others have said of it.
    words = sorted(
        word
        for word in map(context.terms.__getitem__, common)
        if kind_of(word, unknown="other") not in _NAMES
    )
    uses = sides.astype(int) @ context.in_columns(numbered(words))
    if not _differ(uses):
        return unadapted(lexicon, neutral)
    # Where nearly all praise, most of the seeming complaints are mistakes, and teach little.
    balance = (4 * np.prod(uses.sum(axis=1) / uses.sum())) ** 2
    leaning = _log_odds(uses)
    weights = np.sign(leaning) * np.clip(abs(leaning) - _DOUBT, 0, _STRONGEST) * _CONTEXT * balance

    praises = opinions.value > 0
    said = sp.csr_matrix(
        (opinions.value != 0, (opinions.row, 2 * opinions.word + praises)),
        shape=(len(texts), 2 * len(lexicon.words)),
    )
    agreement = _log_odds(sides.astype(int) @ said).reshape(-1, 2) * [-1, 1]
    gain = _TRUST_GAIN * agreement / np.maximum(abs(lexicon.weights), 1)[:, None]
    trust = np.clip(_USUAL_TRUST + gain, _LEAST_TRUST, _MOST_TRUST)
    trust[lexicon.roles == Role.OWN] = _OWN_TRUST
    kept = np.flatnonzero(weights)
    return SentimentModel(
        lexicon, neutral, 1 + balance * (trust - 1), [words[at] for at in kept], weights[kept]
    )


def _log_odds(uses: np.ndarray) -> np.ndarray:
    """How much more each word is used in praise than in blame; `uses` has a row for each side."""
    blame, praise = np.log(uses / (uses.sum(axis=1) / uses.sum())[:, None] + _PRIOR_USES)
    return praise - blame


def _differ(uses: np.ndarray) -> bool:
    """Whether the two sides use other words, beyond chance."""
    return uses.sum(axis=1).all() and chi2_contingency(uses).pvalue < _CHANCE
