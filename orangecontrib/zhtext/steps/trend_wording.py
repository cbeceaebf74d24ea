"""A trend's test in sentences that can go into a thesis."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from ..core.runtime.i18n import _
from ..core.trends.shuffling import DEALS
from ..core.trends.significance import ANOVA, CHI_SQUARE, LEVEL, Significance
from ..core.trends.tally import CATEGORY

if TYPE_CHECKING:
    from .trend_finding import Trend

_MOST_NAMED = 3


def named(column: str, value: str) -> str:
    """A value such as 1 or yes says nothing without its column."""
    is_bare = re.fullmatch(r"[-\d.–]{1,3}|\d+–\d+|yes|no|是|否", value) and value != column
    return f"{column} = {value}" if is_bare else value


def finding_in_words(trend: "Trend", test: Significance) -> str:
    said = " ".join([*_verdict(trend, test), *_strongest_cells(trend, test), *_method(trend, test)])
    return said.replace("。 ", "。").replace("）; ", "）、")


def _verdict(trend: "Trend", test: Significance) -> Iterator[str]:
    order, tested = np.lexsort((-test.statistics, test.p)), trend.tested()
    found = order[test.p[order] <= LEVEL]
    listed = found[:_MOST_NAMED] if len(found) else order[:1]
    results = "; ".join(
        _("“{name}” ({test})").format(name=tested[at], test=_statistic(trend, test, at))
        for at in listed
    )
    if len(found):
        statement = _("There was a significant difference by “{by}” in {results}.")
    elif len(tested) == 1:
        statement = _("There was no significant difference by “{by}” in {results}.")
    else:
        statement = _("Nothing differed significantly by “{by}”; the nearest was {results}.")
    yield statement.format(by=trend.by, results=results)
    if len(found) > _MOST_NAMED:
        yield _("In all, {} of the {} differed.").format(len(found), len(tested))


def _statistic(trend: "Trend", test: Significance, at: int) -> str:
    p = "p < 0.001" if test.p[at] < 0.001 else f"p = {test.p[at]:.3f}"
    value, effect = f"{test.statistics[at]:.2f}, {p}", test.effects[at]
    if test.method == ANOVA:
        return "Welch F({}, {:.1f}) = {}, η² = {:.3f}".format(*test.freedom, value, effect)
    if test.method == CHI_SQUARE:
        return f"χ²({test.freedom[0]}, N = {trend.documents.sum()}) = {value}, V = {effect:.2f}"
    return _("adjusted χ² = {}").format(value)


def _strongest_cells(trend: "Trend", test: Significance) -> Iterator[str]:
    strength = abs(test.residuals).round(9)
    if trend.kind == CATEGORY and len(trend.series) == 2:
        strength[:, 0] = 0  # it only mirrors the other
    for sign, statement in (
        (1, _("“{series}” was high in “{group}” ({value}, against {overall} overall).")),
        (-1, _("“{series}” was low in “{group}” ({value}, against {overall} overall).")),
    ):
        if (marked := strength * (trend.signs == sign)).any():
            group, series = divmod(int(marked.argmax()), len(trend.series))
            yield statement.format(
                series=named(trend.of, trend.series[series]),
                group=named(trend.by, trend.slots[trend.filled[group]]),
                value=trend.rate_text(trend.rates[group, series]),
                overall=trend.rate_text(trend.overall[series], bare=True),
            )


def _method(trend: "Trend", test: Significance) -> Iterator[str]:
    if trend.units < trend.documents.sum():
        yield _(
            "The {rows:,} parts were tested as {units:,} whole documents, chapters or stretches."
        ).format(rows=trend.documents.sum(), units=trend.units)
    if test.shuffled.all():
        yield _("Significance was found from {:,} permutations.").format(DEALS)
    elif test.shuffled.any():
        yield _("For small expected counts, p was found from {:,} permutations.").format(DEALS)
    if len(test.p) > 1:
        yield _("The p values are corrected for multiple tests by Holm's method.")
