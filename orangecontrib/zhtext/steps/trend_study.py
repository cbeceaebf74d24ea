"""Themes, codes, a score or words, by time, by position or by group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from Orange.data import Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import UNBOUNDED, check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.tokenizing.word_lists import parse_names
from ..core.trends.bins import UNITS, Axis
from ..core.trends.intervals import intervals
from ..core.trends.significance import can_be_tested, significance
from ..core.trends.tally import PRESENCE, SCORE, USES, Tally
from ..figures.figure import Figure
from ..tables import marks
from ..tables.documents import Documents
from ..tables.excerpts import Mark
from ..tables.history import record_summary
from ..tables.shown_names import name_as_shown, own_mark, shown_name
from ..tables.step import Result, table_for_script
from ..tables.trend_axes import axis_of, independent_units
from ..tables.trend_choices import CODES, default_by, default_of, named_column
from ..tables.trend_series import Series, code_columns, code_series, column_series, word_series
from .trend_finding import Trend

MOST_CELLS = 10_000
_LONG_DOCUMENT = 500
"""Characters. Longer documents hold most words at least once, so that shares say little."""


@dataclass
class TrendsResult(Result):
    trend: Trend
    documents: Documents
    series: Series
    slots: np.ndarray
    """Each row's, or -1 if it was left out."""

    def figure(self) -> Figure:
        return self.trend.figure()

    def cell(self, group: str, series: str) -> tuple[int, int] | None:
        """The slot and the series that have these names."""
        if group in self.trend.slots and series in self.trend.series:
            return self.trend.slots.index(group), self.trend.series.index(series)
        return None

    def tag(self, row: int, series: int) -> str:
        """A row's score, or its uses of a word."""
        value = self.series.values[row, series]
        if self.series.kind == USES:
            return _("Uses: {:,.0f}").format(value)
        return f"{self.trend.shown().of} = {value:.4g}" if self.series.kind == SCORE else ""

    def rows(self, slot: int, series: int) -> np.ndarray:
        """Those behind a cell: the highest scores, or the most uses, first."""
        values = self.series.values[:, series].astype(float)
        rows = np.flatnonzero((self.slots == slot) & ((values > 0) | (self.series.kind == SCORE)))
        return rows[np.argsort(-values[rows], kind="stable")]

    def marks(self, row: int, series: int) -> list[Mark]:
        if (found := self.series.matches) is None:
            return []
        found = found[np.arange(*np.searchsorted(found.row, [row, row + 1]))]
        found, offset = found[found.word == series], self.documents.texts().offsets[row]
        return list(map(Mark, (found.start - offset).tolist(), (found.end - offset).tolist()))


@dataclass
class Trends:
    """`of` is a column's name, "codes", a list of codes or of words, or names with their spellings.

    `by` is a column's name. Both have defaults that suit the table.
    """

    of: str | Sequence[str] | Mapping[str, Sequence[str]] | None = None
    by: str | None = None
    unit: str = option("auto", _("Time unit"), choices=UNITS)
    step: int = option(
        0,
        _("Step"),
        _("How many chapters, years or other numbers go into one group."),
        bounds=(0, UNBOUNDED),
        zero=_("Automatic"),
    )
    measure: str = option(
        "auto",
        _("Measure"),
        choices={
            "auto": _("Automatic"),
            "share": _("Share of documents"),
            "documents": _("Number of documents"),
            "rate": _("Uses per 10,000 characters"),
            "uses": _("Number of uses"),
        },
    )
    chart: str = option(
        "auto",
        _("Chart"),
        choices={
            "auto": _("Automatic"),
            "lines": _("Lines"),
            "bars": _("Bars"),
            "heat map": _("Heat map"),
        },
    )
    skip_negated: bool = option(
        False, _("Leave out negated uses"), _("不干净 then doesn't count as a use of 干净.")
    )

    def run(self, documents: Documents, progress: Progress = no_progress) -> TrendsResult:
        check_options(self)
        data, remarks = documents.data, Remarks()
        if not len(data):
            raise ZhTextError(_("The data has no rows."))
        of = default_of(data) if self.of is None else self.of
        by = named_column(data, default_by(data, of) if self.by is None else self.by)
        axis = axis_of(data, by, self.unit, self.step)
        series = self._series(documents, of, by, remarks, stage(progress, 0, 0.6))
        rows = _usable_rows(series, axis, by, remarks)

        def lengths() -> np.ndarray:
            return np.diff(documents.texts().offsets) - 1

        kind, values, sizes = series.kind, series.values[rows], np.ones(len(rows))
        if kind == USES and self._counts_uses(lengths()[rows]):
            sizes = lengths()[rows].clip(1).astype(float)
        elif kind == USES:
            kind, values = PRESENCE, values > 0
        elif self.measure in ("rate", "uses"):
            raise ZhTextError(_("Only words have uses. Choose another measure."))
        filled, groups = np.unique(axis.slots[rows], return_inverse=True)
        _check_cells(len(filled) * len(series.names))
        units = independent_units(data, rows, by, len(filled), lengths)
        tally = Tally.of(kind, values, sizes, groups, units)
        trend = Trend(
            series.title,
            by.name,
            kind,
            kind != SCORE and self.measure in ("documents", "uses"),
            _fitting_chart(axis, series) if self.chart == "auto" else self.chart,
            series.names,
            axis.labels,
            axis.is_sequence,
            filled,
            np.bincount(groups),
            tally.totals,
            tally.counts,
            *intervals(tally),
            len(np.unique(units)),
            significance(tally, stage(progress, 0.6, 1)) if can_be_tested(tally) else None,
            series.mark,
            own_mark(by),
        )
        if trend.test is None:
            remarks.notes.append(why_untested(trend))
        elif marks.THEME in by.attributes and series.kind in (USES, PRESENCE):
            remarks.notes.append(
                _("Themes are found from the words, so it is no news that their words differ.")
            )
        table = trend.table()
        resolved = {"of": of, "by": by.name, "unit": axis.unit or None, "chart": trend.chart}
        record_summary(
            table,
            data,
            self,
            resolved | {"measure": trend.measure()},
            ["scipy"],
            follows="words" if series.kind == USES else "codes" if kind == PRESENCE else "column",
            series=trend.series,
            groups=[trend.slots[slot] for slot in filled],
            rows_used=len(rows),
            units=trend.units,
            test=trend.test and trend.test.method,
            is_permuted=trend.test is not None and trend.test.shuffled.any(),
        )
        slots = np.full(len(data), -1)
        slots[rows] = axis.slots[rows]
        return TrendsResult(table, remarks, trend, documents, series, slots)

    def _series(
        self, documents: Documents, of: Any, by: Variable, remarks: Remarks, progress: Progress
    ) -> Series:
        data = documents.data
        codes = {column.name: column for column in code_columns(data.domain) if column != by}
        if of == CODES and of not in data.domain:
            return code_series(data, list(codes.values()))
        if isinstance(of, str):
            if of == by.name:
                raise ZhTextError(
                    _("“{}” is chosen twice. Choose two columns.").format(shown_name(by))
                )
            return column_series(data, named_column(data, of))
        if isinstance(of, Mapping):
            words = {
                name: [each] if isinstance(each, str) else list(each) for name, each in of.items()
            }
        elif len(of) and set(of) <= set(codes):
            return code_series(data, [codes[name] for name in of])
        else:
            words = parse_names(of)
        return word_series(documents, words, self.skip_negated, remarks, progress)

    def _counts_uses(self, lengths: np.ndarray) -> bool:
        if self.measure == "auto":
            return bool(np.median(lengths) > _LONG_DOCUMENT)
        return self.measure in ("rate", "uses")


def _usable_rows(series: Series, axis: Axis, by: Variable, remarks: Remarks) -> np.ndarray:
    placed = axis.slots >= 0
    of_name, by_name = name_as_shown(series.title, series.mark), shown_name(by)
    for name, missing in (by_name, ~placed), (of_name, placed & ~series.known):
        if missing.any():
            remarks.notes.append(
                _("Rows left out for having no “{name}”: {count:,}").format(
                    name=name, count=missing.sum()
                )
            )
    if not (placed & series.known).any():
        raise ZhTextError(
            _("No row has both “{}” and “{}”. Choose other columns.").format(of_name, by_name)
        )
    return np.flatnonzero(placed & series.known)


def _check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise ZhTextError(
            _(
                "That makes {count:,} cells, and the most is {most:,}. Choose fewer groups, or "
                "follow fewer things."
            ).format(count=count, most=MOST_CELLS)
        )


def _fitting_chart(axis: Axis, series: Series) -> str:
    if axis.is_sequence and len(axis.labels) > 2:
        return "lines" if len(series.names) <= 12 else "heat map"
    return "bars" if len(series.names) <= 3 and len(axis.labels) <= 40 else "heat map"


def why_untested(trend: Trend) -> str:
    if len(trend.filled) == 1:
        return _(
            "All documents are in one group, so there is nothing to compare. Choose a shorter "
            "time unit or another column."
        )
    if np.allclose(trend.rates, trend.rates[0]):
        return _("The groups are all alike in this, so there is nothing to test.")
    return _(
        "There is no test, because a group needs several documents or chapters to show what chance "
        "does. Choose a wider step, such as 10 chapters, a longer time unit or another column."
    )


def trends(
    data: Table,
    of: str | Sequence[str] | Mapping[str, Sequence[str]] | None = None,
    by: str | None = None,
    *,
    unit: str = Trends.unit,
    step: int = Trends.step,
    measure: str = Trends.measure,
    chart: str = Trends.chart,
    skip_negated: bool = Trends.skip_negated,
) -> Table:
    """A row for each group and series. `trend_of` gives its test, sentence and figure."""
    options = Trends(of, by, unit, step, measure, chart, skip_negated)
    return table_for_script(options.run(Documents(data)))
