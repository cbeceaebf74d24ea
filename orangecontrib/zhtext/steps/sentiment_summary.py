"""What the sentiment columns of a table say, and how far they agree with ratings."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from Orange.data import Domain, Table, Variable
from scipy.stats import binomtest, spearmanr

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.sentiment.model import POLARITIES
from ..core.sentiment.ratings import rating_sides, ratings_of
from ..figures.polarity_bars import PolarityBars
from ..tables import marks
from ..tables.building import listing
from ..tables.groups import group_numbers, plain_columns
from ..tables.shown_names import shown_name

_MOST_LEVELS, _BINS = 11, 5


@dataclass
class SentimentSummary:
    polarities: np.ndarray
    """For each row, its place in `POLARITIES`, or -1."""
    mean: float

    @property
    def counts(self) -> np.ndarray:
        return np.bincount(self.polarities + 1, minlength=len(POLARITIES) + 1)[1:]

    def table(self) -> Table:
        """`low` and `high` bound each share with 95% confidence (Wilson)."""
        counts = self.counts
        total = int(counts.sum())
        low, high = np.transpose(
            [tuple(binomtest(count, total).proportion_ci(method="wilson")) for count in counts]
        )
        numbers = {"documents": counts, "share": counts / total, "low": low, "high": high}
        return listing("sentiment", {"polarity": POLARITIES}, numbers)

    def figure(self) -> PolarityBars:
        return PolarityBars(self.counts[None, :])

    def sentence(self) -> str:
        negative, neutral, positive = self.counts / self.counts.sum()
        return _(
            "Of {count:,} documents, {positive:.1%} are positive, {neutral:.1%} neutral and "
            "{negative:.1%} negative. The mean score is {mean:.2f}, on a scale from -1 to 1."
        ).format(
            count=self.counts.sum(),
            positive=positive,
            neutral=neutral,
            negative=negative,
            mean=self.mean,
        )


@dataclass
class Agreement:
    rating: str
    names: list[str]
    """The levels of the rating, the lowest first."""
    sides: np.ndarray
    """For each level, -1 if it is low, 0 in the middle and 1 if high."""
    levels: np.ndarray
    """For each row, its level, or -1."""
    counts: np.ndarray
    """Levels by polarities."""
    correlation: float
    """Spearman's, between the ratings and the scores."""

    def share(self, side: int) -> float:
        """How many of the documents rated on this side have its polarity. Neutral is a miss."""
        counts = self.counts[self.sides == side].sum(axis=0)
        return counts[side + 1] / counts.sum() if counts.any() else np.nan

    def table(self) -> Table:
        counts = dict(zip(POLARITIES, self.counts.T, strict=True))
        return listing("agreement", {"rating": self.names}, counts)

    def figure(self) -> PolarityBars:
        return PolarityBars(self.counts, self.rating, self.names)

    def sentence(self) -> str:
        said = []
        for side, message in (
            (1, _("Of the documents rated high ({levels}), {share:.1%} are positive.")),
            (-1, _("Of the documents rated low ({levels}), {share:.1%} are negative.")),
        ):
            if not np.isnan(share := self.share(side)):
                levels = ", ".join(np.array(self.names)[self.sides == side])
                said.append(message.format(levels=levels, share=share))
        if not np.isnan(self.correlation):
            message = _("The rank correlation of score and rating is {:.2f}.")
            said.append(message.format(self.correlation))
        return " ".join(said)


def sentiment_columns(domain: Domain) -> tuple[Variable, Variable] | None:
    """The latest score and polarity, if the table has both."""
    columns = plain_columns(domain)
    scores, polarities = (
        [column for column in columns if mark in column.attributes]
        for mark in (marks.SENTIMENT, marks.POLARITY)
    )
    return (scores[-1], polarities[-1]) if scores and polarities else None


def sentiment_summary(table: Table) -> SentimentSummary:
    """For a table that has been through Sentiment, or for some of its rows."""
    scores, polarities = _judged(table)
    return SentimentSummary(polarities, float(np.nanmean(scores)))


def rating_columns(domain: Domain) -> list[Variable]:
    """Numbers, and categories that are numbers or verdicts, such as 5星 or 差评."""
    ours = {marks.SENTIMENT, marks.POLARITY, marks.METHOD, marks.THEME, marks.UNPLACED}
    return [
        column
        for column in plain_columns(domain)
        if not column.is_time and ours.isdisjoint(column.attributes)
        if column.is_continuous or ratings_of(column.values) is not None
    ]


def rating_agreement(table: Table, rating: str) -> Agreement:
    """Compares the polarities with a column in which more is better."""
    scores, polarities = _judged(table)
    offered = {column.name: column for column in rating_columns(table.domain)}
    if rating not in offered:
        message = _("{} is not a rating. Choose a column of numbers, or of verdicts such as 好评.")
        raise ZhTextError(message.format(rating))
    column = offered[rating]
    values = np.where(polarities >= 0, table.get_column(column).astype(float), np.nan)
    if not np.isfinite(values).any():
        raise ZhTextError(_("No document with a text has a rating in {}.").format(rating))
    worth = ratings_of(column.values) if column.is_discrete else None
    if worth is None:
        names, steps, levels = _levels(values)
    else:
        order = np.argsort(worth, kind="stable")[: np.isfinite(worth).sum()]
        names, steps = [column.values[at] for at in order], worth[order]
        places = np.full(len(worth) + 1, -1)
        places[order] = np.arange(len(order))
        levels = places[group_numbers(table, column)]
        values = steps[levels]
    is_rated = (levels >= 0) & (polarities >= 0)
    values, scores = values[is_rated], scores[is_rated]
    counts = np.zeros((len(names), len(POLARITIES)), dtype=int)
    np.add.at(counts, (levels[is_rated], polarities[is_rated]), 1)
    varies = len(values) and np.ptp(values) and np.ptp(scores)
    correlation = spearmanr(values, scores).statistic if varies else np.nan
    return Agreement(shown_name(column), names, rating_sides(steps), levels, counts, correlation)


def _levels(values: np.ndarray) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Their names, their values and each row's, or -1. Many values are put into equal ranges."""
    steps = np.unique(values[np.isfinite(values)])
    names, starts = [f"{step:g}" for step in steps], steps
    if len(steps) > _MOST_LEVELS:
        edges = np.linspace(steps[0], steps[-1], _BINS + 1)
        names = [f"{low:.4g} – {high:.4g}" for low, high in pairwise(edges)]
        steps, starts = np.linspace(steps[0], steps[-1], _BINS), edges[:-1]
    return names, steps, np.where(np.isfinite(values), np.digitize(values, starts) - 1, -1)


def _judged(table: Table) -> tuple[np.ndarray, np.ndarray]:
    columns = sentiment_columns(table.domain)
    if columns is None:
        raise ZhTextError(_("The data has no sentiment. Put Sentiment before this widget."))
    score, polarity = columns
    # Stock widgets and files reorder the values, and drop those that no row has.
    places = [POLARITIES.index(name) if name in POLARITIES else -1 for name in polarity.values]
    polarities = np.array([*places, -1])[group_numbers(table, polarity)]
    if not (polarities >= 0).any():
        raise ZhTextError(_("There is no text to judge. Check the data and its text column."))
    return table.get_column(score).astype(float), polarities
