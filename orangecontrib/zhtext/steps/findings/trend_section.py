"""The section on trends over time, and on differences between groups."""

from dataclasses import replace

import numpy as np

from ...core.runtime.i18n import _
from ...core.trends.tally import SCORE, USES
from ..methods.wording import prose
from ..trend_finding import PER_CHARACTERS, Trend, trend_of
from ..trend_wording import named
from .paper import COUNT, MARKED, P_VALUE, SHARE, THREE_PLACES, TWO_PLACES, Column, Paper
from .sources import Study

_MOST_ABREAST = 7
_SIGNS = {0: "", 1: "▲ ", -1: "▼ "}


def trends(paper: Paper, study: Study) -> None:
    for record, table in study.summaries("Trends"):
        trend = trend_of(table).shown()
        # These two titles were stored in the language of the interface.
        titles = {"codes": _("Codes"), "words": _("Words")}
        if len(trend.series) > 1:
            trend = replace(trend, of=titles.get(record.found["follows"], trend.of))
        said = _("{figure} and {table} show “{of}” by “{by}”.").format(
            figure=paper.next_figure(), table=paper.next_table(), of=trend.of, by=trend.by
        )
        has_tests = trend.test is not None and len(trend.tested()) > 1
        tests = _("{} has all the tests.").format(paper.next_table(1)) * has_tests
        untested = _("There were too few groups or documents for a test.")
        paper.say(prose([said, trend.sentence() or untested, tests]))
        paper.figure(trend.figure())
        _values(paper, replace(trend, as_counts=False))
        if has_tests:
            _tests(paper, trend)


def _values(paper: Paper, trend: Trend) -> None:
    """Groups by series, or the other way round if only that fits the page."""
    groups = [trend.slots[slot] for slot in trend.filled]
    series = [named(trend.of, name) for name in trend.series]
    cells = np.array(
        [
            [
                _SIGNS[int(sign)] + trend.rate_text(rate, bare=True)
                for rate, sign in zip(*row, strict=True)
            ]
            for row in zip(trend.rates, trend.signs, strict=True)
        ]
    )
    in_full = printed = _row_a_cell(trend, groups, series)
    if len(series) <= _MOST_ABREAST:
        printed = [Column(trend.by, groups), Column(_("Documents"), trend.documents, COUNT)]
        printed += (Column(*each, MARKED) for each in zip(series, cells.T.tolist(), strict=True))
    elif len(groups) <= _MOST_ABREAST:
        heads = [f"{name} (n = {n:,})" for name, n in zip(groups, trend.documents, strict=True)]
        printed = [Column(trend.of, series)]
        printed += (Column(*each, MARKED) for each in zip(heads, cells.tolist(), strict=True))
    caption = _("{of} by {by}: {value}").format(of=trend.of, by=trend.by, value=trend.value_name())
    note = _(
        "▲ and ▼ mark values significantly above and below the whole, after Holm's correction."
    )
    paper.table(caption, printed, note * bool(trend.signs.any()), in_full)


def _row_a_cell(trend: Trend, groups: list[str], series: list[str]) -> list[Column]:
    form, scale = {SCORE: (THREE_PLACES, 1), USES: (TWO_PLACES, PER_CHARACTERS)}.get(
        trend.kind, (SHARE, 1)
    )
    values = {
        trend.value_name(): trend.rates,
        _("Lower bound"): trend.lows,
        _("Upper bound"): trend.highs,
    }
    return [
        Column(trend.by, np.repeat(groups, len(series)).tolist()),
        Column(trend.of, series * len(groups)),
        Column(_("Documents"), np.repeat(trend.documents, len(series)).tolist(), COUNT),
        *[Column(_("Count"), trend.counts.ravel().tolist(), COUNT)] * (trend.kind != SCORE),
        *(Column(name, (scale * each).ravel().tolist(), form) for name, each in values.items()),
        Column(_("Stands out"), [_SIGNS[int(sign)].strip() for sign in trend.signs.ravel()]),
    ]


def _tests(paper: Paper, trend: Trend) -> None:
    test = trend.test
    assert test is not None
    columns = [Column(trend.of, trend.tested()), Column("χ²", test.statistics, TWO_PLACES)]
    columns += (Column("df", [df] * len(test.p), COUNT) for df in test.freedom)
    columns.append(Column("p", test.p, P_VALUE))
    if np.isfinite(test.effects).any():
        columns.append(Column("Cramér's V", test.effects, TWO_PLACES))
    paper.table(
        _("Tests of “{of}” by “{by}”").format(of=trend.of, by=trend.by),
        columns,
        _("The p values are corrected for multiple tests by Holm's method."),
    )
