"""An option's default, range and label, declared once for its step, control and report."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from .checks import check_choice, check_count, check_number
from .i18n import _

UNBOUNDED = math.inf


@dataclass(frozen=True)
class Option:
    default: Any
    label: str
    tip: str = ""
    choices: Mapping[Any, str] | None = None
    """Each value with its label."""
    bounds: tuple[float, float] | None = None
    """An int as the lower bound asks for a whole number."""
    decimals: int = 0
    step: float = 1
    zero: str = ""
    """What 0 stands for, if it is no amount."""
    optional: bool = False
    """Whether None switches it off. It always may where None is the default."""

    def check(self, name: str, value: Any) -> None:
        if value is None and (self.optional or self.default is None):
            return
        if self.choices is not None:
            check_choice(name, value, [key for key in self.choices if key is not None])
        elif self.bounds is not None:
            check = check_count if isinstance(self.bounds[0], int) else check_number
            check(name, value, *self.bounds)

    def describe(self, value: Any) -> str:
        if self.choices is not None:
            return self.choices[value]
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        return self.zero if value == 0 and self.zero else str(value)


def option(default: Any, label: str, tip: str = "", **limits: Any) -> Any:
    """A dataclass field. `limits` are the other fields of `Option`."""
    return field(default=default, metadata={Option: Option(default, label, tip, **limits)})


def declared(options: Any) -> dict[str, Option]:
    """The options of a dataclass, or of an instance of one, by name."""
    return {each.name: each.metadata[Option] for each in fields(options) if Option in each.metadata}


def check_options(options: Any) -> None:
    for name, declaration in declared(options).items():
        declaration.check(name, getattr(options, name))
