"""One run of a step: its options, what they came to, and what it found."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any

from ..bundled import DISTRIBUTION
from ..saved import VERSION, restore
from .step import Step

_installed = cache(version)


@dataclass(frozen=True)
class Record:
    """It is JSON, so nothing can change it later."""

    text: str

    @classmethod
    def of(cls, step: str, options: Mapping[str, Any] | None, **facts: Any) -> "Record":
        """With no options, it stands for the work of another widget, which we can't repeat."""
        content = {"step": step, "version": VERSION, "options": options, "after": []}
        content |= {"rows": 0, "learns": False, "by_target": False} | facts
        key = hashlib.sha256(_as_json(content).encode()).hexdigest()[:12]
        return cls(_as_json({"key": key, **content}))

    def completed(
        self, resolved: Mapping[str, Any], libraries: Sequence[str] = (), **found: Any
    ) -> "Record":
        """With what the options came to, what was `found`, and the versions of the software.

        The key stays, so that a saved Recipe knows the step again after an upgrade.
        """
        options, resolved = self._content["options"], json.loads(_as_json(resolved))
        outcome = {
            "resolved": {name: v for name, v in resolved.items() if options.get(name, ()) != v},
            "found": found,
            "software": {name: _installed(name) for name in (DISTRIBUTION, "Orange3", *libraries)},
        }
        return Record(_as_json(self._content | outcome))

    @cached_property
    def _content(self) -> dict[str, Any]:
        return json.loads(self.text)

    @property
    def key(self) -> str:
        return self._content["key"]

    @property
    def step(self) -> str:
        return self._content["step"]

    @property
    def options(self) -> dict[str, Any] | None:
        return json.loads(self.text)["options"]

    @property
    def settings(self) -> dict[str, Any]:
        """The options, with what each automatic one came to."""
        content = json.loads(self.text)
        return (content["options"] or {}) | content.get("resolved", {})

    @property
    def found(self) -> dict[str, Any]:
        """Figures of the run, such as the rows that were dropped."""
        return json.loads(self.text).get("found", {})

    @property
    def software(self) -> dict[str, str]:
        """Versions by name. Empty for another widget's work, and in a record of release 0.1."""
        return dict(self._content.get("software", {}))

    @property
    def after(self) -> tuple[str, ...]:
        """The keys of the records whose columns it read."""
        return tuple(self._content["after"])

    @property
    def rows(self) -> int:
        return self._content["rows"]

    @property
    def learns(self) -> bool:
        return self._content["learns"]

    @property
    def by_target(self) -> bool:
        """Whether the target helped to decide its result."""
        return self._content["by_target"]

    @property
    def is_summary(self) -> bool:
        """Whether its table sums the documents up, and no longer has them as its rows."""
        return self._content.get("is_summary", False)

    @property
    def is_ours(self) -> bool:
        return self._content["options"] is not None

    def unfitted(self) -> Step:
        return restore(self.step, self._content["version"], self.options or {})


def options_of(step: Any) -> dict[str, Any]:
    """As plain values, in which a tuple equals a list."""
    return json.loads(_as_json({field.name: getattr(step, field.name) for field in fields(step)}))


def _as_json(content: Any) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return dict(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        return sorted(value) if isinstance(value, set | frozenset) else list(value)

    return json.dumps(content, default=plain)
