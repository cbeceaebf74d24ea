"""The sections on what each document was labelled with: sentiment, codes and classes."""

from contextlib import suppress

import numpy as np

from ...core.classifying.scores import Scores
from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import _, respoken
from ...core.runtime.progress import no_progress
from ...figures.confusion import Confusion
from ...figures.polarity_bars import NAMES
from ...tables import marks
from ...tables.documents import Documents
from ...tables.group_reading import GroupReading
from ...tables.groups import group_numbers
from ...tables.history import records_on
from ...tables.shown_names import Shown, shown_name
from ...tables.text_columns import column_texts
from ...tables.trend_series import code_columns
from ..classification import MEASURES
from ..code_texts import code_bars
from ..methods import runs_behind
from ..methods.wording import prose
from ..sentiment_summary import (
    rating_agreement,
    rating_columns,
    sentiment_columns,
    sentiment_summary,
)
from .paper import COUNT, SHARE, THREE_PLACES, Column, Paper
from .sources import QUOTED_CHARACTERS, Study


def _typical(documents: Documents, groups: dict[str, np.ndarray]) -> list[tuple[str, np.ndarray]]:
    """Of each mask's rows, those that can be quoted whole: a part may not show why it is there.

    Without tokens there is no telling which are typical, and so there are none.
    """
    if documents.tokens is None:
        return []
    reading = GroupReading(documents, no_progress, ())
    is_short = np.array([len(text) <= QUOTED_CHARACTERS for text in documents.texts().originals])
    ordered = (reading.typical_first(np.where(mask, 0, -1), 1)[0] for mask in groups.values())
    return [(name, rows[is_short[rows]]) for name, rows in zip(groups, ordered, strict=True)]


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
                    said = said.format(paper.next_figure(), shown_name(rating))
                    paper.say(prose([said, agreement.sentence()]))
                    paper.figure(agreement.figure())
        sides = {names[side]: summary.polarities == side for side in (0, 2)}
        groups = Column(_("Polarity"), _typical(documents, sides))
        study.quote(paper, _("Typical negative and positive documents"), documents, groups)


def codes(paper: Paper, study: Study) -> None:
    for documents, columns in study.having(lambda each: tuple(code_columns(each.data.domain))):
        data = documents.data
        known = np.logical_or.reduce([group_numbers(data, column) >= 0 for column in columns])
        holding = {
            marks.named_by(column, marks.CODE): np.array(column_texts(data, column)) == "yes"
            for column in columns
        }
        if not (total := int(known.sum())):
            continue
        holding = dict(sorted(holding.items(), key=lambda each: -each[1].sum()))
        counts = {code: int(rows.sum()) for code, rows in holding.items()}
        uncoded = int((known & ~np.any([*holding.values()], axis=0)).sum())
        paper.say(
            _(
                "Of {total:,} documents, {share:.1%} had at least one code. The commonest was "
                "“{code}” ({table} and {figure})."
            ).format(
                total=total,
                share=1 - uncoded / total,
                code=next(iter(counts)),
                table=paper.next_table(),
                figure=paper.next_figure(),
            )
        )
        words = {
            code: entry
            for record in records_on(columns)
            for code, entry in record.settings.get("codes", {}).items()
        }
        sizes = [*counts.values(), uncoded]
        paper.table(
            _("Codes and their shares (N = {:,})").format(total),
            [
                Column(_("Code"), [*counts, _("(no code)")]),
                Column(_("Documents"), sizes, COUNT),
                Column(_("Share"), [size / total for size in sizes], SHARE),
                Column(_("Words"), [*(words.get(code, "") for code in counts), ""]),
            ],
            _("A document may have several codes."),
        )
        paper.figure(code_bars(counts, total, uncoded))
        groups = Column(_("Code"), _typical(documents, holding))
        study.quote(paper, _("Typical documents of each code"), documents, groups)


def classifier(paper: Paper, study: Study) -> None:
    for record in runs_behind(study.tables):
        found, used = record.found, record.settings
        if record.step != "Classification" or found["confusion"] is None:
            continue
        scores, shown = Scores(np.array(found["confusion"])), Shown(study.tables)
        label, classes = shown.name(used["label"]), shown.values(used["label"], found["classes"])
        said = _(
            "On held-out documents, the classifier for “{label}” had an accuracy of {accuracy:.1%} "
            "(95% confidence interval {low:.1%} to {high:.1%}), against {majority:.1%} for always "
            "giving the largest class ({table}). {classes} and {figure} show each class."
        ).format(
            label=label,
            accuracy=scores.accuracy,
            low=found["interval"][0],
            high=found["interval"][1],
            majority=scores.of_majority().accuracy,
            table=paper.next_table(),
            classes=paper.next_table(1),
            figure=paper.next_figure(),
        )
        paper.say(
            prose([said, _("Guessing could have scored as well.") * (not found["beats_chance"])])
        )
        rivals = {_("Classifier"): scores, _("Always the largest class"): scores.of_majority()}
        paper.table(
            _("Cross-validated scores of the classifier for “{}”").format(label),
            [
                Column(_("Measure"), list(map(respoken, MEASURES.values()))),
                *(
                    Column(name, [getattr(each, measure) for measure in MEASURES], THREE_PLACES)
                    for name, each in rivals.items()
                ),
            ],
        )
        paper.table(
            _("Scores for each class of “{}”").format(label),
            [
                Column(_("Class"), classes),
                Column(_("Documents"), scores.sizes, COUNT),
                Column(_("Precision"), scores.precision, THREE_PLACES),
                Column(_("Recall"), scores.recall, THREE_PLACES),
                Column("F1", scores.f1, THREE_PLACES),
            ],
        )
        paper.figure(Confusion(classes, scores.confusion, used["folds"]))
