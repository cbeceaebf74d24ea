"""What every step has in common."""

import warnings
from dataclasses import dataclass

from Orange.data import Table
from Orange.preprocess import Preprocess

from ..core.progress import Progress, no_progress
from ..core.remarks import Remarks


@dataclass
class Result:
    """A step's table. Steps extend it with whatever else their widget shows or sends."""

    table: Table
    remarks: Remarks


class Step(Preprocess):
    """An unfitted recipe: a dataclass of options. Calling it fits it to a table.

    The fitted state lives in the columns of the result, never in the step.
    """

    def run(self, data: Table, progress: Progress = no_progress) -> Result:
        raise NotImplementedError

    def __call__(self, data: Table) -> Table:
        return table_for_script(self.run(data))


def table_for_script(result: Result) -> Table:
    """A script has no message bar, so warnings go to Python's."""
    for warning in result.remarks.warnings:
        warnings.warn(warning, stacklevel=3)
    return result.table
