"""The sections on what each document was labelled with: sentiment, codes and classes."""

from contextlib import suppress

import numpy as np

from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import _, respoken
from ...core.runtime.progress import no_progress
from ...figures.polarity_bars import NAMES
from ...tables.documents import Documents
from ...tables.group_reading import GroupReading
from ..methods.wording import prose
from ..sentiment_summary import (
    rating_agreement,
    rating_columns,
    sentiment_columns,
    sentiment_summary,
)
from .paper import COUNT, SHARE, Column, Paper
from .sources import Study


def _typical(documents: Documents, groups: np.ndarray, count: int) -> list[np.ndarray]:
    """Without tokens there is no telling which are typical, and so nothing is quoted."""
    if documents.tokens is None:
        return [np.empty(0, dtype=int)] * count
    return GroupReading(documents, no_progress, ()).typical_first(groups, count)


def sentiment(paper: Paper, study: Study) -> None:
    for documents, (score, _polarity) in study.having(lambda d: sentiment_columns(d.data.domain)):
        data, names = documents.data, list(map(respoken, NAMES))
        if np.isnan(data.get_column(score).astype(float)).all():
            continue
        summary = sentiment_summary(data)
        shares, see = summary.table(), _("See {} and {}.")
        paper.say(prose([summary.sentence(), see.format(paper.next_table(), paper.next_figure())]))
        paper.table(
            _("Sentiment of the documents (n = {:,})").format(summary.counts.sum()),
            [
                Column(_("Polarity"), names),
                Column(_("Documents"), summary.counts, COUNT),
                Column(_("Share"), shares.get_column("share"), SHARE),
                Column(_("Lower bound"), shares.get_column("low"), SHARE),
                Column(_("Upper bound"), shares.get_column("high"), SHARE),
            ],
            _("The bounds are those of Wilson's 95% confidence interval."),
        )
        paper.figure(summary.figure())
        for rating in rating_columns(data.domain):
            if rating.name in study.ticked:
                with suppress(ZhTextError):  # no judged row has one
                    agreement = rating_agreement(data, rating.name)
                    said = _("{} compares the sentiment with “{}”.")
                    said = said.format(paper.next_figure(), rating.name)
                    paper.say(prose([said, agreement.sentence()]))
                    paper.figure(agreement.figure())
        typical = _typical(documents, summary.polarities, len(names))
        groups = Column(_("Polarity"), list(zip(names, typical, strict=True))[::2])
        study.quote(paper, _("Typical negative and positive documents"), documents, groups)
