"""Keeping the components before a cut."""

from dataclasses import dataclass

from Orange.data import Table

from ..core.runtime.checks import check_count
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..tables.building import rebuild
from ..tables.history import Lineage
from ..tables.step import Result, Step


@dataclass
class FirstComponents(Step):
    """Keeps the first `count` features, as the cut of Explained Variance does."""

    count: int

    def run(self, data: Table, progress: Progress = no_progress) -> Result:
        progress(0)
        check_count("count", self.count, 1)
        kept = data.domain.attributes[: self.count]
        lineage = Lineage.of(self, data, kept).completed({"count": len(kept)})
        matrix = data.X[:, : self.count].copy()
        return Result(rebuild(data, lineage.chosen(kept), matrix, lineage=lineage), Remarks())
