"""Whether each document praises or complains."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from Orange.data import ContinuousVariable, DiscreteVariable, Table

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.sentiment.adaptation import FEWEST_TEXTS, NEUTRAL, adapted, unadapted
from ..core.sentiment.lexicon import Role, lexicon_with
from ..core.sentiment.model import POLARITIES, Evidence, SentimentModel
from ..core.sentiment.own_words import USUAL, parse_lexicon
from ..figures.polarity_bars import PolarityBars
from ..tables import marks
from ..tables.building import listing, rebuild, unused_names
from ..tables.derived import DerivedColumn
from ..tables.documents import Documents
from ..tables.excerpts import GREEN, RED, Mark
from ..tables.history import Lineage
from ..tables.step import Result, Step
from ..tables.text_columns import guess_text_columns
from .sentiment_summary import SentimentSummary, sentiment_summary

_PALE_GREEN, _PALE_RED = "#e6f6e7", "#ffece8"
_LISTED_WORDS = 1000


@dataclass
class Judged(Result):
    documents: Documents
    model: SentimentModel
    evidence: Evidence
    scores: np.ndarray
    summary: SentimentSummary

    def figure(self) -> PolarityBars:
        return self.summary.figure()

    def summary_table(self) -> Table:
        return self.summary.table()

    def marks(self, row: int) -> list[Mark]:
        """The words that decided the row's score; the learnt ones are paler."""
        side = self.summary.polarities[row] - 1
        colours = {False: (RED, GREEN), True: (_PALE_RED, _PALE_GREEN)}
        return [
            Mark(start, end, colours[is_learnt][int(weight > 0)])
            for start, end, weight, is_learnt in self.model.reasons(self.evidence, row, side)
        ]

    def word_table(self) -> Table:
        """The words that count in the most documents, each with its mean weight there."""
        groups = self._uses.groupby(["word", "source"])
        words = groups.agg(documents=("row", "nunique"), weight=("weight", "mean")).reset_index()
        words = words.sort_values("documents", ascending=False, kind="stable")[:_LISTED_WORDS]
        return listing(
            "sentiment words",
            {name: words[name].tolist() for name in ("word", "source")},
            {name: words[name].to_numpy() for name in ("documents", "weight")},
        )

    def rows_with(self, word: str, source: str) -> np.ndarray:
        uses = self._uses
        return np.unique(uses.row[(uses.word == word) & (uses.source == source)])

    @cached_property
    def _uses(self) -> pd.DataFrame:
        model, opinions = self.model, self.evidence.opinions
        sources = np.array(["built-in", "own"], dtype=object)
        is_own = model.lexicon.roles[opinions.word] == Role.OWN
        said = {
            "word": opinions.spellings(model.lexicon, self.evidence.texts),
            "source": sources[is_own.astype(int)],
            "row": opinions.row,
            "weight": model.values(opinions),
        }
        uses = pd.DataFrame(said)[opinions.value != 0]
        if not model.words:
            return uses
        notable = np.flatnonzero(model.is_notable)
        rows, columns = model.learnt_words_in(self.evidence)[:, notable].nonzero()
        learnt = {
            "word": np.array(model.words, dtype=object)[notable[columns]],
            "source": "learnt",
            "row": rows,
            "weight": model.weights[notable[columns]],
        }
        return pd.concat([uses, pd.DataFrame(learnt)], ignore_index=True)


@dataclass
class Sentiment(Step):
    """Adds the metas "sentiment", from -1 to 1, and "polarity". Blank texts get neither.

    `positive` and `negative` list the user's own words. `lexicon` maps words to scores, or is the
    lines of such a file: 满意 has 2, and 0 makes a word neutral.
    """

    lexicon: Mapping[str, float] | Sequence[str] = ()
    positive: Sequence[str] = ()
    negative: Sequence[str] = ()
    built_in: bool = option(
        True,
        _("Use the built-in words"),
        _("Switch it off to use only your own words. Negation and degree still apply."),
    )
    adapt: bool = option(
        True,
        _("Learn more words from the documents"),
        _("Finds the words that go with praise and with complaints here. No rating is used."),
    )
    neutral: float = option(
        NEUTRAL,
        _("Neutral up to"),
        _("A score no further from 0 than this is neutral."),
        bounds=(0.0, 0.95),
        decimals=2,
        step=0.05,
    )

    def run(self, data: Table, progress: Progress = no_progress) -> Judged:
        progress(0)
        check_options(self)
        documents = Documents(data)
        if documents.tokens is None:
            documents.text_columns = guess_text_columns(data)
        if not documents.text_columns:
            raise ZhTextError(_("The data has no text column. Load documents with Load Texts."))
        texts = documents.texts(stage(progress, 0, 0.1)).up_to(documents.endings())
        if not any(map(str.strip, texts.folded)):
            raise ZhTextError(_("There is no text to judge. Check the data and its text column."))
        own, problems = self._own_words()
        lexicon = lexicon_with(own, self.built_in)
        evidence = Evidence(lexicon, texts, stage(progress, 0.1, 0.5))
        model = unadapted(lexicon, self.neutral)
        if self.adapt:
            model = adapted(lexicon, self.neutral, evidence, stage(progress, 0.5, 0.9))
        model = replace(model, endings=documents.endings())
        values = model.judge(evidence)

        lineage = Lineage.of(self, data, documents.text_columns).completed(
            {"adapt": bool(model.words), "lexicon": own, "positive": (), "negative": ()},
            columns=[column.name for column in documents.text_columns],
            learnt_words=len(model.words),
        )
        derivation = lineage.derivation(model, documents.text_columns)
        names = unused_names(["sentiment", "polarity"], data.domain.variables + data.domain.metas)
        score = ContinuousVariable(names[0], 3, DerivedColumn(derivation, 0))
        polarity = DiscreteVariable(names[1], POLARITIES, DerivedColumn(derivation, 1))
        score.attributes[marks.SENTIMENT] = polarity.attributes[marks.POLARITY] = True
        added = list(zip((score, polarity), values.T, strict=True))
        table = rebuild(data, add_metas=added, lineage=lineage)
        remarks = Remarks(warnings=problems) + self._remarks(model, evidence, values[:, 0])
        return Judged(
            table, remarks, documents, model, evidence, values[:, 0], sentiment_summary(table)
        )

    def _own_words(self) -> tuple[dict[str, float], list[str]]:
        scored = self.lexicon
        if isinstance(scored, Mapping):
            scored = [f"{word}\t{score}" for word, score in scored.items()]
        (praise, blame, weights), problems = zip(
            *(
                parse_lexicon(lines.splitlines() if isinstance(lines, str) else lines, usual)
                for lines, usual in (
                    (self.positive, USUAL),
                    (self.negative, -USUAL),
                    (scored, None),
                )
            ),
            strict=True,
        )
        warnings = [problem for each in problems for problem in each]
        if both := sorted(praise.keys() & blame.keys() - weights.keys()):
            message = _("These words are listed as both positive and negative, and ignored: {}")
            warnings.append(message.format(" ".join(both[:10]) + "…" * (len(both) > 10)))
        own = praise | blame | dict.fromkeys(both, 0.0) | weights
        if not own and not self.built_in:
            raise ZhTextError(_("There are no words to judge by. Add yours, or use the built-in."))
        return own, warnings

    def _remarks(self, model: SentimentModel, evidence: Evidence, scores: np.ndarray) -> Remarks:
        remarks = Remarks()
        if not evidence.opinions.value.any():
            remarks.warnings.append(
                _("No word of opinion was found, so every document is neutral. Add your own words.")
            )
        elif self.adapt and not model.words:
            message = _(
                "Only the lexicon is used. Learning more words takes {} different documents with "
                "an opinion, of both sides, and few without one."
            )
            remarks.notes.append(message.format(FEWEST_TEXTS))
        if blank := int(np.isnan(scores).sum()):
            remarks.notes.append(_("Rows with no text, which get no score: {:,}").format(blank))
        return remarks
