"""A trend as plain numbers, from which its table, its sentence and its figure are made."""

import json
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from Orange.data import Table

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.sentiment.model import POLARITIES
from ..core.trends.significance import ANOVA, CHI_SQUARE, Significance
from ..core.trends.tally import CATEGORY, SCORE, USES
from ..figures.polarity_bars import COLOURS
from ..figures.trend_charts import TrendBars, TrendHeatMap, TrendLines
from ..figures.trend_figure import TrendFigure
from ..tables import marks
from ..tables.building import listing
from ..tables.shown_names import name_as_shown, values_as_shown
from .trend_wording import finding_in_words, named

PER_CHARACTERS = 10_000
CHARTS = {"lines": TrendLines, "bars": TrendBars, "heat map": TrendHeatMap}


@dataclass
class Trend:
    of: str
    by: str
    kind: str
    """One of those in `core.trends.tally`."""
    as_counts: bool
    """Whether counts are drawn. The test is of shares or rates all the same."""
    chart: str
    series: list[str]
    slots: list[str]
    is_sequence: bool
    filled: np.ndarray
    """The slots that have rows. The arrays below have an entry for each of those."""
    documents: np.ndarray
    totals: np.ndarray
    """Documents, or for uses their characters."""
    counts: np.ndarray
    """Of each series; for a score, its sum."""
    lows: np.ndarray
    highs: np.ndarray
    units: int
    """How many independent documents, chapters or stretches the rows come from."""
    test: Significance | None
    of_mark: str = ""
    by_mark: str = ""
    """Of the two columns, where they are ours."""

    def shown(self) -> "Trend":
        """The same, with our columns and their values in the user's language."""
        series = values_as_shown(self.series, self.of_mark)
        if self.kind != CATEGORY:
            series = [name_as_shown(name, self.of_mark) for name in self.series]
        return replace(
            self,
            of=name_as_shown(self.of, self.of_mark),
            by=name_as_shown(self.by, self.by_mark),
            series=series,
            slots=values_as_shown(self.slots, self.by_mark),
        )

    @cached_property
    def _factor(self) -> Any:
        return self.totals if self.as_counts else PER_CHARACTERS if self.kind == USES else 1

    @cached_property
    def rates(self) -> np.ndarray:
        return self.counts / self.totals

    @cached_property
    def overall(self) -> np.ndarray:
        return self.counts.sum(axis=0) / self.totals.sum()

    @cached_property
    def signs(self) -> np.ndarray:
        return np.zeros(self.counts.shape) if self.test is None else self.test.standing_out

    def rate_text(self, rate: float, bare: bool = False) -> str:
        if self.kind == USES:
            amount = _amount(rate * PER_CHARACTERS)
            return amount if bare else _("{} per 10,000 characters").format(amount)
        return _amount(rate) if self.kind == SCORE else f"{rate:.1%}"

    def measure(self) -> str:
        """The option of that name, as it was resolved."""
        if self.kind == USES:
            return "uses" if self.as_counts else "rate"
        return "mean" if self.kind == SCORE else "documents" if self.as_counts else "share"

    def value_name(self) -> str:
        if self.kind == SCORE:
            return _("Mean of {}").format(name_as_shown(self.of, self.of_mark))
        if self.kind == USES:
            return _("Uses") if self.as_counts else _("Uses per 10,000 characters")
        return _("Documents") if self.as_counts else _("Share of documents")

    def describe(self, group: int, series: int) -> str:
        """One cell, in a few lines."""
        count, cell = self.counts[group, series], (group, series)
        among = _("Documents: {:,}").format(self.documents[group])
        if self.kind == USES:
            among = _("Uses: {:,.0f}").format(count)
        elif self.kind != SCORE:
            among = _("{count:,.0f} of {documents:,} documents").format(
                count=count, documents=self.documents[group]
            )
        lines = [
            self.cell_name(self.filled[group], series),
            f"{self.rate_text(self.rates[cell])} · {among}",
        ]
        if not np.isnan(self.lows[cell]):
            ends = (self.rate_text(end[cell], bare=True) for end in (self.lows, self.highs))
            lines.append(_("95% confidence interval: {} to {}").format(*ends))
        return "\n".join(lines)

    def cell_name(self, slot: int, series: int) -> str:
        shown = self.shown()
        return f"{named(shown.of, shown.series[series])} · {named(shown.by, shown.slots[slot])}"

    def table(self) -> Table:
        """A row for each group and series. It carries the whole trend, for `trend_of`."""
        groups, series = np.indices(self.counts.shape).reshape(2, -1)
        texts = {
            "group": np.array(self.slots, dtype=object)[self.filled[groups]],
            "series": np.array(self.series, dtype=object)[series],
            "stands out": np.array(["", "high", "low"])[self.signs.astype(int).ravel()].tolist(),
        }
        numbers = {"documents": self.documents[:, None]}
        if self.kind == USES:
            numbers["characters"] = self.totals.astype(int)
        if self.kind != SCORE:
            numbers["count"] = self.counts.round().astype(int)
            numbers["expected"] = self.totals * self.overall
        name, scale = {SCORE: ("mean", 1), USES: ("rate", PER_CHARACTERS)}.get(
            self.kind, ("share", 1)
        )
        numbers |= {name: self.rates * scale, "low": self.lows * scale, "high": self.highs * scale}
        if self.test is not None:
            numbers |= {"residual": self.test.residuals, "p": self.test.cell_p}
        flat = {key: np.broadcast_to(n, self.counts.shape).ravel() for key, n in numbers.items()}
        table = listing("trends", texts, flat)
        table.attributes["sentence"] = self.sentence()
        table.attributes[marks.TREND] = json.dumps(asdict(self), default=np.ndarray.tolist)
        return table

    def tested(self) -> list[str]:
        return [self.of] if self.kind == CATEGORY else self.series

    def tests(self) -> Table | None:
        """A row for the column, or for each code or word."""
        if (test := self.test) is None:
            return None
        count = len(test.p)
        methods = [test.method + ", p by permutation" * each for each in test.shuffled.tolist()]
        numbers = {"statistic": test.statistics}
        numbers |= {("df", "df2")[at]: np.full(count, df) for at, df in enumerate(test.freedom)}
        numbers |= {"n": np.full(count, self.documents.sum()), "p": test.p}
        if test.method in (CHI_SQUARE, ANOVA):
            numbers["eta squared" if test.method == ANOVA else "Cramér's V"] = test.effects
        return listing("tests", {"of": self.tested(), "test": methods}, numbers)

    def sentence(self) -> str:
        """The finding, as a thesis would state it; empty if there was no test."""
        return "" if self.test is None else finding_in_words(self.shown(), self.test)

    def figure(self, chart: str | None = None) -> TrendFigure:
        """`chart` is "lines", "bars" or "heat map"; by default the one that was chosen."""

        def slotted(values: np.ndarray, empty: float = np.nan) -> np.ndarray:
            full = np.full((len(self.slots), len(self.series)), empty)
            full[self.filled] = values
            return full

        shown, sides = self.shown(), values_as_shown(POLARITIES, marks.POLARITY)
        colours = dict(zip([*POLARITIES, *sides], [*COLOURS, *COLOURS], strict=True))
        is_share = self.kind not in (SCORE, USES) and not self.as_counts
        groups = {slot: group for group, slot in enumerate(self.filled.tolist())}
        beside = self.documents[:, None] if self.kind == SCORE or self.as_counts else self.counts
        title = _("{of} by {by}: {value}, N = {count:,}.").format(
            of=shown.of, by=shown.by, value=self.value_name(), count=self.documents.sum()
        )
        return CHARTS[chart or self.chart](
            title,
            shown.by,
            self.value_name(),
            shown.slots,
            [named(shown.of, name) for name in shown.series],
            values=slotted(self.rates * self._factor),
            lows=slotted(self.lows * self._factor),
            highs=slotted(self.highs * self._factor),
            signs=slotted(self.signs, 0),
            overall=self.overall * (np.nan if self.as_counts else self._factor),
            counts=slotted(beside),
            colours=[colours.get(name) for name in self.series],
            is_share=is_share,
            is_sequence=self.is_sequence,
            number=_percent if is_share else "{:,.0f}".format if self.as_counts else _amount,
            tip=lambda slot, series: self.describe(groups[slot], series),
        )


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def _amount(value: float) -> str:
    if 0 < abs(value) < 0.01:
        return f"{value:.1g}"
    return f"{value:,.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2}f}"


def trend_of(table: Table) -> Trend:
    """The whole finding behind a table from `trends`, with its `sentence`, `tests` and `figure`."""
    if marks.TREND not in table.attributes:
        raise ZhTextError(_("This table was not made by Trends."))

    def with_arrays(stored: dict[str, Any]) -> dict[str, Any]:
        lists = ("series", "slots", "freedom")
        return {
            name: np.array(value) if isinstance(value, list) and name not in lists else value
            for name, value in stored.items()
        }

    stored = json.loads(table.attributes[marks.TREND], object_hook=with_arrays)
    return Trend(**stored | {"test": stored["test"] and Significance(**stored["test"])})
