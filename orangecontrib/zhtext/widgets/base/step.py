"""The base of a widget that is the twin of a step."""

from typing import Any

from Orange.data import Table
from Orange.preprocess import Preprocess
from Orange.widgets.widget import Input, Output

from ...tables.recipe import Recipe, recipe
from ...tables.step import Step
from .jobs import Job
from .task import TaskWidget


class StepWidget(TaskWidget, openclass=True):  # type: ignore[call-arg]
    """The twin of a step. A subclass implements `make_step`, and extends `show_result`."""

    class Inputs:
        data = Input("Data", Table, default=True)
        # So that a second drag between two steps links this, and not a spare table input.
        preprocessor = Input("Preprocessor", Preprocess, default=True)

    class Outputs:
        data = Output("Data", Table, default=True)
        preprocessor = Output("Preprocessor", Preprocess)

    def __init__(self) -> None:
        super().__init__()
        self.data: Table | None = None
        self.upstream: Preprocess | None = None
        self.step: Step | None = None

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.data = data
        self.data_changed()

    @Inputs.preprocessor
    def set_preprocessor(self, preprocessor: Preprocess | None) -> None:
        self.upstream = preprocessor

    def handleNewSignals(self) -> None:
        self.commit.now()

    def data_changed(self) -> None:
        """Refill the controls that depend on the input's columns."""

    def make_step(self) -> Step:
        raise NotImplementedError

    def make_job(self) -> Job | None:
        self.step = None  # stays so if the settings are refused
        self.step = self.make_step()
        return None if self.data is None else self.job_for(self.step, self.data)

    def job_for(self, step: Any, data: Table) -> Job:
        return lambda progress: step.run(data, progress)

    def show_result(self, result: Any) -> None:
        if result is not None:
            self.send_data(result.table)
            self.Outputs.preprocessor.send(recipe(result.table, self.upstream, self.step))
        elif self.step is not None and self.data is None:
            self.Outputs.preprocessor.send(Recipe.of((), self.upstream, self.step))

    def send_data(self, table: Table) -> None:
        self.Outputs.data.send(table)
