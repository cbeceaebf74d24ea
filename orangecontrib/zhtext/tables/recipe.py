"""The Preprocessor that repeats a table's history on the training rows of each fold."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from Orange.data import Table
from Orange.preprocess import Preprocess, PreprocessorList

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..saved import reduced
from .building import rebuild
from .history import Record, ancestors, forget_learning, options_of, records_behind, records_on
from .step import Step, table_for_script


class Recipe(PreprocessorList):
    """Gives features that owe nothing to other rows than those it is called on, or refuses."""

    def __init__(
        self, preprocessors: Sequence[Any] = (), refusal: str = "", resume: dict | None = None
    ) -> None:
        """`resume` has, for the key of another widget's record, how many steps come after it."""
        super().__init__(preprocessors)
        self.refusal, self.resume = refusal, resume or {}

    @classmethod
    def of(
        cls, records: Sequence[Record], upstream: Preprocess | None = None, last: Step | None = None
    ) -> "Recipe":
        """The recorded steps, merged with those linked as `upstream`, and ending in `last`."""
        linked = [upstream] if upstream is not None else []
        while any(isinstance(part, PreprocessorList) for part in linked):
            linked = [each for part in linked for each in getattr(part, "preprocessors", [part])]
        steps = [record.unfitted() for record in records if record.learns and record.is_ours]
        if steps and last is not None and _same(steps[-1], last):
            steps.pop()
        unlinked = [step for step in steps if not any(_same(step, other) for other in linked)]
        # Before any stock preprocessor at the end, which has nothing to work on without them.
        place = max((i + 1 for i, part in enumerate(linked) if isinstance(part, Step)), default=0)
        recipe = cls([*linked[:place], *unlinked, *linked[place:], *filter(None, [last])])
        recipe.refusal = recipe._obstacle(records)
        if recipe.refusal:
            recipe.resume = _fresh_starts(records, unrecorded=last is not None and not last.learns)
        return recipe

    def __call__(self, data: Table) -> Table:
        seen = records_behind(data, data.domain.attributes)
        parts = list(self.preprocessors)
        if seen and seen[-1].key in self.resume:
            del parts[: len(parts) - self.resume[seen[-1].key]]
        elif refusal := self.refusal or self._obstacle(seen) or self._leak(seen):
            raise ZhTextError(refusal)
        else:
            data = self._rewound(data)
        for part in parts:
            data = table_for_script(part.run(data)) if isinstance(part, Step) else part(data)
        return data

    def __reduce__(self) -> tuple:
        return reduced(self, vars(self) | {"preprocessors": tuple(self.preprocessors)})

    def _steps(self) -> list[Step]:
        return [part for part in self.preprocessors if isinstance(part, Step)]

    def _restarts(self) -> bool:
        return any(step.starts_from_tokens for step in self._steps())

    def _obstacle(self, records: Sequence[Record]) -> str:
        learnt = [record for record in records if record.learns]
        stands_in = len(self._steps()) < len(self.preprocessors)
        if not stands_in and (foreign := [record for record in learnt if not record.is_ours]):
            return _(
                "“{}” was made by another widget, whose work cannot be repeated in each fold, so "
                "there is no honest score. Use Dimensionality Reduction or Orange's Preprocess in "
                "its place, and link the Preprocessor of Preprocess to the next Chinese Text "
                "widget."
            ).format(foreign[0].step)
        for first, second in pairwise(learnt):
            if first not in ancestors(second, records):
                return _(
                    "The features join two branches, from {first} and from {second}, and a join "
                    "cannot be repeated in each fold. Score each branch by itself."
                ).format(first=first.step, second=second.step)
        return ""

    def _leak(self, records: Sequence[Record]) -> str:
        """A selection is undone only by making anew the terms among which it chose."""
        for record in filter(lambda record: record.by_target, records):
            earlier = [past.unfitted() for past in ancestors(record, records) if past.is_ours]
            if not (self._restarts() and any(step.starts_from_tokens for step in earlier)):
                return already_selected()
        return ""

    def _rewound(self, data: Table) -> Table:
        """Without the metas that the steps will make again, such as clusters."""
        steps = [step for step in self._steps() if step.learns]
        stale = [
            column
            for column in data.domain.metas
            for record in records_on([column])[-1:]
            if record.learns and any(_same(record.unfitted(), step) for step in steps)
        ]
        rewound = rebuild(data, drop_metas=stale)
        if self._restarts():
            forget_learning(rewound)
        return rewound


def _fresh_starts(records: Sequence[Record], unrecorded: bool) -> dict[str, int]:
    """Another widget's table serves as the data of the later steps, if no target went into it."""
    learnt = [record for record in records if record.learns]
    last = max((i for i, record in enumerate(learnt) if not record.is_ours), default=None)
    if last is None or any(record.by_target for record in learnt[:last]):
        return {}
    return {learnt[last].key: len(learnt) - last - 1 + unrecorded}


def already_selected() -> str:
    return _(
        "These columns were already selected with the target of all rows, so scores "
        "would be too good. Use the table that goes into Feature Filter as the data, "
        "together with this Preprocessor."
    )


def recipe(table: Table, upstream: Preprocess | None = None, last: Step | None = None) -> Recipe:
    """The Preprocessor that makes the features of `table` again, for honest cross-validation."""
    return Recipe.of(records_behind(table, table.domain.attributes), upstream, last)


def _same(step: Step, other: Any) -> bool:
    return type(step) is type(other) and options_of(step) == options_of(other)
