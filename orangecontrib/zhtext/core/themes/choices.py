"""The user's names for themes, stored apart from the found ones so that they can follow them.

A choice is a plain dict: the theme's new `name`, whether it is `hidden`, the name that it was
`found` under, and the `profile` of words by which it is known again.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _

Choice: TypeAlias = dict[str, Any]
Choices: TypeAlias = Sequence[Choice] | Mapping[str, str]
"""A mapping gives the new name for each found one."""

SAME_THEME = 0.5
"""The cosine between two profiles from which they are taken for the same theme's."""
_PROFILE_SIZE = 30


@dataclass
class Naming:
    """Which of the user's choices holds for each theme."""

    choices: list[Choice]
    """One for each theme; its name is empty where the user has given none."""
    lost: list[Choice]
    """Those whose theme is gone. They are kept, as it may come back."""

    @classmethod
    def of(
        cls, stored: Choices, found: Sequence[str], profiles: np.ndarray, columns: Sequence[str]
    ) -> "Naming":
        """`found` are the themes' names, and `profiles` is themes by `columns`."""
        choices: list[Choice] = [
            {"name": "", "hidden": False, "found": name, "profile": _leading(profile, columns)}
            for name, profile in zip(found, profiles, strict=True)
        ]
        earlier = _as_choices(stored)
        alike = np.array([[_likeness(old, new) for new in choices] for old in earlier])
        alike = np.where(alike < SAME_THEME, 0, alike).reshape(len(earlier), len(choices))
        # The power sees to it that one sure match is not given up for two doubtful ones.
        pairs = zip(*linear_sum_assignment(alike**4, maximize=True), strict=True)
        matched = {old: new for old, new in pairs if alike[old, new]}
        for old, new in matched.items():
            choices[new] |= {"name": earlier[old]["name"], "hidden": earlier[old]["hidden"]}
        return cls(choices, [each for old, each in enumerate(earlier) if old not in matched])

    def names(self) -> list[str]:
        return [choice["name"] or choice["found"] for choice in self.choices]

    def in_force(self) -> list[Choice]:
        """What the user has changed. For the same themes, it gives the same names."""
        changed = (each for each in self.choices if each["name"] or each["hidden"])
        return [{key: each[key] for key in ("found", "name", "hidden")} for each in changed]

    def changed(self, themes: Iterable[int], **changes: Any) -> list[Choice]:
        """What to store once these themes have another `name` or `hidden`."""
        choices = deepcopy(self.choices)
        # A theme that was found under that name is merged too, and must stay so when it changes.
        namesakes = [at for at, name in enumerate(self.names()) if name == changes.get("name")]
        for theme in *themes, *namesakes:
            choices[theme] |= changes
        lost = [deepcopy(each) for each in self.lost if each["name"] != changes.get("name")]
        return [each for each in choices if each["name"] or each["hidden"]] + lost

    def warnings(self) -> list[str]:
        names = dict.fromkeys(each["name"] or each["found"] for each in self.lost)
        message = _(
            "No theme is now like the one that you had renamed, merged or hidden: {}. "
            "Your choice is kept, and holds again if that theme comes back."
        )
        return [message.format(", ".join(f"“{name}”" for name in names))] if names else []


def _as_choices(stored: Choices) -> list[Choice]:
    if isinstance(stored, Mapping):
        stored = [{"found": found, "name": name} for found, name in stored.items()]
    blank = {"name": "", "hidden": False, "found": "", "profile": {}}
    if not all(isinstance(each, Mapping) and isinstance(each.get("name"), str) for each in stored):
        raise ZhTextError(_("Give names as a dict from each found name to the new one."))
    return [deepcopy(blank | each) for each in stored]


def _leading(profile: np.ndarray, columns: Sequence[str]) -> dict[str, float]:
    leading = np.argsort(-np.abs(profile).round(9), kind="stable")[:_PROFILE_SIZE]
    length = np.linalg.norm(profile[leading])
    return {columns[at]: round(float(profile[at] / length), 3) for at in leading if profile[at]}


def _likeness(old: Choice, new: Choice) -> float:
    if not old["profile"]:
        return float(old["found"] == new["found"])
    return sum(weight * new["profile"].get(key, 0) for key, weight in old["profile"].items())
