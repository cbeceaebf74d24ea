"""What every step has in common."""

import warnings
from dataclasses import dataclass
from typing import ClassVar

from Orange.data import Table
from Orange.preprocess import Preprocess

from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..saved import reduced


@dataclass
class Result:
    """A step's table. Steps extend it with whatever else their widget shows or sends."""

    table: Table
    remarks: Remarks


class Step(Preprocess):
    """A dataclass of options, listed in `saved.KINDS`. Calling it fits it to a table.

    The fitted state lives in the columns of the result, never in the step.
    """

    learns: ClassVar[bool] = True
    """Whether a row's result depends on the other rows, so that each fold must fit it again."""

    starts_from_tokens: ClassVar[bool] = False
    """Whether it discards the features that it is given."""

    def run(self, data: Table, progress: Progress = no_progress) -> Result:
        raise NotImplementedError

    def __call__(self, data: Table) -> Table:
        return table_for_script(self.run(data))

    def __reduce__(self) -> tuple:
        return reduced(self)


def table_for_script(result: Result) -> Table:
    """A script has no message bar, so warnings go to Python's."""
    for warning in result.remarks.warnings:
        warnings.warn(warning, stacklevel=3)
    return result.table
