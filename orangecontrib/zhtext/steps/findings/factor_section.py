"""The section on factor analysis and principal components."""

from collections.abc import Sequence
from typing import Any

from ...core.runtime.i18n import _
from ..export import Coefficient, Share
from ..factor_tables import tables_of
from ..factors import report_of
from ..methods.wording import listed
from .paper import COUNT, SHARE, TEXT, THREE_DIGITS, THREE_PLACES, Column, Paper
from .sources import Study

_FORMS = {Share: SHARE, Coefficient: THREE_PLACES, float: THREE_DIGITS, int: COUNT}


def factors(paper: Paper, study: Study) -> None:
    for documents, _first in study.having(lambda each: each.data.domain.attributes[:1]):
        report = report_of(documents.data)
        # PCA of thousands of terms is only the way to a map, and its loadings are no finding.
        if report is None or not (report.kmo or report.rotation or report.step.method == "fa"):
            continue
        tables = tables_of(report)
        for table in tables:
            paper.say("" if table.columns else table.note)
        filled = [table for table in tables if table.columns]
        labels = listed(map(paper.next_table, range(len(filled))))
        paper.say(_("The solution is given in {}.").format(labels))
        for table in filled:
            paper.table(table.title, [_column(*each) for each in table.columns.items()], table.note)


def _column(header: str, cells: Sequence[Any]) -> Column:
    form = next((form for kind, form in _FORMS.items() if isinstance(cells[0], kind)), TEXT)
    return Column(header, cells, form, missing="")
